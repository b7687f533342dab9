"""A combat in the database: its private document, and the public view written beside it."""

from typing import Any

from msgspec import Struct, json
from msgspec.structs import replace

from app.charts.book import PRACTICE, PRACTICE_NOTICE
from app.referee.dice import commitment_to
from app.referee.journal import Entry, Question
from app.referee.referee import ANYONE, Sheet
from app.rules.outcome import outcome
from app.rules.state import State
from app.rules.units import Battle
from app.service import View
from app.service.access import Caller, admit, not_found
from app.service.procedure import Correction, Terms
from app.store.session import Session
from app.store.tables import CombatRow


class Voiding(Struct):
    by: str | None
    reason: str


class Combat(Struct, omit_defaults=True):
    id: str
    created_at: str
    rules_version: str
    battle: Battle
    state: State
    sheet: Sheet
    # "server", "seed" or "entered".
    dice_source: str
    seed: str
    # By side; for this combat only.
    orders: dict[str, dict[str, Any]]
    label: str | None = None
    nonce: str | None = None
    book: str | None = None
    practice: bool = False
    game: str | None = None
    number: int | None = None
    opened_by: str | None = None
    status: str = "waiting"
    question: Question | None = None
    void: Voiding | None = None
    void_request: Voiding | None = None
    revision: int = 1
    # The highest revision that has been proposed from this one.
    last_proposed: int = 0
    correction: Correction | None = None
    corrects: str | None = None
    corrected_by: str | None = None
    proposed_correction: str | None = None
    # Stored once, in the view.
    journal: list[Entry] = []

    @property
    def terms(self) -> Terms:
        return Terms(self.opened_by, self.dice_source, self.practice, self.correction)

    @property
    def accepted(self) -> bool:
        key = self.terms.acceptance
        return key is None or any(e.get("key") == key and e.get("value") for e in self.journal)


class _Journal(Struct):
    journal: list[Entry]


_play, _journal = json.Decoder(Combat), json.Decoder(_Journal)


def fetch(session: Session, caller: Caller, id: str, columns: str) -> Any:
    if (row := session.one(CombatRow, f"game_id {columns}", id=id)) is None:
        raise not_found("combat")
    admit(caller, row["game_id"])
    return row


def load(session: Session, caller: Caller, id: str) -> Combat:
    row = fetch(session, caller, id, "view play")
    combat = _play.decode(row["play"])
    combat.journal = _journal.decode(row["view"]).journal
    return combat


def load_with_view(session: Session, caller: Caller, id: str) -> tuple[Combat, View]:
    row = fetch(session, caller, id, "view play")
    view = json.decode(row["view"])
    return replace(_play.decode(row["play"]), journal=view["journal"]), view


def secrets_of(sheet: Sheet, seat: str) -> View:
    return {
        "unused_answers": sorted(sheet.held.get(seat, ())),
        "set_aside": sheet.set_aside.get(seat, {}),
    }


def summary_of(combat: Combat) -> View:
    return {
        "id": combat.id,
        "status": combat.status,
        "label": combat.label,
        "variant": combat.battle.variant,
        "mission": combat.battle.mission,
        "created_at": combat.created_at,
        "game": combat.game,
        "number": combat.number,
        "revision": combat.revision,
        "corrects": combat.corrects,
        "corrected_by": combat.corrected_by,
        "proposed_correction": combat.proposed_correction,
        "void": combat.void,
        "void_request": combat.void_request,
        "notice": PRACTICE_NOTICE if combat.practice else None,
        "question": combat.question,
        "entries": len(combat.journal),
    }


def _ledger(combat: Combat, fates: View) -> View:
    cells = [
        entry["cell"]
        | {"key": entry["key"], "used": entry["value"], "from_book": entry["source"] == "book"}
        for entry in combat.journal
        if "cell" in entry and entry["cell"]["row"] is not None and "book_value" not in entry
    ]
    axis = combat.battle.axis
    marked = [plane.id for plane in axis.aircraft if plane.kamikaze]
    marked += [unit.id for unit in axis.ground_units if unit.kamikaze]
    ends = fates["aircraft"] | fates["ground_units"]
    return {"cells": cells, "kamikazes": {unit: ends[unit]["fate"] for unit in marked}}


def details_of(combat: Combat) -> View:
    rolls = combat.dice_source != "entered"
    return {
        "rules_version": combat.rules_version,
        "charts": combat.book,
        "dice": {
            "source": combat.dice_source,
            "commitment": commitment_to(combat.seed) if rolls else None,
            "seed": combat.seed if rolls and combat.status != "waiting" else None,
            "nonce": combat.nonce,
        },
        **outcome(combat.battle, combat.state),
        **secrets_of(combat.sheet, ANYONE),
        "unconfirmed_readings": [],
        "forces": combat.battle,
        "journal": combat.journal,
    }


def save(session: Session, combat: Combat, new: bool = False) -> None:
    summary, view = summary_of(combat), details_of(combat)
    book = None if combat.book == PRACTICE else combat.book
    columns = {
        "status": combat.status,
        "summary": json.encode(summary),
        "ledger": json.encode(_ledger(combat, view)) if book else b"{}",
        "view": json.encode(summary | view),
        "play": json.encode(replace(combat, journal=[])),
    }
    if new:
        session.add(CombatRow, id=combat.id, game_id=combat.game, book_id=book, **columns)
    else:
        session.change(CombatRow, combat.id, **columns)


def annotate(session: Session, combat: Combat) -> None:
    """Saves what is said about a combat, such as that it is void, and leaves its facts alone.

    Its outcome is not worked out again, so that a later rules fix cannot change it.
    """
    (row,) = session.all(CombatRow, "view", id=combat.id)
    summary, view = summary_of(combat), json.decode(row["view"])
    if view["dice"]["commitment"] and combat.status != "waiting":
        view["dice"]["seed"] = combat.seed
    session.change(
        CombatRow,
        combat.id,
        status=combat.status,
        summary=json.encode(summary),
        view=json.encode(view | summary | {"journal": combat.journal}),
        play=json.encode(replace(combat, journal=[])),
    )
