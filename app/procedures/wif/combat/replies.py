"""What the service answers about a combat."""

from typing import Literal, get_args

from ....referee.models import PlaySummary, PlayView
from ....text.data import Data, Reply
from ..units import Battle

AircraftEnd = Literal["survived", "aborted", "destroyed"]
ShipEnd = Literal["undamaged", "damaged", "destroyed"]
GroundEnd = Literal["unharmed", "face_down", "destroyed"]
AIRCRAFT_FATES: tuple[AircraftEnd, ...] = get_args(AircraftEnd)
# In the order of a hull's damage.
SHIP_FATES: tuple[ShipEnd, ...] = get_args(ShipEnd)
GROUND_FATES: tuple[GroundEnd, ...] = get_args(GroundEnd)


class AircraftFate(Data):
    fate: AircraftEnd | None
    kamikaze: bool
    face_down: bool
    factors: int
    pilot_lost: bool


class ShipFate(Data):
    fate: ShipEnd
    aborted: bool


class GroundFate(Data):
    fate: GroundEnd


class StrikeResult(Data):
    anti_aircraft_points: int | None
    factors: int | None
    targets: int
    result: str | None


class SideLines(Data):
    fighters: list[str]
    bombers: list[str]
    cleared: list[str]
    aborted: list[str]
    half_aborted: list[str]
    """Ships that one more half will abort."""


class Outcome(Reply):
    aircraft: dict[str, AircraftFate]
    ships: dict[str, ShipFate]
    ground_units: dict[str, GroundFate]
    strikes: dict[str, StrikeResult]
    lines: dict[str, SideLines]


class CombatSummary(PlaySummary):
    variant: str
    mission: str


class Combat(CombatSummary, PlayView, Outcome):
    forces: Battle
    """The combat as posted, without anybody's orders."""
