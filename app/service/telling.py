"""Turns the events of one request into notices, which are stored with it."""

from itertools import groupby
from operator import itemgetter

from ..procedures.registry import COLLECTIONS
from ..schemas.history import Event
from ..store.games import load_game
from ..store.notices import Letter, Post, Subscriber, save_subscriber, send_later, subscribers
from ..store.plays import Ref
from ..store.session import Session
from . import reports, views
from .callers import Caller

ENDINGS = ("combat.complete", "combat.declined", "combat.void")


def store_notices(session: Session) -> None:
    for game, told in groupby(session.events, itemgetter(0)):
        events = [event for _, event in told]
        for subscriber in subscribers(session, game):
            for event in _news_for(session, subscriber, events):
                _tell(session, subscriber, event)


def _is_news(event: Event, side: str) -> bool:
    if event.type == "book.proposed" and event.combat:
        # A battle can take dozens of readings. The mail that ends the turn mentions them.
        return False
    return event.type in ENDINGS or (event.waits_for == side and event.side != side)


def _news_for(session: Session, subscriber: Subscriber, events: list[Event]) -> list[Event]:
    """The last about each play, where the revisions of one play count as one."""
    news = {}
    for event in events:
        if _is_news(event, subscriber.side):
            ref = _ref_of(event)
            news[views.number_of(session, ref) if ref else None] = event
    return list(news.values())


def _ref_of(event: Event) -> Ref | None:
    return Ref(COLLECTIONS[event.collection], event.combat or "") if event.collection else None


def _tell(session: Session, subscriber: Subscriber, event: Event) -> None:
    game, ref = load_game(session, subscriber.game), _ref_of(event)
    path = f"/games/{game.id}" + (f"/{event.collection}/{event.combat}" if ref else "")
    if subscriber.webhook:
        send_later(session, subscriber, Post(subscriber.webhook, game.name, event, path))
    if not (subscriber.email and subscriber.confirmed):
        return
    link = path, "See the result" if event.type in ENDINGS else "Take your turn"
    letter = Letter(subscriber.email, "Your World in Flames game", [game.name, event.text], link)
    if ref:
        view = views.view_of(session, Caller(game.id, subscriber.side), ref)
        letter.subject = (
            f"{ref.procedure.noun.capitalize()} {view.number} in your World in Flames game"
        )
        if event.type == "combat.waiting" and view.question:
            # The report has it too, but below a journal that can be long.
            letter.lead.append(ref.procedure.keys.without_keys(view.question.text))
        letter.thread = f"{game.id}.{view.number}"
        letter.sections = reports.sections(session, ref, view, subscriber.mailed.pop(ref.id, 0))
        if view.status == "waiting":
            subscriber.mailed[ref.id] = view.entries
        save_subscriber(session, subscriber)
    send_later(session, subscriber, letter)
