"""A game's two seats, and the tokens that hold them."""

import hmac
import secrets

from ..errors import Conflict, Forbidden, Malformed
from ..procedures.registry import SEATS
from ..referee.running import TEST_GAME
from ..referee.throws import host_in_words
from ..schemas.games import Seat, SeatRequest, TakenSeat, Teammate, TeammateRequest, Teammates
from ..store.games import StoredGame, load_game, save_game
from ..store.ids import now
from ..store.notices import hand_over
from ..store.session import Row, Session
from ..store.tables import TokenRow
from .callers import PLAYER, WATCHER, Caller, admit, as_seat, game_for, hashed, mark_of
from .history import add_event
from .idempotency import Idempotency, once_with_secret

MOST_TEAMMATES = 20


def invitation_for(token: str) -> str:
    """Derived from the creator's token, so that he can see it again though it is not stored."""
    return hmac.digest(token.encode(), b"invitation", "sha256").hex()[:40]


def issue(session: Session, token: str, game: str, side: str, name: str) -> None:
    if session.one(TokenRow, "id", id=hashed(token)):
        raise Conflict("That token is in use. Bring a new random one.")
    session.add(TokenRow, id=hashed(token), game_id=game, side=side, name=name, created_at=now())


def holds(session: Session, token: str, game: str, side: str, name: str) -> bool:
    return bool(session.one(TokenRow, "id", id=hashed(token), game_id=game, side=side, name=name))


def terms_of(game: StoredGame) -> str:
    """What a player must know before he takes a seat."""
    return host_in_words(game.host, SEATS) + (f" {TEST_GAME}" if game.test else "")


def invitation_terms(session: Session, id: str) -> str:
    return terms_of(load_game(session, id))


def claim_seat(session: Session, id: str, request: SeatRequest) -> TakenSeat:
    """Only the token that he brought lets him repeat this: the creator has the invitation too."""
    game = load_game(session, id)
    side, token = SEATS.other(game.creator), request.token or secrets.token_hex(32)
    if not hmac.compare_digest(hashed(request.invitation.strip()), game.invitation):
        raise Forbidden("That is not this game's invitation. Ask your opponent to send it again.")
    if not (game.claimed or session.one(TokenRow, "id", game_id=id, side=side)):
        issue(session, token, id, side, PLAYER)
        text = f"{SEATS.player(side)} takes his seat, with token {mark_of(hashed(token))}."
        add_event(session, id, "seat.taken", text, side)
    elif not holds(session, token, id, side, PLAYER):
        raise Conflict(
            "This invitation has been used. If that was not you, somebody else holds your "
            "seat: start a new game.",
            kind="invitation-used",
        )
    game.claimed = True
    save_game(session, game)
    return TakenSeat(
        game=id, side=side, name=PLAYER, token=token, host=game.host, notice=terms_of(game)
    )


def teammates(session: Session, caller: Caller, id: str) -> Teammates:
    as_seat(caller, id)
    return Teammates(
        items=[
            Teammate(**row, token_mark=mark_of(row["id"]), watch=row["side"] != caller.side)
            for row in _tokens_of(session, id, caller.side)
        ]
    )


def _tokens_of(session: Session, id: str, side: str) -> list[Row]:
    """A seat's tokens, with the watch tokens that it issued."""
    rows = session.all(TokenRow, "id side name created_at", game_id=id)
    return [row for row in rows if row["side"] in (side, f"{WATCHER}:{side}")]


def link_saved(session: Session, caller: Caller) -> None:
    session.change(TokenRow, hashed(caller.credential), saved_at=now())


def reissue(session: Session, id: str, side: str, why: str) -> str:
    """A new token for a lost seat. All its old ones stop working, and both seats are told."""
    game, token = load_game(session, id), secrets.token_hex(32)
    if not (old := _tokens_of(session, id, side)):
        raise Conflict("Nobody has taken that seat. Send its player the invitation.")
    for row in old:
        session.remove(TokenRow, row["id"])
    issue(session, token, id, side, PLAYER)
    _renew_invitation(game, side, token)
    text = (
        f"The {SEATS[side]} seat has a new link, with token {mark_of(hashed(token))}: {why}. Its "
        "old links no longer work."
    )
    game.alert(text, *SEATS)
    save_game(session, game)
    add_event(session, id, "seat.reissued", text)
    return token


def _renew_invitation(game: StoredGame, side: str, token: str) -> None:
    """Whoever has the creator's old token can derive the old invitation."""
    if side == game.creator and not game.claimed:
        game.invitation = hashed(invitation_for(token))


def _as_player(caller: Caller, id: str) -> None:
    admit(caller, id)
    if caller.name != PLAYER:
        raise Forbidden("Only the seat's own player issues and revokes teammates' tokens.")


def add_teammate(
    session: Session, caller: Caller, id: str, request: TeammateRequest, sent: Idempotency
) -> Seat:
    _as_player(caller, id)

    if request.name is None and not request.watch:
        raise Malformed("A teammate needs a name.", pointer="/name")
    side = f"{WATCHER}:{caller.side}" if request.watch else caller.side

    def make(secret: str) -> str:
        token = request.token or secret
        name = request.name or f"watcher-{mark_of(hashed(token))[:6]}"
        if not holds(session, token, id, side, name):
            check_room(session, id, caller.side, name)
            issue(session, token, id, side, name)
            mark = mark_of(hashed(token))
            deed = f"lets {name} watch" if request.watch else f"adds {name} to his team"
            text = f"{caller.called} {deed}, with token {mark}."
            add_event(session, id, "seat.shared", text, caller.side)
        return name

    name, secret = once_with_secret(session, sent, make)
    return Seat(game=id, side=side.partition(":")[0], name=name, token=request.token or secret)


def check_room(session: Session, id: str, side: str, name: str) -> None:
    names = [row["name"] for row in _tokens_of(session, id, side)]
    if name in names:
        raise Conflict("A token of this seat has that name. Revoke it, or use another name.")
    if len(names) > MOST_TEAMMATES:
        raise Conflict(f"A seat has at most {MOST_TEAMMATES} teammates. Revoke one first.")


def revoke_teammate(session: Session, caller: Caller, id: str, name: str) -> Teammates:
    _as_player(caller, id)
    if name == PLAYER:
        raise Conflict("A seat cannot give up its own token. Replace it instead.")
    for row in _tokens_of(session, id, caller.side):
        if row["name"] == name:
            session.remove(TokenRow, row["id"])
            text = f"{caller.called} revokes the link of {name}."
            add_event(session, id, "seat.revoked", text, caller.side)
    return teammates(session, caller, id)


def replace_token(session: Session, caller: Caller, id: str, token: str) -> Seat:
    game = game_for(session, caller, id)
    if token != caller.credential:
        if not holds(session, caller.credential, id, caller.side, caller.name):
            raise Conflict("This token has just been replaced.")
        issue(session, token, id, caller.side, caller.name)
        session.remove(TokenRow, hashed(caller.credential))
        hand_over(session, id, hashed(caller.credential), hashed(token))
        if caller.name == PLAYER:
            _renew_invitation(game, caller.side, token)
            save_game(session, game)
        text = f"{caller.called} replaces his link. The new token is {mark_of(hashed(token))}."
        add_event(session, id, "seat.replaced", text, caller.side)
    return Seat(game=id, side=caller.side, name=caller.name, token=token)
