"""Starting a game, and reading it."""

from msgspec import convert

from ..documents import fingerprint
from ..procedures.registry import SEATS, Options
from ..referee.dice import new_seed
from ..schemas.games import Game, GameRequest, NewGame
from ..store import books
from ..store.games import StoredGame, load_game
from ..store.ids import new_id, now
from ..store.session import Session
from ..store.tables import GameRow, TokenRow
from ..text.data import encode
from . import seats
from .callers import Caller, admit, book_for, game_for, hashed
from .idempotency import Idempotency, once_with_secret


def create(session: Session, caller: Caller, request: GameRequest, sent: Idempotency) -> NewGame:
    admit(caller, None)
    digest = fingerprint(request.model_dump(exclude={"token"}))

    def make(secret: str) -> str:
        token = request.token or secret
        if seat := session.one(TokenRow, "game_id", id=hashed(token), side=request.side):
            earlier = load_game(session, seat["game_id"])
            if earlier.request == digest:
                return earlier.id
        id, book = new_id(), books.NO_BOOK
        if request.charts:
            book = book_for(session, caller, request.charts, "/charts").book
        game = StoredGame(
            id=id,
            name=request.name,
            variant=request.variant,
            options=convert(request.options.model_dump(), Options),
            dice=request.dice,
            book=books.add(session, request.name, id, book),
            created_at=now(),
            creator=request.side,
            request=digest,
            invitation=hashed(seats.invitation_for(token)),
            next_seed=new_seed(),
        )
        session.add(GameRow, id=id, document=encode(game))
        seats.issue(session, token, id, request.side, seats.PLAYER)
        return id

    id, secret = once_with_secret(session, sent, make)
    token = request.token or secret
    seated = Caller(id, request.side, seats.PLAYER, token)
    shown = vars(show(session, seated, id)) | {"invitation": seats.invitation_for(token)}
    return NewGame(**shown, token=token)


def show(session: Session, caller: Caller, id: str) -> Game:
    game = game_for(session, caller, id)
    invitation = seats.invitation_for(caller.credential)
    return Game(
        id=game.id,
        name=game.name,
        variant=game.variant,
        options=game.options,
        dice=game.dice,
        charts=game.book,
        notice=books.book_of(session, game.book).notice,
        created_at=game.created_at,
        side=caller.side,
        invitation=invitation
        if hashed(invitation) == game.invitation and not game.claimed
        else None,
        open_seat=None if game.claimed else SEATS.other(game.creator),
        commitment=game.commitment,
        combats=game.combats,
    )
