"""A whole book as one file. Each chart's grid follows a row that names it, or has its own tab."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..errors import Malformed
from ..text.sheets import MOST_ROWS, Row, Sheet, cell_name, read_sheets, write_csv
from ..text.spelling import tidy
from ..text.words import listed, quoted
from ..text.workbooks import write_workbook
from .book import PRACTICE_NOTICE, Book
from .chart import Chart
from .grid import find_header, grid_in, is_heading
from .labels import chart_called
from .layout import HOW_TO, layout
from .spec import ChartSpec

MARK = "Chart"


def _sections(charts: Sequence[ChartSpec], book: Book) -> dict[str, list[list[str]]]:
    sections = {}
    for spec in charts:
        grid = layout(spec, book.chart(spec.name))
        note = book.notice or (None if grid[0][1:] else HOW_TO)
        sections[spec.name] = [[MARK, spec.name], *([[note]] if note else []), *grid]
    return sections


def book_as_csv(charts: Sequence[ChartSpec], book: Book) -> str:
    return "\r\n".join(map(write_csv, _sections(charts, book).values()))


def book_as_workbook(charts: Sequence[ChartSpec], book: Book) -> bytes:
    return write_workbook(_sections(charts, book))


def _name_in(row: Row) -> str | None:
    match [cell for cell in row.cells if cell]:
        case [mark, name, *_] if tidy(mark).rstrip(":") == tidy(MARK) and not is_heading(name):
            return name
    return None


def _grids(charts: Sequence[ChartSpec], sheet: Sheet) -> Iterator[tuple[str, Row, list[Row]]]:
    """Each grid's name, the row where it starts, and its rows."""
    rows = sheet.rows
    starts = [n for n, row in enumerate(rows) if _name_in(row)]
    above = rows[: starts[0]] if starts else rows
    if (header := find_header(charts, above)) is not None:
        if not chart_called(sheet.name, charts):
            raise Malformed(
                f"The grid at row {above[header].number} has no name. Above it, put a row with "
                f"two cells: {MARK}, and the chart's name."
            )
        yield sheet.name, above[header], above
    for start, end in pairwise([*starts, len(rows)]):
        yield _name_in(rows[start]) or "", rows[start], rows[start + 1 : end]


def sheets_of_book(charts: Sequence[ChartSpec], data: bytes | str) -> tuple[list[Sheet], list[str]]:
    def names_a_chart(sheet: Sheet) -> bool:
        return bool(chart_called(sheet.name, charts)) or any(map(_name_in, sheet.rows))

    return read_sheets(data, names_a_chart, 4 * MOST_ROWS)


def read_book(
    charts: Sequence[ChartSpec], data: bytes | str, by: str, at: str
) -> tuple[dict[str, Chart], list[str]]:
    """The charts in a file, by name, and what was passed over."""
    sheets, notes = sheets_of_book(charts, data)
    names, found = listed([spec.name for spec in charts], "or"), {}
    for sheet in sheets:
        with sheet.named_in_faults():
            for name, first, rows in _grids(charts, sheet):
                where = f"Cell {cell_name(first.number, first.margin + 1)}"
                if (spec := chart_called(name, charts)) is None:
                    what = f"{quoted(name)} is not {names}, so its grid was passed over."
                    notes.append(sheet.says(f"{where}: {what}"))
                    continue
                if spec.name in found:
                    raise Malformed(f"{where}: {spec.name} is in this file twice. Delete one.")
                if find_header(charts, rows) is None:
                    raise Malformed(f"{where}: no row of column bands follows {spec.name}.")
                found[spec.name], passed_over = grid_in([spec, *charts], rows, by, at)
                notes += map(sheet.says, passed_over)
                if any(PRACTICE_NOTICE in row.cells for row in rows):
                    notes.append(f"This file says: {PRACTICE_NOTICE}")
    if not found:
        raise Malformed(
            f"No chart was found. Above each grid put a row with two cells: {MARK}, and {names}. "
            "In a workbook, a tab with that name will do. Or load one grid as its own chart."
        )
    return found, list(dict.fromkeys(notes))
