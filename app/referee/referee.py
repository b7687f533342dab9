"""The table of real play: finds each answer, checks it, and writes it in the journal."""

from collections.abc import Callable, Container, Hashable, Sequence
from functools import lru_cache, partial
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from ..charts.book import Found
from ..errors import Illegal, pointer_to
from ..text.words import counted
from . import journal as entries
from .journal import Entry, Question, Settled
from .steps import Cell, Decision, Plan, Pool, Roll

# The seat of a caller who speaks for both sides.
ANYONE = ""

type Need = Decision | Roll[Any] | Cell


# An entry that is still without its number, rule and sentence.
_draft = partial(Entry, 0, "", "")


class Waiting(Exception):
    def __init__(self, need: Need, question: Question) -> None:
        self.need, self.question = need, question


class Answer(Struct, omit_defaults=True):
    value: Any
    note: str | None = None
    nonce: str | None = None
    by: str | None = None
    again: bool | None = None


class Carried(Settled):
    # Given by the correction, and not by an earlier revision.
    new: bool = False


class Sheet(Struct, omit_defaults=True):
    """Answers that are not in the journal yet. Those of a seat are that seat's secret."""

    held: dict[str, dict[str, Answer]] = {}
    # By seat and key: why the answer was not legal.
    set_aside: dict[str, dict[str, str]] = {}
    # An earlier revision's entries, which stand while they fit.
    carried: dict[str, Carried] = {}


class Ordered(Struct, frozen=True):
    value: Any
    decided_by: str
    order: str | None


# An order's answer; "ask" if the player wants to be asked; None if no order covers the case.
type Verdict = Ordered | Literal["ask"] | None


class Sources(Struct):
    """Where answers come from when no player has given one."""

    orders: Callable[[Decision], Verdict]
    book: Callable[[Cell], Found | None]
    # None where the players roll.
    dice: Callable[[Roll[Any]], list[int]] | None
    dice_source: str
    # By side.
    plans: dict[str, Plan] = {}


# A referee that has these stops at the first question that its journal does not answer.
NO_SOURCES = Sources(lambda _: "ask", lambda _: None, None, "")


