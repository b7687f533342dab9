"""Journal entries and questions: their fields, and the sentences made from those fields."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from app.steps import Cell, Decision, Roll
from app.words import counted, listed

# Plain dictionaries, because they are stored and sent as they are. app/schemas describes them.
Entry = dict[str, Any]
Question = dict[str, Any]

ORIGINS = {
    "only_choice": "the only choice",
    "as_listed": "as listed",
    "standing_order": "standing order",
    "auto": "auto, default order",
    "server": "server dice",
    "seed": "the caller's seed",
    "entered": "entered by a player",
    "book": "from the chart book",
    "published": "a published cell",
    "practice": "practice chart, not the game's",
    "reading": "read by a player",
    "earlier_reading": "read earlier in this combat",
    "correction": "corrected",
}


class Answer(Struct, omit_defaults=True):
    value: Any
    note: str | None = None
    nonce: str | None = None


def settled_in(journal: Sequence[Entry]) -> dict[str, Entry]:
    return {entry["key"]: entry for entry in journal if "value" in entry or "dice" in entry}


def value_of(entry: Entry) -> Any:
    return entry["dice"] if "dice" in entry else entry["value"]


def coordinates(cell: Cell) -> dict[str, Any]:
    return {"chart": cell.chart, "column": cell.column, "row": cell.row, "shift": cell.shift}


def still_fits(entry: Entry, need: Decision | Cell) -> bool:
    """Whether an earlier revision's answer was given to the same question."""
    if isinstance(need, Decision):
        return bool(entry.get("side", need.side) == need.side)
    return "cell" not in entry or bool(entry["cell"] == coordinates(need))


def provenance(origin: Entry) -> str:
    """The end of an entry's sentence: who or what gave the answer."""
    words = ORIGINS.get(origin.get("source") or origin["decided_by"], "")
    if "order" in origin:
        words += f": {origin['order']}"
    if "book_value" in origin:
        words += f"; the book says {origin['book_value']}"
    if "carried" in origin:
        words = f"{words}, kept from the last revision".lstrip(", ")
    text = f" ({words})." if words else "."
    return f'{text} Note: "{origin["note"]}"' if "note" in origin else text


def shifted(cell: Cell) -> str:
    if not cell.shift:
        return cell.about
    way = "up" if cell.shift > 0 else "down"
    return f"{cell.about}, shifted {counted(abs(cell.shift), 'column')} {way}"


def decision_question(decision: Decision) -> Question:
    fields = {"key": decision.key, "kind": "decision", "side": decision.side, "rule": decision.rule}
    return {**fields, "text": decision.ask(), "legal": decision.legal()}


def roll_question(roll: Roll[Any], shown: list[int]) -> Question:
    count = roll.pool.count
    begin = f" Begin with those of the last revision: {listed(shown)}." if shown else ""
    return {
        "key": roll.key,
        "kind": "roll",
        "side": roll.side,
        "rule": roll.rule,
        "text": f"Roll {counted(count, 'ten-sided die', 'ten-sided dice')} for {roll.purpose}."
        + begin,
        "legal": {"dice": count, "lowest": 1, "highest": 10, "begin_with": shown},
        "dice": count,
        "other_rolls": list(roll.also),
    }


def cell_question(cell: Cell) -> Question:
    text = (
        f"{shifted(cell)}: what does your printed {cell.chart.replace('_', '-')} chart say? If you "
        "also give the cell's printed bands, as columns and rows, a book keeps the whole cell."
    )
    fields = {"key": cell.key, "kind": "chart", "side": None, "rule": cell.rule}
    return {**fields, "text": text, "legal": {}, **coordinates(cell)}
