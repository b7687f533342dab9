"""A charge as it is posted, as it stands, and as it is answered."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from ...referee.models import PlayRequest, PlayView
from ...referee.sequence import Progress
from ...text.data import FrozenData, Reply
from ...text.fields import Id, Strict
from .hexes import Hex, hex_at, readable

MOST_UNITS, MOST_COSTS = 200, 400
# The rule of the charge as a whole. A part of it that has its own number cites that.
CHARGE = "A25.23"
ATTACKER, DEFENDER = "attacker", "defender"

HexName = Annotated[str, Field(max_length=16, examples=["N3"]), AfterValidator(readable)]
Cost = Annotated[int, Field(ge=1, le=99)]


class BanzaiEnemy(Strict):
    id: Id
    hex: HexName


class BanzaiUnit(BanzaiEnemy):
    leader: bool = False
    sees_target: bool = False


class BanzaiRequest(PlayRequest):
    units: Annotated[list[BanzaiUnit], Field(min_length=1, max_length=MOST_UNITS)]
    enemies: Annotated[list[BanzaiEnemy], Field(min_length=1, max_length=MOST_UNITS)]
    target: Id
    """The id of the enemy that is charged."""
    costs: Annotated[dict[HexName, Cost], Field(max_length=MOST_COSTS)] = {}
    """The movement factors that it takes to enter a hex, by hex."""
    cost: Cost
    """The movement factors for every other hex."""


class Enemy(FrozenData, frozen=True):
    schema_prefix = "PostedBanzai"
    id: str
    hex: str


class Unit(Enemy, frozen=True):
    leader: bool
    sees_target: bool


class Charge(FrozenData, frozen=True, dict=True):
    schema_prefix = "PostedBanzai"
    units: tuple[Unit, ...]
    enemies: tuple[Enemy, ...]
    target: str
    costs: dict[str, int]
    cost: int
    board: int | None
    """The board's number, if a hex was written with one."""

    @cached_property
    def target_hex(self) -> Hex:
        return next(hex_at(enemy.hex) for enemy in self.enemies if enemy.id == self.target)

    @cached_property
    def enemies_in(self) -> dict[str, list[str]]:
        """By hex."""
        found: dict[str, list[str]] = {}
        for enemy in self.enemies:
            found.setdefault(enemy.hex, []).append(enemy.id)
        return found

    def cost_of(self, hex: str) -> int:
        return self.costs.get(hex, self.cost)


class Charger(FrozenData, frozen=True):
    hex: str
    range: int | None
    """Its distance from the grain; null until that is chosen."""
    range_counter: bool
    fate: Literal["charging", "close_combat", "stopped", "lost"]
    lax: bool
    left: tuple[str, ...]
    """The hexes that it has left, in order."""


class Charging(Progress, frozen=True):
    units: dict[str, Charger]
    grain: tuple[str, ...] = ()
    spent: int = 0
    # The units that moved in the latest impulse.
    moved: tuple[str, ...] = ()


class BanzaiOutcome(Reply):
    spent: int
    grain: list[str] | None
    units: dict[str, Charger]


class BanzaiCharge(PlayView, BanzaiOutcome):
    forces: Charge
