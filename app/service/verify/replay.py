"""Plays a record again, with players, orders and a book that give just what it says they gave."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from ...charts.book import Book, Found
from ...errors import Illegal
from ...procedures.registry import SEATS, practice
from ...referee.consent import is_acceptance
from ...referee.journal import Entry, roll_question, settled_in
from ...referee.referee import (
    ANYONE,
    Answer,
    Carried,
    Need,
    Ordered,
    Referee,
    Sheet,
    Sources,
    Verdict,
    Waiting,
    set_aside_entry,
)
from ...referee.running import Terms, agreed_dice, void_entry
from ...referee.steps import Cell, Decision, Roll
from ...referee.throws import GuestsDice, guest_of, hand_in, new_seed_entry
from ...schemas.plays import Record
from .strict import Mismatch, require

WAS_COMPLETE = re.compile(r"[^.]*; as complete, its record's digest was ([0-9a-f]{64})\.")


class Replay(Referee):
    def __init__(self, record: Record, terms: Terms, carried: dict[str, Carried]) -> None:
        self.record, self.terms = record, terms
        self.recorded = {k: e for k, e in settled_in(record.journal).items() if not e.event}
        sheet = Sheet(carried=carried)
        for key, entry in self.recorded.items():
            if entry.origin in ("player", "entered", "reading") and not entry.carried:
                seat = entry.side or ANYONE if record.game else ANYONE
                consent = (entry.nonce, entry.again) if is_acceptance(key) else (None, None)
                answer = Answer(entry.answer, entry.note, consent[0], entry.by, consent[1])
                sheet.held.setdefault(seat, {})[key] = answer
        # Each lot of dice comes from the seed that the next such entry reveals, or from the last.
        self.seeds = [e.seed or "" for e in record.journal if e.event == "new_seed"]
        self.seeds.append(record.dice.seed or "")
        self.cup: Callable[[Roll[Any]], list[int]] | None = None
        # The recorded events that come just before each answer; None stands for the end.
        self.events: dict[str | None, list[Entry]] = defaultdict(list)
        due = None
        for entry in reversed(record.journal):
            if entry.event:
                self.events[due].insert(0, entry)
            elif entry.key:
                due = entry.key
        rolls = None if terms.dice_source == "entered" else self._server_dice
        super().__init__([], sheet, Sources(self._orders, self._book, rolls, terms.dice_source), {})

    def holds(self, key: str) -> bool:
        return key in self.recorded

    def _decision(self, decision: Decision) -> Entry:
        self._events_before(decision, decision.check)
        return super()._decision(decision)

    def _dice(self, roll: Roll[Any]) -> Entry:
        self._events_before(roll, None)
        if roll.key not in self.recorded:
            raise Waiting(roll, roll_question(roll, []))
        return super()._dice(roll)

    def _cell(self, cell: Cell) -> Entry | None:
        if cell.key in self.recorded or not cell.optional:
            self._events_before(cell, None)
        return super()._cell(cell)

    def _events_before(self, need: Need, check: Callable[[Any], None] | None) -> None:
        """Writes the events that could have happened while play stood at this question."""
        for event in self.events.pop(need.key if need.key in self.recorded else None, ()):
            n = len(self.journal) + 1
            if event.event == "new_seed":
                self.journal.append(new_seed_entry(n, self.seeds.pop(0)))
                self.cup = None
            elif event.event == "set_aside":
                self.journal.append(self._aside(n, need, event, check))
                self.sheet.set_aside.setdefault(ANYONE, {})[need.key] = ""
            elif event.event == "throw" and (guest := self._guest):
                hand = hand_in(event)
                self.cup = GuestsDice(
                    self.seeds[0], guest, SEATS, self.journal, hand, bool(event.key)
                )

    def _aside(
        self, n: int, need: Need, event: Entry, check: Callable[[Any], None] | None
    ) -> Entry:
        require(not isinstance(need, Cell), f"Entry {event.n}: no chart reading is ever illegal.")
        if self.record.game:
            return set_aside_entry(n, need, "a seat", None, "")
        why = event.text.partition("set aside. ")[2]
        if check and event.rejected is not None:
            try:
                check(event.rejected)
                raise Mismatch(f"Entry {event.n} sets aside an answer that is legal.")
            except Illegal as fault:
                why = fault.detail
        return set_aside_entry(n, need, ANYONE, event.rejected, why)

    @property
    def _guest(self) -> str | None:
        return guest_of(self.record.host, self.terms.dice_source, SEATS)

    def _server_dice(self, roll: Roll[Any]) -> list[int]:
        if self.cup is None:
            require(not self._guest, f"Nobody threw the dice for {roll.key}.")
            self.cup = agreed_dice(self.seeds[0], self.record.dice.nonce, self.terms, self.journal)
        return self.cup(roll)

    def _orders(self, decision: Decision) -> Verdict:
        if (entry := self.recorded.get(decision.key)) is None:
            return "ask"
        # In a game the order in which a side listed its units is in no record.
        planned = entry.decided_by == "as_listed" and decision.sealed and self.record.game
        if not (planned or entry.decided_by in ("standing_order", "auto")):
            return None
        decision.check(entry.value)
        return Ordered(entry.value, entry.origin, entry.order)

    def _book(self, cell: Cell) -> Found | None:
        if (entry := self.recorded.get(cell.key)) is None:
            return None
        if entry.source in ("book", "earlier_reading") and not self.terms.practice:
            return Found(entry.value, entry.source)
        if entry.source == "reading":
            return Found(entry.book_value, "book") if entry.book_value else None
        return (practice() if self.terms.practice else Book()).find(cell.chart, *cell.place.at)

    def finish(self, noun: str, complete: bool, accepted: bool) -> None:
        """Writes the last line of a void play."""
        record = self.record
        if record.void:
            was = WAS_COMPLETE.match(record.journal[-1].text)
            require(bool(was) == complete, "The void line misstates whether the play was complete.")
            # A waiting play that is corrected becomes void without a request.
            by_both = (
                bool(record.game) and accepted and "void, by both" in record.journal[-1].text[:40]
            )
            n, digest = len(self.journal) + 1, was[1] if was else None
            self.journal.append(void_entry(n, noun, record.void.reason, by_both, digest))
