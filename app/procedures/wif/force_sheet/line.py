"""One row of a force sheet as a unit. No value in it is lost without a refusal or a warning."""

import re
from collections.abc import Collection
from unicodedata import normalize

from msgspec import convert
from pydantic import BaseModel, ValidationError

from ....errors import Malformed
from ....text.fields import refusal
from ....text.sheets import Row, Sheet, cell_name
from ....text.spelling import tidy
from ....text.words import listed, quoted
from ..requests import Aircraft, GroundUnit, Ship
from .columns import (
    AT_SEA,
    KIND_OF_TYPE,
    KINDS,
    MARKS,
    NO,
    NUMBER,
    NUMBERS,
    TITLES,
    WORDS,
    YES,
    Header,
    could_be,
    fields_of,
    told_by,
)
from .ids import slug
from .powers import power_in
from .units import UNIT_OF_KIND, SheetUnit

Values = dict[str, str | int]
_MODELS: dict[str, type[BaseModel]] = dict(zip(KINDS, (Aircraft, Ship, GroundUnit), strict=True))
_COSTS = ("build_cost", "cost_1", "cost_2")
UNMERGE = "Unmerge any merged cells"
_CALLED = {"aircraft": "an aircraft", "ships": "a ship", "ground_units": "a ground unit"}
# Every counter prints these, so a blank is a slip and not a 0.
_RATINGS = {"aircraft": ("air_to_air",), "ships": ("defense", "anti_air"), "ground_units": ()}
# A counter prints * where it has no such factor.
_STARRED = ("air_to_sea", "tactical")
# True of the counter, but read by no rule. A ship's Carrier is its air component.
_IDLE = {
    "aircraft": ("attack",),
    "ships": ("carrier", "role"),
    "ground_units": ("power", "build_cost", "attack"),
}
_VALUES = {field for kind in KINDS for field in fields_of(kind)}


def _says_something(cell: str) -> bool:
    return tidy(cell) not in ("", "-", "*", *NO)


def kind_of(row: Row, header: Header) -> str | None:
    places = header.places("ships")
    if "type" in places and (kind := KIND_OF_TYPE.get(row.cell(places["type"]).upper())):
        return kind
    defense = row.cell(places["defense"]) if "defense" in places else ""
    return None if tidy(defense) in ("", "-", "*") else "ships"


def no_unit(row: Row, header: Header) -> Malformed:
    places = [place for f, place in header.places("ships").items() if f in ("type", "defense")]
    empty = sorted(cell_name(row.number, place) for place in places if not row.cell(place))
    hint = f" Nothing is in {listed(empty, 'or')}. {UNMERGE}." if empty else ""
    return Malformed(
        f"Row {row.number} is no unit.{hint} An aircraft needs the Type FTR, LND, NAV, "
        "ATR or CVP, a ship needs a Defense, and a ground unit needs the Type GROUND."
    )


