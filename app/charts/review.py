"""Reading a chart over: its gaps, likely typing slips, and what a combat could find missing."""

from collections.abc import Iterator
from itertools import islice, pairwise

from app.charts.book import PUBLISHED, Book
from app.charts.cells import dice_pool, hits_of
from app.charts.chart import Address, Axis, Chart
from app.words import counted

MOST_WARNINGS = 50


def warnings(name: str, chart: Chart) -> list[str]:
    return list(islice(_warnings(name, chart), MOST_WARNINGS))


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


def _warnings(name: str, chart: Chart) -> Iterator[str]:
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
    for (published, column, row, _), value in PUBLISHED.items():
        if published == name and (own := chart.value(column, row)) not in (None, value):
            yield (
                f"{column} factors against {row} ships give {own} here, but {value} in the "
                "published example. Check for a typing slip."
            )
    unshifted = sorted(
        (a.rows, a.columns, r.value) for a, r in chart.cells.items() if a and not a.shift
    )
    for (rows, _, weak), (next_rows, columns, strong) in pairwise(unshifted):
        if rows == next_rows and _falls(name, weak, strong):
            yield (
                f"{strong} at {Address(columns, rows)} is weaker than {weak} to its left. Check "
                "both for a typing slip."
            )


def _falls(name: str, left: str, right: str) -> bool:
    """Whether more factors do clearly less. D and A alone need not rise with the column."""
    if name == "air_to_sea":
        fewer_x = hits_of(right).count("X") < hits_of(left).count("X")
        return fewer_x or severity(right) < severity(left) - 1
    return name == "anti_aircraft" and _mean(right) < _mean(left) - 0.5


def severity(cell: str) -> int:
    """A rough measure for putting air-to-sea results in order."""
    hits = hits_of(cell)
    return 4 * hits.count("X") + 2 * hits.count("D") + hits.count("A")


def _mean(cell: str) -> float:
    """Close to the pool's mean: the k-th lowest of n dice averages about 10k / (n + 1) + 1/2."""
    if (pool := dice_pool(cell)) is None:
        return 0
    ranks = pool.kept(range(1, pool.count + 1))
    return sum(10 * rank / (pool.count + 1) + 0.5 for rank in ranks)


def cells_within(
    book: Book, name: str, columns: range, rows: range, shifts: range
) -> Iterator[tuple[int, int, int, bool]]:
    """One column, row and shift for each cell in these ranges, and whether the book knows it."""
    chart = book.chart(name)
    for column in _one_per_band(chart.across, columns):
        for row in _one_per_band(chart.down, rows):
            for shift in shifts:
                yield column, row, shift, book.find(name, column, row, shift) is not None


def _one_per_band(axis: Axis, values: range) -> Iterator[int]:
    value = values.start
    while value < values.stop:
        yield value
        value = axis.band_of(value).high + 1
