"""Opening, answering and voiding combats."""

from typing import Any

from app.errors import Conflict, Forbidden, NotFound
from app.orders.names import check_names
from app.orders.staff import Staff
from app.referee.dice import new_seed, seed_from
from app.referee.journal import settled_in
from app.referee.referee import Sheet
from app.rules import RULES_VERSION
from app.rules.keys import parse_key
from app.rules.line_up import LineUp
from app.rules.sequence import start
from app.rules.units import SIDES
from app.schemas.answers import read_answers
from app.schemas.orders import Orders
from app.schemas.requests import CombatRequest, VoidRequest
from app.service import corrections, games, play, records, shelf, stored, views
from app.service.access import Caller, admit
from app.service.attempts import Attempt, once
from app.service.games import Game
from app.service.posting import read_request
from app.service.stamps import new_id, now
from app.service.stored import Combat, Voiding
from app.store.session import Session
from app.store.tables import CombatRow
from app.words import folded


def draft(session: Session, caller: Caller, request: CombatRequest, game: Game | None) -> Combat:
    """The combat that a request describes, before its first step. Nothing is stored."""
    battle, orders = read_request(request, game, caller.side)
    charts = game.book if game else request.charts
    shelved = shelf.named_in_request(session, caller, charts) if charts else None
    if (game.dice if game else request.dice) == "ask":
        source = "entered"
    else:
        source = "server" if request.seed is None else "seed"
    return Combat(
        id=new_id(),
        created_at=now(),
        rules_version=RULES_VERSION,
        battle=battle,
        state=start(battle),
        sheet=Sheet(),
        dice_source=source,
        seed=new_seed() if request.seed is None else seed_from(request.seed),
        orders=orders,
        label=request.label,
        nonce=request.nonce,
        book=shelved.id if shelved else None,
        practice=bool(shelved and shelved.book.practice),
    )


def open_combat(
    session: Session, caller: Caller, request: CombatRequest, attempt: Attempt
) -> tuple[str, bytes]:
    """The new combat's id and view."""
    admit(caller, request.game)

    def make() -> str:
        game = games.find(session, request.game) if request.game else None
        combat = draft(session, caller, request, game)
        if request.commitment and request.commitment != (game and game.commitment):
            raise Conflict(
                "That is not the game's commitment; another combat may have been opened since. "
                "Read the game again, and pick a new nonce."
            )
        if game:
            game.combats += 1
            combat.game, combat.number, combat.opened_by = game.id, game.combats, caller.side
            combat.seed = game.draw_seed()
            games.save(session, game)
        fresh = play.hold(session, caller, combat, read_answers(request.answers, "/answers"))
        play.run(session, combat, fresh)
        stored.save(session, combat, new=True)
        return combat.id

    id = once(session, attempt, make)
    return id, views.show(session, caller, id)


def answer(session: Session, caller: Caller, id: str, given: play.Given) -> bytes:
    combat = stored.load(session, caller, id)
    accepted = combat.accepted
    fresh = play.hold(session, caller, combat, given)
    # With no answers at all it is a nudge: the book may have learnt the open cell.
    if (fresh or not given) and combat.status == "waiting" and not combat.proposed_correction:
        if (acceptance := fresh.get(combat.terms.acceptance or "")) and acceptance.value:
            corrections.mend_book(session, caller, combat)
        play.run(session, combat, fresh)
        stored.save(session, combat)
        if combat.corrects and not accepted:
            corrections.conclude(session, caller, combat)
    return views.show(session, caller, id)


def answer_question(session: Session, caller: Caller, id: str, given: play.Given) -> bytes:
    """For an answer to a question that was shown. It is never held for a later one."""
    combat = stored.load(session, caller, id)
    if not given.keys() <= {(combat.question or {}).get("key"), *settled_in(combat.journal)}:
        raise Conflict("That question is no longer open. This is where the combat stands now.")
    return answer(session, caller, id, given)


def withdraw_answer(session: Session, caller: Caller, id: str, key: str) -> bytes:
    combat = stored.load(session, caller, id)
    parse_key(key)
    if key in settled_in(combat.journal):
        raise Conflict(f"{key} has been used. To change it, post a correction.")
    if combat.status != "waiting":
        raise Conflict(f"The combat is {combat.status}, so its answers stay as they are.")
    if combat.sheet.held.get(caller.side, {}).pop(key, None) is None:
        raise NotFound(f"You hold no answer for {key}.")
    stored.save(session, combat)
    return views.show(session, caller, id)


