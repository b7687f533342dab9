"""Exact odds: the fight, the guns and the hits, each solved once and then joined."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from ..combat.state import Sortie
from ..units import Battle
from .arrays import MOST_VALUES, Floats
from .fight import Fight
from .flow import Flow
from .guns import MOST_WAVES
from .strikes import Cleared, Strikes, sharing_a_fate
from .tables import Branching, TooBig
from .tally import Tally
from .tracks import Moves, Track

# Past these limits the exact method would take too long. The crowd reuses the pairs of lines.
MOST_PAIRS = 40_000
MOST_STATES_WITH_EVENTS = 20_000_000
# For each side, whether a flow tells its sets of cleared bombers apart.
type Remembering = tuple[bool, bool]
BOTH = (True, True)


class Surprise(NamedTuple):
    """One way for the surprise points to stand after the fight."""

    chance: float
    # For the battle in which the right side has them.
    strikes: Strikes
    left: int


class Exact:
    """Keeps its work, so that advice can try one declaration after another.

    `surprises` is for a round at sea, where many results of the search lead to the same fight.
    """

    def __init__(
        self, battle: Battle, table: Branching, surprises: Sequence[Surprise] = ()
    ) -> None:
        self.battle, self.table, self._surprises = battle, table, surprises
        self.strikes = surprises[0].strikes if surprises else Strikes(battle, table)
        self._tracks: dict[tuple[int, bool], Track] = {}
        self._flows: dict[Remembering, Flow] = {}
        self._lost: dict[int, tuple[Floats, dict[Sortie, Floats]]] = {}

    @cached_property
    def fight(self) -> Fight:
        return Fight(self.battle, self.table)

    @property
    def surprises(self) -> Sequence[Surprise]:
        return self._surprises or [Surprise(1.0, self.strikes, self.fight.surprise)]

    @cached_property
    def _moves(self) -> list[Moves]:
        self.fight.explore(MOST_PAIRS)
        return [Moves(side) for side in self.fight.sides]

    def _track(self, turn: int, remembers: bool) -> Track:
        if (turn, remembers) not in self._tracks:
            openings = [opening[turn] for opening in self.fight.openings]
            self._tracks[turn, remembers] = Track(self._moves[turn], openings, remembers)
        return self._tracks[turn, remembers]

    def _tracks_of(self, remembering: Remembering) -> tuple[Track, Track]:
        return self._track(0, remembering[0]), self._track(1, remembering[1])

    def _flow(self, remembering: Remembering) -> Flow:
        if remembering not in self._flows:
            self._flows[remembering] = Flow(self.fight, *self._tracks_of(remembering))
        return self._flows[remembering]

    def _bearing_on_carriers(self, turn: int) -> Remembering:
        """Whose cleared bombers change the chance that this side's carriers are hit.

        The enemy's do. The side's own do only by changing how many surprise points are left.
        A side with no carrier needs no flow of its own, so it takes the one with both.
        """
        if any(each.left for each in self.surprises) or not self.strikes.decks[turn]:
            return BOTH
        return turn == 1, turn == 0

    def _check_size(self) -> None:
        """Counts the work before any of the long parts is begun."""
        battle = self.battle
        # The exact method follows each plane by itself.
        if any(planes[1:] for side in battle.sides for planes in sharing_a_fate(battle, side)):
            raise TooBig
        first, second = self._tracks_of(BOTH)
        work = 0
        for turn, decks in enumerate(self.strikes.decks):
            ours, theirs = self._tracks_of(self._bearing_on_carriers(turn))
            work += len(ours) * len(theirs) * (len(self.strikes.events_of(*decks)) - 1)
        if (
            len(first) * len(second) > MOST_VALUES
            or first.endings + second.endings > MOST_WAVES
            or first.endings * second.endings * self.strikes.event_count > MOST_VALUES
            or work > MOST_STATES_WITH_EVENTS
        ):
            raise TooBig

    @cached_property
    def _cleared(self) -> list[Cleared]:
        """Each side's waves. The endings are those that can happen, in the order of their table."""
        self._check_size()
        flow, cleared = self._flow(BOTH), []
        for track, positions in zip(flow.tracks, flow.endings.nonzero(), strict=True):
            used, which = np.unique(positions, return_inverse=True)
            cleared.append(Cleared(track.waves(used), which))
        return cleared

    def tally(self, tally: Tally | None = None) -> Tally:
        """Adds to the tally, if one is given."""
        tally = tally or Tally(self.battle)
        # Chances add up, so the long way back through the fight is gone once for all of these.
        ends: list[dict[Sortie, Floats]] = [{}, {}]
        after = reduce(np.add, (s.chance * self._strike(s, tally, ends) for s in self.surprises))
        for turn, decks in enumerate(self.strikes.decks):
            own = self.strikes.events_of(*decks)
            # A plane leaves the fight either lost or cleared.
            lost = self._lost_in_the_fight(turn, after[own])
            overall = after[own] @ self._endings
            self._finish(turn, [*lost.items(), *ends[turn].items()], overall, tally)
        return tally

    @cached_property
    def _endings(self) -> Floats:
        """[ending]: its chance."""
        endings = self._flow(BOTH).endings
        return endings[endings.nonzero()]

    def _strike(self, surprise: Surprise, tally: Tally, ends: list[dict[Sortie, Floats]]) -> Floats:
        """Tallies the attacks, and gives by [event, ending] the event's chance after that ending.

        To each side's `ends` it adds how its cleared bombers end, with their chances by own event.
        """
        strikes, (ours, theirs) = surprise.strikes, self._cleared
        (first, second), cases = strikes.under_fire(ours, theirs, surprise.left)
        # [first side's case, second side's case]
        joint = np.zeros((len(first.matrix), len(second.matrix)))
        np.add.at(joint, cases, surprise.chance * self._endings)
        # [first side's load, second side's load]
        loads = first.matrix.T @ joint @ second.matrix
        events = strikes.attack(first, second, loads, tally)
        # [own case, enemy's load]
        against = joint @ second.matrix, joint.T @ first.matrix
        for turn, outcomes in enumerate((first, second)):
            own = events[strikes.events_of(*strikes.decks[turn])]
            # [event, enemy's load, own load]
            by_load = own if turn else own.transpose(0, 2, 1)
            for sortie, chances in outcomes.bombers(
                against[turn] @ each for each in by_load
            ).items():
                ends[turn][sortie] = ends[turn].get(sortie, 0) + chances
        return np.array([(first.matrix @ each @ second.matrix.T)[cases] for each in events])

    def _lost_in_the_fight(self, turn: int, after: Floats) -> dict[Sortie, Floats]:
        """`after[event, ending]` is the chance of each of its own events after each ending.

        A plane dies with its carrier (B7.4), and which planes were lost bears on which enemy
        bombers got through, so the two chances are worked out together.
        """
        if turn not in self._lost or not np.allclose(self._lost[turn][0], after, 0, 1e-14):
            remembering = self._bearing_on_carriers(turn)
            flow = self._flow(remembering)
            rows, columns = (
                positions if remembers else np.zeros_like(positions)
                for positions, remembers in zip(
                    self._flow(BOTH).endings.nonzero(), remembering, strict=True
                )
            )
            events = np.zeros((*flow.endings.shape, len(after) - 1))
            events[rows, columns] = after[1:].T
            share = sum(each.chance for each in self.surprises)
            self._lost[turn] = after, flow.losses(turn, events, share)
        return self._lost[turn][1]

    def _finish(
        self, turn: int, ends: list[tuple[Sortie, Floats]], overall: Floats, tally: Tally
    ) -> None:
        side, strikes = self.battle.sides[turn], self.strikes
        own = strikes.events_of(*strikes.decks[turn])
        by_plane: dict[str, list[tuple[Sortie, Floats]]] = defaultdict(list)
        for sortie, chances in ends:
            by_plane[sortie.id].append((sortie, chances))
        for plane in self.battle.force(side).aircraft:
            ways = by_plane[plane.id]
            # What never left the line is still flying.
            ways.append((Sortie(plane.id), overall - sum(chances for _, chances in ways)))
            wanted = [own.index(event) for event in strikes.events_of(plane.carrier)]
            for sortie, chances in ways:
                strikes.finish(side, (sortie,), chances[wanted].tolist(), tally)
