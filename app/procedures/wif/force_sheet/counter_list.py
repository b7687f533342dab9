"""A list of all of a side's counters, which may hold much else besides."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from ....errors import Malformed
from ....text.sheets import Row, Sheet
from ....text.words import quoted
from ..sides import ADJECTIVES
from .columns import NUMBER, TITLES, Header, told_by
from .ids import Ids, slug
from .line import UNMERGE, Line
from .powers import side_in
from .tables import Tables, check_blanks
from .units import ForceSheet, SheetUnit

MOST_COUNTERS = 5_000
# These say where a unit stands in one fight, and are not printed on it.
_UNPRINTED = (
    "role", "carrier", "kamikaze", "face_down", "damaged", "outside", "section", "standing_by",
    "search_bonus",
)  # fmt: skip
# Without these, a unit would be given a value that nobody wrote.
_VITAL = ("air_to_air", "anti_air", "power")
_FACTORS = {"aircraft": ("air_to_air", "air_to_sea", "tactical"), "ships": ("anti_air",)}


class _List(Tables):
    most_rows = 4 * MOST_COUNTERS

    def meet_no_unit(self, sheet: Sheet, row: Row, header: Header) -> None:
        place = header.places("ships").get("type")
        type = "" if place is None else row.cell(place)
        what = f"the Type {quoted(type)}" if type else "no Type"
        self.note(sheet, f"A unit with {what} and no Defense was passed over, in row", row.number)

    def fields_told_by(self, heading: str) -> list[str]:
        return ["power"] if side_in(heading) == self.enemy else told_by(heading)

    def check_note(self, row: Row, header: Header) -> None:
        """A name alone in its row is passed over with a warning, like any note."""

    def __init__(self, side: str) -> None:
        super().__init__(_UNPRINTED)
        self.side, self.enemy = side, ADJECTIVES.other(side)

    def own(self, sheet: Sheet, lines: list[Line]) -> list[Line]:
        """The lines that are not the other side's."""
        sides = {power: side_in(power or sheet.name) for power in {line.power for line in lines}}
        mixed, own = self.enemy in sides.values(), []
        for line in lines:
            power, number = line.power, line.row.number
            if sides[power] == self.enemy:
                whose = quoted(power or sheet.name)
                self.note(sheet, f"The other side's {whose} was passed over, in row", number)
                continue
            if not power and mixed and "power" in line.places:
                raise line.fault("power", f"this list has both sides. {UNMERGE}, and give a Power.")
            if power and not sides[power]:
                what = f"{quoted(power)} can be on either side, and was kept as yours, in row"
                self.note(sheet, what, number)
            own.append(line)
        return own

    def units(self, sheet: Sheet, lines: list[Line]) -> Iterator[tuple[Line, SheetUnit, int]]:
        for line in lines:
            if line.costless and not NUMBER.fullmatch(line.cells["defense"]):
                self.note(
                    sheet, "A convoy with no Defense was passed over, in row", line.row.number
                )
                continue
            line.check_unknown_columns(_VITAL)
            for field in line.blank_ratings():
                self.note(sheet, f"A blank {TITLES[field]} was read as 0, in", line.at(field))
            for field in _FACTORS.get(line.kind, ()):
                if field not in line.places:
                    what = f"There is no {TITLES[field]} column, so there is no such factor in row"
                    self.note(sheet, what, line.row.number)
            yield line, *line.unit()
        check_blanks(lines)


def read_counter_list(data: bytes, side: str) -> ForceSheet:
    """The printed values of a side's units, each with an id of its own and no count."""
    tables = _List(side)
    found: list[tuple[Line, SheetUnit, int]] = []
    for sheet, lines in tables.read(data):
        with sheet.named_in_faults():
            found += tables.units(sheet, tables.own(sheet, lines))
    if not (total := sum(count for *_, count in found)):
        why = " ".join(tables.warnings[-3:])
        raise Malformed(f"There are no {ADJECTIVES[side]} units in this list. {why}".strip())
    if total > MOST_COUNTERS:
        raise Malformed(f"A side has at most {MOST_COUNTERS} units, and this list has {total}.")
    ids, units = Ids(set(), MOST_COUNTERS), []
    # The ids that the list gives go first, so that no made one takes their place.
    for line, unit, count in sorted(found, key=lambda each: "id" not in each[0].cells):
        with line.sheet.named_in_faults():
            units += [replace(unit, id=id) for id in _ids(line, count, side, ids)]
    return ForceSheet.of(units, tables.warnings)


def _ids(line: Line, count: int, side: str, ids: Ids) -> Iterator[str]:
    """An id comes from the unit's own row as far as it can, so that other rows do not move it."""
    cells = line.cells
    if given := cells.get("id"):
        for id in [given] if count == 1 else [f"{given}-{n + 1}" for n in range(count)]:
            if id in ids:
                raise line.fault("id", f"the id {quoted(id)} is there twice. Give each its own.")
            yield ids.claim(id)
        return
    # Both sides have nameless transports, and a combat's ids must all differ.
    type = cells.get("class") or cells.get("type", "") if line.kind == "ships" else cells["type"]
    stem = slug(line.name or f"{line.power or side} {type}")
    is_known_by_name = line.kind != "aircraft" and line.name and stem not in ids
    if "year" in cells and not is_known_by_name:
        year = re.sub(r"[.,]0+$", "", cells["year"])
        stem = f"{stem}-{slug(year)[:10]}"
    for _ in range(count):
        yield ids.claim(stem)
