"""What the odds may know: never the seed, and in a game never the other seat's secrets."""

from msgspec.structs import asdict, replace

from ..errors import Conflict, Forbidden, Malformed, pointer_to
from ..procedures.wif.combat.keys import KAMIKAZES
from ..procedures.wif.combat.state import State
from ..procedures.wif.line_order import revealed
from ..procedures.wif.odds.models import Advice, Comparison
from ..procedures.wif.odds.situation import Situation
from ..procedures.wif.odds.worker import OddsWorker
from ..procedures.wif.orders.models import NO_ORDERS
from ..procedures.wif.requests import BattleRequest, Options, Weights
from ..referee.journal import Settled, settled_in
from ..referee.models import Posted
from ..referee.procedure import Procedure
from ..referee.referee import Answer
from ..schemas.answers import read_answers
from ..service import answering, forces, opening
from ..service.callers import Caller, admit, play_for
from ..service.running import book_in_use, orders_in_force, run
from ..store.games import GameAsStored, load_game
from ..store.plays import Play, Ref
from ..store.session import Session
from ..text.words import folded, matching
from .combats import COMBAT


def _as_settled(procedure: Procedure, held: dict[str, Answer], seat: str) -> dict[str, Settled]:
    settled = {}
    for key, answer in held.items():
        if procedure.keys.shape(key).kind == "roll" and isinstance(answer.value, list):
            settled[key] = Settled(side=seat or None, dice=answer.value)
        else:
            settled[key] = Settled(side=seat or None, value=answer.value)
    return settled


def read[R: BattleRequest](
    session: Session,
    caller: Caller,
    model: type[R],
    posted: R | Posted,
    procedure: Procedure = COMBAT,
) -> R:
    """The request, with a game's listed units filled in."""
    if posted.game:
        admit(caller, posted.game)
    if not isinstance(posted, Posted):
        return posted
    game = GameAsStored(session, posted.game)
    return forces.checked(model, forces.in_full(procedure, game, posted.document))


def of_request(
    session: Session, caller: Caller, posted: BattleRequest | Posted, procedure: Procedure = COMBAT
) -> Situation:
    """A what-if. A seat may suppose any orders for either side, since nothing is stored."""
    request = read(session, caller, procedure.request, posted, procedure)
    game = load_game(session, caller.game) if caller.game else None
    if game:
        options = Options(**asdict(game.options))
        supplied = {"variant": game.variant, "charts": game.book, "options": options}
        missing = {
            name: value for name, value in supplied.items() if getattr(request, name) is None
        }
        request = request.model_copy(update=missing)
    combat = opening.draft(session, caller, procedure, request, None)
    if game:
        combat.orders[caller.side] = (
            game.orders.get(caller.side, NO_ORDERS) | combat.orders[caller.side]
        )
    fresh = answering.hold(
        session, Caller(), combat, read_answers(procedure.keys, request.answers, "/answers")
    )
    # Played up to the first die, so that an answer which play would refuse is refused here too.
    run(session, replace(combat, dice_source="entered"), fresh)
    book = book_in_use(session, combat)
    return Situation(combat.facts, book, combat.orders, _as_settled(procedure, fresh, ""))


def of_combat(session: Session, caller: Caller, id: str) -> Situation:
    return situation_of(session, caller, play_for(session, caller, Ref(COMBAT, id)))


def situation_of(
    session: Session, caller: Caller, combat: Play, in_order: bool = True
) -> Situation:
    """As the caller knows it. Without `in_order` his planes keep the places that its state has."""
    if combat.status == "void":
        raise Conflict(f"A void {combat.procedure.noun} has no odds.")
    if combat.rules_version != combat.procedure.rules_version:
        raise Conflict("This combat began under other rules. Post its forces to /v1/odds instead.")
    if combat.awaits_a_force:
        raise Conflict("There are no odds until the other side has brought its force.")
    orders = orders_in_force(session, combat, caller.side)
    held = _as_settled(combat.procedure, combat.sheet.held.get(caller.side, {}), caller.side)
    own = [entry for entry in combat.sealed if entry.side == caller.side]
    answers = {**held, **combat.sheet.carried, **settled_in(combat.journal + own)}
    plan = combat.plans.get(caller.side, {})
    facts = revealed(combat.facts, caller.side, plan if in_order else dict(sorted(plan.items())))
    return Situation(facts, book_in_use(session, combat), orders, answers)


def before_declaration(session: Session, caller: Caller, id: str) -> Situation:
    combat = play_for(session, caller, Ref(COMBAT, id))
    return open_to_advice(caller, combat, combat.state, situation_of(session, caller, combat))


def open_to_advice(
    caller: Caller, combat: Play, state: State, situation: Situation, key: str = KAMIKAZES()
) -> Situation:
    if caller.side == "allies":
        raise Forbidden("Advice on kamikazes is for the Axis seat.")
    if combat.facts.variant != "original":
        raise Conflict(
            "Replacement kamikazes are designated before the combat. Post the forces to "
            "/v1/odds/advice instead."
        )
    if combat.status != "waiting" or key in settled_in(combat.journal):
        raise Conflict("The time to declare kamikazes has passed.")
    sorties = (sortie for side in state.sorties for sortie in side)
    gone = frozenset(sortie.id for sortie in sorties if sortie.status in ("destroyed", "aborted"))
    return replace(situation, gone=gone)


async def advise(worker: OddsWorker, situation: Situation, weights: Weights) -> Advice:
    return await worker.run("advice", situation, _by_unit(situation, weights))


async def compare_variants(
    worker: OddsWorker, situation: Situation, weights: Weights
) -> Comparison:
    return await worker.run("variants", situation, _by_unit(situation, weights))


def _by_unit(situation: Situation, weights: Weights) -> Weights:
    """The weights, with each unit named by its exact id."""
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
    return weights.model_copy(update={"units": units})
