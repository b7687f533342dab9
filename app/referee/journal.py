"""Journal entries and questions: their fields, and the sentences made from those fields."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Any, Literal

from msgspec import UNSET, convert
from msgspec.structs import asdict

from ..charts.book import Place
from ..text.data import Data, Value
from ..text.words import counted, listed
from .legal import DESCRIBED
from .shapes import Kind
from .steps import Cell, Decision, Roll

FAIR_PLAY = "fair play"
SIDED = {4: "four", 6: "six", 8: "eight", 10: "ten", 12: "twelve", 20: "twenty"}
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


class Settled(Data, kw_only=True, omit_defaults=True):
    """The answer to a question, and where it came from."""

    key: str | None = None
    side: str | None = None
    value: Value = None
    dice: list[int] | None = None
    cell: Place | None = None
    source: str | None = None
    """Dice: `server`, `seed`, `entered`. Cells: `reading`, `earlier_reading`, `book`, `published`,
    `practice`. Either: `correction`."""
    decided_by: str | None = None
    """`player`, `only_choice`, `as_listed`, `standing_order`, `auto` or `correction`."""
    order: str | None = None
    """Outside a game. In a game no entry tells which order decided, nor that it was `auto`."""
    book_value: str | None = None
    """What the book says, where the answer differs."""
    carried: bool | None = None
    """Kept from the revision that this one corrects."""
    note: str | None = None
    nonce: str | None = None
    by: str | None = None
    """The teammate who answered, unless it was the seat's own player."""
    again: bool | None = None
    """With the acceptance of a correction: the later dice are thrown again."""

    @property
    def answer(self) -> Any:
        return self.value if self.dice is None else self.dice

    @property
    def origin(self) -> str:
        return self.source or self.decided_by or ""

    @property
    def place(self) -> Place | None:
        """The chart cell that it read. A result sent without its roll read none."""
        return self.cell if self.cell and self.cell.row is not None else None

    def fits(self, need: Decision | Cell) -> bool:
        """Whether it was given to this same question, and not just under the same key."""
        if isinstance(need, Decision):
            return self.side in (None, need.side)
        return self.cell in (None, need.place)


class Entry(Settled):
    n: int
    rule: str
    text: str
    arithmetic: str | None = None
    at: str | None = None
    """In a game: when it was written."""
    event: Literal["set_aside", "void", "throw", "new_seed"] | None = None
    token: str | None = None
    """With a throw: the mark of the token that made it."""
    drawn: bool | None = None
    """With a throw: the server drew the nonce, since no new one came."""
    seed: str | None = None
    """With a new seed: the old one, which gave the dice before this entry."""
    rejected: Value = None
    """Outside a game: the answer that was set aside."""


class Question(Data, omit_defaults=True):
    key: str
    kind: Kind
    side: str | None
    """Who must answer. Either side may read a chart."""
    rule: str
    text: str
    legal: Annotated[Mapping[str, Any], DESCRIBED]
    chart: str | None = None
    column: int | None = None
    row: int | None = None
    shift: int | None = None
    dice: int | None = None
    """How many dice to roll."""
    other_rolls: list[str] | None = None
    """Keys of the other rolls that can be made now. With a throw, the roll that is due."""
    suggested: Value = UNSET
    """With a decision: what the default order would answer, or null if there is none."""
    warnings: list[str] | None = None
    """With an acceptance: where the posted forces differ from what the game knows."""

    @property
    def place(self) -> Place:
        """The cell that a chart question asks for."""
        return convert(self, Place, from_attributes=True)


def settled_in(journal: Sequence[Entry]) -> dict[str, Entry]:
    return {entry.key: entry for entry in journal if entry.key and entry.answer is not None}


def provenance(entry: Settled) -> str:
    """The end of an entry's sentence: who or what gave the answer."""
    text = _given_by(entry.origin, entry.order, entry.book_value, entry.carried, entry.by)
    if entry.again:
        text += " The later dice are thrown again."
    return f'{text} Note: "{entry.note}"' if entry.note else text


@lru_cache(maxsize=256)
def _given_by(
    origin: str, order: str | None, book_value: str | None, carried: bool | None, by: str | None
) -> str:
    words = ORIGINS.get(origin, "")
    if order:
        words += f": {order}"
    if book_value:
        words += f"; the book says {book_value}"
    if carried:
        words = f"{words}, kept from the last revision".lstrip(", ")
    if by:
        words = f"{words}, by {by}".lstrip(", ")
    return f" ({words})." if words else "."


def shifted(cell: Cell) -> str:
    if not cell.shift:
        return cell.about
    way = "up" if cell.shift > 0 else "down"
    return f"{cell.about}, shifted {counted(abs(cell.shift), 'column')} {way}"


def decision_question(decision: Decision) -> Question:
    text, legal = decision.ask(), decision.legal()
    return Question(decision.key, "decision", decision.side, decision.rule, text, legal)


def roll_question(roll: Roll[Any], shown: list[int]) -> Question:
    count, sides = roll.pool.count, roll.pool.sides
    sided = f"{SIDED.get(sides, sides)}-sided"
    text = f"Roll {counted(count, f'{sided} die', f'{sided} dice')} for {roll.purpose}."
    if shown:
        text += f" Begin with those of the last revision: {listed(shown)}."
    legal = {"dice": count, "lowest": 1, "highest": sides, "begin_with": shown}
    return Question(
        roll.key, "roll", roll.side, roll.rule, text, legal, dice=count, other_rolls=list(roll.also)
    )


def cell_question(cell: Cell) -> Question:
    text = f"{shifted(cell)}: what does your printed {cell.chart.name.replace('_', '-')} chart say?"
    if not cell.chart.columns.odds:
        text += (
            " If you also give the cell's printed bands, as columns and rows, a book keeps the "
            "whole cell."
        )
    return Question(cell.key, "chart", None, cell.rule, text, {}, **asdict(cell.place))
