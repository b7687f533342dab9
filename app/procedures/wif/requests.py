"""A combat, as it is posted, and what can later be asked of it."""

from difflib import SequenceMatcher
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, ConfigDict, Field

from ...errors import Malformed
from ...referee.models import PlayRequest
from ...text.fields import (
    AnyCase,
    Count,
    Factor,
    Id,
    Name,
    Strict,
    Text,
    Upper,
    spelled,
)
from ...text.words import quoted
from .orders.models import Orders
from .sides import SideName
from .units import JAPAN, Mission

YEARS = range(1936, 1961)
Year = Annotated[int, Field(ge=YEARS[0], le=YEARS[-1])]
VariantName = Annotated[Literal["original", "replacement"], AnyCase]

MOST_AIRCRAFT = 200
MOST_SHIPS = 500
MOST_GROUND_UNITS = 100
POWERS = {
    **dict.fromkeys(("japanese", "ja", "jp", "jpn", "ijn"), JAPAN),
    **dict.fromkeys(("us", "u.s.", "u.s.a.", "united_states"), "usa"),
    "cw": "commonwealth",
    "german": "germany",
    "ge": "germany",
}
Terrain = Literal[
    "clear", "forest", "jungle", "swamp", "mountain", "desert", "desert_mountain", "tundra", "ice",
    "qattara_depression",
]  # fmt: skip
Weather = Literal["fine", "rain", "snow", "storm", "blizzard"]
AircraftType = Literal["FTR", "LND", "NAV", "ATR", "CVP"]


@lru_cache
def _power(text: str) -> str:
    power: str = POWERS.get(spelled(text), spelled(text))
    # Any power is welcome, but a misspelt Japan would silently lose its kamikazes.
    if power != JAPAN and SequenceMatcher(None, power, JAPAN).ratio() > 0.75:
        raise Malformed(f"{quoted(text)} is not a power. Did you mean japan?")
    return power


Power = Annotated[Id, AfterValidator(_power)]


class PrintedAircraft(Strict):
    id: Id
    type: Annotated[AircraftType, Upper]
    name: Name | None = None
    power: Power | None = None
    """`japan` on the Axis side if left out."""
    air_to_air: Factor = 0
    air_to_sea: Factor | None = None
    tactical: Factor | None = None
    build_cost: Factor | None = None
    """The cost without the pilot."""
    bracketed: bool = False
    deaths_head: Annotated[Literal["black", "white"], AnyCase] | None = None


class Aircraft(PrintedAircraft):
    role: Annotated[Literal["fighter", "bomber"], AnyCase] | None = None
    carrier: Id | None = None
    """The id of a ship on its side."""
    kamikaze: bool = False
    """Replacement: already designated. Original: declare it if it gets through."""
    face_down: bool = False
    """Replacement: a kamikaze that has had its first abort."""


class PrintedShip(Strict):
    id: Id
    defense: Factor
    name: Name | None = None
    type: Annotated[Id, Upper] | None = None
    power: Power | None = None
    anti_air: Factor = 0
    build_cost: Factor | None = None
    count: Annotated[int, Field(ge=1, le=MOST_SHIPS)] | None = None
    """This many like ships, `ID-1` to `ID-N`."""

    @property
    def ids(self) -> list[str]:
        return [f"{self.id}-{n + 1}" for n in range(self.count)] if self.count else [self.id]


class AnyShip(PrintedShip):
    damaged: bool = False
    """The factors above are the printed ones, even for a damaged ship."""


class Ship(AnyShip):
    outside: bool = False
    """In a port attack: at sea. Its planes fly, but it has no guns and cannot be hit."""


class PrintedGroundUnit(Strict):
    id: Id
    name: Name | None = None


class GroundUnit(PrintedGroundUnit):
    kamikaze: bool = False


def _or_from_the_list(schema: dict[str, Any]) -> None:
    about = "In a game: a listed unit's id"
    particular = {
        "type": "object",
        "title": "TakenUnit",
        "required": ["id"],
        "properties": {"id": {"type": "string"}},
        "description": f"{about}, with what is particular to this fight.",
    }
    by_id = {"type": "string", "description": f"{about}."}
    schema["items"] = {"anyOf": [schema["items"], particular, by_id]}


def up_to(most: int) -> Any:
    """A list of units. Those that a game lists are filled in before it is checked."""
    return Field(max_length=most, json_schema_extra=_or_from_the_list)


