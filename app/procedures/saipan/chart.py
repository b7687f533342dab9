"""The results table: its axes, what a cell can say, and what that means."""

import re
from typing import NamedTuple

from ...charts.bands import Band
from ...charts.chart import NONE
from ...charts.spec import ChartSpec, Scale
from ...text.spelling import unreadable

# From 1:4 to 10:1, with 1:1 as 0.
COLUMNS = Band(-3, 9)
DIE = Band(1, 6)
_CELL = re.compile(r"\*?[0-9]{0,2}\*?r?\*?")


class Result(NamedTuple):
    steps: int
    retreat: bool
    star: bool


def result_of(cell: str) -> Result:
    steps = re.search(r"[0-9]+", cell)
    return Result(int(steps[0]) if steps else 0, "R" in cell, "*" in cell)


def _cell(text: str, plain: str) -> str:
    plain = re.sub(r"(?<![0-9]) | (?![0-9])", "", plain)
    if not (plain and _CELL.fullmatch(plain)) or plain.count("*") > 1:
        examples = "the steps, then R for a retreat, then * for a star: 2, 2R*, R, * or none"
        raise unreadable(text, "a fire result", examples, "2R")
    steps, retreat, star = result_of(plain.upper())
    return f"{steps or ''}{'R' if retreat else ''}{'*' if star else ''}" or NONE


SAIPAN_FIRE = ChartSpec(
    name="saipan_fire",
    words="saipan(?:.fire)?",
    rows=Scale("die", "rolls?|dice|die|1?d6", DIE),
    columns=Scale("fire odds", "fire odds", COLUMNS, odds=True),
    grammar=_cell,
    examples="2, 2R*, *",
)
