"""Designating kamikazes, and recording what befalls them outside combat."""

from msgspec import json
from msgspec.structs import replace

from app.errors import Forbidden, Malformed, NotFound, pointer_to
from app.rules import RULES_VERSION
from app.rules.designation import befall, check_occasion, designate
from app.schemas.requests import DesignationRequest
from app.service import View, games, roster
from app.service.access import Caller, admit, not_found
from app.service.attempts import Attempt, once
from app.service.posting import aircraft_of
from app.service.stamps import new_id, now
from app.store.session import Session
from app.store.tables import DesignationRow
from app.words import matching


def _note(journal: list[View], text: str, **fields: str) -> None:
    journal.append({"n": len(journal) + 1, "rule": "14.8", "text": text, **fields})


def create(session: Session, caller: Caller, request: DesignationRequest, attempt: Attempt) -> View:
    admit(caller, request.game)
    return show(session, caller, once(session, attempt, lambda: _create(session, caller, request)))


def _create(session: Session, caller: Caller, request: DesignationRequest) -> str:
    game = games.find(session, request.game) if request.game else None
    if game and caller.side != "axis":
        raise Forbidden("Only the Axis seat designates kamikazes.")
    check_occasion(request.variant, request.year, request.phase)
    if game:
        check_occasion(game.variant, request.year, request.phase)
    listed = roster.latest(roster.designations(session, game.id)) if game else {}
    units: dict[str, View] = {}
    journal: list[View] = []
    for place, given in enumerate(request.units):
        plane, pointer = aircraft_of(given, "axis"), pointer_to("units", place)
        if plane.id in units:
            raise Malformed(f"The id {plane.id} is used twice.", pointer=f"{pointer}/id")
        if listed.get(plane.id, {}).get("status", "destroyed") != "destroyed":
            plane = replace(plane, kamikaze=True)
        done = designate(plane, given.location, given.in_supply, pointer)
        _note(journal, f"{plane.id} is designated a kamikaze {done.text}.")
        units[plane.id] = {
            "name": plane.name,
            "type": plane.type,
            "build_cost": plane.build_cost,
            "kamikaze": True,
            "pilot": done.pilot,
            "placement": done.placement,
            "status": done.status,
            "cause": None,
            "combat": None,
        }
    pilots = [unit["pilot"] for unit in units.values()]
    track = request.pilot_track + pilots.count("to_track")
    arithmetic = f"{request.pilot_track} + {pilots.count('to_track')} = {track}"
    text = f"Pilot track: {arithmetic}. Pilots lost: {pilots.count('lost')}. It costs nothing."
    _note(journal, text, arithmetic=arithmetic)
    id = new_id()
    document = {
        "id": id,
        "game": request.game,
        "year": request.year,
        "created_at": now(),
        "rules_version": RULES_VERSION,
        "pilot_track": track,
        "pilots_lost": pilots.count("lost"),
        "units": units,
        "journal": journal,
        # How many combats the game had, so that only later ones can spend these units.
        "combats": game.combats if game else 0,
    }
    session.add(DesignationRow, id=id, game_id=request.game, document=json.encode(document))
    return id


def _load(session: Session, caller: Caller, id: str) -> View:
    if (row := session.one(DesignationRow, "game_id document", id=id)) is None:
        raise not_found("designation")
    admit(caller, row["game_id"])
    document: View = json.decode(row["document"])
    return document


def show(session: Session, caller: Caller, id: str) -> View:
    document = _load(session, caller, id)
    if caller.game:
        return next(
            found for found in roster.designations(session, caller.game) if found["id"] == id
        )
    del document["combats"]
    return document


def record_event(
    session: Session, caller: Caller, id: str, name: str, event: str, attempt: Attempt
) -> View:
    def make() -> str:
        document, units = _load(session, caller, id), show(session, caller, id)["units"]
        if caller.side == "allies":
            raise Forbidden("Only the Axis seat keeps the roster.")
        if (unit := matching(name, units)) not in units:
            raise NotFound("This designation has no unit with that id.")
        status, text = befall(unit, units[unit]["status"], event)
        document["units"][unit] |= {
            "status": status,
            "cause": event if status == "destroyed" else None,
        }
        _note(document["journal"], text)
        session.change(DesignationRow, id, document=json.encode(document))
        return id

    return show(session, caller, once(session, attempt, make))
