"""A chart book: the three charts, whole or in part."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from app.charts.chart import Chart

PRACTICE = "practice"
PRACTICE_NOTICE = (
    "Practice charts: invented for trying the service. They are not the game's charts."
)
# The only cells in print outside the game: the worked example of the original rule 14.8.
PUBLISHED = {("air_to_sea", 11, 23, 0): "2X 2D 3A", ("air_to_sea", 22, 23, 0): "4X 1D 2A"}
EMPTY = Chart()


class Place(NamedTuple):
    """Where a combat looks something up."""

    chart: str
    column: int
    row: int
    shift: int

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> Place:
        """From a question, a journal entry's cell, or anything else with these fields."""
        return cls(*(fields[name] for name in cls._fields))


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

    @property
    def notice(self) -> str | None:
        return PRACTICE_NOTICE if self.practice else None

    @cached_property
    def _found(self) -> dict[tuple[str, int, int, int], Found | None]:
        return {}

    def find(self, chart: str, column: int, row: int, shift: int = 0) -> Found | None:
        key = (chart, column, row, shift)
        if key not in self._found:
            if len(self._found) > 20_000:
                self._found.clear()
            if value := self.chart(chart).value(column, row, shift):
                self._found[key] = Found(value, PRACTICE if self.practice else "book")
            else:
                self._found[key] = Found(PUBLISHED[key], "published") if key in PUBLISHED else None
        return self._found[key]
