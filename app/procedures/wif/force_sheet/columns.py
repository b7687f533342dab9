"""What the columns of a force sheet mean, for each kind of unit."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import get_args

from ....errors import Malformed
from ....text.sheets import Row, cell_name
from ....text.spelling import tidy
from ....text.words import quoted
from ..requests import AircraftType

KINDS = ("aircraft", "ships", "ground_units")
KIND_OF_TYPE = dict.fromkeys(get_args(AircraftType), "aircraft") | dict.fromkeys(
    ("GROUND", "LAND"), "ground_units"
)
# Messages use each field's first spelling.
_SPELLINGS = {
    "id": "Id",
    "unit": "Unit, model",
    "name": "Name, ship, ship name",
    "type": "Type",
    "class": "Class",
    "power": "Power, country, nation, nationality, major power",
    "role": "Role",
    "air_to_air": "ATA, a2a, a to a, air to air, air air",
    "air_to_sea": "ATS, a2s, a to s, a/s, air to sea, air sea",
    "tactical": "TAC, tactical",
    "anti_air": "AA, anti-air, anti-aircraft, flak",
    "defense": "Defense, defence, def",
    "build_cost": "Cost, build cost, build points, bp",
    "cost_1": "Cost 1",
    "cost_2": "Cost 2",
    "count": "Count, qty, quantity",
    "carrier": "Carrier",
    "kamikaze": "Kamikaze, kamikazes, k",
    "damaged": "Damaged",
    "outside": "Outside, outside port",
    "bracketed": "Bracketed",
    "face_down": "Face down",
    "deaths_head": "Skull, death's head",
    "other": "Other",
    "year": "Year",
    "section": "Section, sea box, box, sea box section",
    "attack": "Attack, att, atk",
    "convoy_points": "Convoy points",
    "standing_by": "Standing by",
    "search_bonus": "Search bonus",
}
TITLES = {field: each.partition(",")[0] for field, each in _SPELLINGS.items()}
# Columns that no rule reads, whatever they hold.
_HARMLESS = re.compile(
    r"(note|remark|comment).*|date|turn|range|rng|speed|move(ment)?|str(at(egic)?)?"
    r"|(shore)?bombardment|pilot|hex|kit|sheet|row|index"
)
# The fields that only an engagement has, each with its greatest value.
AT_SEA = {"section": 4, "attack": 99, "convoy_points": 99, "standing_by": 1, "search_bonus": 2}
NUMBERS = {
    "aircraft": (
        "air_to_air", "air_to_sea", "tactical", "build_cost", "count", "section", "search_bonus",
    ),
    "ships": (
        "defense", "anti_air", "build_cost", "cost_1", "cost_2", "count", "section", "attack",
        "convoy_points",
    ),
    "ground_units": ("count",),
}  # fmt: skip
MARKS = {
    "aircraft": ("kamikaze", "bracketed", "face_down", "standing_by"),
    "ships": ("damaged", "outside"),
    "ground_units": ("kamikaze",),
}
WORDS = {
    "aircraft": ("power", "role", "carrier", "deaths_head"),
    "ships": ("power",),
    "ground_units": (),
}
YES = ("yes", "y", "x", "k", "true", "1", "\u2713", "\u2714")
NO = ("no", "n", "false", "0")
NUMBER = re.compile(r"([0-9]{1,3})(?:[.,]0{1,2})?")
# Text that gives a field away wherever it stands. Only Axis powers are taken for Japan.
_TELLTALES = {
    "power": r"(german|ital[yi]|vichy|finland|finnish|r[ou]mania|hungar|luftwaffe).*|ger?|ita?",
    "role": r"fighter|bomber",
    "kamikaze": r"kamikazes?",
    "damaged": r"damaged|dmg",
    "outside": r"outside( (the )?port)?|at sea",
    "face_down": r"face.?down|flipped",
    "deaths_head": r".*(skull|death.?s.head)s?",
}


@lru_cache(4096)
def _key(header: str) -> str:
    return re.sub(r"[\W_]|(?<=\W)(rating|factor|value)s?", "", tidy(header))


_FIELDS = {_key(name): field for field, each in _SPELLINGS.items() for name in each.split(",")}


def is_header(row: Row) -> bool:
    fields = {_FIELDS.get(_key(cell[:60])) for cell in row.cells} - {None, "year"}
    needed = fields & {"type", "defense", "air_to_air", "anti_air"}
    return len(fields) >= 2 and bool(needed) and not any(map(is_type, row.cells))


def is_type(cell: str) -> bool:
    return cell.upper() in KIND_OF_TYPE


def fields_of(kind: str) -> tuple[str, ...]:
    return NUMBERS[kind] + MARKS[kind] + WORDS[kind]


def told_by(text: str) -> list[str]:
    """The fields that this text speaks of."""
    return [f for f, words in _TELLTALES.items() if re.fullmatch(words, tidy(text).rstrip(":"))]


def could_be(text: str, kind: str) -> list[str]:
    """The fields of which this text could be a value."""
    plain = tidy(text)
    fields = [field for field in told_by(text) if field in fields_of(kind)]
    if NUMBER.fullmatch(plain.strip("()[]*")):
        fields += NUMBERS[kind]
    if plain in (*YES, "*"):
        fields += MARKS[kind]
    return fields


class Header:
    """The place of each field's column, and of the columns that are not known."""

    def __init__(self, row: Row, unwanted: Collection[str]) -> None:
        self.row, self.unwanted = row, unwanted
        # The places of known columns that this reading has no use for.
        self.unread: list[int] = []
        self.unknown: list[int] = []
        self._places: dict[str, int] = {}
        self._aa: int | None = None
        for place, cell in enumerate(row.cells):
            field = _FIELDS.get(key := _key(cell[:60]))
            if field in unwanted:
                self.unread.append(place)
            elif field == "year":
                self._places.setdefault(field, place)
            elif key == "aa" and self._aa is None:
                self._aa = place
            elif field in self._places or key == "aa":
                raise Malformed(
                    f"Cell {cell_name(row.number, place)}: {quoted(cell)} is there twice. Give "
                    "each column its own header, such as ATA for air-to-air and AA for anti-air."
                )
            elif field:
                self._places[field] = place
            elif not _HARMLESS.fullmatch(key):
                self.unknown.append(place)

    def places(self, kind: str) -> dict[str, int]:
        """AA is the kind's own rating, unless another column is headed more plainly for that."""
        if self._aa is None:
            return self._places
        meanings = ("air_to_air", "anti_air") if kind == "aircraft" else ("anti_air", "air_to_air")
        for field in meanings:
            if field not in self._places:
                return self._places | {field: self._aa}
        raise Malformed(
            f"Cell {cell_name(self.row.number, self._aa)}: air-to-air and anti-air each have a "
            "column already. Delete this one, or head it Notes."
        )
