"""A side's list, and a change to one of its counters, as they are sent."""

from typing import Annotated, Literal

from pydantic import Field

from ....text.fields import AnyCase, Factor, Id, Name, Strict, Upper
from ..force_sheet.counter_list import MOST_COUNTERS
from ..requests import Power, PrintedAircraft, PrintedGroundUnit, PrintedShip
from .counter import State


class CounterShip(PrintedShip):
    attack: Factor | None = None
    convoy_points: Factor = 0


class CounterList(Strict):
    aircraft: Annotated[list[PrintedAircraft], Field(max_length=MOST_COUNTERS)] = []
    ships: Annotated[list[CounterShip], Field(max_length=MOST_COUNTERS)] = []
    ground_units: Annotated[list[PrintedGroundUnit], Field(max_length=MOST_COUNTERS)] = []


class CounterChange(Strict):
    """What is left out stays as it is. Null clears a value that a unit need not have."""

    state: Annotated[State, AnyCase] | None = None
    kamikaze: Literal[False] | None = None
    """Takes back a designation."""
    name: Name | None = None
    type: Annotated[Id, Upper] | None = None
    power: Power | None = None
    air_to_air: Factor | None = None
    air_to_sea: Factor | None = None
    tactical: Factor | None = None
    bracketed: bool | None = None
    deaths_head: Annotated[Literal["black", "white"], AnyCase] | None = None
    defense: Factor | None = None
    anti_air: Factor | None = None
    attack: Factor | None = None
    convoy_points: Factor | None = None
    build_cost: Factor | None = None
