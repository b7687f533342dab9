"""A chart laid out as the grid that `grid.py` reads."""

from collections.abc import Collection

from ..text.sheets import write_csv
from .bands import Band
from .chart import Address, Chart
from .grid import Heading
from .spec import ChartSpec

HOW_TO = (
    "Type your chart's column bands across the next row and its row bands down the first column. "
    "Write bands as '5 to 7' or 'up to -4' and dice as 'lowest 1 of 3'. Write none for no effect "
    "and leave unknown cells empty."
)


def axes_of(
    spec: ChartSpec, chart: Chart, wanted: Collection[Address] = ()
) -> tuple[list[Heading], list[Band]]:
    """The columns and rows that hold all that the chart knows, and the cells that are wanted."""
    cells = [*chart.values, *wanted]
    columns = {(cell.columns, cell.shift) for cell in cells} | {(b, 0) for b in chart.across.bands}
    rows = {cell.rows for cell in cells}.union(chart.down.bands)
    if (limits := spec.rows.limits) and not (rows or columns):
        rows = {Band(total, total) for total in range(limits.low, limits.high + 1)}
    columns |= {(band, 0) for band in spec.columns.fixed}
    return sorted(columns), sorted(rows)


def layout(spec: ChartSpec, chart: Chart, wanted: Collection[Address] = ()) -> list[list[str]]:
    columns, rows = axes_of(spec, chart, wanted)
    places = {heading: place for place, heading in enumerate(columns, 1)}
    lines = {row: [str(row)] + [""] * len(columns) for row in rows}
    for cell, value in chart.values.items():
        lines[cell.rows][places[cell.columns, cell.shift]] = spec.for_spreadsheet(value)
    return [[spec.corner, *(heading_text(*heading) for heading in columns)], *lines.values()]


def heading_text(band: Band, shift: int) -> str:
    return f"{band} shifted {shift:+}" if shift else str(band)


def write_grid(spec: ChartSpec, chart: Chart, title: str | None = None) -> str:
    grid = layout(spec, chart)
    title = title or (None if grid[0][1:] else HOW_TO)
    return write_csv([[title], *grid] if title else grid)
