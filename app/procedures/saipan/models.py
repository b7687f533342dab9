"""One stack's fire as it is posted, as it stands, and as it is answered."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from ...referee.models import PlayRequest, PlayView
from ...referee.sequence import Progress
from ...text.data import Data, FrozenData, Reply
from ...text.fields import AnyCase, Factor, Id, Strict

MOST_UNITS = 200
# 8.62: a marker, the counter's back, a marker again, and then it is gone.
LAST_STEP = 4
# The kinds that lose strength step by step.
TROOPS = ("infantry", "tank")
PLAYER = "player"

Firer = Literal["us", "japan"]
Situation = Literal["attack", "reaction", "tactical_action"]
Kind = Literal["infantry", "tank", "artillery", "hq", "fort"]
Level = Literal["regiment", "division"]


class SaipanUnit(Strict):
    id: Id
    kind: Annotated[Kind, AnyCase]
    strength: Annotated[int, Field(ge=1, le=99)]
    """As printed on its front."""
    steps_lost: Annotated[int, Field(ge=0, lt=LAST_STEP)] = 0
    """Only for infantry and tanks."""
    fire_value: Factor | None = None
    """Every firing unit but a fort needs one."""
    support: Factor | None = None
    """Required to support."""
    level: Annotated[Level, AnyCase] | None = None
    command: Id | None = None
    """The name of the regiment or division that it belongs to."""
    spent: bool = False
    """An HQ that has given support, or artillery on its fired side."""
    disrupted: bool = False


class SupportPoints(Strict):
    air: Factor = 0
    naval: Factor = 0
    engineers: Factor = 0


Units = Annotated[list[SaipanUnit], Field(max_length=MOST_UNITS)]


class SaipanFireRequest(PlayRequest):
    firer: Annotated[Firer, AnyCase]
    situation: Annotated[Situation, AnyCase]
    """`attack` is a US stack's ground segment, whichever side fires in it."""
    firing: Annotated[Units, Field(min_length=1)]
    supporting: Units = []
    targets: Annotated[Units, Field(min_length=1)]
    points: SupportPoints = SupportPoints()
    regiment: Id | None = None
    """That of the firing stack."""
    division: Id | None = None
    """That of the firing stack."""
    fort_multiplier: Annotated[int, Field(ge=1, le=5)] | None = None
    """Required if a fort fires."""
    can_retreat: bool = True
    resistance: Annotated[int, Field(ge=0, le=500)] | None = None
    """The Japanese resistance level, if you want it kept."""


class Fact(FrozenData, frozen=True):
    schema_prefix = "PostedSaipan"


class Unit(Fact, frozen=True):
    id: str
    kind: Kind
    strength: int
    steps_lost: int
    fire_value: int | None
    support: int | None
    level: Level | None
    command: str | None
    spent: bool
    disrupted: bool

    @property
    def current(self) -> int:
        """Its strength now (8.52, 8.71)."""
        return 1 if self.disrupted else self.strength - self.steps_lost


class Fight(Fact, frozen=True, dict=True):
    firer: Firer
    situation: Situation
    firing: tuple[Unit, ...]
    supporting: tuple[Unit, ...]
    targets: tuple[Unit, ...]
    points: dict[str, int]
    regiment: str | None
    division: str | None
    fort_multiplier: int | None
    can_retreat: bool
    resistance: int | None

    @cached_property
    def units(self) -> dict[str, Unit]:
        return {unit.id: unit for unit in (*self.firing, *self.supporting, *self.targets)}


class Firing(Progress, frozen=True):
    # The targets, with their losses so far.
    targets: dict[str, Unit]
    resistance: int | None
    result: str | None = None
    eliminated: tuple[str, ...] = ()
    retreated: tuple[str, ...] = ()
    reaction_check: bool = False

    @property
    def survivors(self) -> list[Unit]:
        gone = set(self.eliminated)
        return [unit for unit in self.targets.values() if unit.id not in gone]


class SaipanUnitFate(Data):
    strength: int
    """Its current strength; 0 once it is eliminated."""
    fate: Literal["standing", "retreated", "eliminated"]
    disrupted: bool
    spent: bool


class SaipanFireOutcome(Reply):
    fire: int
    target: int
    odds: str
    result: str | None
    resistance: int | None
    reaction_check: bool
    units: dict[str, SaipanUnitFate]


class SaipanFire(PlayView, SaipanFireOutcome):
    forces: Fight
