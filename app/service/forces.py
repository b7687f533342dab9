"""A game's forces: listed units are filled in, plans are hidden, and a seat can bring its own."""

from collections.abc import Callable
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from ..documents import fingerprint
from ..errors import Conflict, Forbidden, Malformed, Refusal, pointer_to
from ..procedures.registry import SEATS
from ..referee.procedure import GameSoFar, Opener, Procedure
from ..schemas.answers import AnswerRequest
from ..store.games import GameAsStored
from ..store.plays import Play, Ref
from ..store.session import Session
from ..text.data import Value
from ..text.fields import parsed
from .callers import Caller, play_for

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def in_full(procedure: Procedure, game: GameSoFar, document: dict[str, Value]) -> dict[str, Value]:
    sides = document.keys() & set(SEATS) if procedure.has_forces else ()
    return document | {
        side: procedure.in_full(game, side, document[side]) for side in sorted(sides)
    }


def checked[R](model: type[R], document: dict[str, Value]) -> R:
    request: R = parsed(_adapter(model), document)
    return request


def hide_plan(play: Play, side: str) -> None:
    play.facts, plan = play.procedure.hidden(play.facts, side)
    play.plans[side] = plan
    play.state = play.procedure.start(play.facts)


def take_force(session: Session, play: Play, key: str, answer: AnswerRequest) -> None:
    """Puts a seat's own force into the play. The answer is then true, as the journal has it."""
    side, at = play.brought_by or "", pointer_to("answers", key)
    if answer.value is False:
        return
    if answer.value is True:
        raise Malformed("Give your side's object, or false to decline.", pointer=at)
    force, answer.value = answer.value, True
    if play.brought:
        if play.brought != fingerprint(force):
            raise Conflict("You have brought another force already.", kind="already-settled")
        return
    if not (play.status == "waiting" and play.posting and (posted := play.posting.in_full)):
        return
    procedure, game, opener = (
        play.procedure,
        GameAsStored(session, play.game or ""),
        SEATS.other(side),
    )
    # The opener's orders are his secret, so no fault in them may reach this seat.
    theirs = {name: v for name, v in posted[opener].items() if name not in ("auto", "orders")}
    try:
        document = posted | {opener: theirs, side: procedure.in_full(game, side, force)}
        play.facts, orders = procedure.set_up(
            checked(procedure.request, document), Opener(opener, game)
        )
    except Refusal as fault:
        fault.move(f"/{side}", at)
        raise
    play.orders[side] |= orders[side]
    play.brought, play.posting.in_full = fingerprint(force), None
    for each in SEATS:
        hide_plan(play, each)


def as_sent(session: Session, caller: Caller, ref: Ref) -> dict[str, Value]:
    """The opener's own request, to edit and post again."""
    play = play_for(session, caller, ref)
    if play.game and caller.side != play.opened_by:
        raise Forbidden("A request holds its opener's orders, so only he can read it.")
    if play.posting is None:
        raise Conflict(
            f"A request is kept only for a game's {ref.procedure.noun} until it is accepted."
        )
    spent = ("nonce", "commitment")
    return {name: value for name, value in play.posting.as_sent.items() if name not in spent}
