"""Checks a record offline: its digest, every die, and a replay of every step."""

from collections import Counter
from itertools import zip_longest
from typing import Any

from msgspec import convert, to_builtins
from msgspec.structs import replace

from ..charts.book import Book, Found
from ..documents import fingerprint
from ..errors import Refusal
from ..procedures.registry import PROCEDURES, SEATS, practice
from ..referee.dice import commitment_to
from ..referee.journal import Entry, settled_in
from ..referee.procedure import Procedure
from ..referee.referee import ANYONE, Answer, Carried, Ordered, Referee, Sheet, Sources, Verdict
from ..referee.revisions import carry
from ..referee.running import Terms, acceptance_by, dice_from, proceed
from ..referee.sequence import DONE
from ..referee.steps import Cell, Decision
from ..schemas.plays import RECORD_FORMAT, Record
from ..text.fields import parsed
from ..text.words import counted, quoted, spelt


class Mismatch(Exception):
    """The first thing in a record that does not hold."""


def verify(document: Any, digest: str | None = None) -> list[str]:
    """What was checked, as sentences. Takes a record, or a game's export, as parsed JSON."""
    digest = digest and digest.strip().lower()
    try:
        if "records" in document:
            return _verify_game(document, digest)
        findings = _verify(document, vouched=digest is not None)[0]
        if digest is None:
            return [*findings, "Compare the digest with your mail, or pass it with --digest."]
        if digest != document["digest"]:
            raise Mismatch(f"The record's digest is {document['digest']}, not the one given.")
        return [*findings, "It is the record that the given digest names."]
    except Refusal as fault:
        raise Mismatch(f"The record breaks the rules: {fault.detail}") from None
    except (AttributeError, LookupError, TypeError, ValueError, RecursionError) as fault:
        raise Mismatch(f"This is not a whole record ({type(fault).__name__}: {fault}).") from None


def _verify_game(export: Any, digest: str | None) -> list[str]:
    findings = []
    for record in export["records"]:
        name = f"Combat {record['number']}, revision {record['revision']}"
        try:
            findings += [f"{name}: {finding}" for finding in _verify(record, bool(digest))[0]]
        except Mismatch as mismatch:
            raise Mismatch(f"{name}: {mismatch}") from None
    numbers = {combat["number"] for combat in export["records"] + export["open_combats"]}
    for number in range(1, export["game"]["combats"] + 1):
        if number not in numbers:
            raise Mismatch(f"Combat {number} is missing from the export.")
    if digest and digest not in [r["digest"] for r in export["records"]]:
        raise Mismatch("No record in the export has the given digest.")
    return [*findings, f"All {counted(len(numbers), 'combat')} of the game are there."]


def _verify(document: Any, vouched: bool) -> tuple[list[str], dict[str, Carried]]:
    """Also gives what this revision was entitled to carry from the last."""
    if document["format"] != RECORD_FORMAT:
        raise Mismatch(f"Record format {document['format']} needs a newer wif-kamikaze.")
    record = convert(document, Record)
    procedure = PROCEDURES[record.procedure]
    acceptance = acceptance_by(procedure, SEATS, record.opened_by, record.correction)
    terms = Terms(acceptance, record.dice.source, bool(record.notice), record.correction)
    if bool(record.game) != bool(record.opened_by):
        raise Mismatch("A game's combat, and no other, is opened by a seat.")
    carried = {}
    if record.previous and record.correction:
        try:
            earlier = _verify(record.previous, vouched)[1]
        except Mismatch as mismatch:
            raise Mismatch(f"Revision {record.previous['revision']}: {mismatch}") from None
        carried = carry(earlier, convert(record.previous, Record).journal, record.correction)
    if record.rules_version != procedure.rules_version:
        raise Mismatch(
            f"It was played under version {quoted(record.rules_version)} of the rules, and this "
            f"release replays version {procedure.rules_version}. Use the release that made it."
        )
    findings = [_check_dice(procedure, record, terms)]
    findings += _replay(procedure, record, terms, carried, vouched)
    # Last, so that a change is named where it was made.
    digest = fingerprint({name: value for name, value in document.items() if name != "digest"})
    if digest != record.digest:
        raise Mismatch(f"The contents have the digest {digest}, not {record.digest}.")
    notice = [record.notice] if record.notice else []
    return [*notice, *findings, f"The digest is {digest}."], carried


def _rolled_elsewhere(procedure: Procedure, key: str, entry: Entry) -> bool:
    """Entered dice, or what stands in for dice: points, or a result without its roll."""
    if entry.dice:
        return entry.source in ("entered", "correction")
    return entry.cell.row is None if entry.cell else procedure.keys.shape(key).kind == "roll"


def _check_dice(procedure: Procedure, record: Record, terms: Terms) -> str:
    rolls = terms.dice_source != "entered"
    if rolls and commitment_to(record.dice.seed or "") != record.dice.commitment:
        raise Mismatch("The seed is not the one that was committed to.")
    counts: Counter[bool] = Counter()
    for key, entry in settled_in(record.journal).items():
        by_hand = _rolled_elsewhere(procedure, key, entry)
        if by_hand and rolls and record.game:
            raise Mismatch(
                f"Entry {entry.n} ({key}) has entered dice, in a game whose dice are the server's."
            )
        counts[by_hand] += len(entry.dice or ())
    text = f"{counted(counts[False], 'die follows', 'dice follow')} from the committed seed."
    if terms.dice_source == "seed":
        text += " That seed was the caller's own, so they prove nothing."
    if counts[True]:
        text += f" {counted(counts[True], 'die was', 'dice were')} entered, and cannot be checked."
    return text


