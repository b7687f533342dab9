"""Sampled odds from a crowd of plays that all advance together, as arrays.

The steps still run once for each pair of lines and each wave, as they do for the exact odds, and
each play only draws from what they gave. The hits are exact.
"""

from math import prod

import numpy as np
from numpy.typing import NDArray

from ..combat.state import Sortie
from .arrays import Floats, Ints, distinct_rows, pick, sums
from .fight import OVER, Change, Fight, Side
from .guns import MOST_WAVES
from .strikes import Cleared, Strikes, sharing_a_fate
from .tables import TooBig
from .tally import Tally

# These many plays have error bounds of 1.3 points, and of under half a point.
SMALL_CROWD, LARGE_CROWD = 16_000, 110_000
# A few plays go first. If they meet more than this, a crowd would not finish in time.
SCOUTS = 1_000
MOST_PAIRS_OF_LINES = 400_000
MOST_SCOUTED_WAVES = 450


class _Changes:
    """The changes of a side's moves in one list, which grows as the fight finds new moves."""

    def __init__(self, side: Side, openings: list[Change]) -> None:
        self.side = side
        self.changes = list(openings)
        # [change]
        self.chances: Floats = np.zeros(len(openings))
        self.lines: Ints = np.array([change.line for change in openings])
        # [move]: where its changes start, with one more to end the last; and its chance to stay.
        self.starts: Ints = np.array([len(openings)])
        self.stays: Floats = np.zeros(0)

    def catch_up(self) -> None:
        if new := self.side.moves[len(self.stays) :]:
            changes = [*move.changes for move in new]
            self.changes += changes
            self.chances = np.append(self.chances, [*move.changes.values() for move in new])
            self.lines = np.append(self.lines, [change.line for change in changes])
            sizes = np.cumsum([len(move.changes) for move in new])
            self.starts = np.append(self.starts, self.starts[-1] + sizes)
            self.stays = np.append(self.stays, [move.stays for move in new])


