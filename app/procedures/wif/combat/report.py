"""A combat's results in the report: its strikes, and the losses by power."""

from collections import defaultdict
from collections.abc import Iterator

from ....referee.procedure import Section
from ....text.words import counted
from ..engagement.replies import Engagement
from ..sides import ADJECTIVES, SIDES
from .replies import Combat


def results(combat: Combat) -> list[Section]:
    return [("Strikes", _strikes(combat)), losses(combat)]


def losses(combat: Combat | Engagement) -> Section:
    return "Losses so far" if combat.status == "waiting" else "Losses", _losses(combat)


def _strikes(combat: Combat) -> list[str]:
    lines = []
    for side, strike in combat.strikes.items():
        if strike.factors is not None:
            text = f"{ADJECTIVES[side]} strike: {counted(strike.factors, 'factor')}"
            if combat.mission != "ground_support":
                kind = "ground unit" if combat.mission == "ground_strike" else "ship"
                text += f" against {counted(strike.targets, kind)}"
            text += f", {strike.result}" if strike.result else ""
            lines.append(text + ("." if combat.forces.apply_hits else ". No hits were placed."))
    return lines


def _harms(combat: Combat | Engagement, side: str) -> Iterator[tuple[str | None, str, str]]:
    """Each harm that the side's units suffered: the unit's power, the harm, and the unit."""
    force = combat.forces.force(side)
    for plane in force.aircraft:
        flown = combat.aircraft[plane.id]
        if flown.fate in ("destroyed", "aborted"):
            yield plane.power, f"aircraft {flown.fate}", plane.id
        if flown.pilot_lost:
            yield plane.power, "pilots lost", plane.id
    for ship in force.ships:
        hull = combat.ships[ship.id]
        if hull.fate == "destroyed":
            yield ship.power, "ships sunk", ship.id
        if hull.fate == "damaged" and not ship.damaged:
            yield ship.power, "ships damaged", ship.id
        if hull.aborted:
            left = "turned face down" if combat.forces.mission == "port_attack" else "aborted"
            yield ship.power, f"ships {left}", ship.id
    if not isinstance(combat, Combat):
        return
    for unit in force.ground_units:
        if (fate := combat.ground_units[unit.id].fate) != "unharmed":
            harm = "turned face down" if fate == "face_down" else fate
            yield None, f"ground units {harm}", unit.id


def _losses(combat: Combat | Engagement) -> list[str]:
    by_power: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for side in SIDES:
        for power, harm, unit in _harms(combat, side):
            by_power[_power_name(power or side)][harm].append(unit)
    return [
        f"{power}, {harm} ({len(units)}): {', '.join(units)}."
        for power, harms in by_power.items()
        for harm, units in harms.items()
    ] or ["None."]


def _power_name(power: str) -> str:
    return power.upper() if power in ("usa", "ussr") else power.replace("_", " ").title()
