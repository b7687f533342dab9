"""Takes answers into a combat, under the rules of fair play, and runs it on."""

from typing import Any

from app.charts.book import Book, Place
from app.charts.chart import Reading
from app.errors import Conflict, Forbidden, Malformed, pointer_to, pointing_at
from app.orders.names import check_names
from app.orders.staff import Staff
from app.referee.journal import Answer, Entry, Question, settled_in, value_of
from app.referee.referee import ANYONE, Referee, Sources
from app.rules import RULES_VERSION
from app.rules.keys import has_passed, owners, parse_key
from app.rules.sequence import DONE
from app.rules.units import SIDES
from app.schemas.answers import MOST_ANSWERS, AnswerRequest, band_in, read_answers, with_ids
from app.service import games, proposals, shelf
from app.service.access import Caller
from app.service.procedure import FAIR_PLAY, dice_from, proceed
from app.service.shelf import Change
from app.service.stamps import now
from app.service.stored import Combat, Voiding
from app.steps import Cell
from app.store.session import Session
from app.words import ADJECTIVES, spelt

Given = dict[str, AnswerRequest]


def orders_in_force(session: Session, combat: Combat, known_to: str) -> dict[str, dict[str, Any]]:
    """A combat's own orders come before the game's. A seat knows only its own."""
    standing = games.find(session, combat.game).orders if combat.game else {}
    sides = SIDES if known_to == ANYONE else (known_to,)
    return {side: standing.get(side, {}) | combat.orders.get(side, {}) for side in sides}


def book_in_use(session: Session, combat: Combat) -> Book:
    agreed = shelf.book_of(session, combat.book)
    return proposals.with_own_readings(session, combat.game, combat.number, agreed)


def run(session: Session, combat: Combat, fresh: dict[str, Answer], known_to: str = ANYONE) -> None:
    """As far as it can go. `fresh` is what this request put among the held answers."""
    agreed = shelf.book_of(session, combat.book)
    book = proposals.with_own_readings(session, combat.game, combat.number, agreed)
    orders = orders_in_force(session, combat, known_to)
    staffs = {side: Staff(combat.battle, side, orders.get(side, {}), book) for side in SIDES}

    def look_up(cell: Cell) -> tuple[str, str] | None:
        place = (cell.chart, cell.column, cell.row or 0, cell.shift)
        if (found := agreed.find(*place)) or book is agreed:
            return found
        return (own.value, "earlier_reading") if (own := book.find(*place)) else None

    dice = dice_from(combat.seed, combat.nonce, combat.terms, combat.journal)
    sources = Sources(
        lambda decision: staffs[decision.side].decide(decision),
        look_up,
        None if combat.dice_source == "entered" else dice,
        combat.dice_source,
    )
    referee = Referee(combat.journal, combat.sheet, sources, fresh)
    entries = len(combat.journal)
    combat.state, combat.question = proceed(combat.battle, combat.state, combat.terms, referee)
    if len(combat.journal) > entries:
        # Otherwise the opponent could see more dice before he chose whether to agree.
        combat.void_request = None
        if combat.rules_version.split("+")[-1] != RULES_VERSION:
            combat.rules_version += f"+{RULES_VERSION}"
    if combat.state.step == DONE:
        combat.status = "complete"
    elif combat.question is None:
        declined = combat.journal[-1]
        make_void(combat, Voiding(declined["side"], declined.get("note", "Declined.")))


def make_void(combat: Combat, voiding: Voiding, remark: str = "") -> None:
    combat.status, combat.void = "void", voiding
    combat.question = combat.void_request = None
    text = f'The combat is void{remark}. Reason: "{voiding.reason}"'
    entry = {"n": len(combat.journal) + 1, "rule": FAIR_PLAY, "text": text, "event": "void"}
    combat.journal.append(entry)


