"""Odds and advice."""

from typing import Literal

from ....text.data import Reply, Value
from ..requests import Weights

Method = Literal["exact", "sampled"]
# By side, and then by the name of the order.
AssumedOrders = dict[str, dict[str, Value]]


class AircraftOdds(Reply):
    survived: float
    aborted: float
    destroyed: float


class ShipOdds(Reply):
    undamaged: float
    damaged: float
    destroyed: float
    aborted: float
    """Apart from the other three, which add up to 1."""


class GroundOdds(Reply):
    unharmed: float
    face_down: float
    destroyed: float


class StrikeOdds(Reply):
    factors: dict[str, float]
    results: dict[str, float]


class ExpectedLosses(Reply):
    build_points: float
    """Of aircraft destroyed and ships sunk."""
    pilots: float
    aircraft: float
    ships_sunk: float
    ships_damaged: float
    without_build_cost: list[str]
    """Units that `build_points` cannot count."""


class Odds(Reply):
    method: Method
    error_bound: float
    """If sampled: each chance is within this of the truth, with the stated confidence."""
    confidence: float | None = None
    samples: int | None = None
    notice: str | None
    aircraft: dict[str, AircraftOdds]
    pilots_lost: dict[str, float]
    ships: dict[str, ShipOdds]
    ground_units: dict[str, GroundOdds]
    strikes: dict[str, StrikeOdds]
    expected_losses: dict[str, ExpectedLosses]
    assumed_orders: AssumedOrders

    def written(self) -> dict[str, object]:
        """Exact odds leave out the two fields that describe a sample."""
        unused = ("confidence", "samples") if self.method == "exact" else ()
        return {name: value for name, value in vars(self).items() if name not in unused}


class Option(Reply):
    """One choice of kamikazes. Every number is an expectation."""

    kamikazes: list[str]
    net: float
    damage: float
    cost: float
    factors: float
    ships_sunk: float
    ships_damaged: float
    aircraft_lost: float
    pilots_lost: float
    columns: dict[str, float]
    method: Method
    error_bound: float


class Rung(Reply):
    """What one more kamikaze does."""

    add: list[str]
    next_column: float
    gain: float
    cost: float
    text: str


class Advice(Reply):
    variant: str
    notice: str | None
    summary: str
    complete: bool
    """Whether every distinct choice was tried."""
    options: list[Option]
    """Best first."""
    ladder: list[Rung]
    weights: Weights
    assumed_orders: AssumedOrders
    compared: list[str]
    """The kamikazes of `odds_with`: the best choice that has any."""
    odds_without: Odds
    odds_with: Odds


class Comparison(Reply):
    notice: str | None
    summary: str
    original: Advice
    replacement: Advice
