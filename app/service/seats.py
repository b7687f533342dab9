"""A game's two seats, and the tokens that hold them."""

import hmac

from ..errors import Conflict, Forbidden
from ..procedures.registry import SEATS
from ..schemas.games import Seat, SeatRequest, Teammate, TeammateRequest, Teammates
from ..store.games import load_game, save_game
from ..store.ids import now
from ..store.session import Session
from ..store.tables import TokenRow
from .callers import Caller, admit, game_for, hashed
from .idempotency import Idempotency, once_with_secret

# The name of a seat's first token, which alone manages the others.
PLAYER = "player"
MOST_TEAMMATES = 20


def invitation_for(token: str) -> str:
    """Derived from the creator's token, so that he can see it again though it is not stored."""
    return hmac.digest(token.encode(), b"invitation", "sha256").hex()[:40]


def issue(session: Session, token: str, game: str, side: str, name: str) -> None:
    if session.one(TokenRow, "id", id=hashed(token)):
        raise Conflict("That token is in use. Bring a new random one.")
    session.add(TokenRow, id=hashed(token), game_id=game, side=side, name=name, created_at=now())


def _holds(session: Session, token: str, game: str, side: str, name: str) -> bool:
    return bool(session.one(TokenRow, "id", id=hashed(token), game_id=game, side=side, name=name))


def claim_seat(session: Session, id: str, request: SeatRequest, sent: Idempotency) -> Seat:
    game = load_game(session, id)
    side = SEATS.other(game.creator)
    if not hmac.compare_digest(hashed(request.invitation.strip()), game.invitation):
        raise Forbidden("That is not this game's invitation. Ask your opponent to send it again.")

    def make(secret: str) -> str:
        token = request.token or secret
        if not game.claimed:
            game.claimed = True
            save_game(session, game)
            issue(session, token, id, side, PLAYER)
        elif not _holds(session, token, id, side, PLAYER):
            raise Conflict(
                "This invitation has been used. If that was not you, somebody else holds your "
                "seat: start a new game."
            )
        return id

    _, secret = once_with_secret(session, sent, make)
    return Seat(game=id, side=side, name=PLAYER, token=request.token or secret)


def teammates(session: Session, caller: Caller, id: str) -> Teammates:
    admit(caller, id)
    rows = session.all(TokenRow, "name created_at", game_id=id, side=caller.side)
    return Teammates(items=[Teammate(**row) for row in rows])


def _as_player(caller: Caller, id: str) -> None:
    admit(caller, id)
    if caller.name != PLAYER:
        raise Forbidden("Only the seat's own player issues and revokes teammates' tokens.")


def add_teammate(
    session: Session, caller: Caller, id: str, request: TeammateRequest, sent: Idempotency
) -> Seat:
    _as_player(caller, id)

    def make(secret: str) -> str:
        token = request.token or secret
        if not _holds(session, token, id, caller.side, request.name):
            names = [mate.name for mate in teammates(session, caller, id).items]
            if request.name in names:
                raise Conflict(
                    "A token of this seat has that name. Revoke it, or use another name."
                )
            if len(names) > MOST_TEAMMATES:
                raise Conflict(f"A seat has at most {MOST_TEAMMATES} teammates. Revoke one first.")
            issue(session, token, id, caller.side, request.name)
        return id

    _, secret = once_with_secret(session, sent, make)
    return Seat(game=id, side=caller.side, name=request.name, token=request.token or secret)


def revoke_teammate(session: Session, caller: Caller, id: str, name: str) -> Teammates:
    _as_player(caller, id)
    if name == PLAYER:
        raise Conflict("A seat cannot give up its own token. Replace it instead.")
    for row in session.all(TokenRow, "id", game_id=id, side=caller.side, name=name):
        session.remove(TokenRow, row["id"])
    return teammates(session, caller, id)


def replace_token(session: Session, caller: Caller, id: str, token: str) -> Seat:
    game = game_for(session, caller, id)
    if token != caller.credential:
        if not _holds(session, caller.credential, id, caller.side, caller.name):
            raise Conflict("This token has just been replaced.")
        issue(session, token, id, caller.side, caller.name)
        session.remove(TokenRow, hashed(caller.credential))
        if caller.name == PLAYER and not game.claimed:
            # Whoever has the old token can derive the old invitation.
            game.invitation = hashed(invitation_for(token))
            save_game(session, game)
    return Seat(game=id, side=caller.side, name=caller.name, token=token)
