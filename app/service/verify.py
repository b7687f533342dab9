"""Checks a record offline: its digest, every die, and a replay of every step."""

from collections import Counter
from itertools import zip_longest
from typing import Any

from msgspec import convert, to_builtins

from app.charts.book import Book
from app.charts.practice import practice_book
from app.documents import fingerprint
from app.errors import Refusal
from app.referee.dice import commitment_to
from app.referee.journal import Answer, Entry, settled_in, value_of
from app.referee.referee import ANYONE, Referee, Sheet, Sources, carry
from app.rules import RULES_VERSION, muster
from app.rules.keys import parse_key
from app.rules.outcome import outcome
from app.rules.sequence import DONE, start
from app.rules.units import Battle
from app.schemas.answers import SHAPES
from app.schemas.base import parsed
from app.service.procedure import Correction, Terms, corrected, dice_from, proceed
from app.steps import Cell, Decision
from app.words import counted, spelt

RECORD_FORMAT = 1
Record = dict[str, Any]


class Mismatch(Exception):
    """The first thing in a record that does not hold."""


def verify(document: Any, digest: str | None = None) -> list[str]:
    """What was checked, as sentences. Takes a record, or a game's export."""
    try:
        if "records" in document:
            return _verify_game(document, digest)
        findings = _verify(document)[0]
        if digest is None:
            return [*findings, "Compare the digest with your mail, or pass it with --digest."]
        if digest.strip().lower() != document["digest"]:
            raise Mismatch(f"The record's digest is {document['digest']}, not the one given.")
        return [*findings, "It is the record that the given digest names."]
    except Refusal as fault:
        raise Mismatch(f"The record breaks the rules: {fault.detail}") from None
    except (AttributeError, LookupError, TypeError, ValueError, RecursionError) as fault:
        raise Mismatch(f"This is not a whole record ({type(fault).__name__}: {fault}).") from None


def _verify_game(export: Record, digest: str | None) -> list[str]:
    findings = []
    for record in export["records"]:
        name = f"Combat {record['number']}, revision {record['revision']}"
        try:
            findings += [f"{name}: {finding}" for finding in _verify(record)[0]]
        except Mismatch as mismatch:
            raise Mismatch(f"{name}: {mismatch}") from None
    numbers = {combat["number"] for combat in export["records"] + export["open_combats"]}
    for number in range(1, export["game"]["combats"] + 1):
        if number not in numbers:
            raise Mismatch(f"Combat {number} is missing from the export.")
    if digest and digest.strip().lower() not in [r["digest"] for r in export["records"]]:
        raise Mismatch("No record in the export has the given digest.")
    return [*findings, f"All {counted(len(numbers), 'combat')} of the game are there."]


def _verify(record: Record) -> tuple[list[str], Sheet]:
    """Also gives what this revision was entitled to carry from the last."""
    if record["format"] != RECORD_FORMAT:
        raise Mismatch(f"Record format {record['format']} needs a newer wif-kamikaze.")
    correction = convert(record["correction"], Correction | None)
    terms = Terms(record["opened_by"], record["dice"]["source"], bool(record["notice"]), correction)
    if bool(record["game"]) != bool(terms.opened_by):
        raise Mismatch("A game's combat, and no other, is opened by a seat.")
    sheet = Sheet()
    if (previous := record["previous"]) and correction:
        try:
            carried = _verify(previous)[1].carried
        except Mismatch as mismatch:
            raise Mismatch(f"Revision {previous['revision']}: {mismatch}") from None
        sheet = carry(carried, previous["journal"], correction.answers, correction.same_cell)
    findings = [_check_dice(record, terms, sheet)]
    if record["rules_version"] == RULES_VERSION:
        _replay(record, terms, sheet)
        findings.append(f"All {counted(len(record['journal']), 'entry', 'entries')} replay.")
    else:
        findings.append(
            f"The record is of rules version {record['rules_version']} and this is version "
            f"{RULES_VERSION}, so only the digest and the dice were checked, and no more."
        )
    # Last, so that a change is named where it was made.
    digest = fingerprint({name: value for name, value in record.items() if name != "digest"})
    if digest != record["digest"]:
        raise Mismatch(f"The contents have the digest {digest}, not {record['digest']}.")
    notice = [record["notice"]] if record["notice"] else []
    return [*notice, *findings, f"The digest is {digest}."], sheet


def _rolled_elsewhere(entry: Entry) -> bool:
    """Entered dice, or what stands in for dice: points, or a result without its roll."""
    if "dice" in entry:
        return entry["source"] in ("entered", "correction")
    if "cell" in entry:
        return entry["cell"]["row"] is None
    return "value" in entry and parse_key(entry["key"]).form.kind == "roll"


