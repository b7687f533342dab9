"""An engagement, as it is posted."""

from typing import Annotated, Any, Self

from pydantic import Field, ModelWrapValidatorHandler, ValidationError, model_validator

from ....errors import Malformed
from ....text.fields import Factor, Strict, refusal
from ....text.words import quoted
from ..requests import (
    MOST_AIRCRAFT,
    MOST_SHIPS,
    Aircraft,
    AnyCounter,
    AnyForce,
    AnyShip,
    BattleRequest,
    up_to,
)
from .area import SECTIONS

Section = Annotated[int, Field(ge=SECTIONS[0], le=SECTIONS[-1])]
SearchBonus = Annotated[int, Field(ge=0, le=2)]


class _Unit(Strict):
    @model_validator(mode="wrap")
    @classmethod
    def _name_it_in_a_refusal(cls, given: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        try:
            return validate(given)
        except ValidationError as error:
            if not (isinstance(given, dict) and isinstance(id := given.get("id"), str)):
                raise
            fault = refusal(error.errors(include_input=False)).more["errors"][0]
            detail = f"{fault['detail']} The unit is {quoted(id)}."
            raise Malformed(detail, pointer=fault["pointer"]) from None


class SeaAircraft(Aircraft, _Unit):
    section: Section | None = None
    """Of the sea box. Required, unless it has a `carrier`."""
    standing_by: bool = False
    """In range, but not yet in the sea area. `section` is where it would arrive."""
    search_bonus: SearchBonus | None = None
    """If left out: 1 for a NAV or a plane with a `carrier`, and otherwise 0."""


class SeaShip(AnyShip, _Unit):
    section: Section
    """Of the sea box."""
    attack: Factor | None = None
    """The printed attack factor. If left out it is 0 for a convoy, and otherwise unknown."""
    convoy_points: Factor = 0


class SeaForce(AnyForce):
    aircraft: Annotated[list[SeaAircraft], up_to(MOST_AIRCRAFT)] = []
    ships: Annotated[list[SeaShip], up_to(MOST_SHIPS)] = []
    surprised: bool = False
    """War was declared on it in this impulse."""


class EngagementRequest(BattleRequest):
    axis: SeaForce
    allies: SeaForce


class SeaCounter(AnyCounter):
    """Values that were mistyped."""

    attack: Factor | None = None
    convoy_points: Factor | None = None
    section: Section | None = None
    search_bonus: SearchBonus | None = None
    standing_by: bool | None = None
