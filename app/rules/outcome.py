"""A state in the players' terms: each unit's fate, and each strike's numbers."""

from typing import Any

from app.rules import factors
from app.rules.sequence import DONE, wave_of
from app.rules.state import INACTIVE, Sortie, State
from app.rules.units import Battle
from app.rules.variants import VARIANTS

SHIP_FATES = ("undamaged", "damaged", "destroyed")
AIRCRAFT_FATES = ("survived", "aborted", "destroyed")
GROUND_FATES = ("unharmed", "face_down", "destroyed")


def final_fate(sortie: Sortie) -> str:
    return sortie.status if sortie.status in AIRCRAFT_FATES else "survived"


def outcome(battle: Battle, state: State) -> dict[str, Any]:
    variant = VARIANTS[battle.variant]
    aircraft, ships, strikes, lines = {}, {}, {}, {}
    for turn, side in enumerate(battle.sides):
        line, strike = state.lines[turn], state.strikes[turn]
        for sortie in state.sorties[turn]:
            plane = battle.planes[sortie.id]
            kamikaze = sortie.declared or variant.designated(plane)
            # Until the aftermath, an aborted kamikaze or carrier plane may yet be destroyed.
            settled = (
                state.step == DONE
                or sortie.status == "destroyed"
                or (sortie.status == "aborted" and not kamikaze and not plane.carrier)
            )
            aircraft[sortie.id] = {
                "fate": final_fate(sortie) if settled else None,
                "kamikaze": kamikaze,
                "face_down": sortie.face_down or sortie.id in line.face_down,
                "factors": sortie.factors,
                "pilot_lost": sortie.pilot_lost,
            }
        fleet = list(zip(battle.force(side).ships, state.fleets[turn], strict=True))
        for ship, hull in fleet:
            ships[ship.id] = {"fate": SHIP_FATES[hull.damage], "aborted": hull.aborted}
        cleared = wave_of(state, turn) + wave_of(state, turn, "attacking")
        if strike.points is not None or (cleared and factors.has_target(battle, side)):
            strikes[side] = {
                "anti_aircraft_points": strike.points,
                "factors": strike.factors,
                "targets": factors.targets(battle, side),
                "result": strike.result,
            }
        lines[side] = {
            "fighters": [
                plane for plane in line.fighters if aircraft[plane]["fate"] != "destroyed"
            ],
            "bombers": list(line.bombers),
            "cleared": [sortie.id for sortie in cleared],
            "aborted": [sortie.id for sortie in wave_of(state, turn, "aborted")],
            "half_aborted": [ship.id for ship, hull in fleet if hull.half_aborts == 1],
        }
    units = battle.axis.ground_units + battle.allies.ground_units
    ground = {unit.id: {"fate": "unharmed"} for unit in units}
    targets = battle.force(battle.sides[INACTIVE]).ground_units
    for unit, hit in zip(targets, state.struck, strict=False):
        if hit:
            ground[unit.id] = {"fate": variant.ground_struck(unit)}
    return {
        "aircraft": aircraft,
        "ships": ships,
        "ground_units": ground,
        "strikes": strikes,
        "lines": lines,
    }
