"""Designating kamikazes, and recording what befalls them outside combat."""

from contextlib import closing
from typing import cast

from msgspec.structs import replace

from ..errors import Forbidden, Illegal, Malformed, NotFound, not_found, pointer_to
from ..procedures.wif.counters.counter import VALUES, Counter, Printed, find, keep
from ..procedures.wif.counters.listing import reprint
from ..procedures.wif.counters.taking import units_in_full
from ..procedures.wif.designation import RULES_VERSION, befall, check_occasion, designate
from ..procedures.wif.requests import DesignationRequest, DesignationUnit
from ..procedures.wif.roster import (
    Designation,
    Kamikaze,
    StoredDesignation,
    as_it_stands,
    note_designation,
    note_event,
)
from ..procedures.wif.set_up import aircraft_of
from ..referee.journal import Entry
from ..referee.models import Posted
from ..service.callers import Caller, admit
from ..service.forces import checked
from ..service.history import anchor
from ..service.idempotency import Idempotency, once
from ..store.games import GameAsStored
from ..store.ids import new_id, now
from ..store.session import Session
from ..store.tables import DesignationRow
from ..text.data import encode
from ..text.words import matching
from .counters import tell


def _note(journal: list[Entry], text: str, arithmetic: str | None = None) -> None:
    journal.append(Entry(len(journal) + 1, "14.8", text, arithmetic))


def create(
    session: Session, caller: Caller, request: DesignationRequest | Posted, sent: Idempotency
) -> Designation:
    admit(caller, request.game)
    return show(session, caller, once(session, sent, lambda: _create(session, caller, request)))


def _in_full(request: DesignationRequest | Posted, game: GameAsStored | None) -> DesignationRequest:
    if not (game and isinstance(request, Posted)):
        return cast(DesignationRequest, request)
    document = dict(request.document)
    if "units" in document:
        document["units"] = units_in_full(
            game, "axis", "aircraft", document["units"], DesignationUnit, "/units"
        )
    return checked(DesignationRequest, document)


def _pilots_on_the_track(session: Session, request: DesignationRequest) -> int:
    if request.pilot_track is not None or not request.game:
        return request.pilot_track or 0
    with closing(session.each(DesignationRow, "document", game_id=request.game)) as newest_first:
        last = next(newest_first, None)
    return StoredDesignation.model_validate_json(last["document"]).pilot_track if last else 0


def _counter_of(
    game: GameAsStored, given: DesignationUnit, pointer: str
) -> tuple[Counter, list[str]]:
    """The listed unit, with the values that the request gives, and what those changed."""
    stated = given.model_dump(include=set(VALUES), exclude_unset=True, exclude_none=True)
    if (counter := find(game, "axis", given.id)) is None:
        return Counter(Printed(id=given.id, kind="aircraft", **stated)), []
    if counter.printed.kind == "ships":
        raise Illegal(f"{given.id} is listed as a ship.", pointer=pointer, rule="14.8")
    return counter, reprint(counter, replace(counter.printed, kind="aircraft", **stated))


def _create(session: Session, caller: Caller, posted: DesignationRequest | Posted) -> str:
    game = GameAsStored(session, posted.game) if posted.game else None
    if game and caller.side != "axis":
        raise Forbidden("Only the Axis seat designates kamikazes.")
    request = _in_full(posted, game)
    check_occasion(request.variant, request.year, request.phase)
    if game:
        check_occasion(game.rules.variant, request.year, request.phase)
    id, units, journal, changes = new_id(), dict[str, Kamikaze](), list[Entry](), list[str]()
    for place, given in enumerate(request.units):
        plane, pointer = aircraft_of(given, "axis"), pointer_to("units", place)
        if plane.id in units:
            raise Malformed(f"The id {plane.id} is used twice.", pointer=f"{pointer}/id")
        if game:
            counter, changed = _counter_of(game, given, pointer)
            listed, changes = counter.now, changes + changed
            already = plane.kamikaze or (listed.kamikaze and listed.state != "destroyed")
            plane = replace(plane, id=listed.id, kamikaze=already)
        done = designate(plane, given.location, given.in_supply, pointer)
        _note(journal, f"{plane.id} is designated a kamikaze {done.text}.")
        printed = plane.name, plane.type, plane.build_cost
        units[plane.id] = Kamikaze(
            *printed, True, done.pilot, done.placement, done.status, None, None
        )
        if game:
            note_designation(counter, id, units[plane.id], anchor(session, game.id).events)
            keep(game, "axis", counter)
    pilots, before = [unit.pilot for unit in units.values()], _pilots_on_the_track(session, request)
    track = before + pilots.count("to_track")
    arithmetic = f"{before} + {pilots.count('to_track')} = {track}"
    text = f"Pilot track: {arithmetic}. Pilots lost: {pilots.count('lost')}. It costs nothing."
    _note(journal, text, arithmetic=arithmetic)
    tell(session, caller, "designates kamikazes", changes + [entry.text for entry in journal])
    document = StoredDesignation(
        id=id,
        game=request.game,
        year=request.year,
        created_at=now(),
        rules_version=RULES_VERSION,
        pilot_track=track,
        pilots_lost=pilots.count("lost"),
        units=units,
        journal=journal,
        combats=game.rules.combats if game else 0,
    )
    session.add(DesignationRow, id=id, game_id=request.game, document=encode(document))
    return id


def _load(session: Session, caller: Caller, id: str) -> StoredDesignation:
    if (row := session.one(DesignationRow, "game_id document", id=id)) is None:
        raise not_found("designation")
    admit(caller, row["game_id"])
    return StoredDesignation.model_validate_json(row["document"])


def _as_it_stands(session: Session, stored: StoredDesignation) -> Designation:
    return (
        as_it_stands(stored, GameAsStored(session, stored.game)) if stored.game else stored.shown()
    )


def show(session: Session, caller: Caller, id: str) -> Designation:
    return _as_it_stands(session, _load(session, caller, id))


def record_event(
    session: Session, caller: Caller, id: str, name: str, event: str, sent: Idempotency
) -> Designation:
    def make() -> str:
        stored = _load(session, caller, id)
        if caller.side == "allies":
            raise Forbidden("Only the Axis seat keeps the roster.")
        if (unit := matching(name, stored.units)) not in stored.units:
            raise NotFound("This designation has no unit with that id.")
        if not (standing := _as_it_stands(session, stored).units[unit]).kamikaze:
            raise Illegal(f"This designation of {unit} was taken back.", rule="14.8")
        status, text = befall(unit, standing.status, event)
        cause = event if status == "destroyed" else None
        stored.units[unit] = replace(stored.units[unit], status=status, cause=cause)
        _note(stored.journal, text)
        game = GameAsStored(session, stored.game) if stored.game else None
        if game and (counter := find(game, "axis", unit)):
            note_event(counter, stored.units[unit], anchor(session, game.id).events)
            keep(game, "axis", counter)
            tell(session, caller, "changes a counter", [text])
        session.change(DesignationRow, id, document=encode(stored))
        return id

    return show(session, caller, once(session, sent, make))