def _either_side_may_wait(schema: dict[str, Any]) -> None:
    schema.pop("required", None)
    schema["description"] = "Give both sides, unless the other seat of a game brings its own."


# Pydantic would make a deep copy of [] for each request.
NONE: Any = Field(default_factory=list)


class AnyForce(Strict):
    auto: bool = False
    """Play this side by the default orders."""
    orders: Orders | None = None


class Force(AnyForce):
    aircraft: Annotated[list[Aircraft], up_to(MOST_AIRCRAFT)] = NONE
    ships: Annotated[list[Ship], up_to(MOST_SHIPS)] = NONE
    ground_units: Annotated[list[GroundUnit], up_to(MOST_GROUND_UNITS)] = NONE
    surprise_points: Factor = 0
    flak: Factor = 0
    """The anti-air factors of its guns on land. There is none in a naval air combat."""


class Options(Strict):
    carrier_planes: bool = True
    pilots: bool = True
    backup_fighters: Annotated[Literal["tenth", "one"], AnyCase] = "tenth"
    rain_halves_at_sea: bool | None = None
    """Required for a naval air combat in rain or snow."""


class GameRulesRequest(Strict):
    variant: VariantName
    options: Options = Options()


class BattleRequest(PlayRequest):
    model_config = ConfigDict(json_schema_extra=_either_side_may_wait)

    variant: VariantName | None = None
    """Required, unless the game supplies it."""
    year: Year | None = None
    """Required under the replacement rule."""
    active_side: SideName = "axis"
    weather: Annotated[Weather, AnyCase] = "fine"
    options: Options | None = None


class CombatRequest(BattleRequest):
    mission: Annotated[Mission, AnyCase] = "naval_air"
    terrain: Annotated[Terrain, AnyCase] = "clear"
    land_factors: Count | None = None
    """Ground support: the land factors that the active side may support."""
    defending_land_factors: Count | None = None
    """Ground support: the same for the other side. Give one of the two at least."""
    axis: Force
    allies: Force
    apply_hits: bool | None = None
    """False: finish at the factors and place no hits. The default is true."""
    left_out: Annotated[dict[Id, Text], Field(max_length=1400)] | None = None
    """Filled in by `next-round`: why each unit is missing. It has no effect."""


class AnyCounter(Strict):
    air_to_air: Factor | None = None
    air_to_sea: Factor | None = None
    tactical: Factor | None = None
    build_cost: Factor | None = None
    bracketed: bool | None = None
    defense: Factor | None = None
    anti_air: Factor | None = None
    damaged: bool | None = None


class Counter(AnyCounter):
    """Printed values that were mistyped."""

    outside: bool | None = None


Weight = Annotated[float, Field(ge=0, le=10_000)]
Share = Annotated[float, Field(ge=0, le=1)]


class Weights(Strict):
    """What things are worth to you, in build points. These are opinions, not rules."""

    units: Annotated[dict[Id, Weight], Field(max_length=1400)] = {}
    """By id. A unit left out is worth its build cost."""
    ship: Weight = 5
    """A ship with no build cost."""
    aircraft: Weight = 2
    """An aircraft with no build cost."""
    pilot: Weight = 2
    ground_unit: Weight = 2
    """A ground unit that is hit."""
    support_factor: Weight = 0.5
    damaged: Share = 0.5
    """The part of a ship's worth that damaging it counts for."""
    aborted: Share = 0.1


class AdviceRequest(CombatRequest):
    weights: Weights = Weights()


class DesignationUnit(Aircraft):
    location: Annotated[Literal["home_city", "map", "reserve_pool", "production_spiral"], AnyCase]
    in_supply: bool = True


class DesignationRequest(Strict):
    variant: VariantName = "replacement"
    year: Year
    phase: Annotated[Id, AnyCase] = "reinforcement"
    pilot_track: Count | None = None
    """If left out: 0, or what the game's last designation left."""
    units: Annotated[list[DesignationUnit], Field(min_length=1), up_to(MOST_AIRCRAFT)]
    game: Id | None = None
    """Marks the units as kamikazes in this game's list of counters."""


class EventRequest(Strict):
    event: Annotated[Literal["overrun", "ground_struck", "arrived", "return_to_reserve"], AnyCase]
