"""A game's kamikazes: what was designated, and what became of each."""

from msgspec.structs import asdict

from ...referee.journal import Entry
from ...referee.procedure import GameSoFar
from ...text.data import Data, Reply
from .units import Battle


class Kamikaze(Data):
    name: str | None
    type: str
    build_cost: int | None
    kamikaze: bool
    pilot: str
    """`to_track`, `lost` or `none`."""
    placement: str
    """`stays`, `reinforcement` or `arrives_as_usual`."""
    status: str
    """`on_map`, `on_spiral` or `destroyed`."""
    cause: str | None
    """`overrun`, `ground_struck` or `combat`."""
    combat: str | None
    """The game's combat that spent it, or the open one that it is in."""


class RosterUnit(Kamikaze):
    designation: str


class Designation(Reply):
    id: str
    game: str | None
    year: int
    created_at: str
    rules_version: str
    pilot_track: int
    pilots_lost: int
    units: dict[str, Kamikaze]
    journal: list[Entry]


class StoredDesignation(Designation):
    # How many combats the game had, so that only later ones can spend these units.
    combats: int

    def shown(self) -> Designation:
        return Designation(**{name: value for name, value in self if name != "combats"})


class Roster(Reply):
    units: dict[str, RosterUnit]
    designations: list[Designation]


def roster_of(game: GameSoFar, apart_from: int | None = None) -> Roster:
    """With what the game's combats, save one by number, did to the units."""
    found = [StoredDesignation.model_validate_json(paper) for paper in game.papers]
    for combat in game.plays if found else ():
        for id, fate in combat.fates.items() if combat.number != apart_from else ():
            # A counter can be rebuilt and designated again, so take its last designation before.
            earlier = [d.units[id] for d in found if id in d.units and d.combats < combat.number]
            if not earlier or (unit := earlier[-1]).status == "destroyed":
                continue
            if fate == "destroyed" and combat.status == "complete":
                unit.status, unit.cause, unit.combat = "destroyed", "combat", combat.id
            elif combat.status == "waiting":
                unit.combat = combat.id
    units = {
        id: RosterUnit(**asdict(unit), designation=designation.id)
        for designation in found
        for id, unit in designation.units.items()
    }
    return Roster(units=units, designations=[designation.shown() for designation in found])


def warnings(battle: Battle, number: int, game: GameSoFar) -> list[str]:
    """Where the posted kamikazes differ from the roster. The board stays the authority."""
    if battle.variant != "replacement":
        return []
    units = roster_of(game, number).units
    others = (c for c in game.plays if c.status == "waiting" and c.number != number)
    busy = {id: combat.number for combat in others for id in combat.fates}
    found = []
    for plane in battle.axis.aircraft:
        id, unit = plane.id, units.get(plane.id)
        if plane.deaths_head:
            continue
        if not plane.kamikaze:
            if unit and unit.status != "destroyed":
                found.append(f"{id} is on the roster as a kamikaze, but is not posted as one.")
            continue
        if unit is None:
            found.append(f"{id} was never designated in this game.")
        elif unit.status == "destroyed":
            how = "spent in combat" if unit.cause == "combat" else str(unit.cause).replace("_", " ")
            found.append(f"{id} is dead: it was {how}.")
        elif unit.status == "on_spiral":
            found.append(f"{id} has not arrived from the production spiral.")
        if id in busy:
            found.append(f"{id} is in another open combat, number {busy[id]}.")
    return found
