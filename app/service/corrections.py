"""Correcting a slip: a linked revision that keeps the dice, while the old version stays."""

from collections import defaultdict
from contextlib import suppress
from copy import deepcopy
from typing import Any

from msgspec.structs import replace

from app.charts.book import Book, Place
from app.charts.chart import Reading
from app.errors import Conflict, Forbidden, Illegal, Malformed, pointer_to
from app.referee.dice import new_seed
from app.referee.journal import Entry, settled_in, value_of
from app.referee.referee import carry
from app.rules import RULES_VERSION, muster
from app.rules.sequence import start
from app.schemas.answers import read_answers, with_ids
from app.schemas.requests import CorrectionRequest
from app.service import games, play, proposals, shelf, stored, views
from app.service.access import Caller
from app.service.attempts import Attempt, once
from app.service.procedure import Correction, corrected
from app.service.stamps import new_id, now
from app.service.stored import Combat, Voiding
from app.store.session import Session
from app.store.tables import ProposalRow
from app.words import listed, matching, spelt

MOST_REVISIONS = 20


def correct(
    session: Session, caller: Caller, id: str, request: CorrectionRequest, attempt: Attempt
) -> tuple[str, bytes]:
    """The new revision's id and view. In a game it waits for the other seat's acceptance."""
    made = once(session, attempt, lambda: _propose(session, caller, id, request))
    return made, views.show(session, caller, made)


def _read(old: Combat, book: Book, request: CorrectionRequest) -> Correction:
    settled, answers = settled_in(old.journal), {}
    for key, answer in read_answers(request.answers, "/answers").items():
        entry, pointer = settled.get(key), pointer_to("answers", key)
        if entry is None or key.startswith("accept."):
            raise Malformed(f"{key} is not a settled answer of this combat.", pointer=pointer)
        if "dice" in entry and entry["source"] in ("server", "seed"):
            raise Forbidden("The server's dice keep their values.", pointer=pointer)
        if (value := with_ids(key, answer.value, old.battle.place)) != value_of(entry):
            answers[key] = value
    units: dict[str, dict[str, Any]] = {
        matching(unit, old.battle.place): values.model_dump(exclude_none=True)
        for unit, values in request.units.items()
    }
    if not (answers or any(units.values())):
        raise Malformed("This corrects nothing. Give other values under answers or units.")
    same_cell = _same_cell(book, old.sheet.carried | settled, answers)
    return Correction(request.reason or "None given.", answers, units, same_cell)


def _same_cell(book: Book, entries: dict[str, Entry], answers: dict[str, Any]) -> dict[str, str]:
    """The other keys that rest on a corrected reading, each with its new value."""
    readers: dict[object, list[str]] = defaultdict(list)
    for key, entry in entries.items():
        if entry.get("cell", {}).get("row") is not None:
            chart, *where = place = Place.of(entry["cell"])
            readers[chart, book.chart(chart).address(*where) or place, entry["value"]].append(key)
    same_cell: dict[str, str] = {}
    for keys in readers.values():
        values = {answers[key] for key in keys if key in answers}
        others = [key for key in keys if key not in answers]
        if len(values) > 1 and others:
            raise Malformed(
                f"You give one chart cell the values {listed(sorted(values))}. If its bands were "
                f"wrong, give a value for {listed(others)} too.",
                pointer="/answers",
            )
        same_cell |= {key: value for value in values for key in others}
    return same_cell