def suggested_line_up(session: Session, caller: Caller, id: str) -> dict[str, list[str]]:
    """What the orders, or else the default ones, would answer if a line-up is asked."""
    combat = stored.load(session, caller, id)
    if not (combat.question and "roles" in combat.question["legal"]):
        return {}
    key, side, roles = (combat.question[name] for name in ("key", "side", "legal"))
    orders = play.orders_in_force(session, combat, caller.side).get(side, {})
    staff = Staff(combat.battle, side, orders, shelf.NO_BOOK)
    return dict(staff.assume(LineUp(key, side, roles["roles"], must_order=False)))


def orders_in_force(session: Session, caller: Caller, id: str, side: str) -> dict[str, Any]:
    _check_own_side(caller, side)
    return play.orders_in_force(session, stored.load(session, caller, id), side)[side]


def orders_of(session: Session, caller: Caller, id: str, side: str) -> dict[str, Any]:
    combat = stored.load(session, caller, id)
    _check_own_side(caller, side)
    return combat.orders.get(side, {})


def give_orders(session: Session, caller: Caller, id: str, side: str, orders: Orders) -> bytes:
    combat = stored.load(session, caller, id)
    _check_own_side(caller, side)
    if combat.status != "waiting":
        raise Conflict(f"The combat is {combat.status}, so it takes no more orders.")
    play.check_not_frozen(combat)
    combat.orders[side] = orders.plain()
    check_names(combat.battle, side, combat.orders[side], "")
    play.run(session, combat, {})
    stored.save(session, combat)
    return views.show(session, caller, id)


def _check_own_side(caller: Caller, side: str) -> None:
    if side not in SIDES:
        raise NotFound("The sides are axis and allies.")
    if caller.game and side != caller.side:
        raise Forbidden("A seat sees and gives only its own orders.")


def resume_all(session: Session, caller: Caller) -> None:
    """Runs a game's waiting combats on, after its orders or its book have changed."""
    for row in session.all(CombatRow, "id", game_id=caller.game, status="waiting"):
        combat = stored.load(session, caller, row["id"])
        if not combat.proposed_correction:
            play.run(session, combat, {})
            stored.save(session, combat)


def void(
    session: Session, caller: Caller, id: str, request: VoidRequest, attempt: Attempt
) -> bytes:
    once(session, attempt, lambda: _void(session, caller, id, request))
    return views.show(session, caller, id)


def _void(session: Session, caller: Caller, id: str, request: VoidRequest) -> str:
    combat = stored.load(session, caller, id)
    if combat.status == "void":
        return id
    play.check_not_frozen(combat)
    if combat.corrected_by:
        raise Conflict(f"This revision was corrected. Void {combat.corrected_by} instead.")
    voiding, asked = (
        Voiding(caller.side or None, request.reason or "None given."),
        combat.void_request,
    )
    # A browser changes the line breaks in what it sends back.
    theirs = folded(asked.reason) if asked and asked.by != caller.side else None
    if request.agree_to is not None and folded(request.agree_to) != theirs:
        raise Conflict("That request to void has lapsed or was taken back, so the combat stands.")
    accepted, remark = combat.accepted, ""
    if combat.game and accepted:
        if asked is None or asked.by == caller.side:
            combat.void_request = voiding
            stored.annotate(session, combat)
            return id
        voiding, remark = asked, ", by both seats' agreement"
    if combat.status == "complete":
        digest = records.record(session, caller, id)["digest"]
        remark += f"; as complete, its record's digest was {digest}"
    play.make_void(combat, voiding, remark)
    stored.annotate(session, combat)
    if combat.corrects and not accepted:
        corrections.conclude(session, caller, combat)
    return id


def keep(session: Session, caller: Caller, id: str) -> bytes:
    """Refuses, or takes back, a request to void."""
    combat = stored.load(session, caller, id)
    combat.void_request = None
    stored.annotate(session, combat)
    return views.show(session, caller, id)
