"""Standing orders, for a game or for one play."""

from ..errors import Conflict, Forbidden, NotFound
from ..procedures.registry import NO_ORDERS, Orders
from ..referee.consent import is_games_own
from ..referee.referee import NO_SOURCES, Referee, Sheet, planned
from ..referee.running import proceed
from ..referee.steps import Decision
from ..store.games import load_game, save_game
from ..store.plays import Play, Ref, save_play
from ..store.session import Session
from ..text.data import Value
from ..text.words import listed
from . import views
from .callers import Caller, as_seat, game_for, play_for
from .running import book_in_use, check_not_frozen, hand_of, orders_in_force, run, run_game_on
from .saving import save_moved


def game_orders(session: Session, caller: Caller, id: str) -> Orders:
    as_seat(caller, id)
    return load_game(session, id).orders.get(caller.side, NO_ORDERS)


def give_game_orders(session: Session, caller: Caller, id: str, orders: Orders) -> Orders:
    game = game_for(session, caller, id)
    game.orders[caller.side] = orders
    save_game(session, game)
    run_game_on(session, caller)
    return orders


def play_orders(session: Session, caller: Caller, ref: Ref, side: str) -> Orders:
    return _own_play(session, caller, ref, side).orders.get(side, NO_ORDERS)


def all_orders(session: Session, caller: Caller, ref: Ref, side: str) -> Orders:
    """The play's own orders, over the game's."""
    return orders_in_force(session, _own_play(session, caller, ref, side), side)[side]


def give_play_orders(
    session: Session, caller: Caller, ref: Ref, side: str, orders: Orders
) -> bytes:
    play = _own_play(session, caller, ref, side)
    if play.status != "waiting":
        raise Conflict(
            f"The {ref.procedure.noun} is {play.status}, so it takes no more orders.",
            kind="already-ended",
        )
    check_not_frozen(play)
    ref.procedure.check_orders(play.facts, side, orders, "")
    play.orders[side] = orders
    if run(session, play, {}, hand_of(session, caller, play)):
        save_moved(session, caller, play)
    else:
        save_play(session, play)
    return views.show(session, caller, ref)


def _own_play(session: Session, caller: Caller, ref: Ref, side: str) -> Play:
    play = play_for(session, caller, ref)
    if side not in ref.procedure.sides:
        raise NotFound(f"The sides are {listed(ref.procedure.sides)}.")
    if caller.game and side != caller.side:
        raise Forbidden("A seat sees and gives only its own orders.")
    return play


def preset(session: Session, caller: Caller, ref: Ref) -> Value:
    """What the caller's orders, or else the default ones, would answer to the open decision."""
    play = play_for(session, caller, ref)
    table = Referee(play.whole_journal, Sheet(), NO_SOURCES, {})
    _, waiting = proceed(ref.procedure, play.facts, play.state, play.terms, table)
    if not (waiting and isinstance(need := waiting.need, Decision)) or is_games_own(need.key):
        return None
    own = planned(need, play.plans) if need.side == caller.side else need
    orders = orders_in_force(session, play, caller.side).get(need.side, NO_ORDERS)
    deputy = ref.procedure.deputy(play.facts, need.side, orders, book_in_use(session, play))
    return deputy.assume(own) if deputy else None
