"""Who is calling, and what he may reach."""

import hashlib
import hmac
from typing import NamedTuple

from app.errors import Forbidden, NotFound, Unauthorized
from app.store.session import Session
from app.store.tables import TokenRow


class Caller(NamedTuple):
    """A seat of a game; or, with no game, whoever may use the service at large."""

    game: str | None = None
    side: str = ""
    name: str = ""
    # What he presented, if anything.
    credential: str = ""

    def signature(self, name: str | None) -> str:
        """Who gave a chart reading, for the book."""
        return f"{self.side} ({name or self.name})" if self.game else name or "a player"


def hashed(secret: str) -> str:
    """Tokens are long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def identify(session: Session, api_key: str | None, credential: str | None) -> Caller:
    if credential is None:
        if api_key:
            raise Unauthorized("Send the API key, or your seat's token, as a Bearer token.")
        return Caller()
    if api_key and hmac.compare_digest(hashed(credential), hashed(api_key)):
        return Caller(credential=credential)
    if seat := session.one(TokenRow, "game_id side name", id=hashed(credential)):
        return Caller(seat["game_id"], seat["side"], seat["name"], credential)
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


def not_found(what: str) -> NotFound:
    return NotFound(f"There is no {what} with that id.")
