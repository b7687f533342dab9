"""What a procedure says about one of its charts: the axes, and how a cell is written."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec import Struct

from ..text.spelling import tidy
from .bands import Band
from .chart import NONE, Chart

NO_EFFECT = (NONE, "-", "--", "no effect")


class Scale(NamedTuple):
    """What the rows or the columns count."""

    label: str
    # A pattern, with no capturing group, for the ways that players name it.
    words: str
    # Every value that it can have, if the dice fix that.
    limits: Band | None = None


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

    @property
    def corner(self) -> str:
        return f"{self.rows.label} \\ {self.columns.label}"
