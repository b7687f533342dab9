"""What a change does to a chart, as a grid with each old value beside the new one."""

from typing import NamedTuple

from .chart import Address, Chart
from .layout import heading_text
from .spec import ChartSpec


class Mark(NamedTuple):
    old: str | None
    new: str | None
    changed: bool


class Markup(NamedTuple):
    spec: ChartSpec
    # Only the columns in which a cell changes.
    columns: list[str]
    rows: dict[str, list[Mark]]
    changed: int
    # The printed bands that come and go, in words.
    bands: list[str]


def _mark(before: Chart, after: Chart, cell: Address) -> Mark:
    """Bands may have moved, so the other chart is asked for a value that lies in the cell."""
    place = cell.columns.sample, cell.rows.sample, cell.shift
    old, new = before.value(*place), after.value(*place)
    if (now := after.address(*place)) and cell not in after.cells and not now.covers(cell):
        new = None
    return Mark(old, new, old != new or cell not in before.cells)


def markup(spec: ChartSpec, before: Chart, after: Chart) -> Markup:
    marks = {cell: _mark(before, after, cell) for cell in before.values | after.values}
    changed = {cell for cell, mark in marks.items() if mark.changed}
    # A cell that has only joined a wider band is shown there.
    shown = {cell: mark for cell, mark in marks.items() if cell in after.cells or mark.changed}
    columns = sorted({(cell.columns, cell.shift) for cell in changed})
    headings, blank = set(columns), Mark(None, None, False)
    rows = sorted({cell.rows for cell in shown if (cell.columns, cell.shift) in headings})
    bands = [
        f"{deed} {kind} bands: {', '.join(map(str, sorted(which)))}."
        for kind, was, now in (
            ("column", before.across.bands, after.across.bands),
            ("row", before.down.bands, after.down.bands),
        )
        for deed, which in (("New", {*now} - {*was}), ("Dropped", {*was} - {*now}))
        if which
    ]
    grid = {
        str(row): [shown.get(Address(band, row, shift), blank) for band, shift in columns]
        for row in rows
    }
    return Markup(spec, [heading_text(*each) for each in columns], grid, len(changed), bands)
