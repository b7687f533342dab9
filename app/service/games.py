"""Games, their two seats, and the tokens that hold them."""

import hmac
from typing import Any

from msgspec import Struct, convert, json

from app.documents import fingerprint
from app.errors import Conflict, Forbidden
from app.referee.dice import commitment_to, new_seed
from app.rules.units import ENEMY, Options
from app.schemas.games import GameRequest, SeatRequest, TeammateRequest
from app.service import View, shelf
from app.service.access import Caller, admit, hashed, not_found
from app.service.attempts import Attempt, once_with_secret
from app.service.stamps import new_id, now
from app.store.session import Session
from app.store.tables import GameRow, TokenRow

# The name of a seat's first token, which alone manages the others.
PLAYER = "player"
MOST_TEAMMATES = 20


class Game(Struct):
    id: str
    name: str
    variant: str
    options: Options
    dice: str
    book: str
    created_at: str
    creator: str
    # Digests: of the request that made it, and of its invitation.
    request: str
    invitation: str
    next_seed: str
    claimed: bool = False
    combats: int = 0
    orders: dict[str, dict[str, Any]] = {}

    @property
    def commitment(self) -> str | None:
        return commitment_to(self.next_seed) if self.dice == "server" else None

    def draw_seed(self) -> str:
        """The seed that was committed to. The next combat's is published from now on."""
        seed, self.next_seed = self.next_seed, new_seed()
        return seed


def find(session: Session, id: str) -> Game:
    if (row := session.one(GameRow, "document", id=id)) is None:
        raise not_found("game")
    return json.decode(row["document"], type=Game)


def enter(session: Session, caller: Caller, id: str) -> Game:
    admit(caller, id)
    return find(session, id)


def save(session: Session, game: Game) -> None:
    session.change(GameRow, game.id, document=json.encode(game))


def _invitation_for(token: str) -> str:
    """Derived from the creator's token, so that he can see it again though it is not stored."""
    return hmac.digest(token.encode(), b"invitation", "sha256").hex()[:40]


def _issue(session: Session, token: str, game: str, side: str, name: str) -> None:
    if session.one(TokenRow, "id", id=hashed(token)):
        raise Conflict("That token is in use. Bring a new random one.")
    session.add(TokenRow, id=hashed(token), game_id=game, side=side, name=name, created_at=now())


def _holds(session: Session, token: str, game: str, side: str, name: str) -> bool:
    return bool(session.one(TokenRow, "id", id=hashed(token), game_id=game, side=side, name=name))


def create(session: Session, caller: Caller, request: GameRequest, attempt: Attempt) -> View:
    admit(caller, None)
    digest = fingerprint(request.model_dump(exclude={"token"}))

    def make(secret: str) -> str:
        token = request.token or secret
        if seat := session.one(TokenRow, "game_id", id=hashed(token), side=request.side):
            earlier = find(session, seat["game_id"])
            if earlier.request == digest:
                return earlier.id
        id, book = new_id(), shelf.NO_BOOK
        if request.charts:
            book = shelf.named_in_request(session, caller, request.charts).book
        game = Game(
            id=id,
            name=request.name,
            variant=request.variant,
            options=convert(request.options.model_dump(), Options),
            dice=request.dice,
            book=shelf.shelve(session, request.name, id, book),
            created_at=now(),
            creator=request.side,
            request=digest,
            invitation=hashed(_invitation_for(token)),
            next_seed=new_seed(),
        )
        session.add(GameRow, id=id, document=json.encode(game))
        _issue(session, token, id, request.side, PLAYER)
        return id

    id, secret = once_with_secret(session, attempt, make)
    token = request.token or secret
    seated = Caller(id, request.side, PLAYER, token)
    return show(session, seated, id) | {"token": token, "invitation": _invitation_for(token)}


def show(session: Session, caller: Caller, id: str) -> View:
    game = enter(session, caller, id)
    invitation = _invitation_for(caller.credential)
    return {
        "id": game.id,
        "name": game.name,
        "variant": game.variant,
        "options": game.options,
        "dice": game.dice,
        "charts": game.book,
        "notice": shelf.book_of(session, game.book).notice,
        "created_at": game.created_at,
        "side": caller.side,
        "invitation": invitation
        if hashed(invitation) == game.invitation and not game.claimed
        else None,
        "open_seat": None if game.claimed else ENEMY[game.creator],
        "commitment": game.commitment,
        "combats": game.combats,
    }


def claim_seat(session: Session, id: str, request: SeatRequest, attempt: Attempt) -> View:
    game = find(session, id)
    side = ENEMY[game.creator]
    if not hmac.compare_digest(hashed(request.invitation.strip()), game.invitation):
        raise Forbidden("That is not this game's invitation. Ask your opponent to send it again.")

    def make(secret: str) -> str:
        token = request.token or secret
        if not game.claimed:
            game.claimed = True
            save(session, game)
            _issue(session, token, id, side, PLAYER)
        elif not _holds(session, token, id, side, PLAYER):
            raise Conflict(
                "This invitation has been used. If that was not you, somebody else holds your "
                "seat: start a new game."
            )
        return id

    _, secret = once_with_secret(session, attempt, make)
    return {"game": id, "side": side, "name": PLAYER, "token": request.token or secret}


def teammates(session: Session, caller: Caller, id: str) -> View:
    admit(caller, id)
    rows = session.all(TokenRow, "name created_at", game_id=id, side=caller.side)
    return {"items": [dict(row) for row in rows]}


def _as_player(caller: Caller, id: str) -> None:
    admit(caller, id)
    if caller.name != PLAYER:
        raise Forbidden("Only the seat's own player issues and revokes teammates' tokens.")


def add_teammate(
    session: Session, caller: Caller, id: str, request: TeammateRequest, attempt: Attempt
) -> View:
    _as_player(caller, id)

    def make(secret: str) -> str:
        token = request.token or secret
        if not _holds(session, token, id, caller.side, request.name):
            names = [mate["name"] for mate in teammates(session, caller, id)["items"]]
            if request.name in names:
                raise Conflict(
                    "A token of this seat has that name. Revoke it, or use another name."
                )
            if len(names) > MOST_TEAMMATES:
                raise Conflict(f"A seat has at most {MOST_TEAMMATES} teammates. Revoke one first.")
            _issue(session, token, id, caller.side, request.name)
        return id

    _, secret = once_with_secret(session, attempt, make)
    return {"game": id, "side": caller.side, "name": request.name, "token": request.token or secret}


def revoke_teammate(session: Session, caller: Caller, id: str, name: str) -> View:
    _as_player(caller, id)
    if name == PLAYER:
        raise Conflict("A seat cannot give up its own token. Replace it instead.")
    for row in session.all(TokenRow, "id", game_id=id, side=caller.side, name=name):
        session.remove(TokenRow, row["id"])
    return teammates(session, caller, id)


def replace_token(session: Session, caller: Caller, id: str, token: str) -> View:
    game = enter(session, caller, id)
    if token != caller.credential:
        if not _holds(session, caller.credential, id, caller.side, caller.name):
            raise Conflict("This token has just been replaced.")
        _issue(session, token, id, caller.side, caller.name)
        session.remove(TokenRow, hashed(caller.credential))
        if caller.name == PLAYER and not game.claimed:
            # Whoever has the old token can derive the old invitation.
            game.invitation = hashed(_invitation_for(token))
            save(session, game)
    return {"game": id, "side": caller.side, "name": caller.name, "token": token}
