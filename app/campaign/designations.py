"""Designating kamikazes, and recording what befalls them outside combat."""

from msgspec.structs import replace

from ..errors import Forbidden, Malformed, NotFound, not_found, pointer_to
from ..procedures.wif.designation import RULES_VERSION, befall, check_occasion, designate
from ..procedures.wif.requests import DesignationRequest
from ..procedures.wif.roster import Designation, Kamikaze, StoredDesignation, roster_of
from ..procedures.wif.set_up import aircraft_of
from ..referee.journal import Entry
from ..service.callers import Caller, admit
from ..service.idempotency import Idempotency, once
from ..store.games import GameAsStored
from ..store.ids import new_id, now
from ..store.session import Session
from ..store.tables import DesignationRow
from ..text.data import encode
from ..text.words import matching


def _note(journal: list[Entry], text: str, arithmetic: str | None = None) -> None:
    journal.append(Entry(len(journal) + 1, "14.8", text, arithmetic))


def create(
    session: Session, caller: Caller, request: DesignationRequest, sent: Idempotency
) -> Designation:
    admit(caller, request.game)
    return show(session, caller, once(session, sent, lambda: _create(session, caller, request)))


def _create(session: Session, caller: Caller, request: DesignationRequest) -> str:
    game = GameAsStored(session, request.game) if request.game else None
    if game and caller.side != "axis":
        raise Forbidden("Only the Axis seat designates kamikazes.")
    check_occasion(request.variant, request.year, request.phase)
    if game:
        check_occasion(game.rules.variant, request.year, request.phase)
    listed = roster_of(game).units if game else {}
    units: dict[str, Kamikaze] = {}
    journal: list[Entry] = []
    for place, given in enumerate(request.units):
        plane, pointer = aircraft_of(given, "axis"), pointer_to("units", place)
        if plane.id in units:
            raise Malformed(f"The id {plane.id} is used twice.", pointer=f"{pointer}/id")
        if plane.id in listed and listed[plane.id].status != "destroyed":
            plane = replace(plane, kamikaze=True)
        done = designate(plane, given.location, given.in_supply, pointer)
        _note(journal, f"{plane.id} is designated a kamikaze {done.text}.")
        printed = plane.name, plane.type, plane.build_cost
        units[plane.id] = Kamikaze(
            *printed, True, done.pilot, done.placement, done.status, None, None
        )
    pilots = [unit.pilot for unit in units.values()]
    track = request.pilot_track + pilots.count("to_track")
    arithmetic = f"{request.pilot_track} + {pilots.count('to_track')} = {track}"
    text = f"Pilot track: {arithmetic}. Pilots lost: {pilots.count('lost')}. It costs nothing."
    _note(journal, text, arithmetic=arithmetic)
    id = new_id()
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
    """With what its game's combats have done to its units."""
    if not stored.game:
        return stored.shown()
    found = roster_of(GameAsStored(session, stored.game)).designations
    return next(designation for designation in found if designation.id == stored.id)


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
        status, text = befall(unit, _as_it_stands(session, stored).units[unit].status, event)
        cause = event if status == "destroyed" else None
        stored.units[unit] = replace(stored.units[unit], status=status, cause=cause)
        _note(stored.journal, text)
        session.change(DesignationRow, id, document=encode(stored))
        return id

    return show(session, caller, once(session, sent, make))