def hold(session: Session, caller: Caller, combat: Combat, given: Given) -> dict[str, Answer]:
    """Puts a request's answers among those held. Gives the ones that are new."""
    settled, fresh = settled_in(combat.journal), {}
    for answer in list(given.values()):
        if answer.answers:
            given = given | read_answers(answer.answers, "/answers")
    held = combat.sheet.held.get(caller.side, {})
    # A batch that is sent again may hold answers that were never reached.
    retry = not settled.keys().isdisjoint(given)
    for key, answer in given.items():
        answer.value = with_ids(key, answer.value, combat.battle.place)
        if combat.game:
            _check_fair(caller, combat, key, settled.get(key))
        if key in settled:
            if (earlier := value_of(settled[key])) != answer.value:
                raise Conflict(
                    f"{key} is settled as {spelt(earlier)}. To change it, post a correction."
                )
            continue
        if retry and key in held and held[key].value == answer.value:
            continue
        _check_still_open(combat, key, settled)
        if (asked := combat.question) and asked["key"] == key and asked["kind"] == "chart":
            _remember(session, caller, combat, asked, answer)
        if answer.orders:
            orders = answer.orders.plain()
            check_names(combat.battle, caller.side, orders, "/orders")
            combat.orders[caller.side] = combat.orders.get(caller.side, {}) | orders
        fresh[key] = Answer(answer.value, answer.note, answer.nonce)
    if fresh:
        held = combat.sheet.held[caller.side] = held | fresh
        if len(held) > MOST_ANSWERS:
            raise Malformed(f"A combat holds at most {MOST_ANSWERS} answers for one caller.")
    return fresh


def _check_fair(caller: Caller, combat: Combat, key: str, entry: Entry | None) -> None:
    kind, pointer = parse_key(key).form.kind, pointer_to("answers", key)
    asked = combat.question if combat.question and combat.question["key"] == key else None
    if kind == "roll" and combat.dice_source != "entered":
        raise Forbidden(
            f"The server rolls this game's dice, so nobody sends {key}.", pointer=pointer
        )
    if (kind == "chart" or key.startswith("accept.")) and not (asked or entry):
        raise Forbidden(f"In a game {key} is answered only when it is asked.", pointer=pointer)
    if kind == "chart":
        return
    sides = {known["side"]} if (known := asked or entry) else owners(combat.battle, key)
    if caller.side not in sides:
        raise Forbidden(
            f"{key} is not the {ADJECTIVES[caller.side]} seat's to answer.", pointer=pointer
        )


def check_not_frozen(combat: Combat) -> None:
    if combat.proposed_correction:
        raise Conflict(
            f"A correction of this combat is proposed as {combat.proposed_correction}. Accept, "
            "decline or void that first."
        )


def _check_still_open(combat: Combat, key: str, settled: dict[str, Any]) -> None:
    if combat.status != "waiting":
        raise Conflict(f"The combat is {combat.status}, so it takes no more answers.")
    check_not_frozen(combat)
    if combat.question and has_passed(combat.battle, key, combat.question["key"], settled):
        raise Conflict(f"The step for {key} has passed; the combat is at {combat.question['key']}.")


def _remember(
    session: Session, caller: Caller, combat: Combat, asked: Question, answer: AnswerRequest
) -> None:
    """A reading given to the open question goes to the book; in a game, once it is confirmed."""
    bands = band_in(answer.columns, "/columns"), band_in(answer.rows, "/rows")
    chart, column, row, shift = Place.of(asked)
    who = caller.signature(answer.by)
    reading = Reading(column, row, answer.value, shift, *bands, who, now(), "combat", combat.id)
    change, book = Change(chart, "learn", reading), book_in_use(session, combat)
    if known := book.find(chart, column, row, shift):
        # The book learnt it after the question was asked.
        if combat.game and known.value != answer.value:
            raise Conflict(f"The book says {known.value}, and nobody overrules a known cell alone.")
        return
    with pointing_at("/columns" if answer.columns else "/rows"):
        learnt = change.applied_to(book)
    if combat.game:
        proposal = proposals.Proposal(caller.side, change, combat.id, asked["key"])
        proposals.propose(session, combat.game, proposal, combat.number)
    elif combat.book:
        shelf.put_back(session, combat.book, learnt)