class Line:
    def __init__(self, sheet: Sheet, row: Row, header: Header, kind: str) -> None:
        self.sheet, self.row, self.header, self.kind = sheet, row, header, kind
        self.places = header.places(self.kind)
        # A dash is written on purpose, so it is kept here, unlike a blank.
        self.written = {
            field: " ".join(normalize("NFKC", cell).split())
            for field, place in self.places.items()
            if (cell := row.cell(place))
        }
        self.cells = {
            field: cell
            for field, cell in self.written.items()
            if tidy(cell) != "-" and not (cell == "*" and field in _STARRED)
        }
        # Lists mark the cost of a convoy, which is not built as one counter, as -1.
        self.costless = kind == "ships" and any(self.cells.get(f) == "-1" for f in _COSTS)
        if self.costless:
            self.cells = {f: cell for f, cell in self.cells.items() if f not in _COSTS}

    @property
    def name(self) -> str:
        return " ".join(self.cells[field] for field in ("unit", "name") if field in self.cells)

    @property
    def power(self) -> str | None:
        """With no Power column, a workbook's sheet may be named for one."""
        return self.cells.get("power") if "power" in self.places else power_in(self.sheet.name)

    def at(self, field: str) -> str:
        return cell_name(self.row.number, self.places[field])

    def fault(self, field: str, detail: str) -> Malformed:
        return Malformed(f"Cell {self.at(field)}: {detail}")

    def _is_not(self, field: str, what: str) -> Malformed:
        return self.fault(field, f"{quoted(self.cells[field])} is not {what}.")

    def check_unknown_columns(self, vital: Collection[str]) -> None:
        """Refuses a cell that could be the value of a `vital` field that has no column."""
        absent = [f for f in fields_of(self.kind) if f in vital and f not in self.places]
        for place in self.header.unknown if absent else ():
            cell = self.row.cell(place)
            if lacking := [TITLES[f] for f in could_be(cell, self.kind) if f in absent]:
                raise Malformed(
                    f"Cell {cell_name(self.header.row.number, place)}: the header "
                    f"{quoted(self.header.row.cells[place])} is not known, and {quoted(cell)} in "
                    f"{cell_name(self.row.number, place)} may bear on the result. Head the column "
                    f"{listed(lacking, 'or')}, or Notes to have it passed over."
                )

    def _check_other_kinds_columns(self) -> None:
        own = fields_of(self.kind) + _IDLE[self.kind]
        for field, cell in self.cells.items():
            if field in _VALUES and field not in own and _says_something(cell):
                fix = "Move the value to its own column, or correct the Type."
                if (self.kind, field) == ("ground_units", "anti_air"):
                    fix = "Empty the cell, and give the total of guns on land as the side's flak."
                raise self.fault(field, f"{_CALLED[self.kind]} has no {TITLES[field]}. {fix}")

    def blank_ratings(self) -> list[str]:
        return [f for f in _RATINGS[self.kind] if f in self.places and f not in self.written]

    def check_ratings(self) -> None:
        for field in self.blank_ratings():
            needs = f"{_CALLED[self.kind]} needs its {TITLES[field]}"
            raise self.fault(field, f"{needs}. {UNMERGE}, and write 0 for none.")

    def _numbers(self) -> dict[str, int]:
        unit: dict[str, int] = dict.fromkeys(_RATINGS[self.kind], 0)
        for field in (field for field in NUMBERS[self.kind] if field in self.cells):
            text, hint = tidy(self.cells[field]), ""
            if field == "air_to_air":
                if found := re.fullmatch(r"[(\[] ?(.*?) ?[)\]]", text):
                    text, unit["bracketed"] = found[1], True
                elif text.startswith("-"):
                    hint = "; a spreadsheet reads (5) as -5, so write [5]"
            if not (number := NUMBER.fullmatch(text)):
                raise self._is_not(field, f"a whole number from 0{hint}")
            unit[field] = int(number[1])
            if field in AT_SEA and unit[field] > AT_SEA[field]:
                raise self._is_not(field, f"a whole number from 0 to {AT_SEA[field]}")
        if "cost_1" in unit or "cost_2" in unit:
            # A ship is paid for over two building cycles.
            total = unit.pop("cost_1", 0) + unit.pop("cost_2", 0)
            if unit.setdefault("build_cost", total) != total:
                raise self._is_not("build_cost", f"{total}, the sum of Cost 1 and Cost 2")
        return unit

    def _mark(self, field: str) -> bool:
        if (text := tidy(self.cells[field])) not in YES + NO:
            raise self._is_not(field, "yes or no. Write one of those")
        return text in YES

    def _other(self) -> Values:
        """A death's head is the one marking that is read under Other."""
        if not (text := tidy(self.cells.get("other", ""))):
            return {}
        for field in (field for word in re.findall(r"\w+", text) for field in told_by(word)):
            if field in MARKS[self.kind] and field not in (*self.cells, *self.header.unwanted):
                raise self.fault("other", f"write yes under a column headed {TITLES[field]}.")
        skull = re.search(r"(?:\b(bl|wh)\w*\.? ?)?(skull|death.?s.head)", text)
        if not skull or self.kind != "aircraft":
            return {}
        if not skull[1]:
            raise self._is_not("other", "Bl. Skull or Wh. Skull")
        return {"deaths_head": "black" if skull[1] == "bl" else "white"}

    def _checked(self, values: Values) -> Values:
        """The values as a request spells them, so that one it would refuse is refused by cell."""
        shared = {field: value for field, value in values.items() if field not in AT_SEA}
        try:
            model = _MODELS[self.kind].model_validate(shared)
        except ValidationError as error:
            (first, *_) = refusal(error.errors()).more["errors"]
            field = first["pointer"].removeprefix("/")
            if field in self.places:
                raise self.fault(field, first["detail"]) from None
            raise Malformed(f"Row {self.row.number}, {TITLES[field]}: {first['detail']}") from None
        return values | {field: getattr(model, field) for field in shared}

    def unit(self) -> tuple[SheetUnit, int]:
        """The unit, whose id is not yet its own, and how many there are of it."""
        kind, cells = self.kind, self.cells
        self._check_other_kinds_columns()
        numbers = self._numbers()
        count = numbers.pop("count", 1)
        unit: Values = {**numbers}
        for field in (field for field in MARKS[kind] if field in cells):
            unit[field] = self._mark(field) or unit.get(field, False)
        unit |= {field: cells[field] for field in WORDS[kind] if field in cells} | self._other()
        if name := self.name:
            unit["name"] = name
        if kind != "ground_units" and (power := self.power):
            unit["power"] = power
        if "carrier" in unit and "id" not in self.places:
            unit["carrier"] = slug(cells["carrier"])
        type = cells.get("type") if kind == "aircraft" else cells.get("class") or cells.get("type")
        if type and kind != "ground_units":
            unit["type"] = type
        unit["id"] = cells.get("id") or slug(cells.get("name") or name or str(unit.get("type", "")))
        return convert(self._checked(unit), UNIT_OF_KIND[kind]), count
