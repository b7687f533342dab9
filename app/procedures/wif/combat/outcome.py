"""A state in the players' terms: each unit's fate, and each strike's numbers."""

from ....referee.sequence import DONE
from ..units import Battle
from . import factors
from .replies import (
    SHIP_FATES,
    AircraftEnd,
    AircraftFate,
    GroundFate,
    Outcome,
    ShipFate,
    SideLines,
    StrikeResult,
)
from .sequence import wave_of
from .state import INACTIVE, Sortie, State, Wave
from .variants import VARIANTS


def final_fate(sortie: Sortie) -> AircraftEnd:
    return sortie.status if sortie.status in ("aborted", "destroyed") else "survived"


def _cleared(state: State, turn: int) -> Wave:
    return wave_of(state, turn) + wave_of(state, turn, "attacking")


def strikes_of(battle: Battle, state: State) -> dict[str, StrikeResult]:
    return {
        side: StrikeResult(
            strike.points, strike.factors, factors.targets(battle, side), strike.result
        )
        for turn, (side, strike) in enumerate(zip(battle.sides, state.strikes, strict=True))
        if strike.points is not None or (_cleared(state, turn) and factors.has_target(battle, side))
    }


def outcome_of(battle: Battle, state: State) -> Outcome:
    variant = VARIANTS[battle.variant]
    aircraft, ships, lines = {}, {}, {}
    for turn, side in enumerate(battle.sides):
        line = state.lines[turn]
        for sortie in state.sorties[turn]:
            plane = battle.planes[sortie.id]
            kamikaze = sortie.declared or variant.designated(plane)
            # Until the aftermath, an aborted kamikaze or carrier plane may yet be destroyed.
            settled = (
                state.step == DONE
                or sortie.status == "destroyed"
                or (sortie.status == "aborted" and not kamikaze and not plane.carrier)
            )
            aircraft[sortie.id] = AircraftFate(
                fate=final_fate(sortie) if settled else None,
                kamikaze=kamikaze,
                face_down=sortie.face_down or sortie.id in line.face_down,
                factors=sortie.factors,
                pilot_lost=sortie.pilot_lost,
            )
        fleet = list(zip(battle.force(side).ships, state.fleets[turn], strict=True))
        for ship, hull in fleet:
            ships[ship.id] = ShipFate(SHIP_FATES[hull.damage], hull.aborted)
        lines[side] = SideLines(
            fighters=[plane for plane in line.fighters if aircraft[plane].fate != "destroyed"],
            bombers=list(line.bombers),
            cleared=[sortie.id for sortie in _cleared(state, turn)],
            aborted=[sortie.id for sortie in wave_of(state, turn, "aborted")],
            half_aborted=[ship.id for ship, hull in fleet if hull.half_aborts == 1],
        )
    units = battle.axis.ground_units + battle.allies.ground_units
    ground = {unit.id: GroundFate("unharmed") for unit in units}
    targets = battle.force(battle.sides[INACTIVE]).ground_units
    for unit, hit in zip(targets, state.struck, strict=False):
        if hit:
            ground[unit.id] = GroundFate(variant.ground_struck(unit))
    return Outcome.model_construct(
        aircraft=aircraft,
        ships=ships,
        ground_units=ground,
        strikes=strikes_of(battle, state),
        lines=lines,
    )
