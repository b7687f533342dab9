"""Part C (11.5.6): spending surprise points as each step comes."""

from typing import ClassVar

from ....errors import Illegal
from ....referee.steps import Decision, Legal, Table
from ....text.words import counted
from ..sides import PLAYERS
from ..units import Battle
from .keys import SEIZE_COST
from .line_up import bombs_ships

SHIFT_COST = 2
GOODS = {
    "air_to_air": ("point", "of air-to-air strength"),
    "anti_aircraft": ("column", "on the anti-aircraft chart"),
    "air_to_sea": ("column", "on the air-to-sea chart"),
    "surface": ("column", "on the surface chart"),
}


class Spend(Decision):
    rule: ClassVar[str] = "11.5.6"
    on: str
    up: bool
    left: int
    # Whether the buyer has bombers, and ships for them to attack.
    bombs_ships: bool

    @property
    def most(self) -> int:
        return self.left // SHIFT_COST

    def only(self) -> int | None:
        return None if self.most else 0

    def check(self, value: int) -> None:
        if value > self.most:
            raise Illegal(
                f"Each costs {SHIFT_COST} surprise points and {self.left} remain, so buy from 0 "
                f"to {self.most}."
            )

    def legal(self) -> Legal:
        return {"choices": list(range(self.most + 1))}

    def _goods(self) -> tuple[str, str]:
        unit, where = GOODS[self.on]
        return unit, where if unit == "point" else f"{'up' if self.up else 'down'} {where}"

    def ask(self) -> str:
        unit, where = self._goods()
        return (
            f"How many {unit}s {where} do you buy? Each costs {SHIFT_COST} of your "
            f"{self.left} surprise points."
        )

    def tell(self, value: int) -> str:
        unit, where = self._goods()
        left = counted(self.left - value * SHIFT_COST, "surprise point")
        return f"{PLAYERS[self.side]} buys {counted(value, unit)} {where}, leaving {left}"


class Seize(Decision):
    rule: ClassVar[str] = "11.5.6"
    hit: str
    left: int

    def only(self) -> bool | None:
        return None if self.left >= SEIZE_COST else False

    def check(self, value: bool) -> None:
        if value and self.left < SEIZE_COST:
            raise Illegal(
                f"A pick costs {SEIZE_COST} surprise points and {self.left} remain, so only "
                "false is legal."
            )

    def ask(self) -> str:
        return (
            f"Do you take the enemy's pick for {self.hit}? It costs {SEIZE_COST} of your "
            f"{self.left} surprise points."
        )

    def tell(self, value: bool) -> str:
        does = f"pays {SEIZE_COST} surprise points for" if value else "leaves the enemy"
        return f"{PLAYERS[self.side]} {does} the pick for {self.hit}"


def buy(battle: Battle, key: str, on: str, user: str, left: int, table: Table) -> tuple[int, int]:
    """The shift bought, and the points left. `user` is the side that a shift up would help."""
    side = battle.surprise_side
    if side is None or (left < SHIFT_COST and not table.holds(key)):
        return 0, left
    bought = table.decide(Spend(key, side, on, side == user, left, bombs_ships(battle, side)))
    return bought if side == user else -bought, left - bought * SHIFT_COST


def seize(
    battle: Battle, key: str, hit: str, picker: str, left: int, table: Table
) -> tuple[str, int]:
    """Who picks this hit's target, and the points left."""
    side = battle.surprise_side
    if side is None or side == picker or (left < SEIZE_COST and not table.holds(key)):
        return picker, left
    if table.decide(Seize(key, side, hit, left)):
        return side, left - SEIZE_COST
    return picker, left
