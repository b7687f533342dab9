"""What an attack does to its targets. On ships it depends only on the chart cell."""

from collections import defaultdict
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np

from ....charts.chart import NONE
from ..charts import hits_of
from ..combat import attack, ground_strike
from ..combat.sequence import KEYS, opening
from ..combat.state import DAMAGED, SUNK, UNDAMAGED, Fleet, Hull
from ..sides import ENEMY
from ..units import Battle, Ship
from .arrays import Floats
from .guns import Guns, Load
from .tables import Branching, TooBig, UnknownCell
from .tally import Tally

# Bounds the memory of all the fleets kept. A fleet costs as much as 8 hulls besides its own.
MOST_HULLS = 2_000_000
# How a ship can end. Half an abort counts for nothing once the hits are over.
HULLS = (Hull(), Hull(DAMAGED), Hull(SUNK), Hull(UNDAMAGED, 2), Hull(DAMAGED, 2))
# The chance of each fleet, with the surprise points that are left.
Fleets = dict[tuple[Fleet, int], float]


@dataclass(frozen=True, eq=False)
class Attack:
    result: str | None
    # [enemy ship, one of HULLS]: the chance that it ends so.
    ships: Floats
    # [enemy ground unit]: the chance that it is hit.
    ground: Floats
    # The chance of each number of surprise points being left.
    left: dict[int, float]


class Attacks:
    def __init__(
        self, battle: Battle, side: str, table: Branching, fire: attack.Fire = attack.STRIKE
    ) -> None:
        self.battle, self.side, self.table, self.fire = battle, side, table, fire
        self.fleet = opening(battle).fleets[battle.sides.index(ENEMY[side])]
        self._targets = battle.force(ENEMY[side]).ground_units
        self._fleets: dict[tuple[str, int], Fleets] = {}
        self._by_hits: dict[tuple[str, int], Attack] = {}
        self._by_load: dict[tuple[Load, int], Attack] = {}

    def reused(self, battle: Battle, table: Branching) -> Self:
        """For a battle that differs only in which aircraft are kamikazes."""
        attacks = copy(self)
        attacks.battle, attacks.table = battle, table
        return attacks

    def of(self, guns: Guns, load: Load, left: int) -> Attack:
        if (load, left) not in self._by_load:
            self._by_load[load, left] = done = self.on_ships(load.factors, left)
            if load.attackers and self.battle.apply_hits:
                self._by_load[load, left] = replace(done, ground=self._ground(guns, load))
        return self._by_load[load, left]

    def on_ships(self, factors: int | None, left: int) -> Attack:
        battle, result = self.battle, None
        if factors is not None and battle.on_ships:
            with suppress(UnknownCell):
                result, left = attack.result(
                    battle, self.side, factors, left, self.table, self.fire
                )
        hits = hits_of(result or NONE) if battle.apply_hits else ""
        if (hits, left) not in self._by_hits:
            self._by_hits[hits, left] = self._summary(self._after(hits, left))
        return replace(self._by_hits[hits, left], result=result)

    def _after(self, hits: str, left: int) -> Fleets:
        """The fleet after these hits. "XXD" goes on from the fleets that "XX" left."""
        fleets = {(self.fleet, left): 1.0}
        for number, hit in enumerate(hits, 1):
            if (hits[:number], left) not in self._fleets:
                if sum(map(len, self._fleets.values())) * (8 + len(self.fleet)) > MOST_HULLS:
                    raise TooBig
                self._fleets[hits[:number], left] = self._one_more(fleets, hit, number)
            fleets = self._fleets[hits[:number], left]
        return fleets

    def _one_more(self, fleets: Fleets, hit: str, number: int) -> Fleets:
        after: Fleets = defaultdict(float)
        place_hit = partial(attack.place_hit, fire=self.fire)
        for (fleet, left), chance in fleets.items():
            if not attack.afloat(self.battle, self.side, fleet):
                after[fleet, left] += chance
                continue
            step = (place_hit, self.battle, self.side, fleet, hit, number, left)
            for outcome, p in self.table.outcomes(*step).items():
                after[outcome] += chance * p
        return after

    def _summary(self, fleets: Fleets) -> Attack:
        ships = [[0.0] * len(HULLS) for _ in self.fleet]
        lefts: dict[int, float] = defaultdict(float)
        for (fleet, left), chance in fleets.items():
            lefts[left] += chance
            for hull, chances in zip(fleet, ships, strict=True):
                chances[hull.damage + 3 if hull.aborted else hull.damage] += chance
        by_hull = np.array(ships).reshape(-1, len(HULLS))
        return Attack(None, by_hull, np.zeros(len(self._targets)), lefts)

    def _ground(self, guns: Guns, load: Load) -> Floats:
        given = (KEYS.parse(key).numbers[0] for key in self.table.answers if ".ground." in key)
        # The dice are numbered. After the last that was given, all numbers count as one.
        unknown = max(given, default=0) + 1
        numbers, struck = {1: 1.0}, np.zeros(len(self._targets))
        for place, target in enumerate(self._targets):
            after: dict[int, float] = defaultdict(float)
            for number, chance in numbers.items():
                step = (ground_strike.strike, self.battle, guns.example[load], target, number)
                for (hit, then), p in self.table.outcomes(*step).items():
                    if hit:
                        struck[place] += chance * p
                    after[min(then, unknown)] += chance * p
            numbers = after
        return struck


def tally_ships(ships: tuple[Ship, ...], chances: Floats, tally: Tally) -> None:
    """From chances by [ship, one of HULLS]."""
    for ship, row in zip(ships, chances.tolist(), strict=True):
        for hull, chance in zip(HULLS, row, strict=True):
            tally.add_hull(ship.id, hull, chance)
