"""The exact chances of a fight, found by passing them from each state to those that follow it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..combat.state import Sortie
from .arrays import MOST_VALUES, Floats, Ints
from .fight import Fight
from .tracks import Track

# Enough states to make each array operation worth its call, and few enough to stay in the cache.
BATCH = 4096


class Round(NamedTuple):
    """One round, from a batch of states that do not lead to each other."""

    # [state]: its number.
    states: Ints
    # For each side, [state]: the side's move.
    moves: list[Ints]
    # For each side, [state, branch]: the chance of that branch of its move.
    chances: list[Floats]
    # [state, first side's branch, second side's branch]: the state that follows.
    following: Ints
    # [state]: the chance that the round changes something.
    changes: Floats


class Flow:
    """A state is a position on each side's track, numbered row by row in a table of the two."""

    def __init__(self, fight: Fight, first: Track, second: Track) -> None:
        self.fight, self.tracks = fight, (first, second)
        self.shape = len(first), len(second)
        # [side, first side's line, second side's line]: the side's move, or -1 if they never meet.
        self._moves = np.full((2, *(len(side.lines) for side in fight.sides)), -1, np.int32)
        pairs = np.array(list(fight.moves), np.int64).reshape(-1, 2)
        self._moves[:, pairs[:, 0], pairs[:, 1]] = np.reshape(list(fight.moves.values()), (-1, 2)).T
        # [state]: the life left in its two lines, or 0 if no round follows it.
        meet = (self._moves[0] >= 0)[first.line][:, second.line]
        self._life = np.where(meet, first.life[:, None] + second.life, 0).ravel()
        # [opening]: its state.
        rows = first.numbers(ours for ours, _ in fight.openings)
        self._openings = rows * len(second) + second.numbers(theirs for _, theirs in fight.openings)
        # [state]: how many rounds the fight is expected to spend there. For an ending, its chance.
        self._visits = np.zeros(len(first) * len(second))
        np.add.at(self._visits, self._openings, list(fight.openings.values()))
        # For each side, [move]: how many times the move is expected to be made.
        self._made = [np.zeros(len(side.moves)) for side in fight.sides]
        for each in self._rounds(range(self._life.max(initial=0), 0, -1)):
            # A round that changes nothing is fought again, and comes back here as one more visit.
            visits = self._visits[each.states] / each.changes
            ours, theirs = each.chances
            passed = np.einsum("si,sj->sij", visits[:, None] * ours, theirs)
            np.add.at(self._visits, each.following.ravel(), passed.ravel())
            for made, moves in zip(self._made, each.moves, strict=True):
                np.add.at(made, moves, visits)

    @property
    def endings(self) -> Floats:
        """[first side's position, second side's position]: the chance that the fight ends so."""
        first, second = self.tracks
        return self._visits.reshape(self.shape)[: first.endings, : second.endings]

    def _rounds(self, lives: range) -> Iterator[Round]:
        """Every change lowers the life, so states with the same life can go together."""
        for life in lives:
            states = np.flatnonzero(self._life == life)
            states = states[self._visits[states] > 0]
            for start in range(0, len(states), BATCH):
                self.fight.table.check_time()
                yield self._round(states[start : start + BATCH])

    def _round(self, states: Ints) -> Round:
        first, second = self.tracks
        positions = np.divmod(states, len(second))
        pairs = first.line[positions[0]] * self._moves.shape[2] + second.line[positions[1]]
        moves = [each.take(pairs) for each in self._moves]
        chances, after = [], []
        for track, position, move in zip(self.tracks, positions, moves, strict=True):
            chances.append(track.moves.chance.take(move, axis=0))
            ways = track.moves.way.take(move, axis=0)
            after.append(track.after.take(position[:, None] * track.after.shape[1] + ways))
        following = (after[0] * len(second))[:, :, None] + after[1][:, None, :]
        changes = 1 - first.moves.stays[moves[0]] * second.moves.stays[moves[1]]
        return Round(states, moves, chances, following, changes)

    def losses(self, turn: int, events: Floats, share: float) -> dict[Sortie, Floats]:
        """For each way that a side's planes are lost in the fight, its chance with each event.

        `events[first side's position, second side's position, event]` is the chance of a later
        event, such as a carrier sinking, after each ending. Each answer has the chance of the loss
        by itself first. `share` is the chance of the fight itself, which `events` already counts.
        """
        moves = self.tracks[turn].moves
        certain = share * self._made[turn][:, None, None].repeat(moves.chance.shape[1], axis=1)
        at_once = max(1, MOST_VALUES // len(self._visits) - 1)
        parts = [(np.full((len(self._openings), 1), share), certain)] + [
            self._backward(turn, events[:, :, start : start + at_once])
            for start in range(0, events.shape[2], at_once)
        ]
        # [opening, event] and [move, branch, event]
        opened = np.concatenate([opened for opened, _ in parts], axis=1)
        weights = np.concatenate([weights for _, weights in parts], axis=2)
        losses = moves.losses(weights)
        for (opening, chance), ahead in zip(self.fight.openings.items(), opened, strict=True):
            for sortie in opening[turn].exits:
                if sortie.status != "cleared":
                    losses[sortie] = losses.get(sortie, 0) + chance * ahead
        return losses

    def _backward(self, turn: int, events: Floats) -> tuple[Floats, Floats]:
        """Goes back from the endings to find the chance of each event from every state.

        Gives that chance after each opening. It also gives, for each branch of the side's moves,
        the chance after that branch, added up over all the visits where the move is made.
        """
        rows, columns, count = events.shape
        # [state, event]
        ahead = np.zeros((len(self._visits), count))
        ahead.reshape(*self.shape, count)[:rows, :columns] = events
        moves, branches = self.tracks[turn].moves.chance.shape
        weights = np.zeros((moves, branches, count))
        within_move = np.arange(branches * count)
        for each in self._rounds(range(1, self._life.max(initial=0) + 1)):
            # [state, enemy's branch, own branch]
            following = each.following if turn else each.following.transpose(0, 2, 1)
            flat = (len(following), -1, branches * count)
            own, enemy = each.chances[turn][:, None], each.chances[1 - turn][:, None]
            # [state, own branch, event]. So far a round that changes nothing counts as 0.
            after = (enemy @ ahead.take(following, axis=0).reshape(flat)).reshape(
                -1, branches, count
            )
            ahead[each.states] = (own @ after)[:, 0] / each.changes[:, None]
            places = each.moves[turn][:, None] * len(within_move) + within_move
            after *= self._visits[each.states, None, None]
            np.add.at(weights.ravel(), places.ravel(), after.ravel())
        return ahead[self._openings], weights
