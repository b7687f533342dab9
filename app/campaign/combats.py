"""What only a combat has: a next round."""

from msgspec import to_builtins

from ..errors import Conflict
from ..procedures.registry import PROCEDURES
from ..procedures.wif.combat.next_round import survivors
from ..procedures.wif.combat.procedure import CombatProcedure
from ..procedures.wif.line_order import revealed
from ..procedures.wif.orders.models import NO_ORDERS
from ..procedures.wif.orders.names import still_fitting
from ..procedures.wif.requests import CombatRequest
from ..procedures.wif.sides import SIDES
from ..procedures.wif.units import Battle
from ..service.callers import Caller, check_not_watching, play_for
from ..store.plays import Ref
from ..store.session import Session

COMBAT = PROCEDURES[CombatProcedure.name]


def next_round(session: Session, caller: Caller, id: str) -> CombatRequest:
    """The survivors, as a request that can be posted as it is."""
    play = play_for(session, caller, Ref(COMBAT, id))
    check_not_watching(caller)
    battle: Battle = play.facts
    if play.status != "complete" or battle.mission != "naval_air":
        raise Conflict("Only a complete round of naval air combat has a next round.")
    if play.corrected_by:
        raise Conflict(f"This revision was corrected. Take the survivors of {play.corrected_by}.")
    battle, left_out = survivors(battle, play.state)
    battle = revealed(battle, caller.side, dict.fromkeys(play.plans.get(caller.side, ())))
    kept = ("variant", "year", "mission", "active_side", "weather", "options", *SIDES)
    request = {name: to_builtins(getattr(battle, name)) for name in kept}
    for side in [caller.side] if play.game else SIDES:
        standing = still_fitting(battle, side, play.orders.get(side, NO_ORDERS).plain())
        # Only `"auto": false` among the orders overrules a game's default orders.
        request[side]["auto"] = standing.pop("auto") if standing.get("auto") else False
        request[side]["orders"] = standing or None
    if not play.game:
        dice = "ask" if play.dice_source == "entered" else "server"
        request |= {"charts": play.book, "dice": dice, "apply_hits": battle.apply_hits}
    request |= {"label": play.label, "game": play.game, "left_out": left_out}
    return CombatRequest.model_validate(request, strict=False)
