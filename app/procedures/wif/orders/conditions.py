"""The conditions under which an order asks instead of deciding."""

from collections.abc import Callable

from ....referee.steps import Decision
from ..combat.air_to_air import AirTarget, BreakOff
from ..combat.attack import ShipTarget
from ..combat.line_up import LineUp
from ..combat.losses import Losses
from ..combat.surprise import Seize, Spend
from ..combat.variants import VARIANTS
from ..engagement.choosing import Weighing
from ..engagement.ending import Abort
from ..engagement.search import FlyIn
from ..sides import ENEMY
from ..units import Battle
from .ships import carriers

BIG_SURPRISE = 4


def _carrier_at_stake(battle: Battle, decision: Decision) -> bool:
    if isinstance(decision, ShipTarget):
        return decision.letter != "A" and not carriers(battle).isdisjoint(decision.units)
    return not carriers(battle).isdisjoint(battle.force(ENEMY[decision.side]).ids)


def _kamikaze_at_stake(battle: Battle, decision: Decision) -> bool:
    match decision:
        case Losses() if any(bomber.aborted.declared for bomber in decision.bombers):
            return True
        case Losses():
            planes = [bomber.id for bomber in decision.bombers]
        case LineUp():
            planes = list(decision.roles)
        case AirTarget() | FlyIn():
            planes = decision.units
        case _:
            return False
    return any(VARIANTS[battle.variant].designated(battle.planes[plane]) for plane in planes)


def _plane_at_stake(_: Battle, decision: Decision) -> bool:
    if isinstance(decision, Losses):
        return any(land or carrier for land, _, carrier in decision.mixes())
    return isinstance(decision, AirTarget) and decision.result.effect == "X"


def _just_lost(_: Battle, decision: Decision) -> bool:
    return isinstance(decision, BreakOff | Abort) and decision.just_lost > 0


def _outmatched(_: Battle, decision: Decision) -> bool:
    if isinstance(decision, BreakOff):
        return decision.differential < 0
    return isinstance(decision, Weighing) and decision.own.is_outmatched_by(decision.enemy)


def _big_surprise(_: Battle, decision: Decision) -> bool:
    return isinstance(decision, Spend | Seize) and decision.left >= BIG_SURPRISE


TESTS: dict[str, Callable[[Battle, Decision], bool]] = {
    "carrier_at_stake": _carrier_at_stake,
    "kamikaze_at_stake": _kamikaze_at_stake,
    "plane_at_stake": _plane_at_stake,
    "just_lost": _just_lost,
    "outmatched": _outmatched,
    "big_surprise": _big_surprise,
}
