"""A side's deputy: answers its decisions by its standing orders, and by the defaults on auto."""

from collections.abc import Callable
from typing import Any

from ....charts.book import Book
from ....referee.referee import Ordered, Verdict
from ....referee.steps import Decision
from ..charts import AIR_TO_AIR, air_result
from ..combat.air_to_air import AirTarget, BreakOff
from ..combat.attack import ShipTarget
from ..combat.factors import has_target
from ..combat.keys import SEIZE_COST
from ..combat.line_up import LineUp, able
from ..combat.losses import Losses
from ..combat.state import Line, Sortie
from ..combat.surprise import Seize, Spend
from ..combat.variants import VARIANTS
from ..combat.variants.original import Declaration
from ..sides import ENEMY
from ..units import Battle
from . import ships
from .losses import Triage
from .models import Orders
from .names import named, still_fitting

ASK = "ask"
DEFAULTS: dict[str, Any] = {
    "line_up": "best",
    "lose": "fighter",
    "hit": "bomber",
    "clear_own": "strongest",
    "clear_enemy": "weakest",
    "break_off": "when_outmatched",
    "declare": "none",
    "anti_aircraft": "keep_factors",
    "enemy_ships": "most_valuable",
    "own_ships": "least_valuable",
    "surprise": "best",
}
# In play, no order fights on past this round, so one request always ends.
LAST_ORDERED_ROUND = 2_000


def order_for(decision: Decision) -> str | None:
    if name := _NAMES.get(type(decision)):
        return name
    if isinstance(decision, AirTarget):
        own = decision.side == decision.owner
        if decision.result.effect == "C":
            return "clear_own" if own else "clear_enemy"
        return "lose" if own else "hit"
    if isinstance(decision, ShipTarget):
        return "own_ships" if decision.side == decision.owner else "enemy_ships"
    return None


