"""The facts of a combat that never change: the mission, the options and the printed counters."""

from functools import cached_property
from typing import Any, Literal

from msgspec import Struct

from ...text.data import FrozenData
from .sides import ENEMY, SIDES

JAPAN = "japan"
FOUL = ("storm", "blizzard")

Mission = Literal["naval_air", "port_attack", "ground_strike", "ground_support"]


class Fact(FrozenData, frozen=True):
    schema_prefix = "Posted"


class Aircraft(Fact, frozen=True, omit_defaults=True):
    id: str
    type: str
    name: str | None = None
    power: str | None = None
    role: str | None = None
    air_to_air: int = 0
    air_to_sea: int = 0
    tactical: int = 0
    build_cost: int | None = None
    bracketed: bool = False
    deaths_head: str | None = None
    carrier: str | None = None
    kamikaze: bool = False
    face_down: bool = False
    # The rest is for an engagement. A plane with a carrier has no section of its own.
    section: int | None = None
    standing_by: bool = False
    search_bonus: int = 0


class Ship(Fact, frozen=True, omit_defaults=True):
    id: str
    defense: int
    name: str | None = None
    type: str | None = None
    power: str | None = None
    anti_air: int = 0
    damaged: bool = False
    build_cost: int | None = None
    outside: bool = False
    # The rest is for an engagement.
    section: int | None = None
    attack: int | None = None
    convoy_points: int = 0


class GroundUnit(Fact, frozen=True, omit_defaults=True):
    id: str
    name: str | None = None
    kamikaze: bool = False


class Force(Fact, frozen=True):
    aircraft: tuple[Aircraft, ...] = ()
    ships: tuple[Ship, ...] = ()
    ground_units: tuple[GroundUnit, ...] = ()
    surprise_points: int = 0
    flak: int = 0

    @property
    def ids(self) -> list[str]:
        """Of its aircraft, and then of its ships."""
        return [plane.id for plane in self.aircraft] + [ship.id for ship in self.ships]


class Options(Fact, frozen=True):
    carrier_planes: bool = True
    pilots: bool = True
    backup_fighters: str = "tenth"
    rain_halves_at_sea: bool | None = None


class GameRules(Struct, kw_only=True):
    """What a game fixes for all its combats."""

    variant: str
    options: Options


class Battle(Fact, frozen=True, dict=True):
    variant: str
    axis: Force
    allies: Force
    year: int | None = None
    mission: Mission = "naval_air"
    active_side: str = "axis"
    weather: str = "fine"
    terrain: str = "clear"
    land_factors: int | None = None
    defending_land_factors: int | None = None
    options: Options = Options()
    apply_hits: bool = True
    # In a game, the side whose units the opponent listed: that listing is not its line-up.
    listed_by_opponent: str | None = None
    # In a game, the side that has yet to bring its own force.
    awaited: str | None = None

    def force(self, side: str) -> Force:
        return self.axis if side == "axis" else self.allies

    @cached_property
    def sides(self) -> tuple[str, str]:
        """The active side, then the other. Every pair in the state is in this order."""
        return self.active_side, ENEMY[self.active_side]

    @cached_property
    def planes(self) -> dict[str, Aircraft]:
        return {plane.id: plane for plane in self.axis.aircraft + self.allies.aircraft}

    @cached_property
    def ships(self) -> dict[str, Ship]:
        return {ship.id: ship for ship in self.axis.ships + self.allies.ships}

    @cached_property
    def place(self) -> dict[str, int]:
        """Each aircraft's and ship's position in its side's list."""
        lists: list[tuple[Aircraft | Ship, ...]] = [self.axis.aircraft, self.allies.aircraft]
        lists += [self.axis.ships, self.allies.ships]
        return {unit.id: place for units in lists for place, unit in enumerate(units)}

    @cached_property
    def on_ships(self) -> bool:
        return self.mission in ("naval_air", "port_attack")

    @cached_property
    def surprise_side(self) -> str | None:
        return next((side for side in SIDES if self.force(side).surprise_points), None)

    def may_spend(self, points: int) -> list[str]:
        """The sides that can have this many surprise points."""
        return [side for side in SIDES if self.force(side).surprise_points >= points]

    @cached_property
    def memo(self) -> dict[Any, Any]:
        """Room for what steps derive from these facts alone, since the odds ask many times."""
        return {}

    def printed(self, plane: Aircraft) -> int:
        """The counter's factor for this mission."""
        return plane.air_to_sea if self.on_ships else plane.tactical

    def ships_facing(self, side: str) -> tuple[Ship, ...]:
        """The ships that this side's bombers attack. One outside the port is not there (B1.5)."""
        return self._ships_facing[side]

    @cached_property
    def _ships_facing(self) -> dict[str, tuple[Ship, ...]]:
        return {
            side: tuple(
                [s for s in self.force(ENEMY[side]).ships if self.on_ships and not s.outside]
            )
            for side in SIDES
        }

    def supported(self, side: str) -> int | None:
        """The land factors that this side's bombers may support."""
        return self.land_factors if side == self.active_side else self.defending_land_factors

    def may_bomb(self, side: str) -> bool:
        if self.mission == "ground_support":
            return self.supported(side) is not None
        return self.mission == "naval_air" or side == self.active_side

    @property
    def why_no_bombers(self) -> str:
        if self.mission == "ground_support":
            return "its side has no bombers, since no land factors are given for it to support"
        return "only the active side has bombers on this mission"


def rounded(numerator: int, denominator: int) -> int:
    """To the nearest whole number, halves upward, in integers so that nothing drifts."""
    return (2 * numerator + denominator) // (2 * denominator)
