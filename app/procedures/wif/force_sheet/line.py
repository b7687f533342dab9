"""One row of a force sheet as units. No value in it is lost without a refusal."""

import re
from collections.abc import Iterator
from typing import Any
from unicodedata import normalize

from ....errors import Malformed
from ....text.sheets import Row, cell_name
from ....text.spelling import tidy
from ....text.words import listed, quoted
from .columns import (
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
from .ids import free_id, slug

Unit = dict[str, Any]
UNMERGE = "Unmerge any merged cells"
_CALLED = {"aircraft": "an aircraft", "ships": "a ship", "ground_units": "a ground unit"}
# Every counter prints these, so a blank is a slip and not a 0.
_RATINGS = {"aircraft": ("air_to_air",), "ships": ("defense", "anti_air"), "ground_units": ()}
# A counter prints * where it has no such factor.
_STARRED = ("air_to_sea", "tactical")
# True of the counter, but read by no rule. A ship's Carrier is its air component.
_IDLE = {"aircraft": (), "ships": ("carrier", "role"), "ground_units": ("power", "build_cost")}
_VALUES = {field for kind in KINDS for field in fields_of(kind)}


def _says_something(cell: str) -> bool:
    return tidy(cell) not in ("", "-", "*", *NO)


class Line:
    def __init__(self, row: Row, header: Header) -> None:
        self.row, self.header = row, header
        self.kind = self._kind()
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

    def fault(self, field: str, detail: str) -> Malformed:
        return Malformed(f"Cell {cell_name(self.row.number, self.places[field])}: {detail}")

    def _is_not(self, field: str, what: str) -> Malformed:
        return self.fault(field, f"{quoted(self.cells[field])} is not {what}.")

    def _kind(self) -> str:
        places = self.header.places("ships")
        cells = {
            field: self.row.cell(places[field]) for field in ("type", "defense") & places.keys()
        }
        if kind := KIND_OF_TYPE.get(cells.get("type", "").upper()):
            return kind
        if tidy(cells.get("defense", "")) not in ("", "-", "*"):
            return "ships"
        empty = sorted(cell_name(self.row.number, places[f]) for f in cells if not cells[f])
        hint = f" Nothing is in {listed(empty, 'or')}. {UNMERGE}." if empty else ""
        raise Malformed(
            f"Row {self.row.number} is no unit.{hint} An aircraft needs the Type FTR, LND, NAV, "
            "ATR or CVP, a ship needs a Defense, and a ground unit needs the Type GROUND."
        )

    def _check_unknown_columns(self) -> None:
        for place in self.header.unknown:
            cell = self.row.cell(place)
            if lacking := [TITLES[f] for f in could_be(cell, self.kind) if f not in self.places]:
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

    def _ratings(self) -> Unit:
        for field in _RATINGS[self.kind]:
            if field in self.places and field not in self.written:
                needs = f"{_CALLED[self.kind]} needs its {TITLES[field]}"
                raise self.fault(field, f"{needs}. {UNMERGE}, and write 0 for none.")
        return dict.fromkeys(_RATINGS[self.kind], 0)

    def _numbers(self) -> Unit:
        unit: Unit = {}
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

    def _other(self) -> Unit:
        """A death's head is the one marking that is read under Other."""
        text = tidy(self.cells.get("other", ""))
        for field in (field for word in re.findall(r"\w+", text) for field in told_by(word)):
            if field in MARKS[self.kind] and field not in self.cells:
                raise self.fault("other", f"write yes under a column headed {TITLES[field]}.")
        skull = re.search(r"(?:\b(bl|wh)\w*\.? ?)?(skull|death.?s.head)", text)
        if not skull or self.kind != "aircraft":
            return {}
        if not skull[1]:
            raise self._is_not("other", "Bl. Skull or Wh. Skull")
        return {"deaths_head": "black" if skull[1] == "bl" else "white"}

    def units(self, taken: set[str]) -> Iterator[Unit]:
        kind, cells = self.kind, self.cells
        self._check_unknown_columns()
        self._check_other_kinds_columns()
        unit = self._ratings() | self._numbers()
        for field in (field for field in MARKS[kind] if field in cells):
            unit[field] = self._mark(field) or unit.get(field, False)
        unit |= {field: cells[field] for field in WORDS[kind] if field in cells} | self._other()
        if name := " ".join(cells[field] for field in ("unit", "name") if field in cells):
            unit["name"] = name
        if "carrier" in unit and "id" not in self.places:
            unit["carrier"] = slug(unit["carrier"])
        if kind == "aircraft":
            unit["type"] = cells["type"].upper()
        elif kind == "ships" and (type := cells.get("class") or cells.get("type")):
            unit["type"] = type
        if (count := unit.pop("count", 1)) > 1 and kind == "ships":
            unit["count"], count = count, 1
        stem = cells.get("id") or slug(cells.get("name") or name or unit.get("type") or "unit")
        for _ in range(count):
            yield {"id": free_id(stem, taken, unit.get("count", 0)), **unit}
