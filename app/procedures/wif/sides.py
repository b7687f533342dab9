"""The two sides, and what they are called."""

from typing import Annotated, Literal

from ...referee.sides import Sides
from ...text.fields import AnyCase

ADJECTIVES = Sides(axis="Axis", allies="Allied")
SIDES = ("axis", "allies")
ENEMY = {"axis": "allies", "allies": "axis"}
SIDE_NAMES = {side: side.capitalize() for side in SIDES}
PLAYERS = {side: ADJECTIVES.player(side) for side in SIDES}

Side = Literal["axis", "allies"]
SideName = Annotated[Side, AnyCase]
