"""A side's units from a spreadsheet, under the headers that players use."""

import re
from collections.abc import Iterator
from typing import Any, get_args
from unicodedata import normalize

from app.errors import Malformed
from app.schemas.requests import AircraftType
from app.sheets import Row, cell_name, read_table
from app.words import quoted

Unit = dict[str, Any]
MOST_UNITS = 2_000
KINDS = ("aircraft", "ships", "ground_units")
_SPELLINGS = {
    "id": "id",
    "unit": "unit model",
    "name": "name ship",
    "type": "type",
    "class": "class",
    "power": "power country nation",
    "role": "role",
    "air_to_air": "ata a2a airtoair",
    "air_to_sea": "ats a2s airtosea",
    "tactical": "tac tactical",
    "anti_air": "aa antiair antiaircraft",
    "defense": "defense defence def",
    "build_cost": "cost buildcost bp",
    "cost_1": "cost1",
    "cost_2": "cost2",
    "count": "count qty quantity",
    "carrier": "carrier",
    "kamikaze": "kamikaze k",
    "damaged": "damaged",
    "bracketed": "bracketed",
    "face_down": "facedown",
    "deaths_head": "deathshead skull",
    "other": "other",
    "year": "year",
}
HEADERS = {spelling: field for field, each in _SPELLINGS.items() for spelling in each.split()}
NUMBERS = {
    "aircraft": ("air_to_air", "air_to_sea", "tactical", "build_cost", "count"),
    "ships": ("defense", "anti_air", "build_cost", "cost_1", "cost_2", "count"),
    "ground_units": ("count",),
}
MARKS = {
    "aircraft": ("kamikaze", "bracketed", "face_down"),
    "ships": ("damaged",),
    "ground_units": ("kamikaze",),
}
YES, NO = ("yes", "y", "x", "k", "true", "1"), ("no", "n", "false", "0")
BLANKS = ("", "-", "*", "\u2013", "\u2014")


def _field(header: str) -> str | None:
    return HEADERS.get(re.sub(r"[\W_]", "", header.lower()))


def _is_header(row: Row) -> bool:
    fields = {_field(cell) for cell in row.cells} - {None}
    return len(fields) >= 2 and bool(fields & {"type", "defense", "air_to_air"})


def read_forces(text: str, taken: set[str]) -> tuple[dict[str, list[Unit]], list[str]]:
    """The units by kind, and what was passed over. New ids avoid `taken`, and are added to it.

    A second header row starts a new table, so aircraft and ships can share a sheet.
    """
    table = read_table(
        text, lambda rows: next((n for n, r in enumerate(rows) if _is_header(r)), None)
    )
    if not table:
        raise Malformed(
            "No header row was found. Head aircraft with Type, Name, ATA, ATS, TAC and Cost, and "
            "ships with Name, Defense, AA and Count."
        )
    units: dict[str, list[Unit]] = {kind: [] for kind in KINDS}
    notes: list[str] = []
    columns: dict[str, int] = {}
    width = 0
    for row in table:
        if _is_header(row):
            columns, width = _columns(row, notes), len(row.cells)
        elif len(row.cells) > width:
            raise Malformed(
                f"Row {row.number} has more cells than its header. Put quotes round a cell that "
                "has a comma."
            )
        elif _is_note(row):
            first = next(filter(None, row.cells))
            notes.append(f"Row {row.number} was passed over as a note or total: {quoted(first)}.")
        else:
            for kind, unit in _Line(row, columns).units(taken):
                units[kind].append(unit)
    if not any(units.values()):
        raise Malformed("There are no units under the header.")
    return units, notes


def _is_note(row: Row) -> bool:
    first, *others = filter(None, row.cells)
    if re.fullmatch(r"(grand |sub-?)?(totals?|sum):?", first.lower()):
        return True
    return not others and first.upper() not in get_args(AircraftType)


