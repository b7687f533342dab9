"""Chances added up, whichever method found them, and the answer made from them."""

from collections import defaultdict
from collections.abc import Mapping
from math import log, sqrt

from ..combat.line_up import able
from ..combat.outcome import final_fate
from ..combat.replies import AIRCRAFT_FATES, GROUND_FATES, SHIP_FATES
from ..combat.state import Hull, Sortie
from ..combat.variants import VARIANTS
from ..orders.deputy import ASK, DEFAULTS
from ..orders.models import NO_ORDERS
from ..sides import SIDES
from ..units import Battle, GroundUnit
from .models import (
    AircraftOdds,
    AssumedOrders,
    ExpectedLosses,
    GroundOdds,
    Method,
    Odds,
    ShipOdds,
    StrikeOdds,
)
from .situation import Situation

PLACES = 12
CONFIDENCE = 0.99


def _tidy[K](chances: Mapping[K, float]) -> dict[str, float]:
    return {str(key): min(1.0, max(0.0, round(p, PLACES))) for key, p in chances.items()}


class Tally:
    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        # How many plays the chances come from, or None if they are exact.
        self.samples: int | None = None
        # The share of each chance that comes from those plays. The rest is exact.
        self.sampled_share = 1.0
        self.aircraft = {plane: dict.fromkeys(AIRCRAFT_FATES, 0.0) for plane in battle.planes}
        self.pilots = dict.fromkeys(battle.planes, 0.0)
        self.ships = {ship: dict.fromkeys((*SHIP_FATES, "aborted"), 0.0) for ship in battle.ships}
        self.ground_units = {
            unit.id: {**dict.fromkeys(GROUND_FATES, 0.0), "unharmed": 1.0}
            for unit in battle.axis.ground_units + battle.allies.ground_units
        }
        self.factors: dict[str, dict[int, float]] = {side: defaultdict(float) for side in SIDES}
        self.results: dict[str, dict[str, float]] = {side: defaultdict(float) for side in SIDES}

    @property
    def method(self) -> Method:
        return "sampled" if self.samples else "exact"

    @property
    def error_bound(self) -> float:
        """Hoeffding's inequality, which holds for a chance of any size. It is rounded up."""
        if not self.samples:
            return 0.0
        bound = self.sampled_share * sqrt(log(2 / (1 - CONFIDENCE)) / (2 * self.samples))
        return min(1.0, round(bound + 5e-7, 6))

    def add_hull(self, ship: str, hull: Hull, chance: float) -> None:
        self.ships[ship][SHIP_FATES[hull.damage]] += chance
        if hull.aborted:
            self.ships[ship]["aborted"] += chance

    def add_sortie(self, sortie: Sortie, chance: float, carrier: Hull | None = None) -> None:
        """How its carrier ends matters only in an engagement, which has a tally of its own."""
        self.aircraft[sortie.id][final_fate(sortie)] += chance
        if sortie.pilot_lost:
            self.pilots[sortie.id] += chance

    def add_strike(self, side: str, factors: int | None, result: str | None, chance: float) -> None:
        """No strike counts as 0 factors."""
        self.factors[side][factors or 0] += chance
        if self.battle.on_ships:
            self.results[side][result or ("unknown" if factors else "none")] += chance

    def add_struck(self, unit: GroundUnit, chance: float) -> None:
        self.ground_units[unit.id]["unharmed"] -= chance
        self.ground_units[unit.id][VARIANTS[self.battle.variant].ground_struck(unit)] += chance

    def losses(self, side: str) -> ExpectedLosses:
        force = self.battle.force(side)
        lost = {plane.id: self.aircraft[plane.id]["destroyed"] for plane in force.aircraft}
        sunk = {ship.id: self.ships[ship.id]["destroyed"] for ship in force.ships}
        costs = {plane.id: plane.build_cost for plane in force.aircraft}
        costs |= {ship.id: ship.build_cost for ship in force.ships}
        expected = {
            "build_points": sum((costs[unit] or 0) * p for unit, p in (lost | sunk).items()),
            "pilots": sum(self.pilots[plane.id] for plane in force.aircraft),
            "aircraft": sum(lost.values()),
            "ships_sunk": sum(sunk.values()),
            "ships_damaged": sum(self.ships[s.id]["damaged"] for s in force.ships if not s.damaged),
        }
        return ExpectedLosses(
            **{name: max(0.0, round(value, 6)) for name, value in expected.items()},
            without_build_cost=[unit for unit, cost in costs.items() if cost is None],
        )

    def answer(self, situation: Situation) -> Odds:
        battle = self.battle
        return Odds(
            method=self.method,
            error_bound=self.error_bound,
            confidence=CONFIDENCE if self.samples else None,
            samples=self.samples,
            notice=situation.book.notice,
            aircraft={id: AircraftOdds(**_tidy(fates)) for id, fates in self.aircraft.items()},
            pilots_lost=_tidy(self.pilots),
            ships={id: ShipOdds(**_tidy(fates)) for id, fates in self.ships.items()},
            ground_units={id: GroundOdds(**_tidy(f)) for id, f in self.ground_units.items()},
            strikes={
                side: StrikeOdds(
                    factors=_tidy(dict(sorted(self.factors[side].items()))),
                    results=_tidy(self.results[side]),
                )
                for side in battle.sides
                if able(battle, side, "bomber")
            },
            expected_losses={side: self.losses(side) for side in SIDES},
            assumed_orders=assumed_orders(situation),
        )


def assumed_orders(situation: Situation) -> AssumedOrders:
    assumed = {}
    for side in SIDES:
        given = situation.orders.get(side, NO_ORDERS).plain()
        assumed[side] = DEFAULTS | {k: v for k, v in given.items() if k in DEFAULTS and v != ASK}
    if "kamikazes" in situation.answers:
        assumed["axis"]["declare"] = situation.answers["kamikazes"].value
    return assumed
