"""Chart books."""

from typing import Annotated, Literal

from pydantic import Field

from ..charts.book import Place
from ..procedures.registry import CHARTS
from ..text.data import Reply
from ..text.fields import AnyCase, Name, Strict
from .answers import BandText

ChartName = Annotated[Literal[*CHARTS], AnyCase]  # type: ignore[valid-type]
Coordinate = Annotated[int, Field(ge=-9999, le=9999)]
MOST_JUDGED = 500


class BookRequest(Strict):
    name: Name
    copy_of: Annotated[str, Field(max_length=100)] | None = None
    """The id of a book to start from."""
    seat: Annotated[str, Field(max_length=200)] | None = None
    """To copy a game's book: your token in that game."""


class Verdicts(Strict):
    confirmed: bool
    ids: Annotated[list[Annotated[int, Field(ge=1, le=10**15)]], Field(max_length=MOST_JUDGED)]


class CellRequest(Strict):
    """Names a cell by any column and row value inside it."""

    column: Coordinate
    row: Coordinate
    shift: Annotated[int, Field(ge=-49, le=49)] = 0
    value: Annotated[str, Field(max_length=60)] | None
    """Null forgets the cell, with the bands that were learnt along with it."""
    columns: BandText | None = None
    rows: BandText | None = None
    by: Name | None = None


class KnownCell(Reply):
    columns: str
    rows: str
    shift: int
    value: str
    source: str
    """`grid`, `combat` or `correction`."""
    by: str
    at: str
    combat: str | None
    was: str | None


class ChartCoverage(Reply):
    columns: list[str]
    rows: list[str]
    known: int
    unknown: int
    """Empty cells between the known bands."""
    warnings: list[str]
    cells: list[KnownCell]


class Book(Reply):
    id: str
    name: str
    game: str | None
    notice: str | None
    charts: dict[str, ChartCoverage]


class BookSummary(Reply):
    id: str
    name: str


class BookList(Reply):
    items: list[BookSummary]


class Proposal(Reply):
    id: int
    by: str
    status: str
    """`pending`, `confirmed`, `rejected` or `replaced`."""
    chart: str
    text: str
    combat: str | None
    key: str | None
    grid: str | None
    """A proposed grid, as CSV."""


class BookChange(Reply):
    chart: str
    known: int
    changed: list[str]
    """Known cells that now say something else, or nothing."""
    warnings: list[str]
    proposal: Proposal | None
    """In a game: nothing changes until the other seat confirms this."""


class BookChanges(Reply):
    charts: list[BookChange]
    """One for each chart that the file changes."""
    warnings: list[str]


class Coverage(Reply):
    """The cells that a combat could need, whatever the dice and decisions."""

    notice: str | None
    known: list[Place]
    missing: list[Place]
    cut_short: bool


class StaleCell(Place, frozen=True):
    key: str
    used: str
    now: str | None


class AffectedCombat(Reply):
    id: str
    label: str | None
    cells: list[StaleCell]


class AffectedCombats(Reply):
    items: list[AffectedCombat]