def _columns(header: Row, notes: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for place, cell in enumerate(header.cells):
        if (field := _field(cell)) in columns:
            raise Malformed(
                f"Cell {cell_name(header.number, place)}: {quoted(cell)} is there twice."
            )
        if field:
            columns[field] = place
        elif cell:
            notes.append(f"The column {quoted(cell)} is not known, and was passed over.")
    return columns


class _Line:
    def __init__(self, row: Row, columns: dict[str, int]) -> None:
        self.row, self.columns = row, columns
        cells = {
            field: row.cells[place] for field, place in columns.items() if place < len(row.cells)
        }
        self.cells = {
            field: " ".join(normalize("NFKC", c).split())
            for field, c in cells.items()
            if c not in BLANKS
        }

    def fault(self, field: str, what: str) -> Malformed:
        cell = cell_name(self.row.number, self.columns[field])
        return Malformed(f"Cell {cell}: {quoted(self.cells[field])} is not {what}.")

    def kind(self) -> str:
        type = self.cells.get("type", "").upper()
        if type in get_args(AircraftType):
            return "aircraft"
        if type in ("GROUND", "LAND"):
            return "ground_units"
        if "defense" in self.cells:
            return "ships"
        raise Malformed(
            f"Row {self.row.number} is no unit. An aircraft needs the Type FTR, LND, NAV, ATR or "
            "CVP, a ship needs a Defense, and a ground unit needs the Type GROUND."
        )

    def number(self, field: str) -> int:
        if found := re.fullmatch(r"'?([0-9]{1,3})(?:[.,]0{1,2})?", self.cells[field]):
            return int(found[1])
        hint = "; a spreadsheet reads (5) as -5, so write [5]" * (
            field == "air_to_air" and self.cells[field].startswith("-")
        )
        raise self.fault(field, f"a whole number from 0{hint}")

    def units(self, taken: set[str]) -> Iterator[tuple[str, Unit]]:
        kind, cells = self.kind(), self.cells
        unit: Unit = {}
        if found := re.fullmatch(r"[(\[](.*)[)\]]", cells.get("air_to_air", "")):
            cells["air_to_air"], unit["bracketed"] = found[1], True
        unit |= {field: self.number(field) for field in NUMBERS[kind] if field in cells}
        for field in (field for field in MARKS[kind] if field in cells):
            if cells[field].lower() not in YES + NO:
                raise self.fault(field, "yes or no")
            unit[field] = unit.get(field) or cells[field].lower() in YES
        if "cost_1" in unit or "cost_2" in unit:
            # A ship is paid for over two building cycles.
            unit["build_cost"] = unit.pop("cost_1", 0) + unit.pop("cost_2", 0)
        if name := " ".join(cells[field] for field in ("unit", "name") if field in cells):
            unit["name"] = name
        if kind == "aircraft":
            unit |= {f: cells[f] for f in ("power", "role", "carrier", "deaths_head") if f in cells}
            unit["type"] = cells["type"].upper()
            if skull := re.search(r"\b(bl|wh)\w*\.? ?skull", cells.get("other", "").lower()):
                unit["deaths_head"] = "black" if skull[1] == "bl" else "white"
            if "carrier" in unit and "id" not in self.columns:
                unit["carrier"] = _slug(unit["carrier"])
        elif kind == "ships":
            unit |= {"power": cells["power"]} if "power" in cells else {}
            unit |= {"type": type} if (type := cells.get("class") or cells.get("type")) else {}
        if (count := unit.pop("count", 1)) > 1 and kind == "ships":
            unit["count"], count = count, 1
        stem = cells.get("id") or _slug(cells.get("name") or name or unit.get("type") or "unit")
        for _ in range(count):
            yield kind, {"id": free_id(stem, taken, unit.get("count", 0)), **unit}


def _slug(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name.lower()).strip("-")[:60] or "unit"


def free_id(stem: str, taken: set[str], count: int = 0) -> str:
    """The stem, numbered if need be. With a count, ID-1 to ID-N must be free as well."""
    if len(taken) + count > MOST_UNITS:
        raise Malformed(f"That is more than {MOST_UNITS} units.")
    number = 1
    while True:
        id = stem if number == 1 else f"{stem}-{number}"
        if id not in taken:
            claimed = {id, *(f"{id}-{n + 1}" for n in range(count))}
            if taken.isdisjoint(claimed):
                taken |= claimed
                return id
        number += 1
