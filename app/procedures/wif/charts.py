"""The game's charts: their axes, what a cell can say, and what it means."""

import re
from functools import lru_cache, partial
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ...charts.bands import Band
from ...charts.chart import NONE
from ...charts.spec import ChartSpec, Scale
from ...errors import Malformed
from ...referee.steps import Pool
from ...text.spelling import unreadable
from ...text.words import quoted
from . import practice

MOST_DICE = 20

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


def _hits(called: str, text: str, plain: str) -> str:
    if not _HITS.fullmatch(plain):
        raise unreadable(text, called, "4X 1D 2A, X 2A or none", "2A")
    parts = re.findall(r"([0-9]*) ?([xda])", plain)
    counts = {letter.upper(): int(number or 1) for number, letter in parts}
    if len(counts) < len(parts):
        raise Malformed(f"{quoted(text)} names a letter twice. Write each once, as in 2X 1D.")
    return " ".join(f"{counts[letter]}{letter}" for letter in "XDA" if counts.get(letter)) or NONE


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


def severity(cell: str) -> int:
    """A rough measure for putting air-to-sea results in order."""
    hits = hits_of(cell)
    return 4 * hits.count("X") + 2 * hits.count("D") + hits.count("A")


def _fewer_hits(left: str, right: str) -> bool:
    """D and A alone need not rise with the column."""
    fewer_x = hits_of(right).count("X") < hits_of(left).count("X")
    return fewer_x or severity(right) < severity(left) - 1


def _mean(cell: str) -> float:
    """Close to the pool's mean: the k-th lowest of n dice averages about 10k / (n + 1) + 1/2."""
    if (pool := dice_pool(cell)) is None:
        return 0
    ranks = pool.kept(range(1, pool.count + 1))
    return sum(10 * rank / (pool.count + 1) + 0.5 for rank in ranks)


def _dice_in_words(cell: str) -> str:
    if pool := dice_pool(cell):
        return f"{'highest' if pool.highest else 'lowest'} {pool.keep} of {pool.count}"
    return cell


FACTORS = Scale("factors", r"factors?|points?|air.to.sea|ats|anti.?air(?:craft)?|aa|flak")

AIR_TO_AIR = ChartSpec(
    name="air_to_air",
    words="air.to.air|ata",
    rows=Scale("roll", "rolls?|dice|die|2d10", Band(2, 20)),
    columns=Scale("differential", r"diff\w*|air.to.air|ata"),
    grammar=_air_to_air,
    examples="DA, AX PX",
    choices=(NONE, "DC", "AC", "DA", "AA", "DX", "DX orange", "DX PX", "AX", "AX orange", "AX PX"),
    practice=practice.air_to_air,
)
ANTI_AIRCRAFT = ChartSpec(
    name="anti_aircraft",
    words="anti.?air(?:craft)?|aa|flak",
    rows=Scale("bombers", "bombers?|planes?|aircraft"),
    columns=FACTORS._replace(label="anti-air factors"),
    grammar=_anti_aircraft,
    examples="-1/3, +2/4",
    for_spreadsheet=_dice_in_words,
    falls=lambda left, right: _mean(right) < _mean(left) - 0.5,
    practice=practice.anti_aircraft,
)
AIR_TO_SEA = ChartSpec(
    name="air_to_sea",
    words="air.to.sea|ats",
    rows=Scale("ships", "ships?|targets?"),
    columns=FACTORS,
    grammar=partial(_hits, "an air-to-sea result"),
    examples="4X 1D 2A",
    falls=_fewer_hits,
    # The worked example of the original rule 14.8.
    published={(11, 23): "2X 2D 3A", (22, 23): "4X 1D 2A"},
    practice=practice.air_to_sea,
)
SURFACE = replace(
    AIR_TO_SEA,
    name="surface",
    words="surface",
    columns=FACTORS._replace(label="attack factors"),
    grammar=partial(_hits, "a surface result"),
    published={},
    practice=practice.surface,
)
