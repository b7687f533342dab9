"""A game's history. Both seats see all of it, so no event tells an order or a held answer."""

from contextlib import closing
from itertools import islice

from ..schemas.history import Anchor, Event, Events
from ..store.games import load_game
from ..store.ids import now
from ..store.plays import Ref
from ..store.session import Session
from ..store.tables import EventRow
from ..text.data import decoder, encode
from .callers import Caller, admit

PAGE_SIZE = 200
_read = decoder(Event)


def anchor(session: Session, game: str) -> Anchor:
    with closing(session.each(EventRow, "document", game_id=game)) as newest_first:
        last = _read(row["document"]) if (row := next(newest_first, None)) else None
    return Anchor(last.n, last.hash) if last else Anchor(0, game)


def add_event(
    session: Session,
    game: str,
    type: str,
    text: str,
    side: str | None = None,
    *,
    about: Ref | None = None,
    waits_for: str | None = None,
    record: str | None = None,
) -> None:
    before = anchor(session, game)
    play, collection = (about.id, about.procedure.collection) if about else (None, None)
    event = Event(
        before.events + 1, now(), type, side or None, play, collection, waits_for, text, record, ""
    )
    event.hash = event.hash_after(before.hash)
    session.add(EventRow, game_id=game, n=event.n, document=encode(event))
    session.events.append((game, event))


def events_after(session: Session, caller: Caller, id: str, after: int) -> Events:
    admit(caller, id)
    items = _page_after(session, id, after)
    if not items and after > anchor(session, id).events:
        # This follower may have seen events that a restore took back.
        restored = load_game(session, id).restored
        items = _page_after(session, id, restored - 1) if restored else []
    return Events(items=items, last=items[-1].n if items else after)


def _page_after(session: Session, game: str, after: int) -> list[Event]:
    rows = session.first(EventRow, "document", PAGE_SIZE, game_id=game, n_above=after)
    return [_read(row["document"]) for row in rows]


def events_before(session: Session, caller: Caller, id: str, before: int | None) -> list[Event]:
    """Newest first."""
    admit(caller, id)
    rows = session.each(EventRow, "document", game_id=id, **({"n_below": before} if before else {}))
    return [_read(row["document"]) for row in islice(rows, PAGE_SIZE)]
