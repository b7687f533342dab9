"""Checks one record: its form, every die, a replay of every step, and its digest."""

from collections import Counter
from collections.abc import Iterable
from itertools import zip_longest
from typing import Any, NamedTuple

from msgspec import convert, to_builtins
from msgspec.structs import replace

from ...charts.book import PRACTICE_NOTICE
from ...documents import fingerprint
from ...procedures.registry import FIRST, PROCEDURES, SEATS
from ...referee.dice import commitment_to
from ...referee.journal import Entry, settled_in
from ...referee.procedure import Procedure
from ...referee.referee import Carried
from ...referee.revisions import carry
from ...referee.running import TEST_GAME, Terms, consent_to, proceed
from ...referee.sequence import DONE
from ...referee.throws import NEITHER, host_in_words
from ...schemas.plays import RECORD_FORMAT, Record
from ...text.data import encode
from ...text.fields import parsed
from ...text.words import counted, listed, quoted, spelt
from .replay import Replay
from .strict import Mismatch, compare, exactly, require

FORMATS = (1, RECORD_FORMAT)


class Checked(NamedTuple):
    record: Record
    # What it was entitled to keep from the revision before it.
    carried: dict[str, Carried]
    findings: list[str]
    # How its words differ from this release's, if they do.
    reworded: str | None


def verify_record(document: Any, digest: str | None) -> list[str]:
    require(isinstance(document, dict), "A record is a JSON object.")
    known: dict[str, Checked] = {}
    for earlier in document.get("earlier", ()):
        require("earlier" not in earlier, "An earlier revision holds no others.")
        check_named(earlier, known)
    last = check_record(document, known)
    links = [each.record.previous for each in known.values()][1:]
    require(links == list(known)[:-1], "The earlier revisions are not those that led to this one.")
    if digest is not None and digest != last.record.digest:
        require(digest not in known, "The given digest names a revision that this one corrects.")
        raise Mismatch(f"The record's digest is {last.record.digest}, not the one given.")
    findings = [*last.findings, *wording_of(known.values(), vouched=digest is not None)]
    if digest is None:
        return [
            *findings,
            "Anybody can make a record that holds. Pass your mail's digest with --digest.",
        ]
    return [
        *findings,
        "It is the record that the given digest names.",
        "A record cannot show whether it was later corrected or voided. A game's export does.",
    ]


def wording_of(checked: Iterable[Checked], vouched: bool) -> list[str]:
    """Another release may word the same facts differently, but so may a forger."""
    for each in checked:
        if each.reworded:
            require(vouched, f"{each.reworded} If another release worded it, pass --digest.")
            return [f"The facts are the same, but not all of the wording. {each.reworded}"]
    return []


def name_in(record: Any) -> str:
    noun = str(record.get("procedure", FIRST.name)).replace("_", " ").capitalize()
    return f"{noun} {record['number'] or record['id']}, revision {record['revision']}"


def check_named(document: Any, known: dict[str, Checked]) -> Checked:
    try:
        return check_record(document, known)
    except Mismatch as mismatch:
        raise Mismatch(f"{name_in(document)}: {mismatch}") from None


def check_record(document: Any, known: dict[str, Checked]) -> Checked:
    """`known` holds the records checked so far, by digest. This one joins them."""
    require(
        document["format"] in FORMATS,
        f"Record format {spelt(document['format'])} is not known here.",
    )
    record = exactly(document, Record, "The record")
    procedure = PROCEDURES[record.procedure]
    _check_form(procedure, record)
    previous = _previous(record, known)
    bringing, acceptance = consent_to(
        procedure, SEATS, record.opened_by, record.brought_by, record.correction
    )
    practice, in_game = bool(record.notice), bool(record.game)
    terms = Terms(acceptance, record.dice.source, practice, record.correction, in_game, bringing)
    consent = settled_in(record.journal).get(acceptance.key) if acceptance else None
    accepted = acceptance is None or bool(consent and consent.value)
    require(
        bool(previous) == bool(record.correction and accepted),
        "An agreed correction, and nothing else, names the revision before it.",
    )
    facts, carried = exactly(record.forces, procedure.facts, "The forces"), {}
    procedure.check(facts)
    if previous and (correction := record.correction):
        before = convert(previous.record.forces, procedure.facts)
        require(
            procedure.corrected(before, correction.units) == facts,
            "The forces differ from the last revision's by more than the correction.",
        )
        again = correction.dice == "again" or bool(consent and consent.again)
        carried = carry(previous.carried, previous.record.journal, correction, again)
    findings = [record.notice] if record.notice else []
    findings += _dice_findings(procedure, record)

    # No replay can tell when an entry was written. Only the digest holds that.
    record.journal = [replace(entry, at=None) for entry in record.journal]
    replay = Replay(record, terms, carried)
    state, _ = proceed(procedure, facts, procedure.start(facts), terms, replay)
    require(record.void or state.step == DONE, "The journal does not show it to be complete.")
    replay.finish(procedure.noun, state.step == DONE, accepted)
    _compare_journals(_facts_in(record.journal), _facts_in(replay.journal))
    compare(
        record.outcome, procedure.outcome_of(facts, state).model_dump(mode="json"), "The outcome"
    )
    reworded = None
    try:
        _compare_journals(record.journal, replay.journal)
    except Mismatch as difference:
        reworded = str(difference)

    # Last, so that a change is named where it was made.
    digest = fingerprint({k: v for k, v in document.items() if k not in ("digest", "earlier")})
    require(digest == record.digest, f"The contents have the digest {digest}, not {record.digest}.")
    findings += [
        f"All {counted(len(record.journal), 'entry', 'entries')} replay.",
        f"The digest is {digest}.",
    ]
    known[digest] = Checked(record, carried, findings, reworded or (previous and previous.reworded))
    return known[digest]


