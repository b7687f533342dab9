"""One side of the fight as arrays: its moves, and the positions that they lead through."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from ..combat.state import Sortie, Wave
from .arrays import Floats, Ints, Numbering
from .fight import OVER, Change, Side
from .tables import TooBig

MOST_POSITIONS = 100_000
# A position's key is a line's number, above one bit for each bomber that can be cleared.
CLEARED_BITS = 40
CLEARED = (1 << CLEARED_BITS) - 1


class Moves:
    """A side's moves. Changes that leave the same line and clear the same bombers go the same way.

    So a plane that is shot down and one that is aborted make one branch of a move, and `losses`
    tells them apart again.
    """

    def __init__(self, side: Side) -> None:
        self.side, moves = side, side.moves
        self.bits = Numbering[Sortie]()
        # For each line, the ways out of it, each as the key of a position.
        self.ways = [Numbering[int]() for _ in side.lines]
        # A step is a line with one change to it. An entry is a step in one move.
        self._steps = steps = Numbering[tuple[int, Change]]()
        # [entry]: its move, its step and its chance.
        self._move = np.repeat(np.arange(len(moves)), [len(move.changes) for move in moves])
        self._step = np.array([steps[m.line, change] for m in moves for change in m.changes], int)
        self._chance = np.array([*move.changes.values() for move in moves], float)
        # [entry]
        way = np.array([self.ways[line][self.key(change)] for line, change in steps], int)[
            self._step
        ]
        # [move, way]: whether the move can go that way. Its branches are those ways, in order.
        goes = np.zeros((len(moves), max(1, *map(len, self.ways))), bool)
        goes[self._move, way] = True
        self._branch = np.cumsum(goes, axis=1)[self._move, way] - 1
        # [move, branch]: the way of each branch, and its chance. Spare branches have no chance.
        shape = len(moves), self._branch.max(initial=0) + 1
        self.way, self.chance = np.zeros(shape, np.int64), np.zeros(shape)
        self.way[self._move, self._branch] = way
        np.add.at(self.chance, (self._move, self._branch), self._chance)
        # [move]
        self.stays = np.array([move.stays for move in moves])

    def key(self, change: Change) -> int:
        cleared = sum([1 << self.bits[s] for s in change.exits if s.status == "cleared"])
        if cleared > CLEARED:
            raise TooBig
        return change.line << CLEARED_BITS | cleared

    def losses(self, weights: Floats) -> dict[Sortie, Floats]:
        """Each way to lose a plane, added up from weights by [move, branch, event]."""
        # [step, event]
        by_step = np.zeros((len(self._steps), weights.shape[2]))
        np.add.at(by_step, self._step, self._chance[:, None] * weights[self._move, self._branch])
        steps: dict[Sortie, list[int]] = defaultdict(list)
        for (_, change), step in self._steps.items():
            for sortie in change.exits:
                if sortie.status != "cleared":
                    steps[sortie].append(step)
        return {sortie: by_step[each].sum(axis=0) for sortie, each in steps.items()}


class Track:
    """The positions that one side can be in: a line, and the bombers cleared so far.

    They are numbered in the order of their keys, so those where the fight is over come first.
    A track that does not remember the cleared bombers has one position for each line.
    """

    def __init__(self, moves: Moves, openings: list[Change], remembers: bool) -> None:
        self.moves, side = moves, moves.side
        # The bits of a key that this track keeps.
        self._kept = -1 if remembers else ~CLEARED
        # For each line, the keys of its positions.
        keys: list[set[int]] = [set() for _ in side.lines]
        for opening in openings:
            keys[opening.line].add(moves.key(opening) & self._kept)
        size, lives = 0, [side.life(line) for line in range(len(side.lines))]
        for line in sorted(range(len(lives)), key=lives.__getitem__, reverse=True):
            cleared = [key & CLEARED for key in keys[line]]
            size += len(cleared)
            if size > MOST_POSITIONS:
                raise TooBig
            for way in moves.ways[line]:
                keys[way >> CLEARED_BITS].update(map((way & self._kept).__or__, cleared))
        # [position]
        self._keys = np.sort(np.array([*each for each in keys], np.int64))
        self.line = self._keys >> CLEARED_BITS
        self.life = np.array(lives, np.int16)[self.line]
        self.endings = len(keys[OVER])

    def __len__(self) -> int:
        return len(self.line)

    @cached_property
    def after(self) -> Ints:
        """[position, way]: the position that the way leads to."""
        width = max(1, *map(len, self.moves.ways))
        # [line, way]
        ways = np.array([[*each, *[0] * (width - len(each))] for each in self.moves.ways], np.int64)
        reached = ways[self.line] | (self._keys & CLEARED)[:, None]
        return np.searchsorted(self._keys, reached & self._kept).clip(max=len(self) - 1)

    def numbers(self, openings: Iterable[Change]) -> Ints:
        keys = [self.moves.key(opening) & self._kept for opening in openings]
        return np.searchsorted(self._keys, keys)

    def waves(self, endings: Ints) -> list[Wave]:
        """The cleared bombers of these positions."""
        place, keys = self.moves.side.battle.place, self._keys[endings].tolist()
        sorties = sorted(self.moves.bits.items(), key=lambda pair: place[pair[0].id])
        return [tuple([sortie for sortie, bit in sorties if key >> bit & 1]) for key in keys]
