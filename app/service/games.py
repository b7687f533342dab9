"""Starting a game, and reading it."""

import secrets

from msgspec import convert

from ..documents import fingerprint
from ..errors import Malformed
from ..procedures.registry import SEATS, Options
from ..referee.dice import new_seed, seed_from
from ..referee.running import TEST_GAME
from ..referee.throws import host_in_words
from ..schemas.games import Game, GameRequest, NewGame
from ..store import books
from ..store.games import StoredGame, load_game, save_game
from ..store.ids import new_id, now
from ..store.session import Session
from ..store.tables import GameRow, TokenRow
from ..text.data import encode
from . import seats
from .callers import PLAYER, Caller, admit, book_for, game_for, hashed, mark_of
from .history import add_event
from .idempotency import Idempotency, once


def create(session: Session, caller: Caller, request: GameRequest, sent: Idempotency) -> NewGame:
    admit(caller, None)
    digest = fingerprint(request.model_dump(exclude={"token"}))

    if request.seed is not None and request.dice == "ask":
        raise Malformed(
            "A seed makes the server's dice, so it cannot go with ask.", pointer="/seed"
        )
    token = request.token or secrets.token_hex(32)

    def make() -> str:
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
            next_seed=new_seed() if request.seed is None else seed_from(request.seed),
            host=request.host or request.side,
            test=request.seed is not None,
        )
        session.add(GameRow, id=id, document=encode(game))
        seats.issue(session, token, id, request.side, PLAYER)
        text = f"{SEATS.player(request.side)} starts the game. {seats.terms_of(game)}"
        add_event(session, id, "game.started", text, request.side)
        return id

    id = once(session, sent, make)
    shown = vars(show(session, Caller(id, request.side, PLAYER, token), id))
    if not seats.holds(session, token, id, request.side, PLAYER):
        # Whoever knows the key could have sent this repeat, so it gets no secret.
        return NewGame(**shown | {"token_mark": "", "alerts": []}, token=None)
    return NewGame(**shown | {"invitation": seats.invitation_for(token)}, token=token)


def show(session: Session, caller: Caller, id: str) -> Game:
    game = game_for(session, caller, id)
    invitation = seats.invitation_for(caller.credential)
    notices = books.book_of(session, game.book).notice, TEST_GAME if game.test else None
    return Game(
        id=game.id,
        name=game.name,
        variant=game.variant,
        options=game.options,
        dice=game.dice,
        charts=game.book,
        notice=" ".join(filter(None, notices)) or None,
        created_at=game.created_at,
        side=caller.side,
        invitation=invitation
        if hashed(invitation) == game.invitation and not game.claimed
        else None,
        open_seat=None if game.claimed else SEATS.other(game.creator),
        commitment=game.commitment,
        combats=game.combats,
        host=game.host,
        host_request=next(iter(game.host_wishes.values()), None),
        test=game.test,
        token_mark=mark_of(hashed(caller.credential)),
        alerts=game.alerts.get(caller.side, []),
    )


def name_host(session: Session, caller: Caller, id: str, host: str) -> Game:
    """It changes when both seats have named the same one. Naming the present one refuses that."""
    game, other = game_for(session, caller, id), SEATS.other(caller.side)
    named = host_in_words(host, SEATS)
    if host == game.host:
        game.host_wishes = {}
    elif game.host_wishes.get(other) == host:
        game.host, game.host_wishes = host, {}
        # Whoever ran the server until now may know the seed that is committed to.
        game.draw_seed()
        add_event(
            session,
            id,
            "host.changed",
            f"Both seats agree, for later combats: {named}",
            caller.side,
        )
    elif game.host_wishes != {caller.side: host}:
        game.host_wishes = {caller.side: host}
        text = f"{caller.called} asks for this: {named}"
        add_event(session, id, "host.asked", text, caller.side, waits_for=other)
    save_game(session, game)
    return show(session, caller, id)


def dismiss_alerts(session: Session, caller: Caller, id: str) -> Game:
    game = game_for(session, caller, id)
    game.alerts.pop(caller.side, None)
    save_game(session, game)
    return show(session, caller, id)
