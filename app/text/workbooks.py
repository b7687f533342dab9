"""The cells of .xlsx and .ods files, as text."""

import io
import re
import zlib
from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import NamedTuple
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

lazy import python_calamine as calamine
lazy import xlsxwriter  # type: ignore[import-untyped]

from ..errors import Malformed

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
ODS = "application/vnd.oasis.opendocument.spreadsheet"
ZIP = b"PK\x03\x04"
MOST_UNPACKED = 20_000_000
MOST_CELLS = 1_000_000
MOST_TABS = 50
# The longest text times the number of cells, since every cell may share that text.
MOST_TEXT = 400_000_000
# A merged cell's first row, last row and column, from 0.
Merge = tuple[int, int, int]


class Tab(NamedTuple):
    name: str
    hidden: bool
    lines: list[list[str]]


class _Survey:
    """Measures a workbook before the library reads it.

    A tiny file can repeat a cell millions of times, or put one in the far corner, and the library
    would fill memory with all that lies between.
    """

    def __init__(self) -> None:
        # Only of an .ods file, by tab: the library does not report those.
        self.merges: list[list[Merge]] = []
        self.filled = self.longest = self.earlier = self.height = self.width = 0
        self.row = self.rows = self.column = self.columns = self.spaces = self.began = 0
        self.empty = False
        self.prefix = self.cell = self.uncalculated = ""

    def read(self, xml: bytes) -> None:
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler = self._start
        self.began, self.cell = 0, ""
        self.parser.Parse(xml, True)
        self._end_text(len(xml))

    def _end_text(self, at: int) -> None:
        if self.uncalculated:
            raise Malformed(
                f"{self.uncalculated[:10]} has a formula that was never calculated. Open the "
                "workbook in a spreadsheet, and save it again."
            )
        if self.began:
            self.longest = max(self.longest, at - self.began + self.spaces)
        self.began = self.spaces = 0
        if self.longest * self.filled > MOST_TEXT:
            raise Malformed("This workbook holds too much text. Delete its longest notes.")

    def _start(self, name: str, given: dict[str, str]) -> None:
        match name.rpartition(":")[2]:
            case "c":
                self._next_cell(1)
                if place := re.fullmatch(r"([A-Z]{1,3})(\d+)", given.get("r", "").upper()):
                    letters = enumerate(reversed(place[1]))
                    self.column = sum((ord(letter) - 64) * 26**n for n, letter in letters) - 1
                    self.row = int(place[2]) - 1
                self.prefix, self.cell = name.removesuffix("c"), given.get("r", "A cell")
            # A drawing or a validation has formulas too, under another prefix.
            case "f" if name.removesuffix("f") == self.prefix:
                self.uncalculated = self.cell
            case "v" | "is" | "p":
                self.uncalculated = ""
                self._fill()
            case "table-cell" | "covered-table-cell":
                self._next_cell(int(given.get("table:number-columns-repeated", 1)))
                if "office:value-type" in given or "table:formula" in given:
                    self._fill()
                if (span := int(given.get("table:number-rows-spanned", 1))) > 1 and self.merges:
                    self.merges[-1].append((self.row, self.row + span - 1, self.column))
            case "row" | "table-row":
                self.row = int(given["r"]) - 1 if "r" in given else self.row + self.rows
                self.rows = max(1, int(given.get("table:number-rows-repeated", 1)))
                self.column = self.columns = 0
            case "si":
                self._end_text(self.parser.CurrentByteIndex)
                self.began = self.parser.CurrentByteIndex
            case "s":
                self.spaces += abs(int(given.get("text:c", 1)))
            case "sheetData" | "table":
                self.earlier += self.height * self.width
                self.row = self.rows = self.height = self.width = 0
                self.empty = False
                self.merges.append([])

    def _next_cell(self, repeats: int) -> None:
        self._end_text(self.parser.CurrentByteIndex)
        self.began = self.parser.CurrentByteIndex
        self.column, self.columns, self.empty = self.column + self.columns, max(1, repeats), True

    def _fill(self) -> None:
        if not self.empty:
            return
        self.empty = False
        self.filled += self.rows * self.columns
        self.height = max(self.height, self.row + self.rows)
        self.width = max(self.width, self.column + self.columns)
        if self.earlier + self.height * self.width > MOST_CELLS:
            raise Malformed(
                f"A workbook spans at most {MOST_CELLS:,} cells, and this one reaches row "
                f"{self.height}, column {self.width}. Delete what lies outside its tables."
            )


