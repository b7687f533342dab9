"""Where players want to be told, and the outbox of what has yet to reach them."""

import secrets
import time
from typing import Literal

from msgspec import Struct, field

from ..referee.procedure import Section
from ..schemas.history import Event
from ..schemas.notices import Failure
from ..text.data import decoder, encode
from .session import Session
from .tables import AllowanceRow, NoticesRow, OutboxRow, TokenRow


class Ticket(Struct):
    """A sign-in link that has been mailed."""

    digest: str
    until: float
    # The page to go on to.
    path: str


class Subscriber(Struct, omit_defaults=True):
    game: str
    side: str
    # The id of the token that it belongs to.
    token: str
    # It is in the link that stops the mail, so nobody must guess it.
    id: str = field(default_factory=lambda: secrets.token_hex(16))
    email: str | None = None
    confirmed: bool = False
    # Until the address is confirmed: the code, when it expires, and the wrong tries at it.
    code: str | None = None
    code_until: float = 0
    tries: int = 0
    ticket: Ticket | None = None
    webhook: str | None = None
    format: Literal["json", "discord"] = "json"
    secret: str | None = None
    failure: Failure | None = None
    # By open play: how many of its entries have been mailed.
    mailed: dict[str, int] = {}


class Letter(Struct, tag=True):
    """The subject holds no player's text."""

    to: str
    subject: str
    lead: list[str]
    # The path that its one link leads to, and the link's words.
    link: tuple[str, str] | None = None
    sections: list[Section] = []
    thread: str | None = None


class Post(Struct, tag=True):
    to: str
    game_name: str
    event: Event
    path: str


class Notice(Struct):
    subscriber: str
    content: Letter | Post
    made: float
    tries: int = 0


_subscriber, read_notice, _times = decoder(Subscriber), decoder(Notice), decoder(list[float])


def _current(session: Session, document: bytes) -> Subscriber | None:
    """Notices end with the token that they belong to."""
    found = _subscriber(document)
    return found if session.one(TokenRow, "id", id=found.token) else None


def subscribers(session: Session, game: str) -> list[Subscriber]:
    rows = session.all(NoticesRow, "document", game_id=game)
    return [found for row in rows if (found := _current(session, row["document"]))]


def find_subscriber(session: Session, id: str) -> Subscriber | None:
    row = session.one(NoticesRow, "document", id=id)
    return _current(session, row["document"]) if row else None


def save_subscriber(session: Session, subscriber: Subscriber) -> None:
    session.put(NoticesRow, subscriber.id, game_id=subscriber.game, document=encode(subscriber))


def hand_over(session: Session, game: str, old_token: str, new_token: str) -> None:
    for row in session.all(NoticesRow, "document", game_id=game):
        if (subscriber := _subscriber(row["document"])).token == old_token:
            subscriber.token = new_token
            save_subscriber(session, subscriber)


def send_later(session: Session, subscriber: Subscriber, content: Letter | Post) -> None:
    notice = Notice(subscriber.id, content, time.time())
    lane = f"{subscriber.id} {type(content).__name__}"
    session.add(OutboxRow, id=secrets.token_hex(16), lane=lane, due=0, document=encode(notice))


def allows(session: Session, what: str, most: int, seconds: float) -> bool:
    """Counts one more of something that is rationed, unless that would be too many."""
    row = session.one(AllowanceRow, "document", id=what)
    times = [at for at in (_times(row["document"]) if row else ()) if at > time.time() - seconds]
    if len(times) < most:
        session.put(AllowanceRow, what, document=encode([*times, time.time()]))
    return len(times) < most