def _check_dice(record: Record, terms: Terms, sheet: Sheet) -> str:
    seed = record["dice"]["seed"]
    rolls = terms.dice_source != "entered"
    if rolls and commitment_to(seed) != record["dice"]["commitment"]:
        raise Mismatch("The seed is not the one that was committed to.")
    derive = dice_from(seed, record["dice"]["nonce"], terms, record["journal"])
    counts: Counter[bool] = Counter()
    for entry in record["journal"]:
        where = f"Entry {entry['n']} ({entry.get('key')})"
        by_hand = _rolled_elsewhere(entry)
        if by_hand and rolls and record["game"]:
            raise Mismatch(f"{where} has entered dice, in a game whose dice are the server's.")
        if "dice" not in entry:
            continue
        dice = entry["dice"]
        due = sheet.carried.get(entry["key"], {}).get("dice", [])[: len(dice)]
        if not by_hand:
            due += derive(entry["key"], len(dice))[len(due) :]
        if dice[: len(due)] != due:
            raise Mismatch(f"{where} has the dice {dice}, but they should be {due}.")
        counts[by_hand] += len(dice)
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


def _referee_for(record: Record, terms: Terms, carried: dict[str, Entry]) -> Referee:
    """A referee whose players, orders and book give just what the record says that they gave."""
    recorded, sheet = settled_in(record["journal"]), Sheet(carried=carried)
    for key, entry in recorded.items():
        parsed(SHAPES[parse_key(key).form.shape], value_of(entry))
        origin = entry.get("source") or entry["decided_by"]
        if origin in ("player", "entered", "reading") and not entry.get("carried"):
            seat = entry["side"] if record["game"] else ANYONE
            answer = Answer(value_of(entry), entry.get("note"), entry.get("nonce"))
            sheet.held.setdefault(seat, {})[key] = answer
    aside = [e["key"] for e in record["journal"] if e.get("event") == "set_aside"]
    sheet.set_aside[ANYONE] = {key: "" for key in aside if key not in recorded}

    def orders(decision: Decision) -> tuple[Any, Entry] | None:
        entry = recorded.get(decision.key)
        if entry is None:
            return None, {}
        if "order" not in entry:
            return None
        decision.check(entry["value"])
        return entry["value"], {name: entry[name] for name in ("decided_by", "order")}

    def book(cell: Cell) -> tuple[str, str] | None:
        entry = recorded.get(cell.key, {})
        if entry.get("source") in ("book", "earlier_reading") and not terms.practice:
            return entry["value"], entry["source"]
        if entry.get("source") == "reading":
            return (entry["book_value"], "book") if "book_value" in entry else None
        known = practice_book() if terms.practice else Book()
        return known.find(cell.chart, cell.column, cell.row or 0, cell.shift) if entry else None

    dice = dice_from(record["dice"]["seed"], record["dice"]["nonce"], terms, record["journal"])
    rolls = None if terms.dice_source == "entered" else dice
    replay = _Replay([], sheet, Sources(orders, book, rolls, terms.dice_source), {})
    replay.recorded = recorded
    return replay


def _replay(record: Record, terms: Terms, sheet: Sheet) -> None:
    battle = convert(record["forces"], Battle)
    muster.check(battle)
    if record["previous"] and terms.correction:
        earlier = convert(record["previous"]["forces"], Battle)
        if corrected(earlier, terms.correction) != battle:
            raise Mismatch(
                "The forces differ from the last revision's by more than the correction."
            )
    referee = _referee_for(record, terms, sheet.carried)
    state, _ = proceed(battle, start(battle), terms, referee)
    steps = [entry for entry in record["journal"] if "event" not in entry]
    for theirs, ours in zip_longest(steps, referee.journal):
        if ours is None:
            raise Mismatch(f"Entry {theirs['n']} is no step of the replay: {theirs['text']}")
        if theirs is None:
            raise Mismatch(f"The record lacks this step: {ours['text']}")
        _compare(theirs, ours | {"n": theirs["n"]}, f"Entry {theirs['n']}")
    if [entry["n"] for entry in record["journal"]] != list(range(1, len(record["journal"]) + 1)):
        raise Mismatch("The journal's entries are not numbered in order.")
    voided = record["journal"][-1].get("event") == "void"
    if record["status"] != ("void" if voided else "complete" if state.step == DONE else None):
        raise Mismatch(f"The journal does not show the combat to be {record['status']}.")
    _compare(record["outcome"], to_builtins(outcome(battle, state)), "The outcome")


def _compare(theirs: Any, ours: Any, where: str) -> None:
    if isinstance(theirs, dict) and isinstance(ours, dict):
        # The sentence last: a changed field says more than the sentence that it no longer fits.
        for name in sorted({*theirs, *ours}, key=lambda name: (name == "text", name)):
            _compare(theirs.get(name), ours.get(name), f"{where}, {name}")
    elif theirs != ours:
        raise Mismatch(
            f"{where}: the record has {spelt(theirs)} but the replay gives {spelt(ours)}"
        )
