"""What a procedure says about one of its charts: the axes, and how a cell is written."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ..errors import Malformed
from ..text.spelling import tidy
from ..text.words import quoted
from .bands import Band, odds_band, odds_in, read_band
from .chart import NONE, Chart

NO_EFFECT = (NONE, "-", "--", "no effect")


class Scale(NamedTuple):
    """What the rows or the columns count."""

    label: str
    # A pattern, with no capturing group, for the ways that players name it.
    words: str
    # Every value that it can have, if the dice fix that.
    limits: Band | None = None
    # Whether its headings are odds such as 3:1, one for each value within the limits.
    odds: bool = False

    @property
    def fixed(self) -> list[Band]:
        """The bands that are known without the printed chart."""
        if not (self.odds and self.limits):
            return []
        return [odds_band(value) for value in range(self.limits.low, self.limits.high + 1)]

    def band_at(self, value: int) -> Band | None:
        return self.read(str(odds_band(value))) if self.odds else None

    def read(self, text: str) -> Band:
        if not (fixed := self.fixed):
            return read_band(text)
        if (band := odds_in(text)) is None or band not in fixed:
            raise Malformed(f"{quoted(text)} is no column. They are {fixed[0]} to {fixed[-1]}.")
        return band


class ChartSpec(Struct, frozen=True, eq=False, kw_only=True):
    name: str
    # A pattern, with no capturing group, for the ways that players name it.
    words: str
    rows: Scale
    columns: Scale
    # Takes a cell as typed and as tidied, and gives its one spelling or refuses it.
    grammar: Callable[[str, str], str]
    examples: str
    # Every cell that there can be, if they are few enough for a menu.
    choices: tuple[str, ...] = ()
    # A spelling of a cell that a spreadsheet does not take for a formula.
    for_spreadsheet: Callable[[str], str] = str
    # Whether a cell is so much weaker than the one to its left that one may be a typing slip.
    falls: Callable[[str, str], bool] | None = None
    # Cells that are in print outside the game, by column and row.
    published: Mapping[tuple[int, int], str] = {}
    # Makes the invented chart of the practice book.
    practice: Callable[[], Chart] = Chart

    def read(self, text: str) -> str:
        """The cell in its one spelling."""
        plain = tidy(text)
        return NONE if plain in NO_EFFECT else self.grammar(text, plain)

    @property
    def title(self) -> str:
        return self.name.replace("_", "-").capitalize()

    def framed(self, chart: Chart) -> Chart:
        """The chart with the columns that it is known to have."""
        return replace(chart, columns=tuple(fixed)) if (fixed := self.columns.fixed) else chart

    @property
    def corner(self) -> str:
        return f"{self.rows.label} \\ {self.columns.label}"