class _Replay(Referee):
    recorded: dict[str, Entry]

    def holds(self, key: str) -> bool:
        return key in self.recorded


def _referee_for(
    procedure: Procedure, record: Record, terms: Terms, carried: dict[str, Carried]
) -> Referee:
    """A referee whose players, orders and book give just what the record says that they gave."""
    recorded, sheet = settled_in(record.journal), Sheet(carried=carried)
    for key, entry in recorded.items():
        parsed(procedure.keys.shape(key).adapter, entry.answer)
        if entry.origin in ("player", "entered", "reading") and not entry.carried:
            seat = entry.side or ANYONE if record.game else ANYONE
            sheet.held.setdefault(seat, {})[key] = Answer(entry.answer, entry.note, entry.nonce)
    aside = [entry.key or "" for entry in record.journal if entry.event == "set_aside"]
    sheet.set_aside[ANYONE] = {key: "" for key in aside if key not in recorded}

    def orders(decision: Decision) -> Verdict:
        if (entry := recorded.get(decision.key)) is None:
            return "ask"
        if entry.order is None:
            return None
        decision.check(entry.value)
        return Ordered(entry.value, entry.origin, entry.order)

    def book(cell: Cell) -> Found | None:
        if (entry := recorded.get(cell.key)) is None:
            return None
        if entry.source in ("book", "earlier_reading") and not terms.practice:
            return Found(entry.value, entry.source)
        if entry.source == "reading":
            return Found(entry.book_value, "book") if entry.book_value else None
        return (practice() if terms.practice else Book()).find(cell.chart, *cell.place.at)

    dice = dice_from(record.dice.seed or "", record.dice.nonce, terms, record.journal)
    rolls = None if terms.dice_source == "entered" else dice
    replay = _Replay([], sheet, Sources(orders, book, rolls, terms.dice_source), {})
    replay.recorded = recorded
    return replay


def _replay(
    procedure: Procedure, record: Record, terms: Terms, carried: dict[str, Carried], vouched: bool
) -> list[str]:
    facts = convert(record.forces, procedure.facts)
    procedure.check(facts)
    if record.previous and record.correction:
        earlier = convert(record.previous["forces"], procedure.facts)
        if procedure.corrected(earlier, record.correction.units) != facts:
            raise Mismatch(
                "The forces differ from the last revision's by more than the correction."
            )
    referee = _referee_for(procedure, record, terms, carried)
    state, _ = proceed(procedure, facts, procedure.start(facts), terms, referee)
    steps = [entry for entry in record.journal if not entry.event]
    _compare_journals(*([_unworded(e) for e in side if e.key] for side in (steps, referee.journal)))
    if [entry.n for entry in record.journal] != list(range(1, len(record.journal) + 1)):
        raise Mismatch("The journal's entries are not numbered in order.")
    voided = record.journal[-1].event == "void"
    if record.status != ("void" if voided else "complete" if state.step == DONE else None):
        raise Mismatch(f"The journal does not show the combat to be {record.status}.")
    _compare(
        record.outcome, procedure.outcome_of(facts, state).model_dump(mode="json"), "The outcome"
    )
    findings = [f"All {counted(len(record.journal), 'entry', 'entries')} replay."]
    try:
        _compare_journals(steps, referee.journal)
    except Mismatch as difference:
        # Another release may word the same facts differently, but so may a forger.
        if not vouched:
            raise Mismatch(f"{difference} If another release worded it, pass --digest.") from None
        findings.append(f"The facts are the same, but not all of the wording. {difference}")
    return findings


def _unworded(entry: Entry) -> Entry:
    return replace(entry, rule="", text="", arithmetic=None)


def _compare_journals(recorded: list[Entry], replayed: list[Entry]) -> None:
    for theirs, ours in zip_longest(recorded, replayed):
        if ours is None:
            raise Mismatch(
                f"Entry {theirs.n} is no step of the replay: {theirs.key or theirs.text}"
            )
        if theirs is None:
            raise Mismatch(f"The record lacks this step: {ours.key or ours.text}")
        where = f"Entry {theirs.n} ({theirs.key})" if theirs.key else f"Entry {theirs.n}"
        if theirs != (ours := replace(ours, n=theirs.n)):
            _compare(to_builtins(theirs), to_builtins(ours), where)


def _compare(theirs: Any, ours: Any, where: str) -> None:
    if isinstance(theirs, dict) and isinstance(ours, dict):
        for name in sorted({*theirs, *ours}):
            _compare(theirs.get(name), ours.get(name), f"{where}, {name}")
    elif theirs != ours:
        raise Mismatch(
            f"{where}: the record has {spelt(theirs)} but the replay gives {spelt(ours)}"
        )
