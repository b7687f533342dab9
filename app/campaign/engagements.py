"""The odds of an engagement, and advice on the kamikazes of one of its rounds."""

from typing import cast

from msgspec.structs import replace

from ..errors import Conflict
from ..procedures.registry import PROCEDURES
from ..procedures.wif.combat.keys import KAMIKAZES
from ..procedures.wif.combat.sequence import KEYS
from ..procedures.wif.engagement.fighting import combat_of, is_fought
from ..procedures.wif.engagement.procedure import EngagementProcedure
from ..procedures.wif.engagement.requests import EngagementRequest
from ..procedures.wif.engagement.state import State
from ..procedures.wif.odds.sea_models import EngagementOdds, RoundOdds
from ..procedures.wif.odds.situation import Situation
from ..procedures.wif.odds.worker import OddsWorker
from ..referee.models import Posted
from ..service.callers import Caller, play_for
from ..store.plays import Ref
from ..store.session import Session
from . import odds

ENGAGEMENT = PROCEDURES[EngagementProcedure.name]

# What the odds may know, and the state that they start from.
type Position = tuple[Situation, State]


def of_request(session: Session, caller: Caller, request: EngagementRequest | Posted) -> Position:
    situation = odds.of_request(session, caller, request, ENGAGEMENT)
    return situation, ENGAGEMENT.start(situation.battle)


def of_stored(session: Session, caller: Caller, id: str) -> Position:
    play = play_for(session, caller, Ref(ENGAGEMENT, id))
    return odds.situation_of(session, caller, play, play.state.fight is None), play.state


async def whole(worker: OddsWorker, position: Position) -> EngagementOdds:
    return cast(EngagementOdds, await worker.run("engagement", *position))


async def next_round(worker: OddsWorker, position: Position, plays: int | None = None) -> RoundOdds:
    if position[1].ended:
        raise Conflict("The engagement is over, so it has no next round.")
    return cast(RoundOdds, await worker.run("next_round", *position, plays))


def before_declaration(session: Session, caller: Caller, id: str) -> Situation:
    """The naval air round that is being fought, as a combat by itself."""
    play = play_for(session, caller, Ref(ENGAGEMENT, id))
    if not is_fought("naval_air", play.facts, play.state):
        raise Conflict("Kamikazes are declared in a naval air round, and none is being fought.")
    battle, state = combat_of(play.facts, play.state)
    situation, prefix = odds.situation_of(session, caller, play), f"round.{play.state.round}."
    answers = {
        key.removeprefix(prefix): answer
        for key, answer in situation.answers.items()
        if key.startswith(prefix)
        and ENGAGEMENT.keys.parse(key).form.pattern.removeprefix("round.N.") in KEYS.forms
    }
    situation = replace(situation, battle=battle, answers=answers)
    return odds.open_to_advice(caller, play, state, situation, prefix + KAMIKAZES())