class Deputy:
    def __init__(self, battle: Battle, side: str, orders: Orders, book: Book) -> None:
        self.battle = battle
        # A game's list that names nobody here may hold a typing slip, so the player is asked.
        given = {name: ASK for name, order in vars(orders).items() if order is not None}
        self.orders = given | still_fitting(battle, side, orders)
        if isinstance(names := self.orders.get("declare"), list):
            self.orders["declare"] = [*named(battle, side, "declare", name) for name in names]
        self.book = book
        self._memo: dict[Any, Any] = {}
        self._triage: Triage | None = None

    def decide(self, decision: Decision) -> Verdict:
        name = order_for(decision)
        order = self.orders.get(name or "")
        too_long = isinstance(decision, BreakOff) and decision.round >= LAST_ORDERED_ROUND
        if name is None or order == ASK or too_long:
            return "ask"
        apply = _HANDLERS[type(decision)]
        if order is not None and (value := apply(self, decision, order)) is not None:
            return Ordered(value, "standing_order", name)
        if self.orders.get("auto") and decision.unasked() is None:
            return Ordered(apply(self, decision, DEFAULTS[name]), "auto", name)
        return None

    def assume(self, decision: Decision) -> Any:
        """The answer that the odds take: the order's where it covers the case, else the default."""
        name, apply = order_for(decision) or "", _HANDLERS[type(decision)]
        order = self.orders.get(name, ASK)
        if order != ASK and (value := apply(self, decision, order)) is not None:
            return value
        return decision.unasked() or apply(self, decision, DEFAULTS[name])

    def _line_up(self, decision: LineUp, order: str) -> dict[str, list[str]] | None:
        if order == "as_listed":
            return decision.as_listed()
        battle = self.battle
        opposed = bool(battle.force(ENEMY[decision.side]).aircraft)
        lines: dict[str, list[str]] = {"fighters": [], "bombers": []}
        to_declare = self.orders.get("declare")
        for name in sorted(decision.roles, key=lambda name: -battle.planes[name].air_to_air):
            plane, roles = battle.planes[name], decision.roles[name]
            if len(roles) == 1:
                line = f"{roles[0]}s"
            elif order != "best":
                line = order
            elif not opposed or (isinstance(to_declare, list) and name in to_declare):
                line = "bombers"
            else:
                fights = plane.air_to_air > battle.printed(plane) or not has_target(
                    battle, decision.side
                )
                line = "fighters" if fights else "bombers"
            lines[line].append(name)
        return lines

    def _air_target(self, decision: AirTarget, order: str) -> str | None:
        units = decision.units
        if order in ("fighter", "front"):
            return units[0]
        if order == "bomber":
            return units[-1]
        if order in ("cheapest", "dearest"):
            costs = [cost for u in units if (cost := self.battle.planes[u].build_cost) is not None]
            if len(costs) < len(units):
                return None
            return units[costs.index(min(costs) if order == "cheapest" else max(costs))]
        payloads = [self._payload(unit, unit in decision.line.face_down) for unit in units]
        return units[payloads.index(max(payloads) if order == "strongest" else min(payloads))]

    def _payload(self, plane: str, face_down: bool) -> int:
        if (plane, face_down) not in self._memo:
            sortie = Sortie(plane, face_down=face_down)
            self._memo[plane, face_down] = VARIANTS[self.battle.variant].payload(
                self.battle, sortie
            )
        return int(self._memo[plane, face_down][0])

    def _break_off(self, decision: BreakOff, order: str | dict[str, int]) -> bool | None:
        own, enemy = decision.line, decision.enemy
        stalemate = not (
            self._can_hurt(decision.volley[0], enemy) or self._can_hurt(decision.volley[1], own)
        )
        if order == "when_outmatched":
            return stalemate or (decision.differential < 0 and not (own.bombers or enemy.bombers))
        if isinstance(order, dict) and (
            ("differential" in order and decision.differential <= order["differential"])
            or ("losses" in order and own.lost >= order["losses"])
        ):
            return True
        return None if stalemate else False

    def _can_hurt(self, column: int | None, line: Line) -> bool:
        """Whether any roll on this column might change the line. An unknown cell might."""
        if column is None:
            return False
        key = (column, bool(line.bombers))
        if key not in self._memo:
            cells = (self.book.find(AIR_TO_AIR, column, roll) for roll in range(20, 1, -1))
            self._memo[key] = any(
                cell is None
                or ((result := air_result(cell.value)) and (line.bombers or result.effect != "C"))
                for cell in cells
            )
        return bool(self._memo[key])

    def _declare(self, decision: Declaration, order: str | list[str]) -> list[str]:
        wanted = decision.bombers if order == "all" else [] if order == "none" else order
        return sorted(plane for plane in decision.bombers if plane in wanted)

    def _losses(self, decision: Losses, order: str) -> dict[str, Any]:
        if self._triage is None or self._triage.bombers is not decision.bombers:
            self._triage = Triage(self.battle, decision.bombers, order)
        return self._triage.answer(decision)

    def _ship_target(self, decision: ShipTarget, order: str | list[str]) -> str | None:
        key = ("ships", decision.owner, str(order))
        if key not in self._memo:
            ranks = ships.ranking(self.battle, decision.side, decision.owner, order)
            self._memo[key] = sorted(ranks, key=ranks.__getitem__)
        legal = set(decision.units)
        return next((ship for ship in self._memo[key] if ship in legal), None)

    def _spend(self, decision: Spend, order: str | dict[str, int]) -> int | None:
        if isinstance(order, dict):
            return min(order[decision.on], decision.most) if decision.on in order else None
        battle, side = self.battle, decision.side
        bombs_ships = battle.on_ships and has_target(battle, side) and able(battle, side, "bomber")
        wanted = {
            "air_to_air": not bombs_ships,
            "anti_aircraft": not battle.on_ships,
            "air_to_sea": True,
        }
        return decision.most if order == "best" and wanted[decision.on] else 0

    def _seize(self, decision: Seize, order: str | dict[str, bool]) -> bool | None:
        wanted = order.get("seize") if isinstance(order, dict) else order == "best"
        return wanted and decision.left >= SEIZE_COST


_NAMES: dict[type[Decision], str] = {
    LineUp: "line_up",
    BreakOff: "break_off",
    Declaration: "declare",
    Losses: "anti_aircraft",
    Spend: "surprise",
    Seize: "surprise",
}
_HANDLERS: dict[type[Decision], Callable[[Deputy, Any, Any], Any]] = {
    LineUp: Deputy._line_up,
    AirTarget: Deputy._air_target,
    BreakOff: Deputy._break_off,
    Declaration: Deputy._declare,
    Losses: Deputy._losses,
    ShipTarget: Deputy._ship_target,
    Spend: Deputy._spend,
    Seize: Deputy._seize,
}
