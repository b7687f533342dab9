"""Correcting a slip: a linked revision that keeps the dice, while the old version stays."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from contextlib import suppress
from copy import deepcopy
from functools import partial

from msgspec.structs import replace

from ..charts.book import Book
from ..charts.chart import Reading
from ..errors import Conflict, Forbidden, Illegal, Malformed, NotFound, pointer_to
from ..procedures.registry import SEATS
from ..referee.consent import is_games_own
from ..referee.dice import new_seed
from ..referee.journal import Question, Settled, settled_in
from ..referee.models import Dispute, PlaySummary, Voiding
from ..referee.posted import speller
from ..referee.referee import NO_SOURCES, Referee, Sheet
from ..referee.revisions import Correction, LaterDice, carry
from ..referee.running import proceed
from ..schemas.answers import as_spelt, read_answers
from ..schemas.plays import CorrectionRequest
from ..store import books
from ..store.books import Change
from ..store.games import load_game
from ..store.ids import new_id, now
from ..store.plays import Play, Ref, annotate, load_play, row_of
from ..store.session import Session
from ..store.tables import ProposalRow
from ..text.data import Value
from ..text.words import listed, spelt
from . import proposals, views
from .callers import Caller, play_for
from .history import add_event
from .idempotency import Idempotency, once
from .running import book_in_use, check_not_frozen, commit_dice, hand_of, make_void, run
from .saving import name_of, save_moved, save_void, take_back

MOST_REVISIONS = 20


def correct(
    session: Session, caller: Caller, ref: Ref, request: CorrectionRequest, sent: Idempotency
) -> tuple[str, bytes]:
    """The new revision's id and view. In a game it waits for the other seat's acceptance."""
    made = once(session, sent, lambda: propose(session, caller, ref, request))
    return made, views.show(session, caller, ref._replace(id=made))


def _read(old: Play, book: Book, request: CorrectionRequest) -> Correction:
    settled, answers = settled_in(old.journal), {}
    keys, spell = old.procedure.keys, speller(old.procedure.unit_ids(old.facts))
    for key, answer in read_answers(keys, request.answers, "/answers").items():
        entry, pointer = settled.get(key), pointer_to("answers", key)
        if entry is None or is_games_own(key):
            raise Malformed(
                f"{key} is not a settled answer of this {old.procedure.noun}.", pointer=pointer
            )
        if entry.source in ("server", "seed"):
            raise Forbidden("The server's dice keep their values.", pointer=pointer)
        if (value := as_spelt(old.procedure, old.facts, key, answer.value, spell)) != entry.answer:
            answers[key] = value
    units = {
        spell(unit): values.model_dump(exclude_none=True) for unit, values in request.units.items()
    }
    printed = partial(old.procedure.printed, old.facts)
    if not answers and all(new.items() <= printed(id).items() for id, new in units.items()):
        raise Malformed("This corrects nothing. Give other values under answers or units.")
    same_cell = _same_cell(book, {**old.sheet.carried, **settled}, answers)
    return Correction(request.reason or "None given.", answers, units, same_cell)


def _same_cell(
    book: Book, entries: Mapping[str, Settled], answers: dict[str, Value]
) -> dict[str, str]:
    """The other keys that rest on a corrected reading, each with its new value."""
    readers: dict[object, list[str]] = defaultdict(list)
    for key, entry in entries.items():
        if place := entry.place:
            cell = book.chart(place.chart).address(*place.at) or place
            readers[place.chart, cell, entry.value].append(key)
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


def _agreed_revisions(session: Session, play: Play) -> int:
    """Proposals that were declined do not count, or one seat could use the revisions up."""
    count, earlier = 1, play.corrects
    while earlier:
        summary = row_of(session, Ref(play.procedure, earlier), "summary")["summary"]
        count, earlier = count + 1, PlaySummary.model_validate_json(summary).corrects
    return count


def propose(
    session: Session,
    caller: Caller,
    ref: Ref,
    request: CorrectionRequest,
    dice: LaterDice | None = None,
) -> str:
    """`dice` is the choice of a seat that rejects a reading."""
    old = play_for(session, caller, ref)
    check_not_frozen(old)
    if old.corrected_by:
        raise Conflict(f"This revision was corrected. Correct {old.corrected_by} instead.")
    if old.status == "void" or not old.accepted:
        raise Conflict(f"Only an accepted {ref.procedure.noun} that is not void can be corrected.")
    revision = max(old.revision, old.last_proposed) + 1
    if _agreed_revisions(session, old) >= MOST_REVISIONS:
        raise Conflict(f"There are at most {MOST_REVISIONS} revisions.")
    correction = _read(old, book_in_use(session, old), request)
    correction.dice = dice
    facts = ref.procedure.corrected(old.facts, correction.units)
    ref.procedure.check(facts)
    sheet = Sheet(
        deepcopy(old.sheet.held),
        {},
        carry(old.sheet.carried, old.journal, correction, dice == "again"),
    )
    new = replace(
        old,
        id=new_id(),
        created_at=now(),
        rules_version=ref.procedure.rules_version,
        facts=facts,
        state=ref.procedure.start(facts),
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
        previous_digest=None,
        history=None,
        disputed=None,
        runs={},
        brought_by=None,
        brought=None,
        sealed=[],
        journal=[],
    )
    if old.game:
        commit_dice(session, load_game(session, old.game), new)
    else:
        agree(session, caller, new, again=False)
    _check_legal(session, caller, new, correction)
    run(session, new, {}, hand_of(session, caller, new, request.nonce))
    old.last_proposed, old.proposed_correction = revision, new.id
    annotate(session, old)
    if not old.game:
        conclude(session, caller, new)
    save_moved(session, caller, new, new=True)
    return new.id


def _check_legal(session: Session, caller: Caller, new: Play, correction: Correction) -> None:
    """Tries the revision with no new dice, so that an illegal correction is refused at once."""
    trial = replace(
        new, sheet=deepcopy(new.sheet), journal=[], opened_by=None, dice_source="entered"
    )
    trial.sheet.held.clear()
    # A refusal must tell the proposer nothing of the other seat's orders.
    run(session, trial, {}, known_to=caller.side)
    settled = settled_in(trial.whole_journal)
    for key, value in correction.answers.items():
        reached = key in settled or (trial.question and trial.question.key == key)
        if reached and (key not in settled or settled[key].answer != value):
            raise Illegal(
                f"{spelt(value)} is not a legal answer to {key}.",
                pointer=pointer_to("answers", key),
            )


def conclude(session: Session, caller: Caller, new: Play) -> None:
    """Settles the old revision once the new one is accepted, declined or withdrawn."""
    if not (new.corrects and new.correction and (new.accepted or new.status == "void")):
        return
    old = load_play(session, Ref(new.procedure, new.corrects))
    old.proposed_correction = None
    if not new.accepted:
        if new.correction.dice:
            key, value = next(iter(new.correction.answers.items()))
            dispute(
                session,
                old,
                new.opened_by or "",
                key,
                f"He reads {value}, and no correction was agreed.",
            )
        annotate(session, old)
        return
    old.corrected_by, old.void_request, old.disputed = new.id, None, None
    take_back(session, caller.side, old, new.correction)
    reason = f"Corrected by revision {new.revision}."
    if old.status == "waiting":
        make_void(old, Voiding(new.opened_by, reason))
        save_void(session, caller.side, old)
    else:
        annotate(session, old)
    if old.game:
        text = f"{name_of(old)} no longer counts. {reason}"
        add_event(session, old.game, "combat.corrected", text, caller.side, about=old.ref)


def dispute(session: Session, play: Play, by: str, key: str, more: str) -> Dispute:
    """Marks it as resting on a rejected reading. The caller saves it."""
    entry = settled_in(play.journal)[key]
    text = f"{SEATS.player(by)} rejects the reading {entry.value} in entry {entry.n}. {more}"
    play.disputed = Dispute(by, key, text)
    told = f"{name_of(play)} is disputed. {text}"
    add_event(session, play.game or "", "combat.disputed", told, by, about=play.ref)
    return play.disputed


def agree(session: Session, caller: Caller, new: Play, again: bool) -> None:
    """Readies an agreed revision to run. `again` is the acceptor's choice for the later dice."""
    if new.corrects and new.correction:
        old = load_play(session, Ref(new.procedure, new.corrects))
        if again:
            new.sheet.carried = carry(old.sheet.carried, old.journal, new.correction, again)
        if new.book and not new.practice:
            _mend_book(session, caller, old, new.book, new.correction)


