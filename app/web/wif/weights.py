"""What things are worth to the player, as a form beside the advice."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from ...errors import Malformed
from ...procedures.wif.odds.worth import worth_of
from ...procedures.wif.requests import Weights
from ...procedures.wif.units import Battle

PREFIX, UNIT_PREFIX = "worth.", "worth.unit."
MOST_POINTS = 10_000


class Worth(NamedTuple):
    """One box of the form."""

    name: str
    label: str
    # None leaves the box empty, and then the unit is worth `usual`.
    value: float | None
    most: int = MOST_POINTS
    usual: float = 0
    # A sentence with a place for the value.
    said: str = ""


class Worths(NamedTuple):
    general: list[Worth]
    units: list[Worth]
    # The units whose worth is only the general one, for lack of a build cost.
    uncosted_ships: list[str]
    uncosted_aircraft: list[str]


LABELS = {
    "ship": "A ship with no build cost",
    "aircraft": "An aircraft with no build cost",
    "pilot": "A pilot",
    "damaged": "Damaging a ship, as % of its worth",
    "aborted": "Aborting a ship, as % of its worth",
    "ground_unit": "A ground unit that is hit",
    "support_factor": "A factor of ground support",
}
SAID = {
    "pilot": "A pilot counts as %g.",
    "damaged": "Damaging a ship counts as %g%% of it.",
    "aborted": "Aborting one counts as %g%%.",
    "ground_unit": "A ground unit that is hit counts as %g.",
    "support_factor": "A factor of support counts as %g.",
}
PERCENTAGES = ("damaged", "aborted")


def _number(text: str, label: str, most: int) -> float:
    with suppress(ValueError):
        if 0 <= (number := float(text)) <= most:
            return number
    raise Malformed(f"{label}: give its worth as a number from 0 to {most:,}.")


def read(form: Mapping[str, str], battle: Battle) -> Weights:
    """An empty box keeps its default. A box for a unit that has since left is passed over."""
    weights = Weights()
    for name, label in LABELS.items():
        if text := form.get(PREFIX + name, "").strip():
            if name in PERCENTAGES:
                setattr(weights, name, _number(text, label, 100) / 100)
            else:
                setattr(weights, name, _number(text, label, MOST_POINTS))
    weights.units = {
        unit: _number(text, unit, MOST_POINTS)
        for unit in _usual_worths(battle, weights)
        if (text := form.get(UNIT_PREFIX + unit, "").strip())
    }
    return weights


def _usual_worths(battle: Battle, weights: Weights) -> dict[str, float]:
    """Each unit that the advice counts, with its worth unless the player gives another."""
    general = weights.model_copy(update={"units": {}})
    units = battle.ships_facing("axis") + battle.allies.ground_units + battle.axis.aircraft
    return {unit.id: worth_of(unit, general) for unit in units}


def shown(weights: Weights, battle: Battle) -> Worths:
    """Only the weights that bear on this combat."""
    ships, planes = battle.ships_facing("axis"), battle.axis.aircraft
    uncosted_ships, uncosted_aircraft = (
        [u.id for u in units if u.build_cost is None and u.id not in weights.units]
        for units in (ships, planes)
    )
    bears = {
        "ship": any(ship.build_cost is None for ship in ships),
        "aircraft": any(plane.build_cost is None for plane in planes),
        "pilot": battle.options.pilots,
        "damaged": battle.on_ships,
        "aborted": battle.on_ships,
        "ground_unit": battle.mission == "ground_strike",
        "support_factor": battle.mission == "ground_support",
    }
    general = []
    for name in filter(bears.get, LABELS):
        scale, most = (100, 100) if name in PERCENTAGES else (1, MOST_POINTS)
        value = scale * getattr(weights, name)
        general.append(Worth(PREFIX + name, LABELS[name], value, most, said=SAID.get(name, "")))
    units = [
        Worth(UNIT_PREFIX + unit, unit, weights.units.get(unit), usual=usual)
        for unit, usual in _usual_worths(battle, weights).items()
    ]
    return Worths(general, units, uncosted_ships, uncosted_aircraft)
