"""The three questions of a charge, and the shapes of their answers."""

from collections.abc import Callable
from typing import Annotated, TypedDict

from pydantic import Field, TypeAdapter, with_config

from ...referee.keys import Form
from ...referee.shapes import UNITS, Shape, ids_in
from ...text.fields import Id
from .models import MOST_UNITS, HexName


@with_config(extra="forbid")
class Move(TypedDict):
    unit: Id
    to: HexName


def _moves_in(text: str) -> list[Move]:
    """From words such as `B to Q4, A Q3`."""
    parts = (part.rpartition(" ") for part in ids_in(text))
    return [Move(unit=unit.strip().removesuffix(" to"), to=hex) for unit, _, hex in parts]


def _respelt(moves: list[Move], spell: Callable[[str], str]) -> list[Move]:
    return [Move(unit=spell(move["unit"]), to=move["to"]) for move in moves]


GRAIN = Form(
    "grain",
    Shape(
        TypeAdapter(Annotated[list[HexName], Field(min_length=3, max_length=3)]),
        "banzai/templates/grain.html",
        "three hexes, such as O4 P3 Q4",
        lambda text: text.replace(",", " ").replace("/", " ").split(),
    ),
    "the last three hexes of the grain",
)
MOVES = Form(
    "impulse.N.moves",
    Shape(
        TypeAdapter(Annotated[list[Move], Field(max_length=MOST_UNITS)]),
        "banzai/templates/moves.html",
        "the moves in order, such as B to Q4, A to Q3",
        _moves_in,
        respell=_respelt,
    ),
    "each unit's move, in order",
)
LOSSES = Form(
    "impulse.N.losses",
    UNITS,
    "the units that fire broke or eliminated",
    buttons=("Take out those ticked, if any",),
)
