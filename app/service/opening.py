"""Opening a play."""

from typing import cast

from ..errors import Conflict, Malformed
from ..procedures.registry import SEATS
from ..referee.dice import new_seed, seed_from
from ..referee.models import DiceSource, PlayRequest, Posted
from ..referee.procedure import Opener, Procedure
from ..referee.referee import Sheet
from ..schemas.answers import read_answers
from ..store.games import GameAsStored, StoredGame
from ..store.ids import new_id, now
from ..store.plays import Play, Posting, Ref
from ..store.session import Session
from . import answering, forces, views
from .callers import Caller, admit, book_for
from .idempotency import Idempotency, once
from .running import commit_dice, hand_of, run
from .saving import save_moved

FIXED_BY_A_GAME = ("charts", "dice", "seed")


def open_play(
    session: Session,
    caller: Caller,
    procedure: Procedure,
    posted: PlayRequest | Posted,
    sent: Idempotency,
) -> tuple[str, bytes]:
    """The new play's id and view."""
    if posted.game and not procedure.in_games:
        raise Malformed(f"A {procedure.noun} is not played in a game.", pointer="/game")
    admit(caller, posted.game)

    def make() -> str:
        game = GameAsStored(session, posted.game) if posted.game else None
        if game:
            request, play = _draft_in_game(session, caller, procedure, posted, game)
        else:
            request = cast(PlayRequest, posted)
            play = draft(session, caller, procedure, request, None)
        if request.commitment and request.commitment != (game and game.rules.commitment):
            raise Conflict(
                "That is not the game's commitment; another combat may have been opened since. "
                "Read the game again, and pick a new nonce.",
                kind="commitment-changed",
            )
        if game:
            _enter(session, play, game.rules, caller.side)
        given = read_answers(procedure.keys, request.answers, "/answers")
        fresh = answering.hold(session, caller, play, given)
        run(session, play, fresh, hand_of(session, caller, play, request.nonce))
        save_moved(session, caller, play, new=True)
        return play.id

    id = once(session, sent, make)
    return id, views.show(session, caller, Ref(procedure, id))


def _draft_in_game(
    session: Session,
    caller: Caller,
    procedure: Procedure,
    posted: PlayRequest | Posted,
    game: GameAsStored,
) -> tuple[PlayRequest, Play]:
    sent = (
        posted.document
        if isinstance(posted, Posted)
        else posted.model_dump(mode="json", exclude_unset=True)
    )
    other = SEATS.other(caller.side)
    awaited = procedure.has_forces and sent.get(other) is None
    document = forces.in_full(procedure, game, sent | {other: {}} if awaited else sent)
    request = forces.checked(procedure.request, document)
    opener = Opener(caller.side, game, *((None, other) if awaited else (other, None)))
    play = draft(session, caller, procedure, request, opener)
    play.brought_by, play.posting = opener.awaited, Posting(sent, document if awaited else None)
    forces.hide_plan(play, caller.side)
    return request, play


def draft(
    session: Session,
    caller: Caller,
    procedure: Procedure,
    request: PlayRequest,
    opener: Opener | None,
) -> Play:
    """The play that a request describes, before its first step. Nothing is stored."""
    game = opener.game if opener else None
    for name in FIXED_BY_A_GAME if game else ():
        if getattr(request, name) is not None:
            detail = f"A game's {procedure.noun} cannot set {name}: the game fixes it."
            raise Malformed(f"{detail} Remove the field.", pointer=f"/{name}")
    facts, orders = procedure.set_up(request, opener)
    charts = game.rules.book if game else request.charts
    book = book_for(session, caller, charts, "/charts") if charts else None
    source: DiceSource = "server" if request.seed is None else "seed"
    return Play(
        id=new_id(),
        kind=procedure.name,
        created_at=now(),
        rules_version=procedure.rules_version,
        facts=facts,
        state=procedure.start(facts),
        sheet=Sheet(),
        dice_source="entered" if request.dice == "ask" else source,
        seed=new_seed() if request.seed is None else seed_from(request.seed),
        orders=orders,
        label=request.label,
        nonce=request.nonce,
        book=book.id if book else None,
        practice=bool(book and book.book.practice and procedure.charts),
    )


def _enter(session: Session, play: Play, game: StoredGame, opener: str) -> None:
    """It takes the game's next number, whatever its procedure."""
    game.combats += 1
    play.game, play.number, play.opened_by = game.id, game.combats, opener
    commit_dice(session, game, play)
