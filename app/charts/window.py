"""The part of a chart around a cell that is asked, with room for the bands that are not known."""

from itertools import pairwise
from typing import NamedTuple

from .bands import FAR, Band, lone
from .chart import Address, Chart
from .spec import ChartSpec

# How many columns are offered on each side, and blank rows in each gap.
COLUMNS_BESIDE, ROWS_IN_A_GAP = 3, 7
MOST_ROWS_BESIDE = 20


class Window(NamedTuple):
    spec: ChartSpec
    chart: Chart
    asked: Address
    # None is room for a band that the book does not know.
    columns: list[Band | None]
    rows: list[Band | None]

    def value(self, columns: Band | None, rows: Band | None) -> str | None:
        shift = self.asked.shift if columns == self.asked.columns else 0
        reading = self.chart.cells.get(Address(columns, rows, shift)) if columns and rows else None
        return reading.value if reading else None


def _with_room(bands: list[Band], least: int, room: int) -> list[Band | None]:
    spaced: list[Band | None] = []
    for before, band in pairwise([lone(least - 1), *bands, lone(FAR + 1)]):
        spaced += [*[None] * min(room, band.low - before.high - 1), band]
    return spaced[:-1]


def _near(bands: list[Band | None], own: Band, most: int) -> list[Band | None]:
    place = bands.index(own)
    return bands[max(0, place - most) : place + most + 1]


def window(spec: ChartSpec, chart: Chart, asked: Address) -> Window:
    known = [cell for cell in chart.values if not cell.shift]
    across = sorted({asked.columns, *chart.across.bands, *(cell.columns for cell in known)})
    room = 0 if spec.columns.fixed else COLUMNS_BESIDE
    columns = _near(_with_room(across, -FAR, room), asked.columns, COLUMNS_BESIDE)
    if limits := spec.rows.limits:
        totals = range(limits.low, limits.high + 1)
        rows: list[Band | None] = [*sorted({asked.rows, *map(chart.down.band_of, totals)})]
    else:
        down = {asked.rows, *chart.down.bands, *(c.rows for c in known if c.columns in columns)}
        rows = _with_room(sorted(down), 1, ROWS_IN_A_GAP)
    return Window(spec, chart, asked, columns, _near(rows, asked.rows, MOST_ROWS_BESIDE))
