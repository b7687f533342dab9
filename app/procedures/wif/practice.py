"""The practice book. Every cell comes from the formulas below; none is the game's."""

from bisect import bisect_left
from collections.abc import Callable

from ...charts.bands import FAR, Band
from ...charts.book import PRACTICE
from ...charts.chart import NONE, Chart, Reading

# The result for a roll plus differential of at most 6, 8, 11 and so on; the last is for the rest.
AIR_LIMITS = (6, 8, 11, 13, 15, 17, 18, 19)
AIR_RESULTS = ("DC", "AC", NONE, "DA", "AA", "DX", "AX", "AX orange", "AX PX")
GUNS = (NONE, "-1/4", "-1/3", "-1/2", "+1/1", "+1/2", "+1/3", "-2/3", "+2/3", "+2/4")


def _widening(count: int) -> list[Band]:
    """1, 2 to 3, 4 to 6 and so on, each band one wider than the last; the last is open."""
    return [
        Band(n * (n - 1) // 2 + 1, n * (n + 1) // 2 if n < count else FAR)
        for n in range(1, count + 1)
    ]


def _chart(columns: list[Band], rows: list[Band], cell: Callable[[int, int], str]) -> Chart:
    """`cell` takes the column's and the row's position, counted from 0."""
    readings = tuple(
        Reading(column.sample, row.sample, cell(c, r), by=PRACTICE)
        for c, column in enumerate(columns)
        for r, row in enumerate(rows)
    )
    return Chart(tuple(columns), tuple(rows), readings)


def _hits(column: int, row: int) -> str:
    hits = 1 + column + row // 3
    counts = ((hits + n) // 3 for n in range(3))
    return " ".join(f"{count}{hit}" for count, hit in zip(counts, "XDA", strict=True) if count)


def air_to_air() -> Chart:
    differentials = [Band(-FAR, -4), *(Band(n, n) for n in range(-3, 4)), Band(4, FAR)]
    rolls = [Band(total, total) for total in range(2, 21)]
    return _chart(
        differentials, rolls, lambda c, r: AIR_RESULTS[bisect_left(AIR_LIMITS, c - 4 + r + 2)]
    )


def anti_aircraft() -> Chart:
    return _chart(_widening(9), _widening(4), lambda c, r: GUNS[c + r // 2])


def air_to_sea() -> Chart:
    return _chart(_widening(10), _widening(7), _hits)


def surface() -> Chart:
    return _chart(_widening(12), _widening(7), lambda c, r: _hits(c * 2 // 3, r))
