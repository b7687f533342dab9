"""Runs a stored play on, with its game's orders, its chart book and its dice."""

import secrets
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from ..charts.book import Book, Found
from ..documents import fingerprint
from ..errors import Conflict
from ..procedures.registry import NO_ORDERS, PROCEDURES, SEATS, Orders
from ..referee.consent import is_games_own, is_throw
from ..referee.journal import decision_question
from ..referee.keys import runs_over
from ..referee.models import PlaySummary, Voiding
from ..referee.procedure import Deputy
from ..referee.referee import ANYONE, Answer, Ordered, Referee, Sources, Verdict, planned
from ..referee.running import agreed_dice, proceed, void_entry
from ..referee.sealing import seal
from ..referee.sequence import DONE
from ..referee.steps import Cell, Decision, Roll
from ..referee.throws import GuestsDice, Hand
from ..store.books import book_of
from ..store.games import StoredGame, load_game, save_game
from ..store.ids import now
from ..store.plays import Play, Ref, load_play
from ..store.session import Session
from ..store.tables import NonceRow, PlayRow
from . import proposals
from .callers import Caller, hashed, mark_of
from .saving import save_moved


def orders_in_force(session: Session, play: Play, known_to: str) -> dict[str, Orders]:
    """A play's own orders come before the game's. A seat knows only its own."""
    standing = load_game(session, play.game).orders if play.game else {}
    sides = play.procedure.sides if known_to == ANYONE else (known_to,)
    return {
        side: standing[side] | play.orders.get(side, NO_ORDERS)
        if side in standing
        else play.orders.get(side, NO_ORDERS)
        for side in sides
    }


def book_in_use(session: Session, play: Play) -> Book:
    return proposals.with_own_readings(session, play, book_of(session, play.book))


def hand_of(session: Session, caller: Caller, play: Play, *nonces: str | None) -> Hand | None:
    """What a guest's request brings to the dice. Any request's nonces count as seen from now on."""
    if not play.guest:
        return None
    unseen = [nonce for nonce in nonces if nonce and _first_sight(session, play.game, nonce)]
    if caller.side != play.guest:
        return None
    nonce = unseen[0] if unseen else secrets.token_hex(16)
    return Hand(nonce, not unseen, mark_of(hashed(caller.credential)), caller.teammate)


def _first_sight(session: Session, game: str | None, nonce: str) -> bool:
    if session.one(NonceRow, "id", id=(id := fingerprint([game, nonce])[:32])):
        return False
    session.add(NonceRow, id=id)
    return True


def _dice(
    play: Play, fresh: dict[str, Answer], hand: Hand | None
) -> Callable[[Roll[Any]], list[int]] | None:
    if play.dice_source == "entered":
        return None
    if not play.guest:
        return agreed_dice(play.seed, play.nonce, play.terms, play.journal)
    asked = play.question.key if play.question and is_throw(play.question.key) else None
    # Once a throw has been asked for, nothing but its answer gives it.
    hand = hand if asked is None or asked in fresh else None
    return GuestsDice(play.seed, play.guest, SEATS, play.journal, hand, asked is not None)