def _survey(data: bytes) -> _Survey:
    survey = _Survey()
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise Malformed(
                f"This workbook unpacks to more than {MOST_UNPACKED // 1_000_000} MB. Copy the "
                "cells into a new one, or save them as CSV."
            )
        names = archive.namelist()
        if "content.xml" in names:
            survey.read(archive.read("content.xml"))
        elif "xl/workbook.xml" in names:
            for name in names:
                if name.startswith("xl/") and name.endswith(".xml"):
                    survey.read(archive.read(name))
            survey.merges.clear()
        else:
            raise BadZipFile("it holds no sheets")
    return survey


def _text(cell: object) -> str:
    """Dates and errors are spelt out, so that whoever reads the cell refuses them."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return cell.value or "#ERROR" if isinstance(cell, calamine.CellError) else str(cell)


def _tabs(data: bytes) -> Iterator[Tab]:
    survey = _survey(data)
    with calamine.CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
        if len(workbook.sheet_names) > MOST_TABS:
            raise Malformed(f"A workbook has at most {MOST_TABS} sheets.")
        for n, about in enumerate(workbook.sheets_metadata):
            if about.typ != calamine.SheetTypeEnum.WorkSheet:
                continue
            sheet = workbook.get_sheet_by_index(n, load_merged_cells=not survey.merges)
            cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            lines = [list(map(_text, line)) for line in cells]
            if survey.merges:
                merges = survey.merges[n]
            else:
                merges = [(top, end, left) for (top, left), (end, _) in sheet.merged_cell_ranges]
            _fill_down(lines, merges)
            yield Tab(about.name, about.visible != calamine.SheetVisibleEnum.Visible, lines)


def _fill_down(lines: list[list[str]], merges: list[Merge]) -> None:
    """A cell that is merged down a column belongs to each of its rows."""
    done: dict[int, int] = {}
    for top, end, column in sorted(merges):
        if done.get(column, -1) < top < len(lines) and column < len(lines[top]):
            done[column] = end
            for line in lines[top + 1 : end + 1]:
                line[column] = lines[top][column]


def read_workbook(data: bytes) -> list[Tab]:
    try:
        return list(_tabs(data))
    except Malformed:
        raise
    # Between them, these are how a damaged or encrypted archive fails.
    except (
        BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, LookupError,
        expat.ExpatError, calamine.CalamineError,
    ) as error:  # fmt: skip
        raise Malformed(
            f"This cannot be read as an .xlsx or .ods workbook: {str(error)[:100]}. Save it again, "
            "or copy its cells and paste them."
        ) from None


def write_workbook(tabs: Mapping[str, list[list[str]]]) -> bytes:
    """Every cell is text, and so is whatever is later typed beside it."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        # A fixed date gives the same cells the same bytes, and so the same ETag.
        workbook.set_properties({"created": datetime(2000, 1, 1)})
        text = workbook.add_format({"num_format": "@"})
        for name, lines in tabs.items():
            sheet = workbook.add_worksheet(name)
            sheet.set_column(0, 0, 26, text)
            sheet.set_column(1, max(map(len, lines)) + 30, 16, text)
            for row, line in enumerate(lines):
                for column, cell in enumerate(line):
                    if cell:
                        sheet.write_string(row, column, cell, text)
    return file.getvalue()
