"""Designations, and the roster: the kamikazes among a game's counters, by designation."""

from itertools import dropwhile, takewhile

from msgspec.structs import asdict, replace

from ...referee.journal import Entry
from ...referee.procedure import GameSoFar, NumberedPlay
from ...text.data import Data, Reply
from ...text.words import folded
from .counters.counter import Change, Counter, Printed, find, keep


class Kamikaze(Data):
    name: str | None
    type: str
    build_cost: int | None
    kamikaze: bool
    """False once its owner has taken the designation back."""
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
    # How many combats the game had.
    combats: int

    def shown(self) -> Designation:
        return Designation(**{name: value for name, value in self if name != "combats"})


class Roster(Reply):
    units: dict[str, RosterUnit]
    designations: list[Designation]


def note_designation(counter: Counter, designation: str, unit: Kamikaze, at: int) -> None:
    on_spiral = unit.placement == "arrives_as_usual"
    counter.add(Change(at, "ready", designation=designation, kamikaze=True, on_spiral=on_spiral))


def note_event(counter: Counter, unit: Kamikaze, at: int) -> None:
    """The unit has arrived, or has been destroyed outside combat."""
    destroyed = unit.status == "destroyed"
    counter.add(Change(at, "destroyed" if destroyed else None, cause=unit.cause, on_spiral=False))


def as_it_stands(stored: StoredDesignation, game: GameSoFar) -> Designation:
    """With what the list says has become of its units."""
    shown = stored.shown()
    shown.units = {id: _standing(stored.id, id, unit, game) for id, unit in stored.units.items()}
    return shown


def _standing(designation: str, id: str, designated: Kamikaze, game: GameSoFar) -> Kamikaze:
    if (counter := find(game, "axis", id)) is None:
        return designated
    first, *later = dropwhile(lambda change: change.designation != designation, counter.changes)
    # A counter can be rebuilt and designated again, and that is another designation's story.
    own = list(takewhile(lambda change: change.kamikaze is None, later))
    unit, current = counter.after([first, *own]), own == later
    if unit.state == "destroyed":
        return replace(designated, status="destroyed", cause=unit.cause, combat=unit.since)
    flying = game.flying.get(folded(id)) if current else None
    return replace(
        designated,
        kamikaze=current,
        status="on_spiral" if unit.on_spiral else "on_map",
        cause=None,
        combat=flying[-1].id if flying else None,
    )


def roster_of(game: GameSoFar) -> Roster:
    found = [as_it_stands(StoredDesignation.model_validate_json(p), game) for p in game.papers]
    units = {
        id: RosterUnit(**asdict(unit), designation=designation.id)
        for designation in found
        for id, unit in designation.units.items()
    }
    return Roster(units=units, designations=found)


def list_designated(game: GameSoFar, spent: list[tuple[str, NumberedPlay]]) -> None:
    """Starts the list of a game that release 0.1.0 stored, from its roster.

    It had no history, so the count of its combats puts the changes in order.
    """
    for stored in map(StoredDesignation.model_validate_json, game.papers):
        for id, unit in stored.units.items():
            printed = Printed(
                id=id, kind="aircraft", name=unit.name, type=unit.type, build_cost=unit.build_cost
            )
            counter = find(game, "axis", id) or Counter(printed)
            note_designation(counter, stored.id, unit, stored.combats)
            if unit.status != "on_spiral":
                note_event(counter, unit, stored.combats)
            keep(game, "axis", counter)
    for id, combat in spent:
        if designated := find(game, "axis", id):
            designated.add(Change(combat.number - 1, "destroyed", combat=combat.id))
            keep(game, "axis", designated)
