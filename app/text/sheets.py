"""Rows of cells from what a spreadsheet saves, or puts on the clipboard."""

import csv
import io
from collections.abc import Callable
from typing import NamedTuple

from charset_normalizer import from_bytes

from ..errors import Malformed

MOST_ROWS = 2_000
MOST_COLUMNS = 600
# How .xlsx, .ods and .numbers (zip archives) and .xls begin.
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Row(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""

    @property
    def margin(self) -> int:
        """The place of the first cell that is not empty."""
        return next(place for place, cell in enumerate(self.cells) if cell)


def text_of(data: bytes) -> str:
    if data.startswith(WORKBOOKS):
        raise Malformed(
            "This is a workbook file. Open it, select the cells, copy them, and paste them as "
            "text; or save the sheet as CSV and send that."
        )
    text = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if text is None:
        raise Malformed("This is not text. Save the sheet as CSV in UTF-8.")
    return str(text)


def read_table(
    text: str, find_header: Callable[[list[Row]], int | None]
) -> tuple[list[Row], list[Row]]:
    """The rows above the header, and the rows from it on; nothing if there is no header.

    The separator is the first of tab, semicolon and comma under which a header is found.
    """
    for separator in "\t;,":
        try:
            rows = _rows(text.removeprefix("\ufeff"), separator)
        except csv.Error as error:
            raise Malformed(f"This cannot be read as CSV: {error}.") from None
        if (header := find_header(rows)) is not None:
            return rows[:header], rows[header:]
    return [], []


def _rows(text: str, separator: str) -> list[Row]:
    rows = []
    lines = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    for number, line in enumerate(lines, 1):
        cells = [cell.strip() for cell in line]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
        if len(rows) > MOST_ROWS or len(cells) > MOST_COLUMNS:
            raise Malformed(f"A sheet has at most {MOST_ROWS} rows and {MOST_COLUMNS} columns.")
    return rows


def cell_name(row: int, column: int) -> str:
    """A cell as a spreadsheet names it. Columns count from 0."""
    letters = (chr(64 + column // 26) if column >= 26 else "") + chr(65 + column % 26)
    return f"{letters}{row}"
