"""Who is left for the next round of a naval air combat."""

from msgspec.structs import replace

from ..units import Battle, Force
from .replies import Outcome


def survivors(battle: Battle, side: str, outcome: Outcome) -> tuple[Force, dict[str, str]]:
    """A side's force with surprise and roles reset, and why each other unit is left out."""
    force, left_out = battle.force(side), {}
    ships = {}
    for ship in force.ships:
        end = outcome.ships[ship.id]
        if end.fate == "destroyed" or end.aborted:
            left_out[ship.id] = "aborted" if end.aborted else "destroyed"
        else:
            ships[ship.id] = replace(ship, damaged=end.fate == "damaged")
    aircraft = []
    for plane in force.aircraft:
        if (fate := outcome.aircraft[plane.id].fate) != "survived":
            left_out[plane.id] = str(fate)
        elif plane.carrier and plane.carrier not in ships:
            left_out[plane.id] = f"its carrier {plane.carrier} aborted and has left"
        elif plane.carrier and ships[plane.carrier].damaged:
            left_out[plane.id] = f"its carrier {plane.carrier} is damaged and launches nothing"
        else:
            aircraft.append(replace(plane, role=None))
    return Force(tuple(aircraft), tuple(ships.values()), force.ground_units), left_out
