"""The table of real play: finds each answer, checks it, and writes it in the journal."""

from collections.abc import Callable, Hashable
from typing import Any

from msgspec import Struct

from app.errors import Illegal, pointer_to
from app.referee import journal as entries
from app.referee.journal import Answer, Entry, Question
from app.steps import Cell, Decision, Roll
from app.words import counted

# The seat of a caller who speaks for both sides.
ANYONE = ""


class Waiting(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class Sheet(Struct, omit_defaults=True):
    """Answers that are not in the journal yet. Those of a seat are that seat's secret."""

    held: dict[str, dict[str, Answer]] = {}
    # By seat and key: why the answer was not legal.
    set_aside: dict[str, dict[str, str]] = {}
    # An earlier revision's entries, which stand while they fit.
    carried: dict[str, Entry] = {}


class Sources(Struct):
    """Where answers come from when no player has given one."""

    # The value and its origin fields; no fields means that the player wants to be asked.
    orders: Callable[[Decision], tuple[Any, Entry] | None]
    # The value and the name of its source.
    book: Callable[[Cell], tuple[str, str] | None]
    # None where the players roll.
    dice: Callable[[str, int], list[int]] | None
    dice_source: str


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
        self.rolled = False
        # The seats whose held answers or orders this request has used.
        self.disclosed: set[str] = set()

    def holds(self, key: str) -> bool:
        sheet = self.sheet
        return (
            key in self.settled
            or key in sheet.carried
            or any(key in answers for answers in sheet.held.values())
            or any(key in reasons for reasons in sheet.set_aside.values())
        )

    def note(self, rule: str, text: str, arithmetic: str = "") -> None:
        entry = {"n": len(self.journal) + 1, "rule": rule, "text": text}
        if arithmetic:
            entry["arithmetic"] = arithmetic
        self.journal.append(entry)

    def decide(self, decision: Decision) -> Any:
        if decision.key not in self.settled:
            value, origin = self._decision(decision)
            fields = {"side": decision.side, "value": value, **origin}
            self._write(decision, decision.tell(value), fields)
        return self.settled[decision.key]["value"]

    def roll[T: Hashable](self, roll: Roll[T]) -> T:
        if entry := self.settled.get(roll.key):
            return roll.effect(sum(roll.pool.kept(entry["dice"])))
        dice, origin = self._dice(roll)
        kept = roll.pool.kept(dice)
        total = sum(kept)
        effect = roll.effect(total)
        text = f"Roll for {roll.purpose}: {', '.join(map(str, dice))}; {roll.tell(total, effect)}"
        fields = {"side": roll.side, "dice": dice, **origin}
        if len(kept) > 1:
            fields["arithmetic"] = f"{' + '.join(map(str, kept))} = {total}"
        self._write(roll, text, fields)
        return effect

    def look_up(self, cell: Cell) -> str | None:
        if cell.key not in self.settled:
            if (found := self._cell(cell)) is None:
                return None
            value, origin = found
            fields = {"value": value, "cell": entries.coordinates(cell), **origin}
            if cell.arithmetic:
                fields["arithmetic"] = cell.arithmetic
            self._write(cell, f"{entries.shifted(cell)}: {value}", fields)
        return str(self.settled[cell.key]["value"])

    def _write(self, need: Decision | Roll[Any] | Cell, text: str, fields: Entry) -> None:
        text += entries.provenance(fields)
        entry = {"n": len(self.journal) + 1, "rule": need.rule, "text": text, "key": need.key}
        entry.update(fields)
        self.journal.append(entry)
        self.settled[need.key] = entry

    def _decision(self, decision: Decision) -> tuple[Any, Entry]:
        if (carried := self._carried(decision)) and is_legal(decision, carried[0]):
            return carried
        if given := self._given(decision, decision.side, decision.check):
            return given[0], {"decided_by": "player", **given[1]}
        if (only := decision.only()) is not None:
            return only, {"decided_by": "only_choice"}
        # A player whose answer was set aside meant something else than his orders say.
        aside = self.sheet.set_aside
        if not (aside and any(decision.key in aside.get(s, ()) for s in (ANYONE, decision.side))):
            ordered = self.sources.orders(decision)
            if ordered and ordered[1]:
                self.disclosed.add(decision.side)
                return ordered
            if not ordered and (unasked := decision.unasked()) is not None:
                return unasked, {"decided_by": "as_listed"}
        raise Waiting(entries.decision_question(decision))

    def _dice(self, roll: Roll[Any]) -> tuple[list[int], Entry]:
        count = roll.pool.count
        carried = self.sheet.carried.get(roll.key)
        shown: list[int] = carried["dice"] if carried else []
        if carried and len(shown) >= count:
            return shown[:count], _origin(carried)

        def check(dice: list[int]) -> None:
            if len(dice) != count:
                raise Illegal(f"This roll takes {counted(count, 'die', 'dice')}, not {len(dice)}.")
            if dice[: len(shown)] != shown:
                raise Illegal(f"The dice already shown stand, so begin with {shown}.")

        if given := self._given(roll, roll.side, check):
            return given[0], {"source": "entered", **given[1]}
        if self.sources.dice is None:
            raise Waiting(entries.roll_question(roll, shown))
        self.rolled = True
        dice = shown + self.sources.dice(roll.key, count)[len(shown) :]
        return dice, _origin(carried) if carried else {"source": self.sources.dice_source}

    def _cell(self, cell: Cell) -> tuple[str, Entry] | None:
        if carried := self._carried(cell):
            return carried
        known = None if cell.row is None else self.sources.book(cell)
        if given := self._given(cell, None, None):
            value, origin = given
            origin["source"] = "reading"
            if known and known[0] != value:
                origin["book_value"] = known[0]
            return value, origin
        if known:
            return known[0], {"source": known[1]}
        if cell.optional:
            return None
        raise Waiting(entries.cell_question(cell))

    def _carried(self, need: Decision | Cell) -> tuple[Any, Entry] | None:
        entry = self.sheet.carried.get(need.key)
        if entry and entries.still_fits(entry, need):
            return entry["value"], _origin(entry)
        return None

    def _given(
        self,
        need: Decision | Roll[Any] | Cell,
        side: str | None,
        check: Callable[[Any], None] | None,
    ) -> tuple[Any, Entry] | None:
        """Take the answer that this side holds for the question; any seat's if it has no side."""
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
            origin: Entry = {"side": seat} if seat else {}
            origin |= {"note": answer.note} if answer.note else {}
            origin |= {"nonce": answer.nonce} if answer.nonce else {}
            return answer.value, origin
        return None

    def _set_aside(
        self, need: Decision | Roll[Any] | Cell, seat: str, answer: Answer, fault: Illegal
    ) -> None:
        # A refusal undoes the request. After a die, the caller could roll it again; after the other
        # seat's secret move, he could see the move and then choose again.
        seen = self.rolled or (seat != ANYONE and self.disclosed - {seat})
        if self.fresh.get(need.key) is answer and not seen:
            pointer = pointer_to("answers", need.key)
            raise Illegal(f"{need.key}: {fault.detail}", pointer=pointer, rule=need.rule)
        self.sheet.set_aside.setdefault(seat, {})[need.key] = fault.detail
        # The reason could give away a seat's secret answer.
        why = "" if seat else f" {fault.detail}"
        self.note(need.rule, f"The answer sent ahead for {need.key} is illegal: set aside.{why}")
        self.journal[-1] |= {"key": need.key, "event": "set_aside"}


def is_legal(decision: Decision, value: Any) -> bool:
    try:
        decision.check(value)
    except Illegal:
        return False
    return True


def _origin(entry: Entry) -> Entry:
    origin: Entry = {k: entry[k] for k in ("decided_by", "source", "order", "note") if k in entry}
    return origin if entry.get("new") else {**origin, "carried": True}


def carry(
    earlier: dict[str, Entry],
    journal: list[Entry],
    corrected: dict[str, Any],
    same_cell: dict[str, str],
) -> Sheet:
    """What a corrected revision starts with: every die shown so far, and the players' answers."""
    carried = {key: {**entry, "new": False} for key, entry in earlier.items()}
    for key, entry in entries.settled_in(journal).items():
        shown_longer = len(carried.get(key, {}).get("dice", ())) > len(entry.get("dice", ()))
        forced = entry.get("decided_by") in ("only_choice", "as_listed")
        if not (shown_longer or forced or key.startswith("accept.")):
            carried[key] = entry
        if key in corrected:
            value = "dice" if "dice" in entry else "value"
            source = "source" if "source" in entry else "decided_by"
            carried[key] = {value: corrected[key], source: "correction", "new": True}
    for key, reading in same_cell.items():
        # It keeps its cell, since the corrected combat may look elsewhere under this key.
        cell = carried[key]["cell"]
        carried[key] = {"value": reading, "cell": cell, "source": "correction", "new": True}
    return Sheet(carried=carried)