def _mend_book(
    session: Session, caller: Caller, old: Play, book: str, correction: Correction
) -> None:
    """So that a misread cell misleads no play again."""
    corrected_values = correction.answers | correction.same_cell
    proposed = _replace_proposals(session, old, corrected_values)
    for key, entry in settled_in(old.journal).items():
        if key not in corrected_values or (place := entry.place) is None:
            continue
        chart, (column, row, shift) = place.chart, place.at
        known = books.book_of(session, book).chart(chart).value(column, row, shift)
        if known == entry.value or (known is None and key in proposed):
            value, who = str(corrected_values[key]), caller.signature(None)
            reading = Reading(
                column, row, value, shift, None, None, who, now(), "correction", old.id
            )
            # A shift off the chart's edge is no cell of the book.
            with suppress(Illegal):
                books.apply(session, book, Change(chart, "correct", reading))


def _replace_proposals(session: Session, old: Play, values: dict[str, Value]) -> set[str | None]:
    """Withdraws the readings that are corrected, and gives their keys."""
    keys: set[str | None] = set()
    for row in proposals.of_play(session, old):
        proposal = proposals.read(row)
        reading = proposal.change.reading
        if not (old.game and reading and proposal.key in values):
            continue
        keys.add(proposal.key)
        if row["status"] != "pending":
            continue
        session.change(ProposalRow, row["seq"], status="replaced")
        if reading.columns or reading.rows:
            # The seats agreed on the value alone, so the bands still wait to be confirmed.
            reading = replace(reading, value=values[str(proposal.key)])
            proposal.change = replace(proposal.change, reading=reading)
            proposals.propose(session, old.game, proposal, old.number)
    return keys


def acceptor_chooses_dice(session: Session, caller: Caller, ref: Ref) -> bool:
    correction = play_for(session, caller, ref).correction
    return correction is not None and correction.dice is None


class _UpTo(Referee):
    """Gives the journal's answers, and stops at one key as if it were still open."""

    def holds(self, key: str) -> bool:
        return key in self.known

    known: Collection[str] = ()


def question_behind(session: Session, caller: Caller, ref: Ref, key: str) -> Question:
    """The question that a settled key answered, so that it can be answered otherwise."""
    play = play_for(session, caller, ref)
    settled = settled_in(play.journal)
    if key not in settled or is_games_own(key):
        raise NotFound("There is no such answer to correct.")
    table = _UpTo(play.journal[: settled[key].n - 1], Sheet(), NO_SOURCES, {})
    table.known = settled
    _, waiting = proceed(
        ref.procedure, play.facts, ref.procedure.start(play.facts), play.terms, table
    )
    if not waiting or waiting.question.key != key:
        raise Conflict("That answer cannot be asked again.")
    return waiting.question
