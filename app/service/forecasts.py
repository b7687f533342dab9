"""What the odds may know: never the seed, and in a game never the other seat's secrets."""

from typing import Any

from msgspec.structs import asdict, replace

from app.errors import Conflict, Forbidden, Malformed, pointer_to
from app.odds.situation import Situation
from app.odds.worker import OddsWorker
from app.referee.journal import Answer, Entry, settled_in
from app.rules import RULES_VERSION
from app.rules.keys import parse_key
from app.schemas.answers import read_answers
from app.schemas.requests import CombatRequest, Options, Weights
from app.service import combats, games, play, stored
from app.service.access import Caller, admit
from app.service.stored import Combat
from app.store.session import Session
from app.words import folded, matching


def _as_entries(held: dict[str, Answer], seat: str) -> dict[str, Entry]:
    entries = {}
    for key, answer in held.items():
        dice = parse_key(key).form.kind == "roll" and isinstance(answer.value, list)
        entries[key] = {"dice" if dice else "value": answer.value} | (
            {"side": seat} if seat else {}
        )
    return entries


def of_request(session: Session, caller: Caller, request: CombatRequest) -> Situation:
    """A what-if. A seat may suppose any orders for either side, since nothing is stored."""
    if request.game:
        admit(caller, request.game)
    game = games.find(session, caller.game) if caller.game else None
    if game:
        options = Options(**asdict(game.options))
        supplied = {"variant": game.variant, "charts": game.book, "options": options}
        missing = {
            name: value for name, value in supplied.items() if getattr(request, name) is None
        }
        request = request.model_copy(update=missing)
    combat = combats.draft(session, caller, request, None)
    if game:
        combat.orders[caller.side] = game.orders.get(caller.side, {}) | combat.orders[caller.side]
    fresh = play.hold(session, Caller(), combat, read_answers(request.answers, "/answers"))
    # Played up to the first die, so that an answer which play would refuse is refused here too.
    play.run(session, replace(combat, dice_source="entered"), fresh)
    book = play.book_in_use(session, combat)
    return Situation(combat.battle, book, combat.orders, _as_entries(fresh, ""))


def of_combat(session: Session, caller: Caller, id: str) -> Situation:
    return _situation(session, caller, stored.load(session, caller, id))


def _situation(session: Session, caller: Caller, combat: Combat) -> Situation:
    if combat.status == "void":
        raise Conflict("A void combat has no odds.")
    if combat.rules_version != RULES_VERSION:
        raise Conflict("This combat began under other rules. Post its forces to /v1/odds instead.")
    orders = play.orders_in_force(session, combat, caller.side)
    held = _as_entries(combat.sheet.held.get(caller.side, {}), caller.side)
    answers = held | combat.sheet.carried | settled_in(combat.journal)
    return Situation(combat.battle, play.book_in_use(session, combat), orders, answers)


def before_declaration(session: Session, caller: Caller, id: str) -> Situation:
    combat = stored.load(session, caller, id)
    if caller.side == "allies":
        raise Forbidden("Advice on kamikazes is for the Axis seat.")
    if combat.battle.variant != "original":
        raise Conflict(
            "Replacement kamikazes are designated before the combat. Post the forces to "
            "/v1/odds/advice instead."
        )
    if combat.status != "waiting" or "kamikazes" in settled_in(combat.journal):
        raise Conflict("The time to declare kamikazes has passed.")
    sorties = (sortie for side in combat.state.sorties for sortie in side)
    gone = frozenset(sortie.id for sortie in sorties if sortie.status in ("destroyed", "aborted"))
    return replace(_situation(session, caller, combat), gone=gone)


async def advise(
    worker: OddsWorker, situation: Situation, weights: Weights, job: str = "advice"
) -> dict[str, Any]:
    battle = situation.battle
    known = {*battle.planes, *battle.ships, *(unit.id for unit in battle.allies.ground_units)}
    units: dict[str, float] = {}
    for name, weight in weights.units.items():
        unit = matching(name, known)
        # The id of a ship posted with a count stands for all of them.
        alike = [ship for ship in battle.ships if folded(ship.rpartition("-")[0]) == folded(unit)]
        if unit not in known and not alike:
            raise Malformed(
                f"No unit has the id {unit}.", pointer=pointer_to("weights", "units", name)
            )
        units |= dict.fromkeys([unit] if unit in known else alike, weight)
    return await worker.run(job, situation, weights.model_dump() | {"units": units})
