"""Runs a stored play on, with its game's orders, its chart book and its dice."""

from ..charts.book import Book, Found
from ..errors import Conflict
from ..procedures.registry import NO_ORDERS, Orders
from ..referee.consent import is_acceptance
from ..referee.journal import FAIR_PLAY, Entry
from ..referee.keys import run_of
from ..referee.models import Voiding
from ..referee.procedure import Deputy
from ..referee.referee import ANYONE, Answer, Referee, Sources, Verdict
from ..referee.running import dice_from, proceed
from ..referee.sequence import DONE
from ..referee.steps import Cell, Decision
from ..store.books import book_of
from ..store.games import load_game
from ..store.plays import Play, load_play, refs_where, save_play
from ..store.session import Session
from . import proposals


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


def run(session: Session, play: Play, fresh: dict[str, Answer], known_to: str = ANYONE) -> None:
    """As far as it can go. `fresh` is what this request put among the held answers."""
    procedure, terms = play.procedure, play.terms
    agreed = book_of(session, play.book)
    book = proposals.with_own_readings(session, play, agreed)
    orders = orders_in_force(session, play, known_to)

    deputies: dict[tuple[str, str], Deputy | None] = {}

    def by_orders(decision: Decision) -> Verdict:
        side = decision.side
        runs = play.runs.get(side) if side in orders else None
        scope = run_of(decision.key) if runs else ""
        if (side, scope) not in deputies:
            given = orders.get(side, NO_ORDERS)
            given = given | runs[scope] if runs and scope in runs else given
            deputies[side, scope] = procedure.deputy(play.facts, side, given, book)
        return deputy.decide(decision) if (deputy := deputies[side, scope]) else None

    def look_up(cell: Cell) -> Found | None:
        place = (cell.chart, cell.column, cell.row or 0, cell.shift)
        if (found := agreed.find(*place)) or book is agreed:
            return found
        return Found(own.value, "earlier_reading") if (own := book.find(*place)) else None

    dice = dice_from(play.seed, play.nonce, terms, play.journal)
    rolls = None if play.dice_source == "entered" else dice
    sources = Sources(by_orders, look_up, rolls, play.dice_source)
    referee = Referee(play.journal, play.sheet, sources, fresh)
    entries = len(play.journal)
    play.state, waiting = proceed(procedure, play.facts, play.state, terms, referee)
    play.question = waiting.question if waiting else None
    if waiting and isinstance(need := waiting.need, Decision):
        deputy = (
            None
            if is_acceptance(need.key)
            else procedure.deputy(play.facts, need.side, NO_ORDERS, book)
        )
        waiting.question.suggested = deputy.assume(need) if deputy else None
    if len(play.journal) > entries:
        # A request to void lapses, or the opponent could see more dice before he answered it.
        play.void_request = None
        if play.rules_version.split("+")[-1] != procedure.rules_version:
            play.rules_version += f"+{procedure.rules_version}"
    if play.state.step == DONE:
        play.status = "complete"
    elif not waiting:
        declined = play.journal[-1]
        make_void(play, Voiding(declined.side, declined.note or "Declined."))


def run_game_on(session: Session, game: str) -> None:
    """Runs a game's waiting plays on, after its orders or its book have changed."""
    for ref in refs_where(session, game_id=game, status="waiting"):
        if not (play := load_play(session, ref)).proposed_correction:
            run(session, play, {})
            save_play(session, play)


def make_void(play: Play, voiding: Voiding, remark: str = "") -> None:
    play.status, play.void = "void", voiding
    play.question = play.void_request = None
    text = f'The {play.procedure.noun} is void{remark}. Reason: "{voiding.reason}"'
    play.journal.append(Entry(len(play.journal) + 1, FAIR_PLAY, text, event="void"))


def check_not_frozen(play: Play) -> None:
    if play.proposed_correction:
        raise Conflict(
            f"A correction of this {play.procedure.noun} is proposed as "
            f"{play.proposed_correction}. Accept, decline or void that first."
        )
