"""The tables of a force sheet: which rows are units, and what they say when read together."""

import re
from itertools import pairwise

from ....errors import Malformed
from ....text.sheets import Row, cell_name, read_table
from ....text.spelling import tidy
from ....text.words import quoted
from .columns import KINDS, MARKS, NO, NUMBER, TITLES, Header, is_header, is_type, told_by
from .line import UNMERGE, Line, Unit

_TOTAL = re.compile(r"(grand |sub-?)?(totals?\b.*|sum:?)")
_REMARK = re.compile(r"#.*|(notes?|source)\b.*")
# A whole unit in one cell: it was typed with another separator than its header.
_UNSPLIT = re.compile(r".*[,;|] ?\d{1,2}([,;|].*)?|(ftr|lnd|nav|atr|cvp)\b.*\d.*")
# Under these, a blank below a value is as likely to be merged as to mean the default.
_OFTEN_MERGED_BY_TYPE = {"FTR": ("role",), "CVP": ("role", "carrier")}


def read_forces(text: str, taken: set[str]) -> tuple[dict[str, list[Unit]], list[str]]:
    """The units by kind, and what was passed over. New ids avoid `taken`, and are added to it.

    A second header row starts a new table, so aircraft and ships can share a sheet.
    """
    titles, rows = read_table(text, lambda rows: next(iter(_headers(rows)), None))
    if not rows:
        raise Malformed(
            "No header row was found. Head aircraft with Type, Name, ATA, ATS, TAC and Cost, and "
            "ships with Name, Defense, AA and Count."
        )
    units: dict[str, list[Unit]] = {kind: [] for kind in KINDS}
    notes: list[str] = []
    for row in titles:
        _check_title(row, Header(rows[0]))
    for start, end in pairwise([*_headers(rows), len(rows)]):
        lines = _lines(Header(rows[start]), rows[start + 1 : end], rows[end:], notes)
        for line in lines:
            units[line.kind] += line.units(taken)
        _check_blanks(lines)
    if not any(units.values()):
        raise Malformed("There are no units under the header.")
    return units, notes


def _headers(rows: list[Row]) -> list[int]:
    return [n for n, row in enumerate(rows) if is_header(row)]


def _lines(header: Header, body: list[Row], later: list[Row], notes: list[str]) -> list[Line]:
    for label in filter(None, map(header.row.cell, header.unknown)):
        notes.append(f"The column {quoted(label)} is not known, and was passed over.")
    lines = []
    for row in body:
        first, *others = filter(None, row.cells)
        if is_type(first) or (others and not _TOTAL.fullmatch(tidy(first))):
            if len(row.cells) > len(header.row.cells):
                raise Malformed(
                    f"Row {row.number} has more cells than its header. Head every column, and put "
                    "quotes round a cell that has a comma."
                )
            lines.append(Line(row, header))
            continue
        # A table's title stands apart from the table above it.
        if later and row is body[-1] and row.number - 1 not in (r.number for r in body):
            _check_title(row, Header(later[0]))
        elif not _TOTAL.fullmatch(tidy(first)) and not _REMARK.fullmatch(tidy(first)):
            _check_note(row, header)
        notes.append(f"Row {row.number} was passed over as a note or total: {quoted(first)}.")
    return lines


def _check_heading(row: Row, header: Header) -> None:
    """A heading such as Germany says something of the units below it."""
    text = row.cell(row.margin)
    for field in told_by(text):
        if field != "role" and field not in header.places("aircraft"):
            raise Malformed(
                f"Cell {cell_name(row.number, row.margin)}: the heading {quoted(text)} is not "
                f"read. Say it in each unit's row, under a column headed {TITLES[field]}."
            )


def _check_title(row: Row, header: Header) -> None:
    cells = list(filter(None, row.cells))
    if any(map(is_type, cells)) or sum(bool(NUMBER.fullmatch(cell)) for cell in cells) > 1:
        raise Malformed(
            f"Row {row.number} looks like a unit, but no header is above it. Head aircraft with "
            "Type and ATA, and ships with Defense and AA."
        )
    _check_heading(row, header)


def _check_note(row: Row, header: Header) -> None:
    """A lone cell may be a unit whose other cells are empty or merged."""
    _check_heading(row, header)
    text, places = row.cell(row.margin), header.places("ships")
    names = [places.get(field) for field in ("id", "unit", "name", "class")]
    code = row.margin == places.get("type") and re.fullmatch(r"[A-Z]{2,4}", text)
    if row.margin in names or code or NUMBER.fullmatch(text) or _UNSPLIT.fullmatch(tidy(text)):
        raise Malformed(
            f"Cell {cell_name(row.number, row.margin)}: {quoted(text)} is alone in its row. If it "
            "is a unit, fill in its other cells. If it is a note, start it with #."
        )


def _check_blanks(lines: list[Line]) -> None:
    """A spreadsheet saves a merged cell as one value, with blanks below it."""
    filled = {field for line in lines for field in line.cells}
    # Where a column spells out no, a blank is not how it says no.
    spelt = {field for line in lines for field, cell in line.written.items() if tidy(cell) in NO}
    for above, line in zip([None, *lines], lines, strict=False):
        doubtful = filled & {"power"} if line.kind == "aircraft" else set()
        if above and above.kind == line.kind:
            merged = spelt.intersection(MARKS[line.kind])
            merged.update(_OFTEN_MERGED_BY_TYPE.get(line.cells.get("type", "").upper(), ()))
            if line.kind == "ships":
                merged.add("class" if "class" in above.cells else "type")
            doubtful |= merged & above.cells.keys()
        if field := min(doubtful - line.written.keys(), default=None):
            raise line.fault(
                field,
                f"it is empty, but other units have their {TITLES[field]}. {UNMERGE}, and write "
                "the value in every row, or - for the default.",
            )