class Crowd:
    def __init__(self, fight: Fight, strikes: Strikes) -> None:
        self.fight, self.strikes, self.battle = fight, strikes, fight.battle
        # These dice only estimate. With a fixed seed, two choices meet the same luck.
        self._luck = np.random.default_rng(0).random
        self._sides = [
            _Changes(side, [opening[turn] for opening in fight.openings])
            for turn, side in enumerate(fight.sides)
        ]

    def tally(self, plays: int) -> Tally:
        self._scout()
        fates = self._fight(plays)
        ours, theirs = (self._cleared(turn, fates[turn]) for turn in (0, 1))
        if len(ours.waves) + len(theirs.waves) > MOST_WAVES:
            raise TooBig
        outcomes, cases = self.strikes.under_fire(ours, theirs, self.fight.surprise)
        self.fight.table.refuse_if_cells_are_missing()
        # For each side, [play]: its load.
        load = []
        for turn, (each, case) in enumerate(zip(outcomes, cases, strict=True)):
            drawn = pick(each.starts, each.chance, case, self._luck(plays))
            fates[turn][self._is_cleared(turn)[fates[turn]]] = each.sorties_of(drawn)
            load.append(each.load[drawn])
        # [first side's load, second side's load]
        loads = np.zeros([len(each.loads) for each in outcomes])
        np.add.at(loads, (load[0], load[1]), 1)
        tally = Tally(self.battle)
        events = self.strikes.attack(outcomes[0], outcomes[1], loads / plays, tally)
        for turn, side in enumerate(self.battle.sides):
            known = list(self.strikes.guns[turn].sorties)
            for planes in sharing_a_fate(self.battle, side):
                rows, which = distinct_rows(
                    fates[turn][:, [self.battle.place[p.id] for p in planes]]
                )
                # [event, row]
                chances = [
                    sums(which, events[event][load[0], load[1]], len(rows)) / plays
                    for event in self.strikes.events_of(planes[0].carrier)
                ]
                for row, with_events in zip(rows, np.transpose(chances).tolist(), strict=True):
                    self.fight.table.check_time()
                    self.strikes.finish(side, tuple([known[n] for n in row]), with_events, tally)
        tally.samples = plays
        return tally

    def _scout(self) -> None:
        fates = self._fight(SCOUTS)
        waves = max(len(self._cleared(turn, fates[turn]).waves) for turn in (0, 1))
        pairs = prod(len(side.lines) for side in self.fight.sides)
        if waves > MOST_SCOUTED_WAVES or pairs > MOST_PAIRS_OF_LINES:
            raise TooBig

    def _fight(self, plays: int) -> list[Ints]:
        """For each side, [play, plane]: the number of the plane's sortie when the fight is over."""
        fight = self.fight
        fight.table.refuse_if_cells_are_missing()
        chances = np.array(list(fight.openings.values()))
        opening = pick(
            np.array([0, len(chances)]), chances, np.zeros(plays, int), self._luck(plays)
        )
        # The plays that are still fighting, and the change that each side has just had in them.
        fighting, changes = np.arange(plays), [opening, opening]
        fates = [self._untouched(turn, plays) for turn in (0, 1)]
        while len(fighting):
            fight.table.check_time()
            for turn in (0, 1):
                self._note_exits(turn, fates[turn], fighting, changes[turn])
            lines = [side.lines[change] for side, change in zip(self._sides, changes, strict=True)]
            going_on = lines[0] != OVER
            fighting = fighting[going_on]
            changes = self._round(lines[0][going_on], lines[1][going_on])
        return fates

    def _round(self, ours: Ints, theirs: Ints) -> list[Ints]:
        """Draws each side's next change, from these lines. A round with no change is skipped."""
        fight, (first, second) = self.fight, self._sides
        width = len(second.side.lines)
        pairs, which = np.unique(ours * width + theirs, return_inverse=True)
        found = [fight.moves_at(divmod(pair, width)) for pair in pairs.tolist()]
        fight.table.refuse_if_cells_are_missing()
        our_move, their_move = np.array(found, np.int64).reshape(-1, 2)[which].T
        first.catch_up()
        second.catch_up()
        we_stay, they_stay = first.stays[our_move], second.stays[their_move]
        # Staying is a move's first change, so luck above its chance always draws another.
        our_luck = self._above(we_stay * they_stay)
        their_luck = self._above(np.where(our_luck < we_stay, they_stay, 0))
        return [
            pick(first.starts, first.chances, our_move, our_luck),
            pick(second.starts, second.chances, their_move, their_luck),
        ]

    def _above(self, least: Floats) -> Floats:
        return least + (1 - least) * self._luck(len(least))

    def _untouched(self, turn: int, plays: int) -> Ints:
        numbers, planes = (
            self.strikes.guns[turn].sorties,
            self.battle.force(self.battle.sides[turn]),
        )
        flying = np.array([numbers[Sortie(plane.id)] for plane in planes.aircraft], np.int16)
        return np.tile(flying, (plays, 1))

    def _note_exits(self, turn: int, fates: Ints, plays: Ints, changes: Ints) -> None:
        numbers, place = self.strikes.guns[turn].sorties, self.battle.place
        used, which = np.unique(changes, return_inverse=True)
        # [change, plane]: the number of the sortie with which the plane leaves, or -1.
        exits = np.full((len(used), fates.shape[1]), -1, np.int16)
        for row, change in enumerate(used.tolist()):
            for sortie in self._sides[turn].changes[change].exits:
                exits[row, place[sortie.id]] = numbers[sortie]
        exits = exits[which]
        fates[plays] = np.where(exits < 0, fates[plays], exits)

    def _is_cleared(self, turn: int) -> NDArray[np.bool]:
        """[sortie's number]"""
        return np.array([s.status == "cleared" for s in self.strikes.guns[turn].sorties], bool)

    def _cleared(self, turn: int, fates: Ints) -> Cleared:
        known = list(self.strikes.guns[turn].sorties)
        rows, which = distinct_rows(np.where(self._is_cleared(turn)[fates], fates, -1))
        return Cleared([tuple([known[n] for n in row if n >= 0]) for row in rows], which)
