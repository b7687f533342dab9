"""A Marine phase as it is posted, as it stands, and as it is answered."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Struct
from pydantic import Field

from ...referee.models import PlayRequest, PlayView
from ...referee.sequence import Progress
from ...text.data import Data, FrozenData, Reply
from ...text.fields import AnyCase, Count, Id, Strict, Upper

MOST_POSITIONS, MOST_MARINES, MOST_JAPANESE = 300, 200, 100
MOST_ACTIONS, MOST_LINKS, MOST_LETTERS, MOST_DICE = 100, 50, 52, 50
USMC, COMMS, HENDERSON_FIELD = "usmc", "comms", "henderson_field"

Difficulty = Literal["boot", "regular", "veteran", "elite"]
Weapon = Literal["rifle", "machine_gun", "mortar", "artillery", "anti_tank"]
Place = Literal["entry", "middle", "front"]
Letter = Annotated[str, Field(pattern=r"^[A-Z]{1,3}$"), Upper]
Sight = Annotated[list[Letter], Field(max_length=MOST_LETTERS)]
Sector = Annotated[Id, AnyCase]


class CombatPosition(Strict):
    id: Id
    sector: Sector | None = None
    sight: Sight = []
    links: Annotated[list[Id], Field(max_length=MOST_LINKS)] = []
    """The ids of the positions next to it. A link runs both ways."""


class AttackPosition(Strict):
    id: Id
    sight: Sight = []
    place: Annotated[Place, AnyCase]


class MarineCounter(Strict):
    id: Id
    position: Id
    attack: Annotated[int, Field(ge=0, le=MOST_DICE)] = 0
    """How many dice it rolls."""
    weapon: Annotated[Weapon, AnyCase] = "rifle"
    officer: bool = False
    out_of_ammo: bool = False


class JapaneseCounter(Strict):
    id: Id
    position: Id
    defense: Annotated[int, Field(ge=1, le=99)]
    tank: bool = False


class MarinePhaseRequest(PlayRequest):
    difficulty: Annotated[Difficulty, AnyCase] | None = None
    """Required unless `moves` is given."""
    actions: Annotated[int, Field(ge=0, le=MOST_ACTIONS)]
    moves: Annotated[int, Field(ge=3, le=6)] | None = None
    """Without it: 6 for `boot`, down to 3 for `elite`."""
    supply: Count = 0
    comms: Annotated[list[Sector], Field(max_length=MOST_POSITIONS)] = []
    """The sectors that have a comms token, and `henderson_field` if it has one."""
    positions: Annotated[list[CombatPosition], Field(min_length=1, max_length=MOST_POSITIONS)]
    attack_positions: Annotated[list[AttackPosition], Field(max_length=MOST_POSITIONS)] = []
    marines: Annotated[list[MarineCounter], Field(min_length=1, max_length=MOST_MARINES)]
    japanese: Annotated[list[JapaneseCounter], Field(max_length=MOST_JAPANESE)] = []


class Fact(FrozenData, frozen=True):
    schema_prefix = "PostedHenderson"


class Position(Fact, frozen=True):
    id: str
    sector: str | None
    sight: tuple[str, ...]
    links: tuple[str, ...]


class Approach(Fact, frozen=True):
    """An attack position."""

    id: str
    sight: tuple[str, ...]
    place: Place


class Marine(Fact, frozen=True):
    id: str
    position: str
    attack: int
    weapon: Weapon
    officer: bool
    out_of_ammo: bool


class Japanese(Fact, frozen=True):
    id: str
    position: str
    defense: int
    tank: bool


class Perimeter(Fact, frozen=True, dict=True):
    difficulty: Difficulty | None
    actions: int
    moves: int | None
    supply: int
    comms: tuple[str, ...]
    positions: tuple[Position, ...]
    attack_positions: tuple[Approach, ...]
    marines: tuple[Marine, ...]
    japanese: tuple[Japanese, ...]

    @cached_property
    def position(self) -> dict[str, Position]:
        return {position.id: position for position in self.positions}

    @cached_property
    def approach(self) -> dict[str, Approach]:
        return {approach.id: approach for approach in self.attack_positions}

    @cached_property
    def marine(self) -> dict[str, Marine]:
        return {marine.id: marine for marine in self.marines}

    @cached_property
    def enemy(self) -> dict[str, Japanese]:
        return {enemy.id: enemy for enemy in self.japanese}

    @cached_property
    def linked(self) -> dict[str, list[str]]:
        """By position: those one link away, whichever end listed the link."""
        ends = {position.id: set(position.links) for position in self.positions}
        for position in self.positions:
            for other in position.links:
                ends[other].add(position.id)
        return {id: sorted(others) for id, others in ends.items()}


class MarineStanding(FrozenData, frozen=True):
    position: str
    out_of_ammo: bool
    acted: bool


class Allowance(Struct, frozen=True):
    """The moves, or the actions, that have yet to be taken."""

    # Those of the phase itself.
    left: int
    # The sectors whose extra is unused.
    comms: tuple[str, ...]
    done: bool = False


class Phase(Progress, frozen=True):
    marines: dict[str, MarineStanding]
    supply: int
    moves: Allowance
    actions: Allowance
    # Those who still have their extra.
    officers: tuple[str, ...]
    destroyed: tuple[str, ...] = ()


class JapaneseFate(Data):
    fate: Literal["alive", "destroyed"]


class MarinePhaseOutcome(Reply):
    marines: dict[str, MarineStanding]
    japanese: dict[str, JapaneseFate]
    supply: int


class MarinePhase(PlayView, MarinePhaseOutcome):
    forces: Perimeter