def _check_form(procedure: Procedure, record: Record) -> None:
    require(
        record.rules_version == procedure.rules_version,
        f"It was played under version {quoted(record.rules_version)} of the rules, and this "
        f"release replays version {procedure.rules_version}. Use the release that made it.",
    )
    in_game = bool(record.game)
    seated = (record.opened_by in SEATS, record.number is not None)
    require(seated == (in_game, in_game), "A game's play, and no other, has a seat and a number.")
    may_bring = in_game and procedure.has_forces and record.revision == 1
    require(
        record.brought_by in (None, SEATS.other(record.opened_by or "") if may_bring else None),
        "Only the opener's opponent brings his own force.",
    )
    chained = in_game and record.format > 1
    named = (record.history is not None, record.host in (*SEATS, NEITHER), record.host is not None)
    require(set(named) == {chained}, "A game's record, and no other, has a host and a history.")
    require((record.status == "void") == bool(record.void), "Its status is not what it shows.")
    require(record.notice in (None, PRACTICE_NOTICE), "Its notice is not one of the referee's.")
    require((record.revision > 1) == bool(record.correction), "Only a correction makes a revision.")
    numbers = [entry.n for entry in record.journal]
    require(numbers == list(range(1, len(numbers) + 1)), "The journal is not numbered in order.")
    for key, entry in settled_in(record.journal).items():
        compare(
            entry.answer,
            parsed(procedure.keys.shape(key).adapter, entry.answer),
            f"Entry {entry.n}",
        )


def _previous(record: Record, known: dict[str, Checked]) -> Checked | None:
    if record.previous is None:
        return None
    if record.format == 1:
        previous = check_named(record.previous, {})
    else:
        require(record.previous in known, "The revision that it corrects is missing.")
        previous = known[record.previous]
    earlier = previous.record
    same = all(
        getattr(earlier, name) == getattr(record, name) for name in ("game", "number", "procedure")
    )
    require(same and earlier.revision < record.revision, "It corrects a record of something else.")
    return previous


def _rolled_elsewhere(procedure: Procedure, key: str, entry: Entry) -> bool:
    """Entered dice, or what stands in for dice: points, or a result without its roll."""
    if entry.dice:
        return entry.source in ("entered", "correction")
    return entry.cell.row is None if entry.cell else procedure.keys.shape(key).kind == "roll"


def _dice_findings(procedure: Procedure, record: Record) -> list[str]:
    dice, rolls = record.dice, record.dice.source != "entered"
    commitment = commitment_to(dice.seed or "") if rolls else None
    require(
        commitment == dice.commitment and rolls == bool(dice.seed),
        "The seed is not the one that was committed to.",
    )
    counts: Counter[bool] = Counter()
    for key, entry in settled_in(record.journal).items():
        by_hand = _rolled_elsewhere(procedure, key, entry)
        require(
            not (by_hand and rolls and record.game),
            f"Entry {entry.n} ({key}) has entered dice, in a game whose dice are the server's.",
        )
        counts[by_hand] += len(entry.dice or ())
    findings = [f"{counted(counts[False], 'die follows', 'dice follow')} from the committed seed."]
    if dice.source == "seed":
        findings.append(
            TEST_GAME if record.game else "That seed was the caller's own, so they prove nothing."
        )
    if counts[True]:
        findings.append(
            f"{counted(counts[True], 'die was', 'dice were')} entered, and cannot be checked."
        )
    if record.game:
        findings.append(host_in_words(record.host, SEATS))
    if throws := [entry for entry in record.journal if entry.event == "throw"]:
        require(len({entry.nonce for entry in throws}) == len(throws), "Two throws share a nonce.")
        tokens = listed(sorted({entry.token or "" for entry in throws}))
        drawn = sum(1 for entry in throws if entry.drawn) or "none"
        findings.append(
            f"{counted(len(throws), 'throw')}, by token {tokens}. Nonces drawn for him: {drawn}."
        )
    if any(entry.event == "new_seed" for entry in record.journal):
        findings.append(
            "Its seed was changed after a restore. Check the old one against your mail."
        )
    return findings


def _facts_in(journal: list[Entry]) -> list[Entry]:
    """The answers without their sentences, and the events whole: a format fixes their words."""
    return [
        entry if entry.event else replace(entry, rule="", text="", arithmetic=None)
        for entry in journal
        if entry.event or replace(entry, arithmetic=None) != Entry(entry.n, entry.rule, entry.text)
    ]


def _compare_journals(recorded: list[Entry], replayed: list[Entry]) -> None:
    for theirs, ours in zip_longest(recorded, replayed):
        if ours is None:
            raise Mismatch(
                f"Entry {theirs.n} is no step of the replay: {theirs.key or theirs.text}"
            )
        if theirs is None:
            raise Mismatch(f"The record lacks this step: {ours.key or ours.text}")
        where = f"Entry {theirs.n} ({theirs.key})" if theirs.key else f"Entry {theirs.n}"
        if encode(theirs) != encode(ours := replace(ours, n=theirs.n)):
            compare(to_builtins(theirs), to_builtins(ours), where)
