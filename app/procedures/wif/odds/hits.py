"""What an attack does to its targets. On ships it depends only on the chart cell."""

from collections import defaultdict
from copy import copy
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ....charts.chart import NONE
from ..charts import hits_of
from ..combat import attack, ground_strike
from ..combat.sequence import KEYS
from ..combat.state import Fleet
from ..sides import ENEMY
from ..units import Battle
from .arrays import Floats
from .guns import Guns, Load
from .tables import Branching, TooBig, UnknownCell

# Bounds the memory of all the fleets kept. A fleet costs as much as 8 hulls besides its own.
MOST_HULLS = 2_000_000
ABORTED = 3
# The chance of each fleet, with the surprise points that are left.
Fleets = dict[tuple[Fleet, int], float]


@dataclass(frozen=True, eq=False)
class Attack:
    result: str | None
    # [enemy ship, fate]: the chance of UNDAMAGED, DAMAGED and SUNK, and then of ABORTED.
    ships: Floats
    # [enemy ground unit]: the chance that it is hit.
    ground: Floats
    # The chance of each number of surprise points being left.
    left: dict[int, float]


class Attacks:
    def __init__(self, battle: Battle, side: str, fleet: Fleet, table: Branching) -> None:
        self.battle, self.side, self.fleet, self.table = battle, side, fleet, table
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
            self._by_load[load, left] = self._attack(guns, load, left)
        return self._by_load[load, left]

    def _attack(self, guns: Guns, load: Load, left: int) -> Attack:
        battle, result = self.battle, None
        if load.factors is not None and battle.on_ships:
            try:
                result, left = attack.result(battle, self.side, load.factors, left, self.table)
            except UnknownCell:
                result = None
        hits = hits_of(result or NONE) if battle.apply_hits else ""
        if (hits, left) not in self._by_hits:
            self._by_hits[hits, left] = self._summary(self._after(hits, left))
        done = replace(self._by_hits[hits, left], result=result)
        if load.attackers and battle.apply_hits:
            return replace(done, ground=self._ground(guns, load))
        return done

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
        for (fleet, left), chance in fleets.items():
            if not attack.afloat(self.battle, self.side, fleet):
                after[fleet, left] += chance
                continue
            step = (attack.place_hit, self.battle, self.side, fleet, hit, number, left)
            for outcome, p in self.table.outcomes(*step).items():
                after[outcome] += chance * p
        return after

    def _summary(self, fleets: Fleets) -> Attack:
        ships = [[0.0] * 4 for _ in self.fleet]
        lefts: dict[int, float] = defaultdict(float)
        for (fleet, left), chance in fleets.items():
            lefts[left] += chance
            for hull, chances in zip(fleet, ships, strict=True):
                chances[hull.damage] += chance
                if hull.aborted:
                    chances[ABORTED] += chance
        return Attack(None, np.array(ships).reshape(-1, 4), np.zeros(len(self._targets)), lefts)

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
