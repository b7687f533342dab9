"""The exact odds of the combats that one round at sea can bring.

The search gives a score of them, which mostly differ only in their surprise points. Those that
have the same fight in the air share it, and those with the same side surprised share their hits.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import cast

from msgspec.structs import replace

from ..combat.sequence import opening
from ..combat.state import Hull, Sortie
from ..engagement.area import SeaArea
from ..engagement.fighting import combat_of, with_ends
from ..engagement.state import State
from ..engagement.surface import GUNFIRE, factors_of
from ..sides import ENEMY
from ..units import Battle
from .exact import Exact, Surprise
from .fight import before_the_dice
from .hits import Attacks, tally_ships
from .sea_walk import Chances, at_sea
from .situation import Situation
from .strikes import Strikes
from .tables import Branching, TooBig
from .tally import Tally

# A state, its chance, and the units whose fate it tells.
type Part = tuple[State, float, list[str]]


class _Ends(Tally):
    """How each ship ends, and each plane together with its carrier."""

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self.hulls: dict[tuple[str, Hull], float] = defaultdict(float)
        self.sorties: dict[tuple[Sortie, Hull | None], float] = defaultdict(float)

    def add_hull(self, ship: str, hull: Hull, chance: float) -> None:
        self.hulls[ship, hull] += chance

    def add_sortie(self, sortie: Sortie, chance: float, carrier: Hull | None = None) -> None:
        self.sorties[sortie, carrier] += chance


class Combats:
    def __init__(self, situation: Situation, number: int, deadline: float) -> None:
        self.area, prefix = cast(SeaArea, situation.battle), f"round.{number}."
        answers = {
            key.removeprefix(prefix): answer
            for key, answer in situation.answers.items()
            if key.startswith(prefix)
        }
        self.table = at_sea(Branching(replace(situation, answers=answers), deadline), situation)

    def solve(self, engaged: Chances) -> tuple[list[Part], Chances]:
        """What the combats of these states leave, and the states whose combats are too big."""
        groups: dict[object, Chances] = defaultdict(list)
        parts: list[Part] = []
        too_big: Chances = []
        for state, chance in engaged:
            groups[self._kind(state)].append((state, chance))
        # The likeliest first, since the time may run out.
        for group in sorted(groups.values(), key=lambda group: -sum(p for _, p in group)):
            try:
                parts += self._parts(group)
            except TooBig:
                too_big += group
        return parts, too_big

    def _kind(self, state: State) -> object:
        """The same for combats that can be worked out together."""
        battle = self._battle(state)
        bonus = state.now.type == "naval_air" and before_the_dice(battle, self.table).bonus
        return state.now.type, tuple(battle.place), bonus and (battle.surprise_side, bonus)

    def _parts(self, group: Chances) -> list[Part]:
        state = group[0][0]
        ends = _Ends(self._battle(state))
        (self._in_the_air if state.now.type == "naval_air" else self._on_the_surface)(group, ends)
        return list(self._dispersed(state, ends, sum(chance for _, chance in group)))

    def _battle(self, state: State) -> Battle:
        return combat_of(self.area, state)[0]

    def _in_the_air(self, group: Chances, ends: _Ends) -> None:
        # Points that went on the fight are the same for the whole group.
        spent = opening(ends.battle).surprise - before_the_dice(ends.battle, self.table).surprise
        strikes: dict[str | None, Strikes] = {}
        surprises = []
        for state, chance in group:
            battle = self._battle(state)
            if (side := battle.surprise_side) not in strikes:
                strikes[side] = Strikes(battle, self.table, aborts=True)
            surprises.append(Surprise(chance, strikes[side], opening(battle).surprise - spent))
        Exact(ends.battle, self.table, surprises).tally(ends)

    def _on_the_surface(self, group: Chances, ends: _Ends) -> None:
        known: dict[tuple[str | None, str], Attacks] = {}
        for state, chance in group:
            battle = self._battle(state)
            # The chance of each number of surprise points being left for the side that fires next.
            lefts = {opening(battle).surprise: chance}
            for side in battle.sides:
                if (key := (battle.surprise_side, side)) not in known:
                    known[key] = Attacks(battle, side, self.table, GUNFIRE)
                factors, before, lefts = (
                    factors_of(battle, side, self.table),
                    lefts,
                    defaultdict(float),
                )
                for left, p in before.items():
                    attack = known[key].on_ships(factors, left)
                    tally_ships(battle.force(ENEMY[side]).ships, p * attack.ships, ends)
                    for after, q in attack.left.items():
                        lefts[after] += p * q
        self.table.refuse_if_cells_are_missing()

    def _dispersed(self, state: State, ends: _Ends, chance: float) -> Iterator[Part]:
        """A unit's fate turns only on its own end and its carrier's, so each is settled alone."""
        area, table = self.area, self.table
        flown = {sortie.id for sortie, _ in ends.sorties}
        aboard = {ship: [ship] for ship in ends.battle.ships}
        for id, plane in area.planes.items():
            if plane.carrier in aboard and id not in flown:
                aboard[plane.carrier].append(id)
        for (ship, hull), p in ends.hulls.items():
            if p:
                yield with_ends(area, state, {}, {ship: hull}, table), p, aboard[ship]
        for (sortie, deck), p in ends.sorties.items():
            hulls = {carrier: deck} if deck and (carrier := area.planes[sortie.id].carrier) else {}
            yield with_ends(area, state, {sortie.id: sortie}, hulls, table), p, [sortie.id]
        there = flown.union(*aboard.values())
        yield state, chance, [id for id in area.place if id not in there]
