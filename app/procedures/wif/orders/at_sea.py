"""A deputy for an engagement: a combat's orders, and those for the decisions between combats."""

from typing import Any, ClassVar

from ....referee.steps import Decision
from ..engagement.choosing import CallNavalAir, ChooseCombat, Weighing
from ..engagement.ending import Abort
from ..engagement.search import FlyIn, PickSections
from .deputy import DEFAULTS, Deputy, Handlers, chosen
from .ships import carriers

SEA_DEFAULTS: dict[str, Any] = {
    "fly_in": "all",
    "sections": "richest",
    "combat_type": "best",
    "naval_air": "best",
    "abort": "when_outmatched",
}
# No order answers `abort` in a later round, so one request always ends.
LAST_ORDERED_ROUND = 100
# After this many rounds in a row that harm nobody, staying is taken to be useless.
STALEMATE = 5


def _leads(decision: Weighing) -> tuple[float, float]:
    """How far the side is ahead in the air, and on the surface."""
    own, enemy = decision.own, decision.enemy
    return (
        own.in_the_air(enemy) - enemy.in_the_air(own),
        own.on_the_surface(enemy) - enemy.on_the_surface(own),
    )


class SeaDeputy(Deputy):
    def has_gone_on_too_long(self, decision: Decision) -> bool:
        if isinstance(decision, Abort):
            return decision.round > LAST_ORDERED_ROUND
        return super().has_gone_on_too_long(decision)

    def _fly_in(self, decision: FlyIn, order: str | list[str]) -> list[str]:
        return chosen(decision.units, order)

    def _sections(self, decision: PickSections, order: str) -> list[int]:
        sections = list(decision.units)

        def prize(section: int) -> tuple[int, int]:
            ships = [ship for id in decision.units[section] if (ship := self.battle.ships.get(id))]
            decks = [ship for ship in ships if ship.id in carriers(self.battle)]
            return len(decks), sum([ship.convoy_points or ship.build_cost or 1 for ship in ships])

        if order == "all":
            return sections
        return [max(sections, key=prize) if order == "richest" else sections[0]]

    def _combat_type(self, decision: ChooseCombat, order: str) -> str | None:
        if order != "best":
            return order if order in decision.choices else None
        # A side with a plane can call for naval air combat for nothing, so it never pays for that.
        air, surface = _leads(decision)
        if surface > max(air, 0):
            return "surface" if decision.enemy.planes else "keep"
        return "avoid" if decision.own.is_outmatched_by(decision.enemy) else "keep"

    def _naval_air(self, decision: CallNavalAir, order: str) -> bool:
        air, surface = _leads(decision)
        return air >= surface if order == "best" else order == "always"

    def _abort(self, decision: Abort, order: str | dict[str, int]) -> bool:
        if order == "when_outmatched":
            return decision.own.is_outmatched_by(decision.enemy) or decision.quiet >= STALEMATE
        if isinstance(order, dict):
            reached = {"losses": decision.lost, "round": decision.round}
            return any(reached[name] >= limit for name, limit in order.items())
        return order == "always"

    defaults: ClassVar = DEFAULTS | SEA_DEFAULTS
    handlers: ClassVar[Handlers] = Deputy.handlers | {
        FlyIn: ("fly_in", _fly_in),
        PickSections: ("sections", _sections),
        ChooseCombat: ("combat_type", _combat_type),
        CallNavalAir: ("naval_air", _naval_air),
        Abort: ("abort", _abort),
    }
