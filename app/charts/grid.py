"""A chart as a grid: column bands in the first row, row bands in the first column."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from ..errors import Malformed, pointer_to
from ..text.sheets import Row, Sheet, cell_name, read_sheets
from ..text.spelling import mangled, tidy
from ..text.words import quoted
from .bands import Band, odds_in, read_band
from .chart import MOST_READINGS, Chart, Reading
from .labels import ACROSS, DOWN, axes_in, chart_called, charts_in
from .spec import ChartSpec, Scale

MOST_FAULTS = 20
MOST_BANDS = 500
_SHIFTED = re.compile(r"(.*) shifted ([-+][0-9]{1,2})")
Heading = tuple[Band, int]


def read_heading(text: str) -> Heading:
    """A column's band, and the shift of a reading that was remembered with one."""
    if found := _SHIFTED.fullmatch(tidy(text)):
        return read_band(found[1]), int(found[2])
    return read_band(text), 0


def is_heading(text: str) -> bool:
    try:
        return len(text) < 40 and bool(read_heading(text))
    except Malformed:
        return bool(mangled(text) or odds_in(text))


def find_header(charts: Sequence[ChartSpec], rows: list[Row]) -> int | None:
    """The row with the most bands. A title may hold a number too, but has no row band under it."""
    best: tuple[int, bool, int] | None = None
    for n, row in enumerate(rows[:30]):
        if bands := [place for place, cell in enumerate(row.cells) if place and is_heading(cell)]:
            below = rows[n + 1].cells[: bands[0]] if rows[n + 1 :] else []
            score = (len(bands), any(map(is_heading, below)), -n)
            best = max(best or score, score)
    # A template that is still empty is known by its corner.
    corners = [[chart.corner] for chart in charts]
    return -best[2] if best else next((n for n, r in enumerate(rows) if r.cells in corners), None)


def _is_remarks(chart: ChartSpec, label: str, cells: list[str]) -> bool:
    """A column with no number in its heading and no chart cell in it."""
    for cell in cells:
        with suppress(Malformed):
            return not chart.read(cell)
    return not any(map(str.isdigit, label)) and not mangled(label)


class _Reader:
    """Collects every fault, each with its cell, so that one reply can list them."""

    def __init__(self, charts: Sequence[ChartSpec]) -> None:
        self.chart, self.charts = charts[0], charts
        self.faults: list[dict[str, str]] = []
        self.warnings: list[str] = []

    def fault(self, row: int, column: int, detail: str, under: str = "") -> None:
        where = f"Cell {cell_name(row, column)} (row {row}, column {column + 1}{under})"
        self.faults.append({"pointer": pointer_to(row, column + 1), "detail": f"{where}: {detail}"})
        if len(self.faults) >= MOST_FAULTS:
            self.refuse()

    def refuse(self) -> None:
        more = f" {len(self.faults) - 1} more under errors." if self.faults[1:] else ""
        raise Malformed(self.faults[0]["detail"] + more, errors=self.faults)

    def label(self, row: Row, place: int, direction: str) -> None:
        """A label of the axes must agree with the chart, or every cell would be misplaced."""
        text, down, across = row.cell(place), self.chart.rows, self.chart.columns
        ways = {down.words: DOWN, across.words: ACROSS}
        axes = axes_in(text, direction, self.charts)
        if charts_in(text, self.charts) - {self.chart} or axes.keys() - ways.keys():
            fault, fix = "belongs to another chart", "Load it as that chart"
        elif any(ways[axis] != way for axis, way in axes.items()):
            fault, fix = "reads as if the grid were the other way round", "Transpose the grid"
        else:
            return
        self.fault(
            row.number,
            place,
            f"{quoted(text)} {fault}. This chart has {down.label} down the side and "
            f"{across.label} across the top. {fix}; or, if the grid is right, label it "
            f"'{self.chart.corner}'.",
        )

    def heading(
        self, scale: Scale, text: str, row: int, column: int, seen: dict[int, Heading]
    ) -> Heading | None:
        try:
            band, shift = (scale.read(text), 0) if scale.odds else read_heading(text)
        except Malformed as error:
            self.fault(row, column, error.detail)
            return None
        if len(seen) == MOST_BANDS:
            self.fault(row, column, f"a grid has at most {MOST_BANDS} bands each way.")
            self.refuse()
        for other, other_shift in seen.values():
            if band.overlaps(other) and (band != other or shift == other_shift):
                self.fault(row, column, f"the band '{band}' overlaps the band '{other}'.")
                return None
        return band, shift

    def row_band(self, row: Row, margin: int, seen: dict[int, Heading]) -> Band | None:
        label = row.cells[margin]
        if not row.cells[margin + 1 :] and not is_heading(label):
            self.warnings.append(f"Row {row.number} was passed over as a note: {quoted(label)}.")
            return None
        heading = self.heading(self.chart.rows, label, row.number, margin, seen)
        if heading and heading[1]:
            self.fault(row.number, margin, "only a column can be shifted.")
        elif heading and (limits := self.chart.rows.limits) and not heading[0].overlaps(limits):
            detail = f"the {self.chart.rows.label} goes down the side, and is from {limits}."
            self.fault(row.number, margin, detail)
        elif heading:
            seen[row.number] = heading
        return heading[0] if heading else None


