"""Reading a chart over: its gaps, likely typing slips, and what a combat could find missing."""

from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from ..text.words import counted
from .book import Book, Place
from .chart import Address, Axis, Chart
from .spec import ChartSpec

MOST_WARNINGS = 50


def warnings(spec: ChartSpec, chart: Chart) -> list[str]:
    return list(islice(_warnings(spec, chart), MOST_WARNINGS))


def unknown_cells(chart: Chart) -> Iterator[Address]:
    """The empty cells between the known bands."""
    for rows in chart.down.bands:
        for columns in chart.across.bands:
            if (address := Address(columns, rows)) not in chart.cells:
                yield address


def unknown_count(chart: Chart) -> int:
    filled = sum(
        1 for a in chart.cells if a and a.columns.printed and a.rows.printed and not a.shift
    )
    return len(chart.across.bands) * len(chart.down.bands) - filled


def _warnings(spec: ChartSpec, chart: Chart) -> Iterator[str]:
    for kind, axis in (("column", chart.across), ("row", chart.down)):
        for first, second in pairwise(axis.bands):
            if second.low > first.high + 1:
                yield f"There is a gap between the {kind} bands '{first}' and '{second}'."
            elif second is axis.bands[-1] and second.low == second.high and first.low < first.high:
                yield (
                    f"The last {kind} band is '{second}' alone. A spreadsheet reads {second}+ as "
                    f"{second}; if it is open, write '{second} or more'."
                )
    if chart.readings and (first_empty := next(unknown_cells(chart), None)):
        empty = counted(unknown_count(chart), "cell is", "cells are")
        yield f"{empty} empty and will be asked, starting at {first_empty}."
    for (column, row), value in spec.published.items():
        if (own := chart.value(column, row)) not in (None, value):
            yield (
                f"{column} {spec.columns.label} against {row} {spec.rows.label} give {own} "
                f"here, but {value} in the published example. Check for a typing slip."
            )
    unshifted = sorted(
        (a.rows, a.columns, r.value) for a, r in chart.cells.items() if a and not a.shift
    )
    for (rows, _, weak), (next_rows, columns, strong) in pairwise(unshifted):
        if rows == next_rows and spec.falls and spec.falls(weak, strong):
            yield (
                f"{strong} at {Address(columns, rows)} is weaker than {weak} to its left. Check "
                "both for a typing slip."
            )


class Reach(NamedTuple):
    """Bounds on the cells of one chart that a procedure could need."""

    chart: ChartSpec
    columns: range
    rows: range
    shifts: range = range(1)


def cells_within(book: Book, reach: Reach) -> Iterator[tuple[Place, bool]]:
    """One place for each cell in reach, and whether the book knows it."""
    spec, chart = reach.chart, book.chart(reach.chart.name)
    for column in _one_per_band(chart.across, reach.columns):
        for row in _one_per_band(chart.down, reach.rows):
            for shift in reach.shifts:
                known = book.find(spec, column, row, shift) is not None
                yield Place(spec.name, column, row, shift), known


def _one_per_band(axis: Axis, values: range) -> Iterator[int]:
    value = values.start
    while value < values.stop:
        yield value
        value = axis.band_of(value).high + 1
