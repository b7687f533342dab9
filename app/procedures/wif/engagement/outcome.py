"""A state in the players' terms: each round's numbers, and each unit's fate."""

from ..combat import outcome as combat
from ..combat.replies import SHIP_FATES, AircraftEnd, AircraftFate, ShipFate, SideLines
from ..combat.state import UNDAMAGED, Sortie
from ..combat.variants import VARIANTS
from .area import SeaArea
from .fighting import combat_of, strikes_so_far
from .replies import EngagementOutcome
from .search import search_numbers
from .state import State


def _aircraft(area: SeaArea, state: State, id: str) -> AircraftFate:
    plane, sortie = area.planes[id], state.sorties.get(id) or Sortie(id)
    designated, away = VARIANTS[area.variant].designated(plane), state.away.get(id)
    staying: AircraftEnd | None = "survived" if state.ended else None
    return AircraftFate(
        fate=staying if away is None or away == "standing_by" else away,
        kamikaze=designated or sortie.declared,
        face_down=designated and (plane.face_down or sortie.face_down),
        factors=sortie.factors,
        pilot_lost=sortie.pilot_lost,
    )


def outcome_of(area: SeaArea, state: State) -> EngagementOutcome:
    aircraft = {id: _aircraft(area, state, id) for id in area.planes}
    ships = {
        id: ShipFate(SHIP_FATES[state.damage.get(id, UNDAMAGED)], state.away.get(id) == "aborted")
        for id in area.ships
    }
    lines: dict[str, SideLines] = {}
    leaving = []
    if state.fight:
        fought = combat.outcome_of(*combat_of(area, state))
        state, lines = state.recording(strikes=strikes_so_far(area, state)), fought.lines
        for id, flying in fought.aircraft.items() if state.now.type == "naval_air" else ():
            # Whether an aborted plane leaves the sea area is settled after the combat.
            flying.fate = "destroyed" if flying.fate == "destroyed" else None
            aircraft[id] = flying
        ships |= {id: ShipFate(ship.fate, False) for id, ship in fought.ships.items()}
        leaving = [id for id, ship in fought.ships.items() if ship.aborted]
    return EngagementOutcome.model_construct(
        ended=state.ended,
        aborted_by=state.aborted_by,
        rounds=list(state.rounds),
        aircraft=aircraft,
        ships=ships,
        standing_by=[id for id in area.planes if state.away.get(id) == "standing_by"],
        search_numbers={side: search_numbers(area, state, side) for side in area.sides},
        lines=lines,
        leaving=leaving,
    )
