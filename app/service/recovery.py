"""A confirmed address signs in a new device, or replaces a lost link."""

import hmac
import secrets
import time

from ..errors import Forbidden
from ..settings import Settings
from ..store.games import load_game, save_game
from ..store.notices import (
    Letter,
    Ticket,
    allows,
    hand_over,
    save_subscriber,
    send_later,
    subscribers,
)
from ..store.session import Session
from ..store.tables import TokenRow
from . import seats
from .callers import PLAYER, Caller, hashed, mark_of
from .history import add_event
from .notices import address_in

MINUTES = 30
MOST_IN_AN_HOUR = 3


def ask(session: Session, id: str, address: str, path: str, settings: Settings) -> None:
    """It answers alike for every address, so that it tells nobody who plays."""
    settings.check_mail()
    address = address_in(address)
    for own in subscribers(session, id):
        his = own.confirmed and (own.email or "").lower() == address.lower()
        if his and allows(session, f"links for {own.id}", MOST_IN_AN_HOUR, 3600):
            secret = secrets.token_hex(24)
            own.ticket = Ticket(hashed(secret), time.time() + 60 * MINUTES, path)
            save_subscriber(session, own)
            lead = [
                f"This link signs you in to your seat. It works once, for {MINUTES} minutes.",
                "If you did not ask for it, do nothing.",
            ]
            # Without the query, pasting it into the tab that asked for it would load nothing.
            link = f"/games/{id}/recover?by=mail#{secret}", "Sign in"
            send_later(session, own, Letter(own.email or "", "Sign in to your game", lead, link))


def use(session: Session, id: str, secret: str, lost: bool) -> tuple[str, str]:
    """A new token, and the page to go on to.

    The host can read any mail that his server sends, so both seats are always told.
    """
    for own in subscribers(session, id):
        ticket = own.ticket
        if (
            ticket
            and time.time() < ticket.until
            and hmac.compare_digest(ticket.digest, hashed(secret))
        ):
            own.ticket = None
            save_subscriber(session, own)
            (old,) = session.all(TokenRow, "name", id=own.token)
            holder = Caller(id, own.side, old["name"])
            if lost and holder.name == PLAYER:
                token = seats.reissue(session, id, own.side, "its player asked for one by mail")
            else:
                token = _issue(session, id, holder, own.token if lost else None)
            if lost:
                hand_over(session, id, own.token, hashed(token))
            return token, ticket.path
    raise Forbidden("That link has been used, or is too old. Ask for a new one.")


def _issue(session: Session, id: str, holder: Caller, in_place_of: str | None) -> str:
    token = secrets.token_hex(32)
    mark = mark_of(hashed(token))
    name = holder.name if in_place_of else f"device-{mark[:4]}"
    if in_place_of:
        session.remove(TokenRow, in_place_of)
    seats.check_room(session, id, holder.side, name)
    seats.issue(session, token, id, holder.side, name)
    deed = "replaces a lost link" if in_place_of else f"signs in as {name}"
    text = f"{holder.called} {deed} through his mail, with token {mark}."
    game = load_game(session, id)
    game.alert(f"{text} If that was not you, revoke it under My seat.", holder.side)
    save_game(session, game)
    add_event(session, id, "seat.recovered", text, holder.side)
    return token
