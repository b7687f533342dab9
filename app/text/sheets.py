"""Rows of cells from what a spreadsheet saves, or puts on the clipboard."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

lazy from charset_normalizer import from_bytes

from ..errors import Malformed
from .words import quoted
from .workbooks import ZIP, read_workbook

MOST_ROWS = 2_000
MOST_COLUMNS = 600
# How .xls files and workbooks with a password begin.
OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"


class Row(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""

    @property
    def margin(self) -> int:
        """The place of the first cell that is not empty."""
        return next(place for place, cell in enumerate(self.cells) if cell)


class Sheet(NamedTuple):
    # Empty for CSV and pasted cells.
    name: str
    rows: list[Row]

    def says(self, message: str) -> str:
        return f"Sheet {quoted(self.name)}: {message}" if self.name else message

    @contextmanager
    def named_in_faults(self) -> Iterator[None]:
        try:
            yield
        except Malformed as fault:
            fault.detail = self.says(fault.detail)
            fault.args = (fault.detail,)
            for error in fault.more.get("errors", ()):
                error["detail"] = self.says(error["detail"])
            raise


def text_of(data: bytes) -> str:
    if data.startswith(OLD_WORKBOOK):
        raise Malformed(
            "This is an .xls workbook, or one with a password. Save it as .xlsx, .ods or CSV with "
            "no password, or copy its cells and paste them."
        )
    text = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if text is None:
        raise Malformed("This is not text. Save the sheet as CSV in UTF-8.")
    return str(text)


def read_sheets(
    data: bytes | str, fits: Callable[[Sheet], bool], most_rows: int = MOST_ROWS
) -> tuple[list[Sheet], list[str]]:
    """The sheets that `fits` accepts in a workbook, CSV or pasted cells, and notes on the rest.

    Text is one sheet. Its separator is the first of tab, semicolon and comma under which it fits.
    """
    if isinstance(data, bytes) and data.startswith(ZIP):
        sheets, notes = [], []
        for tab in read_workbook(data):
            sheet = Sheet(tab.name, [] if tab.hidden else _rows(tab.lines, most_rows))
            if sheet.rows and fits(sheet):
                sheets.append(sheet)
            elif sheet.rows or tab.hidden:
                why = "is hidden" if tab.hidden else "has no table that is known"
                notes.append(f"The sheet {quoted(tab.name)} {why}, and was passed over.")
        return sheets, notes
    text = (data if isinstance(data, str) else text_of(data)).removeprefix("\ufeff")
    for separator in "\t;,":
        lines = csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True
        )
        try:
            sheet = Sheet("", _rows(lines, most_rows))
        except csv.Error as error:
            raise Malformed(f"This cannot be read as CSV: {error}.") from None
        if fits(sheet):
            return [sheet], []
    return [], []


def _rows(lines: Iterable[list[str]], most_rows: int) -> list[Row]:
    rows = []
    for number, line in enumerate(lines, 1):
        cells = [cell.strip() for cell in line]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
        if len(rows) > most_rows or len(cells) > MOST_COLUMNS:
            raise Malformed(f"A sheet has at most {most_rows} rows and {MOST_COLUMNS} columns.")
    return rows


def write_csv(lines: Iterable[list[str]], separator: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(lines)
    return text.getvalue()


def cell_name(row: int, column: int) -> str:
    """A cell as a spreadsheet names it. Columns count from 0."""
    letters = (chr(64 + column // 26) if column >= 26 else "") + chr(65 + column % 26)
    return f"{letters}{row}"
