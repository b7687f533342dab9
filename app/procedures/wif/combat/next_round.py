"""D8: who is left for the next round at sea."""

from collections.abc import Mapping

from msgspec.structs import replace

from ..units import Battle, Force
from .state import DAMAGED, SUNK, Hull, Sortie, State

DESTROYED = "destroyed"


def ends_of(battle: Battle, state: State) -> tuple[dict[str, Sortie], dict[str, Hull]]:
    """Where each aircraft and each ship of a combat stands, by id."""
    sorties = {sortie.id: sortie for side in state.sorties for sortie in side}
    hulls = {
        ship.id: hull
        for side, fleet in zip(battle.sides, state.fleets, strict=True)
        for ship, hull in zip(battle.force(side).ships, fleet, strict=True)
    }
    return sorties, hulls


def departures(
    battle: Battle, sorties: Mapping[str, Sortie], hulls: Mapping[str, Hull]
) -> dict[str, str]:
    """Those of these units that are no longer in the sea area, each with the reason."""
    gone = {}
    for id, hull in hulls.items():
        if hull.damage == SUNK or hull.aborted:
            gone[id] = "aborted" if hull.aborted else DESTROYED
    for id, sortie in sorties.items():
        carrier = battle.planes[id].carrier
        if sortie.status == "destroyed":
            gone[id] = DESTROYED
        elif carrier in gone:
            gone[id] = f"its carrier {carrier} aborted and has left"
        elif sortie.status == "aborted" and not (carrier or sortie.broke_off):
            gone[id] = "aborted"
    return gone


def survivors(battle: Battle, state: State) -> tuple[Battle, dict[str, str]]:
    """The next round, with surprise and roles reset, and why each other unit is left out."""
    sorties, hulls = ends_of(battle, state)
    left_out = departures(battle, sorties, hulls)
    for id, plane in battle.planes.items():
        if plane.carrier and hulls[plane.carrier].damage:
            left_out.setdefault(id, f"its carrier {plane.carrier} is damaged and launches nothing")

    def staying(force: Force) -> Force:
        aircraft = [replace(p, role=None) for p in force.aircraft if p.id not in left_out]
        ships = [
            replace(ship, damaged=hulls[ship.id].damage == DAMAGED)
            for ship in force.ships
            if ship.id not in left_out
        ]
        return Force(tuple(aircraft), tuple(ships), force.ground_units)

    return replace(battle, axis=staying(battle.axis), allies=staying(battle.allies)), left_out