class Referee:
    explains = True

    def __init__(
        self, journal: list[Entry], sheet: Sheet, sources: Sources, fresh: dict[str, Answer]
    ) -> None:
        """`fresh` names the held answers that came with this request."""
        self.journal = journal
        self.settled = entries.settled_in(journal)
        self.sheet = sheet
        self.sources = sources
        self.fresh = fresh
        # Most questions are answered by orders, dice and the book, with nothing sent ahead.
        self._sent_ahead = bool(sheet.held or sheet.carried)
        self.rolled = False
        # The seats whose held answers or orders this request has used.
        self.disclosed: set[str] = set()

    def holds(self, key: str) -> bool:
        sheet = self.sheet
        if key in self.settled or key in sheet.carried:
            return True
        by_seat: list[Container[str]] = [*sheet.held.values(), *sheet.set_aside.values()]
        return bool(by_seat) and any(key in keys for keys in by_seat)

    def note(self, rule: str, text: str, arithmetic: str = "") -> None:
        self.journal.append(Entry(len(self.journal) + 1, rule, text, arithmetic or None))

    def decide(self, decision: Decision) -> Any:
        if (entry := self.settled.get(decision.key)) is None:
            entry = self._decision(decision)
            entry.side = decision.side
            self._write(decision, entry, decision.tell(entry.value))
        return entry.value

    def roll[T: Hashable](self, roll: Roll[T]) -> T:
        entry = self.settled.get(roll.key) or self._dice(roll)
        kept = roll.pool.kept(entry.answer)
        total = sum(kept)
        effect = roll.effect(total)
        if roll.key not in self.settled:
            entry.side = roll.side
            if len(kept) > 1:
                entry.arithmetic = f"{_joined(' + ', *kept)} = {total}"
            dice = _joined(", ", *entry.answer)
            self._write(roll, entry, f"Roll for {roll.purpose}: {dice}; {roll.tell(total, effect)}")
        return effect

    def shown(self, roll: Roll[Any]) -> Sequence[int]:
        return self.settled[roll.key].dice or ()

    def look_up(self, cell: Cell) -> str | None:
        if (entry := self.settled.get(cell.key)) is None:
            if (entry := self._cell(cell)) is None:
                return None
            entry.cell, entry.arithmetic = cell.place, cell.arithmetic or None
            self._write(cell, entry, f"{entries.shifted(cell)}: {entry.value}")
        return str(entry.value)

    def _write(self, need: Need, entry: Entry, text: str) -> None:
        entry.n, entry.rule, entry.key = len(self.journal) + 1, need.rule, need.key
        entry.text = text + entries.provenance(entry)
        self.journal.append(entry)
        self.settled[need.key] = entry

    def _decision(self, decision: Decision) -> Entry:
        own = planned(decision, self.sources.plans)
        if self._sent_ahead:
            if (carried := self._carried(decision)) and is_legal(decision, carried.value):
                return self._kept(carried, value=carried.value)
            if given := self._given(decision, decision.side, own.check):
                given.decided_by = "player"
                return given
        if (only := decision.only()) is not None:
            return _draft(value=only, decided_by="only_choice")
        # A player whose answer was set aside meant something else than his orders say.
        aside = self.sheet.set_aside
        if not (aside and any(decision.key in aside.get(s, ()) for s in (ANYONE, decision.side))):
            if isinstance(told := self.sources.orders(own), Ordered):
                self.disclosed.add(decision.side)
                return _draft(value=told.value, decided_by=told.decided_by, order=told.order)
            if told is None and (unasked := own.unasked()) is not None:
                return _draft(value=unasked, decided_by="as_listed")
        raise Waiting(decision, entries.decision_question(decision))

    def _dice(self, roll: Roll[Any]) -> Entry:
        pool, carried = roll.pool, self.sheet.carried.get(roll.key)
        shown: list[int] = carried.answer if carried else []
        if carried and len(shown) >= pool.count and max(shown) <= pool.sides:
            return self._kept(carried, dice=shown[: pool.count])
        if self._sent_ahead and (
            given := self._given(roll, roll.side, partial(_check_dice, pool, shown))
        ):
            return replace(given, value=None, dice=given.value, source="entered")
        if self.sources.dice is None:
            raise Waiting(roll, entries.roll_question(roll, shown))
        self.rolled = True
        dice = self.sources.dice(roll)
        if carried:
            return self._kept(carried, dice=shown + dice[len(shown) :])
        return _draft(dice=dice, source=self.sources.dice_source)

    def _cell(self, cell: Cell) -> Entry | None:
        if self._sent_ahead and (carried := self._carried(cell)):
            return self._kept(carried, value=carried.value)
        known = None if cell.row is None else self.sources.book(cell)
        if self._sent_ahead and (given := self._given(cell, None, None)):
            given.source = "reading"
            if known and known.value != given.value:
                given.book_value = known.value
            return given
        if known:
            return _draft(value=known.value, source=known.source)
        if cell.optional:
            return None
        raise Waiting(cell, entries.cell_question(cell))

    def _carried(self, need: Decision | Cell) -> Carried | None:
        carried = self.sheet.carried.get(need.key)
        return carried if carried and carried.fits(need) else None

    def _kept(self, carried: Carried, **answer: Any) -> Entry:
        origin = {
            name: getattr(carried, name) for name in ("decided_by", "source", "order", "note", "by")
        }
        return _draft(**answer, **origin, carried=None if carried.new else True)

    def _given(
        self, need: Need, side: str | None, check: Callable[[Any], None] | None
    ) -> Entry | None:
        """Takes the answer that this side holds for the question; any seat's if it has no side."""
        for seat, answers in self.sheet.held.items():
            if need.key not in answers or (side and seat not in (ANYONE, side)):
                continue
            answer = answers.pop(need.key)
            self.disclosed.add(seat)
            try:
                if check:
                    check(answer.value)
            except Illegal as fault:
                self._set_aside(need, seat, answer, fault)
                continue
            return _draft(
                side=seat or None,
                value=answer.value,
                note=answer.note or None,
                nonce=answer.nonce,
                by=answer.by,
                again=answer.again,
            )
        return None

    def _set_aside(self, need: Need, seat: str, answer: Answer, fault: Illegal) -> None:
        # A refusal undoes the request. After a die, the caller could roll it again; after the other
        # seat's secret move, he could see the move and then choose again.
        seen = self.rolled or (seat != ANYONE and self.disclosed - {seat})
        if self.fresh.get(need.key) is answer and not seen:
            pointer, rule = pointer_to("answers", need.key), fault.rule or need.rule
            raise Illegal(f"{need.key}: {fault.detail}", pointer=pointer, rule=rule)
        self.sheet.set_aside.setdefault(seat, {})[need.key] = fault.detail
        self.journal.append(
            set_aside_entry(len(self.journal) + 1, need, seat, answer.value, fault.detail)
        )


@lru_cache(maxsize=1024)
def _joined(joint: str, *dice: int) -> str:
    return joint.join(map(str, dice))


def _check_dice(pool: Pool, shown: list[int], dice: list[int]) -> None:
    if len(dice) != pool.count:
        raise Illegal(f"This roll takes {counted(pool.count, 'die', 'dice')}, not {len(dice)}.")
    if max(dice) > pool.sides:
        raise Illegal(f"These dice show 1 to {pool.sides}, not {max(dice)}.")
    if dice[: len(shown)] != shown:
        raise Illegal(f"The dice already shown stand, so begin with {shown}.")


def set_aside_entry(n: int, need: Need, seat: str, value: Any, why: str) -> Entry:
    text = f"The answer sent ahead for {need.key} is illegal: set aside."
    if seat:
        # The value or the reason would give away a seat's secret answer.
        return Entry(n, need.rule, text, event="set_aside", key=need.key)
    return Entry(n, need.rule, f"{text} {why}", event="set_aside", key=need.key, rejected=value)


def planned(decision: Decision, plans: dict[str, Plan]) -> Decision:
    """The decision as its own side sees it."""
    return decision.as_planned(plan) if (plan := plans.get(decision.side)) else decision


def is_legal(decision: Decision, value: Any) -> bool:
    try:
        decision.check(value)
    except Illegal:
        return False
    return True
