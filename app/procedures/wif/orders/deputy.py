"""A side's deputy: answers its decisions by its standing orders, and by the defaults on auto."""

from collections.abc import Callable
from typing import Any, ClassVar

from ....charts.book import Book
from ....referee.referee import Ordered, Verdict
from ....referee.steps import Decision
from ..charts import AIR_TO_AIR, air_result
from ..combat.air_to_air import AirTarget, BreakOff
from ..combat.attack import ShipTarget
from ..combat.keys import SEIZE_COST
from ..combat.line_up import LineUp
from ..combat.losses import Losses
from ..combat.state import Line, Sortie
from ..combat.surprise import Seize, Spend
from ..combat.variants import VARIANTS
from ..combat.variants.original import Declaration
from ..units import Battle
from . import ships
from .conditions import TESTS
from .losses import Triage
from .models import Orders
from .names import PLANE_LISTS, named, still_fitting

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

# Takes the deputy, the decision and the order. It gives None if the order does not cover the case.
type Handler = Callable[[Any, Any, Any], Any]
type Handlers = dict[type[Decision], tuple[str | Callable[[Any], str], Handler]]


class Deputy:
    defaults: ClassVar = DEFAULTS
    # For each kind of decision: the order that answers it, and how. They are listed below.
    handlers: ClassVar[Handlers]

    def __init__(self, battle: Battle, side: str, orders: Orders, book: Book) -> None:
        self.battle, orders = battle, orders.in_full()
        # A game's list that names nobody here may hold a typing slip, so the player is asked.
        given = orders.plain()
        self.orders = dict.fromkeys(given, ASK) | still_fitting(battle, side, given)
        for order in PLANE_LISTS:
            if isinstance(names := self.orders.get(order), list):
                self.orders[order] = [*named(battle, side, order, name) for name in names]
        self.ask_when = orders.ask_when or {}
        self.book = book
        self._memo: dict[Any, Any] = {}
        self._triage: Triage | None = None

    def decide(self, decision: Decision) -> Verdict:
        if type(decision) not in self.handlers or self.has_gone_on_too_long(decision):
            return "ask"
        name, apply = self._handler(decision)
        order = self.orders.get(name)
        if order == ASK or (name in self.ask_when and self._asks(name, decision)):
            return "ask"
        if order is not None and (value := apply(self, decision, order)) is not None:
            return Ordered(value, "standing_order", name)
        if self.orders.get("auto") and decision.unasked() is None:
            return Ordered(apply(self, decision, self.defaults[name]), "auto", name)
        return None

    def assume(self, decision: Decision) -> Any:
        """The answer that the odds take: the order's where it covers the case, else the default."""
        if type(decision) not in self.handlers:
            return None
        name, apply = self._handler(decision)
        order = self.orders.get(name, ASK)
        if order != ASK and (value := apply(self, decision, order)) is not None:
            return value
        return decision.unasked() or apply(self, decision, self.defaults[name])

    def has_gone_on_too_long(self, decision: Decision) -> bool:
        return isinstance(decision, BreakOff) and decision.round >= LAST_ORDERED_ROUND

    def _asks(self, order: str, decision: Decision) -> bool:
        return any(TESTS[condition](self.battle, decision) for condition in self.ask_when[order])

    def _handler(self, decision: Decision) -> tuple[str, Handler]:
        name, apply = self.handlers[type(decision)]
        return name if isinstance(name, str) else name(decision), apply

    def _line_up(self, decision: LineUp, order: str) -> dict[str, list[str]] | None:
        if order == "as_listed":
            return decision.as_listed()
        battle = self.battle
        lines: dict[str, list[str]] = {"fighters": [], "bombers": []}
        to_declare = self.orders.get("declare")
        for name in sorted(decision.roles, key=lambda name: -battle.planes[name].air_to_air):
            plane, roles = battle.planes[name], decision.roles[name]
            if len(roles) == 1:
                line = f"{roles[0]}s"
            elif order != "best":
                line = order
            elif not decision.opposed or (isinstance(to_declare, list) and name in to_declare):
                line = "bombers"
            else:
                fights = plane.air_to_air > battle.printed(plane) or not decision.has_target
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
        return chosen(decision.bombers, order)

    def _losses(self, decision: Losses, order: str) -> dict[str, Any]:
        if self._triage is None or self._triage.bombers is not decision.bombers:
            self._triage = Triage(self.battle, decision.bombers, order)
        return self._triage.answer(decision)

    def _ship_target(self, decision: ShipTarget, order: str | list[str]) -> str | None:
        key = ("ships", decision.owner, str(order))
        if key not in self._memo:
            ranks = ships.ranking(self.battle, decision.side, decision.owner, order)
            self._memo[key] = sorted(ranks, key=ranks.__getitem__)
        return next(filter(set(decision.units).__contains__, self._memo[key]), None)

    def _spend(self, decision: Spend, order: str | dict[str, int]) -> int | None:
        if isinstance(order, dict):
            return min(order[decision.on], decision.most) if decision.on in order else None
        wanted = {
            "air_to_air": not decision.bombs_ships,
            "anti_aircraft": not self.battle.on_ships,
            "air_to_sea": True,
            "surface": True,
        }
        return decision.most if order == "best" and wanted[decision.on] else 0

    def _seize(self, decision: Seize, order: str | dict[str, bool]) -> bool | None:
        wanted = order.get("seize") if isinstance(order, dict) else order == "best"
        return wanted and decision.left >= SEIZE_COST


def chosen(planes: list[str], order: str | list[str]) -> list[str]:
    wanted = planes if order == "all" else [] if order == "none" else order
    return sorted(plane for plane in planes if plane in wanted)


def _order_for_a_plane(decision: AirTarget) -> str:
    own = decision.side == decision.owner
    if decision.result.effect == "C":
        return "clear_own" if own else "clear_enemy"
    return "lose" if own else "hit"


def _order_for_a_ship(decision: ShipTarget) -> str:
    return "own_ships" if decision.side == decision.owner else "enemy_ships"


Deputy.handlers = {
    LineUp: ("line_up", Deputy._line_up),
    AirTarget: (_order_for_a_plane, Deputy._air_target),
    BreakOff: ("break_off", Deputy._break_off),
    Declaration: ("declare", Deputy._declare),
    Losses: ("anti_aircraft", Deputy._losses),
    ShipTarget: (_order_for_a_ship, Deputy._ship_target),
    Spend: ("surprise", Deputy._spend),
    Seize: ("surprise", Deputy._seize),
}