def run(
    session: Session,
    play: Play,
    fresh: dict[str, Answer],
    hand: Hand | None = None,
    known_to: str = ANYONE,
) -> bool:
    """As far as it can go. `fresh` is what this request answers. Gives whether it moved."""
    procedure, terms = play.procedure, play.terms
    agreed = book_of(session, play.book)
    book = proposals.with_own_readings(session, play, agreed)
    orders = orders_in_force(session, play, known_to)

    deputies: dict[tuple[str, tuple[str, ...]], Deputy | None] = {}

    def by_orders(decision: Decision) -> Verdict:
        side = decision.side
        runs = play.runs.get(side) if side in orders else None
        scope = runs_over(decision.key, runs) if runs else ()
        if (side, scope) not in deputies:
            given = orders.get(side, NO_ORDERS)
            for each in scope:
                given |= play.runs[side][each]
            deputies[side, scope] = procedure.deputy(play.facts, side, given, book)
        verdict = deputy.decide(decision) if (deputy := deputies[side, scope]) else None
        # The default orders are published, so naming one would tell the opponent the order.
        if play.game and isinstance(verdict, Ordered):
            return Ordered(verdict.value, "standing_order", None)
        return verdict

    def look_up(cell: Cell) -> Found | None:
        place = (cell.chart, cell.column, cell.row or 0, cell.shift)
        if (found := agreed.find(*place)) or book is agreed:
            return found
        return Found(own.value, "earlier_reading") if (own := book.find(*place)) else None

    sources = Sources(by_orders, look_up, _dice(play, fresh, hand), play.dice_source, play.plans)
    entries, written = len(play.journal), len(play.journal) + len(play.sealed)
    # In place, since the dice write each throw into this list.
    play.journal += play.whole_journal[entries:] if play.sealed else ()
    referee = Referee(play.journal, play.sheet, sources, fresh)
    play.state, waiting = proceed(procedure, play.facts, play.state, terms, referee)
    moved = len(play.journal) > written
    play.sealed = seal(play.journal, entries, waiting) if play.game else []
    play.question, play.own_question = waiting.question if waiting else None, None
    if play.game:
        proposals.note_cells_used(session, play, play.journal[entries:])
    if waiting and isinstance(need := waiting.need, Decision):
        deputy = (
            None
            if is_games_own(need.key)
            else procedure.deputy(play.facts, need.side, NO_ORDERS, book)
        )
        waiting.question.suggested = deputy.assume(need) if deputy else None
        if deputy and (own := planned(need, play.plans)) is not need:
            play.own_question = replace(decision_question(own), suggested=deputy.assume(own))
    if play.posting and play.accepted:
        play.posting = None
    if moved:
        # A request to void lapses, or the opponent could see more dice before he answered it.
        play.void_request = None
        if play.rules_version.split("+")[-1] != procedure.rules_version:
            play.rules_version += f"+{procedure.rules_version}"
        stamp(play, entries)
        if hand and hand.drawn:
            _first_sight(session, play.game, hand.nonce)
    if play.state.step == DONE:
        play.status = "complete"
    elif not waiting:
        declined = play.journal[-1]
        make_void(play, Voiding(declined.side, declined.note or "Declined."))
    return moved


def run_game_on(session: Session, caller: Caller) -> None:
    """Runs a game's waiting plays on, after its orders or its book have changed."""
    for row in session.all(PlayRow, "id procedure summary", game_id=caller.game, status="waiting"):
        summary = PlaySummary.model_validate_json(row["summary"])
        if summary.proposed_correction or (summary.question and is_games_own(summary.question.key)):
            continue
        play = load_play(session, Ref(PROCEDURES[row["procedure"]], row["id"]))
        if run(session, play, {}, hand_of(session, caller, play)):
            save_moved(session, caller, play)


def make_void(play: Play, voiding: Voiding, by_both: bool = False, was: str | None = None) -> None:
    play.status, play.void = "void", voiding
    play.question = play.own_question = play.void_request = play.disputed = None
    play.sealed = []
    n, noun = len(play.journal) + 1, play.procedure.noun
    play.journal.append(void_entry(n, noun, voiding.reason, by_both, was))
    stamp(play, -1)


def stamp(play: Play, first: int) -> None:
    """Outside a game entries have no time, so that the same request gives the same journal."""
    if play.game:
        time = now()
        for entry in play.journal[first:]:
            entry.at = time


def check_not_frozen(play: Play) -> None:
    if play.proposed_correction:
        raise Conflict(
            f"A correction of this {play.procedure.noun} is proposed as "
            f"{play.proposed_correction}. Accept, decline or void that first.",
            kind="correction-pending",
        )


def commit_dice(session: Session, game: StoredGame, play: Play) -> None:
    """The play takes the seed that its game has committed to, under the game's present terms."""
    play.seed, play.dice_source, play.host = game.draw_seed(), game.dice_source, game.host
    play.nonce = None if game.test else play.nonce
    save_game(session, game)
