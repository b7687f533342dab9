"""An engagement's own questions. The sequence of play puts `round.N.` before each."""

from typing import Annotated, Any, Literal

from msgspec.structs import replace
from pydantic import AfterValidator, Field, TypeAdapter

from ....errors import Malformed
from ....referee.keys import Form, own_side
from ....referee.shapes import COUNT, UNITS, YES_NO, Shape, cell_shape, numbers_in, rows_in
from ....text.fields import AnyCase
from ..charts import SURFACE
from ..combat import keys as combat
from .area import SECTIONS
from .requests import Section

MOST_FACTORS = 999
Choice = Literal["keep", "avoid", "naval_air", "surface"]


def _sorted_once(sections: list[int]) -> list[int]:
    if len(set(sections)) < len(sections):
        raise Malformed("Name each section once.")
    return sorted(sections)


SECTIONS_SHAPE = Shape(
    TypeAdapter(
        Annotated[list[Section], Field(max_length=len(SECTIONS)), AfterValidator(_sorted_once)]
    ),
    "wif/templates/sections.html",
    "the sections, such as 0 3",
    numbers_in,
    lambda fields: numbers_in(" ".join(rows_in(fields).values())),
)
CHOICE_SHAPE = Shape(TypeAdapter[Any](Annotated[Choice, AnyCase]), "wif/templates/choice.html")
FACTORS_SHAPE = replace(
    COUNT,
    adapter=TypeAdapter(Annotated[int, Field(ge=0, le=MOST_FACTORS)]),
    widget="widgets/text.html",
    hint="a whole number, such as 12",
)

FLY_IN = Form(
    "fly_in.SIDE", UNITS, "the planes that fly in", own_side, ("Fly in those ticked, if any",)
)
SEARCH = Form("search.SIDE.roll", combat.ONE_DIE_SHAPE, "the side's search", own_side)
PICK_SECTIONS = Form("sections", SECTIONS_SHAPE, "the enemy's sections to include")
CHOICE = Form("surprise", CHOICE_SHAPE, "whether to pay to avoid combat, or to pick its kind")
CALL = Form(
    "naval_air.SIDE",
    YES_NO,
    "whether to call for naval air combat",
    own_side,
    ("Do not call", "Call for naval air combat"),
)
FACTORS = Form("surface.SIDE.factors", FACTORS_SHAPE, "the side's attack factors", own_side)
SHIFT = Form("surface.SIDE.shift", COUNT, "surface columns to buy")
RESULT = Form("surface.SIDE.result", cell_shape(SURFACE), "the hits of the side's ships")
SEIZE = replace(combat.HIT_SEIZE, pattern="surface.SIDE.hit.N.seize", owners=own_side)
TARGET = replace(combat.HIT_TARGET, pattern="surface.SIDE.hit.N.target", owners=None)
ROLL = replace(combat.HIT_ROLL, pattern="surface.SIDE.hit.N.roll")
ABORT = Form(
    "abort.SIDE",
    replace(YES_NO, widget="wif/templates/abort.html"),
    "whether to leave the sea area",
    own_side,
    ("Stay", "Abort"),
)
