"""What a cell of each chart can say: its one spelling, and its meaning."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple

from app.charts.spelling import tidy, unreadable
from app.errors import Malformed
from app.steps import Pool
from app.words import quoted

NONE = "none"
MOST_DICE = 20
NO_EFFECT = (NONE, "-", "--", "no effect")

_AIR = re.compile(r"([ad]) ?([xac])[ ,+/(-]*(px|red|orange)?\)?")
_DICE = re.compile(r"(-|\+|lowest|highest) ?([0-9]{1,2}) ?(?:/|of) ?([0-9]{1,2})(?: dice)?")
_HITS = re.compile(r"(?:(?:[0-9]{1,2} ?)?[xda][ ,;+]*){1,3}")


def _air_to_air(text: str, plain: str) -> str:
    if not (found := _AIR.fullmatch(plain)):
        examples = "DX, AX, DA, AA, DC, AC or none; an X may add PX or orange"
        raise unreadable(text, "an air-to-air result", examples, "DX PX")
    picker, effect, colour = found.groups()
    if colour and effect != "x":
        raise Malformed(f"{quoted(text)} is impossible: only an X can add PX or orange.")
    return f"{picker}{effect}".upper() + {None: "", "orange": " orange"}.get(colour, " PX")


def _anti_aircraft(text: str, plain: str) -> str:
    if not (found := _DICE.fullmatch(plain)):
        fault = unreadable(
            text, "an anti-aircraft cell", "-1/3, +2/4, 'lowest 1 of 3' or none", "'lowest 1 of 3'"
        )
        if re.fullmatch(r"[-+]?\d", plain):
            raise Malformed(f"{fault.detail} A spreadsheet computes +2/2 as a formula; use words.")
        raise fault
    keep, count = int(found[2]), int(found[3])
    if not 1 <= keep <= count <= MOST_DICE:
        raise Malformed(
            f"{quoted(text)} is impossible: it must keep from 1 to all of 1 to {MOST_DICE} dice."
        )
    return f"{'-' if found[1] in ('-', 'lowest') else '+'}{keep}/{count}"


def _air_to_sea(text: str, plain: str) -> str:
    if not _HITS.fullmatch(plain):
        raise unreadable(text, "an air-to-sea result", "4X 1D 2A, X 2A or none", "2A")
    parts = re.findall(r"([0-9]*) ?([xda])", plain)
    counts = {letter.upper(): int(number or 1) for number, letter in parts}
    if len(counts) < len(parts):
        raise Malformed(f"{quoted(text)} names a letter twice. Write each once, as in 2X 1D.")
    return " ".join(f"{counts[letter]}{letter}" for letter in "XDA" if counts.get(letter)) or NONE


_READERS: dict[str, Callable[[str, str], str]] = {
    "air_to_air": _air_to_air,
    "anti_aircraft": _anti_aircraft,
    "air_to_sea": _air_to_sea,
}
CHARTS = tuple(_READERS)
# What each chart's rows and columns count.
AXES = {
    "air_to_air": ("roll", "differential"),
    "anti_aircraft": ("bombers", "anti-air factors"),
    "air_to_sea": ("ships", "factors"),
}


def read_cell(chart: str, text: str) -> str:
    """The cell in its one spelling."""
    plain = tidy(text)
    return NONE if plain in NO_EFFECT else _READERS[chart](text, plain)


class AirResult(NamedTuple):
    text: str
    roller_picks: bool
    effect: str
    colour: Literal["", "PX", "orange"]


@lru_cache
def air_result(cell: str) -> AirResult | None:
    if cell == NONE:
        return None
    colour: Literal["", "PX", "orange"] = "PX" if "PX" in cell else "orange" if cell[2:] else ""
    return AirResult(cell, cell[0] == "A", cell[1], colour)


@lru_cache
def dice_pool(cell: str) -> Pool | None:
    if cell == NONE:
        return None
    keep, count = cell[1:].split("/")
    return Pool(int(count), int(keep), cell[0] == "+")


@lru_cache
def hits_of(cell: str) -> str:
    """One letter for each hit, in the order that they are placed (B6.1)."""
    return "" if cell == NONE else "".join(part[-1] * int(part[:-1]) for part in cell.split())


def for_spreadsheet(chart: str, cell: str) -> str:
    """A spelling that a spreadsheet does not take for a formula."""
    if chart == "anti_aircraft" and (pool := dice_pool(cell)):
        return f"{'highest' if pool.highest else 'lowest'} {pool.keep} of {pool.count}"
    return cell