def read_grid(
    chart: ChartSpec, data: bytes | str, by: str, at: str, others: Iterable[ChartSpec] = ()
) -> tuple[Chart, list[str]]:
    """The chart in a grid, and what was passed over. A label of one of `others` is refused."""
    charts = [chart, *others]
    sheets, notes = read_sheets(data, lambda sheet: find_header(charts, sheet.rows) is not None)
    if sheets[1:]:
        sheets = [sheet for sheet in sheets if chart_called(sheet.name, charts) is chart]
        if len(sheets) != 1:
            raise Malformed(
                f"This workbook has several grids. Name one sheet {chart.name}, or load the "
                "workbook as a whole book."
            )
    sheet = sheets[0] if sheets else Sheet("", [])
    with sheet.named_in_faults():
        if chart_called(sheet.name, charts) not in (None, chart):
            raise Malformed("It is named for another chart. Load it as that chart, or rename it.")
        grid, passed_over = grid_in(charts, sheet.rows, by, at)
    return grid, notes + passed_over


def grid_in(
    charts: Sequence[ChartSpec], lines: list[Row], by: str, at: str
) -> tuple[Chart, list[str]]:
    """Reads rows as the first of the charts."""
    chart = charts[0]
    if (start := find_header(charts, lines)) is None:
        raise Malformed(
            "No row of column bands was found. Leave the corner empty, put the column bands "
            "across the first row and the row bands down the first column, and separate cells "
            "with commas, semicolons or tabs."
        )
    titles, (header, *body) = lines[:start], lines[start:]
    margin = min((row.margin for row in body), default=0)
    reader = _Reader(charts)
    if is_heading(header.cell(margin)):
        reader.fault(header.number, margin, "the corner must be empty or a title, not a band.")
    if header.cell(margin) != chart.corner:
        reader.label(header, margin, DOWN)
    for above in titles[-1:]:
        for place in range(margin + 1, len(above.cells)):
            reader.label(above, place, ACROSS)
    if body and not body[0].cells[margin + 1 :]:
        reader.label(body[0], margin, DOWN)
    if reader.faults:
        reader.refuse()
    columns: dict[int, Heading] = {}
    for place, label in enumerate(header.cells):
        if place <= margin or not label:
            continue
        if _is_remarks(chart, label, [row.cells[place] for row in body if row.cells[place:]]):
            reader.warnings.append(f"The column {quoted(label)} was passed over as notes.")
        elif heading := reader.heading(chart.columns, label, header.number, place, columns):
            columns[place] = heading
    rows: dict[int, Heading] = {}
    readings = []
    for row in body:
        band = reader.row_band(row, margin, rows)
        for place, cell in enumerate(row.cells):
            if place <= margin or not cell or not band:
                continue
            if place in columns:
                column, shift = columns[place]
                try:
                    value = chart.read(cell)
                    readings.append(Reading(column.sample, band.sample, value, shift, by=by, at=at))
                except Malformed as error:
                    reader.fault(row.number, place, error.detail, f", '{band}' by '{column}'")
            elif not header.cell(place):
                detail = "no column band is above it. Put quotes round a cell that has a comma."
                reader.fault(row.number, place, detail)
        if len(readings) > MOST_READINGS:
            break
    if reader.faults:
        reader.refuse()
    across, down = (tuple(band for band, _ in axis.values()) for axis in (columns, rows))
    return Chart(across, down, tuple(readings)).checked(), reader.warnings
