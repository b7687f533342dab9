"""Who is calling, and what he may reach."""

import hashlib
import hmac
from typing import NamedTuple

from ..charts.book import PRACTICE
from ..errors import Forbidden, Malformed, Unauthorized, not_found
from ..procedures.registry import SEATS
from ..store import books
from ..store.books import StoredBook
from ..store.games import StoredGame, load_game
from ..store.plays import Play, Ref, load_play, row_of
from ..store.session import Row, Session
from ..store.tables import TokenRow

# The name of a seat's first token, which alone manages the others.
PLAYER = "player"
# In place of a side, for a token that only reads what both seats can see.
WATCHER = "watch"


class Caller(NamedTuple):
    """A seat of a game; or, with no game, whoever may use the service at large."""

    game: str | None = None
    side: str = ""
    name: str = ""
    # What he presented, if anything.
    credential: str = ""
    link_saved: bool = True

    @property
    def teammate(self) -> str | None:
        """His name, unless he is the seat's own player."""
        return self.name if self.game and self.name != PLAYER else None

    @property
    def called(self) -> str:
        if self.side == WATCHER:
            return "A watcher"
        return SEATS.player(self.side) + (f" ({self.teammate})" if self.teammate else "")

    def signature(self, name: str | None) -> str:
        """Who gave a chart reading, for the book."""
        return f"{self.side} ({name or self.name})" if self.game else name or "a player"


def hashed(secret: str) -> str:
    """Tokens are long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def mark_of(token_id: str) -> str:
    """Enough of a token's hash to tell it from another in the journal."""
    return token_id[:12]


def identify(session: Session, api_key: str | None, credential: str | None) -> Caller:
    if credential is None:
        if api_key:
            raise Unauthorized("Send the API key, or your seat's token, as a Bearer token.")
        return Caller()
    if api_key and hmac.compare_digest(hashed(credential), hashed(api_key)):
        return Caller(credential=credential)
    if seat := session.one(TokenRow, "game_id side name saved_at", id=hashed(credential)):
        side = seat["side"].partition(":")[0]
        saved = side == WATCHER or bool(seat["saved_at"])
        return Caller(seat["game_id"], side, seat["name"], credential, saved)
    raise Unauthorized("That is neither the API key nor a seat's current token.")


def admit(caller: Caller, game: str | None) -> None:
    """Refuses unless the caller belongs where this thing does: in that game, or in none."""
    if caller.game == game:
        return
    if game is None:
        raise Forbidden('A seat\'s token reaches only its own game. Name it with "game".')
    if not caller.credential:
        raise Unauthorized("This belongs to a game. Send your seat's token as a Bearer token.")
    raise Forbidden("This belongs to a game in which that token has no seat.")


def check_not_watching(caller: Caller) -> None:
    if caller.side == WATCHER:
        raise Forbidden("A watch token only reads what both seats can see.")


def as_seat(caller: Caller, game: str) -> None:
    """For reading what belongs to one seat."""
    admit(caller, game)
    check_not_watching(caller)


def game_for(session: Session, caller: Caller, id: str) -> StoredGame:
    admit(caller, id)
    return load_game(session, id)


def row_for(session: Session, caller: Caller, ref: Ref, columns: str = "") -> Row:
    row = row_of(session, ref, columns)
    admit(caller, row["game_id"])
    return row


def play_for(session: Session, caller: Caller, ref: Ref) -> Play:
    play = load_play(session, ref)
    admit(caller, play.game)
    return play


def book_for(session: Session, caller: Caller, id: str, pointer: str = "") -> StoredBook:
    """`pointer` is where a request's body names it, if it does."""
    if (stored := books.find(session, id)) is None:
        detail = "There is no chart book with that id. Give a book's id, or practice."
        raise Malformed(detail, pointer=pointer) if pointer else not_found("chart book")
    if stored.id != PRACTICE:
        admit(caller, stored.game)
    return stored
