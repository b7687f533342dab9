"""A chart book: the players' charts, whole or in part."""

from functools import cache, cached_property
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from ..text.data import FrozenData
from .chart import Chart
from .spec import ChartSpec

PRACTICE = "practice"
PRACTICE_NOTICE = (
    "Practice charts: invented for trying the service. They are not the game's charts."
)
EMPTY = Chart()


class Place(FrozenData, frozen=True, order=True):
    """Where a chart is looked up."""

    chart: str
    column: int
    """The unshifted differential or factors."""
    row: int | None
    """The roll or the count; null for a result sent without its roll."""
    shift: int
    """Up is positive."""

    @property
    def at(self) -> tuple[int, int, int]:
        return self.column, self.row or 0, self.shift


class Found(NamedTuple):
    value: str
    # "book", "published" or "practice".
    source: str


class Book(Struct, frozen=True, dict=True):
    charts: dict[str, Chart] = field(default_factory=dict)
    practice: bool = False

    def chart(self, name: str) -> Chart:
        return self.charts.get(name, EMPTY)

    def with_chart(self, name: str, chart: Chart) -> Book:
        return replace(self, charts={**self.charts, name: chart})

    def without_plays(self) -> Book:
        """With no word of the play in which each cell was read."""
        charts = {
            name: replace(chart, readings=tuple(replace(r, combat=None) for r in chart.readings))
            for name, chart in self.charts.items()
        }
        return replace(self, charts=charts)

    @property
    def notice(self) -> str | None:
        return PRACTICE_NOTICE if self.practice else None

    @cached_property
    def _found(self) -> dict[tuple[str, int, int, int], Found | None]:
        return {}

    def find(self, chart: ChartSpec, column: int, row: int, shift: int = 0) -> Found | None:
        key = (chart.name, column, row, shift)
        if key not in self._found:
            if len(self._found) > 20_000:
                self._found.clear()
            if value := self.chart(chart.name).value(column, row, shift):
                self._found[key] = Found(value, PRACTICE if self.practice else "book")
            elif not shift and (value := chart.published.get((column, row))):
                self._found[key] = Found(value, "published")
            else:
                self._found[key] = None
        return self._found[key]


@cache
def practice_book(charts: tuple[ChartSpec, ...]) -> Book:
    return Book({chart.name: chart.practice() for chart in charts}, practice=True)
