"""The tables of a force sheet: which rows are units, and what they say when read together."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import pairwise

from ....errors import Malformed
from ....text.sheets import MOST_ROWS, Row, Sheet, cell_name, read_sheets
from ....text.spelling import tidy
from ....text.words import counted, listed, quoted
from .columns import MARKS, NO, NUMBER, TITLES, Header, is_header, is_type, told_by
from .line import UNMERGE, Line, kind_of, no_unit

MOST_NAMED = 5
_TOTAL = re.compile(r"(grand |sub-?)?(totals?\b.*|sum:?)")
_REMARK = re.compile(r"#.*|(notes?|source)\b.*")
# A whole unit in one cell: it was typed with another separator than its header.
_UNSPLIT = re.compile(r".*[,;|] ?\d{1,2}([,;|].*)?|(ftr|lnd|nav|atr|cvp)\b.*\d.*")
# Under these, a blank below a value is as likely to be merged as to mean the default.
_OFTEN_MERGED_BY_TYPE = {"FTR": ("role",), "CVP": ("role", "carrier")}


class Tables:
    """Finds the rows that are units. A second header row starts a new table."""

    most_rows = MOST_ROWS

    def __init__(self, unwanted: Collection[str]) -> None:
        self.unwanted = unwanted
        self._notes: list[str] = []
        self._alike: defaultdict[str, list[str]] = defaultdict(list)

    def note(self, sheet: Sheet, what: str, where: object) -> None:
        """One warning serves all the rows or cells of which the same is said."""
        self._alike[sheet.says(what)].append(str(where))

    @property
    def warnings(self) -> list[str]:
        def some(places: list[str]) -> str:
            more = places[MOST_NAMED:]
            return listed(places[:MOST_NAMED] + [counted(len(more), "other")] * bool(more))

        return self._notes + [f"{what} {some(places)}." for what, places in self._alike.items()]

    def read(self, data: bytes | str) -> Iterator[tuple[Sheet, list[Line]]]:
        """Each table's lines."""
        sheets, self._notes = read_sheets(
            data, lambda sheet: any(map(is_header, sheet.rows)), self.most_rows
        )
        if not sheets:
            raise Malformed(
                "No header row was found. Head aircraft with Type, Name, ATA, ATS, TAC and Cost, "
                "and ships with Name, Defense, AA and Count."
            )
        for sheet in sheets:
            rows = sheet.rows
            starts = [n for n, row in enumerate(rows) if is_header(row)]
            with sheet.named_in_faults():
                headers = [Header(rows[start], self.unwanted) for start in starts]
                for row in rows[: starts[0]]:
                    self._check_title(row, headers[0])
                spans = zip(
                    pairwise([*starts, len(rows)]), headers, [*headers[1:], None], strict=True
                )
                tables = [
                    self._lines(sheet, header, rows[start + 1 : end], following)
                    for (start, end), header, following in spans
                ]
            yield from ((sheet, lines) for lines in tables)

    def _lines(
        self, sheet: Sheet, header: Header, body: list[Row], following: Header | None
    ) -> list[Line]:
        for places, why in ((header.unknown, "is not known"), (header.unread, "has no use here")):
            for label in filter(None, map(header.row.cell, places)):
                self._notes.append(
                    sheet.says(f"The column {quoted(label)} {why}, and was passed over.")
                )
        lines = []
        for row in body:
            first, *others = filter(None, row.cells)
            if is_type(first) or (others and not _TOTAL.fullmatch(tidy(first))):
                if len(row.cells) > len(header.row.cells):
                    raise Malformed(
                        f"Row {row.number} has more cells than its header. Head every column, and "
                        "put quotes round a cell that has a comma."
                    )
                if kind := kind_of(row, header):
                    lines.append(Line(sheet, row, header, kind))
                else:
                    self.meet_no_unit(sheet, row, header)
                continue
            # A table's title stands apart from the table above it.
            if following and row is body[-1] and row.number - 1 not in (r.number for r in body):
                self._check_title(row, following)
            elif not _TOTAL.fullmatch(tidy(first)) and not _REMARK.fullmatch(tidy(first)):
                self.check_heading(row, header)
                self.check_note(row, header)
            self._notes.append(
                sheet.says(f"Row {row.number} was passed over as a note or total: {quoted(first)}.")
            )
        for line in lines:
            if line.costless:
                self.note(sheet, "A cost of -1 was read as no cost, in row", line.row.number)
        return lines

    def meet_no_unit(self, sheet: Sheet, row: Row, header: Header) -> None:
        raise no_unit(row, header)

    def fields_told_by(self, heading: str) -> list[str]:
        return told_by(heading)

    def check_heading(self, row: Row, header: Header) -> None:
        """A heading such as Germany says something of the units below it."""
        text = row.cell(row.margin)
        for field in self.fields_told_by(text):
            if field not in ("role", *self.unwanted, *header.places("aircraft")):
                raise Malformed(
                    f"Cell {cell_name(row.number, row.margin)}: the heading {quoted(text)} is not "
                    f"read. Say it in each unit's row, under a column headed {TITLES[field]}."
                )

    def _check_title(self, row: Row, header: Header) -> None:
        cells = list(filter(None, row.cells))
        if any(map(is_type, cells)) or sum(bool(NUMBER.fullmatch(cell)) for cell in cells) > 1:
            raise Malformed(
                f"Row {row.number} looks like a unit, but no header is above it. Head aircraft "
                "with Type and ATA, and ships with Defense and AA."
            )
        self.check_heading(row, header)

    def check_note(self, row: Row, header: Header) -> None:
        """A lone cell may be a unit whose other cells are empty or merged."""
        text, places = row.cell(row.margin), header.places("ships")
        names = [places.get(field) for field in ("id", "unit", "name", "class")]
        code = row.margin == places.get("type") and re.fullmatch(r"[A-Z]{2,4}", text)
        if row.margin in names or code or NUMBER.fullmatch(text) or _UNSPLIT.fullmatch(tidy(text)):
            raise Malformed(
                f"Cell {cell_name(row.number, row.margin)}: {quoted(text)} is alone in its row. If "
                "it is a unit, fill in its other cells. If it is a note, start it with #."
            )


def check_blanks(lines: list[Line]) -> None:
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