def _propose(session: Session, caller: Caller, id: str, request: CorrectionRequest) -> str:
    old = stored.load(session, caller, id)
    play.check_not_frozen(old)
    if old.corrected_by:
        raise Conflict(f"This revision was corrected. Correct {old.corrected_by} instead.")
    if old.status == "void" or not old.accepted:
        raise Conflict("Only an accepted combat that is not void can be corrected.")
    revision = max(old.revision, old.last_proposed) + 1
    if revision > MOST_REVISIONS:
        raise Conflict(f"A combat has at most {MOST_REVISIONS} revisions.")
    correction = _read(old, play.book_in_use(session, old), request)
    battle = corrected(old.battle, correction)
    muster.check(battle)
    sheet = carry(old.sheet.carried, old.journal, correction.answers, correction.same_cell)
    sheet.held = deepcopy(old.sheet.held)
    new = replace(
        old,
        id=new_id(),
        created_at=now(),
        rules_version=RULES_VERSION,
        battle=battle,
        state=start(battle),
        sheet=sheet,
        seed=old.seed if old.dice_source == "seed" else new_seed(),
        nonce=request.nonce,
        opened_by=caller.side or None,
        status="waiting",
        question=None,
        void_request=None,
        revision=revision,
        correction=correction,
        corrects=old.id,
        journal=[],
    )
    if old.game:
        game = games.find(session, old.game)
        new.seed = game.draw_seed()
        games.save(session, game)
    else:
        mend_book(session, caller, new)
    _check_legal(session, caller, new, correction)
    play.run(session, new, {})
    stored.save(session, new, new=True)
    old.last_proposed, old.proposed_correction = revision, new.id
    stored.annotate(session, old)
    if not old.game:
        conclude(session, caller, new)
    return new.id


def _check_legal(session: Session, caller: Caller, new: Combat, correction: Correction) -> None:
    """Tries the revision with no new dice, so that an illegal correction is refused at once."""
    trial = replace(
        new, sheet=deepcopy(new.sheet), journal=[], opened_by=None, dice_source="entered"
    )
    trial.sheet.held.clear()
    # A refusal must tell the proposer nothing of the other seat's orders.
    play.run(session, trial, {}, known_to=caller.side)
    settled = settled_in(trial.journal)
    for key, value in correction.answers.items():
        reached = key in settled or (trial.question or {}).get("key") == key
        if reached and (key not in settled or value_of(settled[key]) != value):
            raise Illegal(
                f"{spelt(value)} is not a legal answer to {key}.",
                pointer=pointer_to("answers", key),
            )


def conclude(session: Session, caller: Caller, new: Combat) -> None:
    """Settles the old revision once the new one is accepted, declined or withdrawn."""
    if not (new.corrects and new.correction and (new.accepted or new.status == "void")):
        return
    old = stored.load(session, caller, new.corrects)
    old.proposed_correction = None
    if new.accepted:
        old.corrected_by, old.void_request = new.id, None
        if old.status == "waiting":
            play.make_void(old, Voiding(new.opened_by, f"Corrected by revision {new.revision}."))
    stored.annotate(session, old)


def mend_book(session: Session, caller: Caller, new: Combat) -> None:
    """Runs before an agreed revision does, so that a misread cell misleads no combat again."""
    if not (new.corrects and new.correction and new.book) or new.practice:
        return
    old = stored.load(session, caller, new.corrects)
    corrected_values = new.correction.answers | new.correction.same_cell
    proposed = _replace_proposals(session, old, corrected_values)
    for key, entry in settled_in(old.journal).items():
        if key not in corrected_values or entry.get("cell", {}).get("row") is None:
            continue
        chart, column, row, shift = Place.of(entry["cell"])
        known = shelf.book_of(session, new.book).chart(chart).value(column, row, shift)
        if known == entry["value"] or (known is None and key in proposed):
            value, who = str(corrected_values[key]), caller.signature(None)
            reading = Reading(
                column, row, value, shift, None, None, who, now(), "correction", old.id
            )
            # A shift off the chart's edge is no cell of the book.
            with suppress(Illegal):
                shelf.apply(session, new.book, shelf.Change(chart, "correct", reading))


def _replace_proposals(session: Session, old: Combat, values: dict[str, Any]) -> set[str | None]:
    """Withdraws the readings that are corrected, and gives their keys."""
    keys: set[str | None] = set()
    for row in proposals.of_combat(session, old.game, old.number):
        proposal = proposals.read(row)
        reading = proposal.change.reading
        if not (old.game and reading and row["status"] == "pending" and proposal.key in values):
            continue
        session.change(ProposalRow, row["seq"], status="replaced")
        keys.add(proposal.key)
        if reading.columns or reading.rows:
            # The seats agreed on the value alone, so the bands still wait to be confirmed.
            reading = replace(reading, value=values[str(proposal.key)])
            proposal.change = replace(proposal.change, reading=reading)
            proposals.propose(session, old.game, proposal, old.number)
    return keys
