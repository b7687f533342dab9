"""A combat, as it is posted, and what can later be asked of it."""

from difflib import SequenceMatcher
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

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

Year = Annotated[int, Field(ge=1936, le=1960)]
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


class Aircraft(Strict):
    id: Id
    type: Annotated[AircraftType, Upper]
    name: Name | None = None
    power: Power | None = None
    """`japan` on the Axis side if left out."""
    role: Annotated[Literal["fighter", "bomber"], AnyCase] | None = None
    air_to_air: Factor = 0
    air_to_sea: Factor | None = None
    tactical: Factor | None = None
    build_cost: Factor | None = None
    """The cost without the pilot."""
    bracketed: bool = False
    deaths_head: Annotated[Literal["black", "white"], AnyCase] | None = None
    carrier: Id | None = None
    """The id of a ship on its side."""
    kamikaze: bool = False
    """Replacement: already designated. Original: declare it if it gets through."""
    face_down: bool = False
    """Replacement: a kamikaze that has had its first abort."""


class AnyShip(Strict):
    id: Id
    defense: Factor
    name: Name | None = None
    type: Annotated[Id, Upper] | None = None
    power: Power | None = None
    anti_air: Factor = 0
    damaged: bool = False
    """The factors above are the printed ones, even for a damaged ship."""
    build_cost: Factor | None = None
    count: Annotated[int, Field(ge=1, le=MOST_SHIPS)] | None = None
    """This many like ships, `ID-1` to `ID-N`."""


class Ship(AnyShip):
    outside: bool = False
    """In a port attack: at sea. Its planes fly, but it has no guns and cannot be hit."""


class GroundUnit(Strict):
    id: Id
    name: Name | None = None
    kamikaze: bool = False


class AnyForce(Strict):
    auto: bool = False
    """Play this side by the default orders."""
    orders: Orders | None = None


class Force(AnyForce):
    aircraft: Annotated[list[Aircraft], Field(max_length=MOST_AIRCRAFT)] = []
    ships: Annotated[list[Ship], Field(max_length=MOST_SHIPS)] = []
    ground_units: Annotated[list[GroundUnit], Field(max_length=MOST_GROUND_UNITS)] = []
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
    pilot_track: Count = 0
    units: Annotated[list[DesignationUnit], Field(min_length=1, max_length=MOST_AIRCRAFT)]
    game: Id | None = None
    """Puts the units on this game's roster."""


class EventRequest(Strict):
    event: Annotated[Literal["overrun", "ground_struck", "arrived", "return_to_reserve"], AnyCase]
