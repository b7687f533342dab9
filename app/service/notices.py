"""Saying where to be told, and confirming an address."""

import base64
import hmac
import secrets
import time

lazy import httpx
lazy from email_validator import EmailNotValidError, validate_email

from ..errors import Busy, Conflict, Malformed, Refusal
from ..schemas.notices import Notices, NoticesRequest
from ..settings import Settings
from ..store import notices
from ..store.notices import Letter, Subscriber, allows, save_subscriber, send_later
from ..store.session import Session
from ..store.tables import AllowanceRow
from .callers import Caller, as_seat, hashed

DAY = 24 * 3600
MOST_TRIES = 5
# In a day: to one address, unless it confirms one, and from one seat.
MOST_CODES_TO, MOST_CODES_FROM = 5, 10


def _own(session: Session, caller: Caller, id: str) -> Subscriber:
    as_seat(caller, id)
    token = hashed(caller.credential)
    found = (each for each in notices.subscribers(session, id) if each.token == token)
    return next(found, None) or Subscriber(id, caller.side, token)


def _view(own: Subscriber, secret: str | None = None) -> Notices:
    return Notices(
        email=own.email,
        confirmed=own.confirmed,
        webhook=own.webhook,
        format=own.format,
        secret=secret,
        last_failure=own.failure,
    )


def show(session: Session, caller: Caller, id: str) -> Notices:
    return _view(_own(session, caller, id))


def change(
    session: Session, caller: Caller, id: str, request: NoticesRequest, settings: Settings
) -> Notices:
    own = _own(session, caller, id)
    if "webhook" in request.model_fields_set and request.webhook != own.webhook:
        own.webhook = request.webhook and _checked_webhook(request.webhook, settings)
        own.secret = f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"
        own.failure = None
    own.format = request.format or own.format
    if request.email:
        settings.check_mail()
        _set_address(session, own, address_in(request.email))
    elif "email" in request.model_fields_set:
        _forget_address(own)
    save_subscriber(session, own)
    return _view(own, own.secret if own.webhook and own.format == "json" else None)


def _checked_webhook(text: str, settings: Settings) -> str:
    try:
        # The library that will call it must be the one that reads it.
        url = httpx.URL(text.strip())
        settings.check_webhook(url.scheme, url.host, url.port)
    except httpx.InvalidURL, UnicodeError:
        raise Malformed("This is not a web address.", pointer="/webhook") from None
    if url.userinfo:
        raise Malformed("A webhook's address holds no name or password.", pointer="/webhook")
    return str(url)


def address_in(text: str) -> str:
    try:
        checked = validate_email(
            text.strip(), check_deliverability=False, allow_smtputf8=False, test_environment=True
        )
    except EmailNotValidError as fault:
        raise Malformed(str(fault), pointer="/email") from None
    return checked.ascii_email or checked.normalized


def _forget_address(own: Subscriber) -> None:
    own.email, own.confirmed, own.code, own.ticket, own.failure = None, False, None, None, None


def _ration_of(address: str) -> str:
    return f"codes to {hashed(address.lower())}"


def _has_live_code(own: Subscriber) -> bool:
    return own.tries < MOST_TRIES and time.time() < own.code_until


def _set_address(session: Session, own: Subscriber, address: str) -> None:
    if address == own.email and (own.confirmed or _has_live_code(own)):
        return
    if not (
        allows(session, _ration_of(address), MOST_CODES_TO, DAY)
        and allows(session, f"codes from {own.game} {own.side}", MOST_CODES_FROM, DAY)
    ):
        raise Busy("Too many codes have been mailed today. Try again tomorrow.")
    _forget_address(own)
    own.email, own.code = address, f"{secrets.randbelow(10**6):06}"
    own.code_until, own.tries = time.time() + DAY, 0
    lead = [
        f"Type {own.code} where you gave this address, to be told when it is your turn in your "
        "game of World in Flames. The code works for a day.",
        "If you did not ask for this, do nothing. No more mail will come.",
    ]
    send_later(session, own, Letter(address, f"{own.code} is your code for game notices", lead))


def confirm(session: Session, caller: Caller, id: str, code: str) -> Notices | Refusal:
    """A wrong code is returned and not raised, since raising would undo the count of tries."""
    own = _own(session, caller, id)
    if own.email is None:
        raise Conflict("Give an address first.")
    if own.confirmed:
        return _view(own)
    if not _has_live_code(own):
        raise Busy("That code is too old, or was tried too often. Give the address again.")
    own.confirmed = hmac.compare_digest(hashed("".join(code.split())), hashed(own.code or ""))
    own.tries += 1
    save_subscriber(session, own)
    if not own.confirmed:
        return Malformed("That is not the code in the mail.", pointer="/code", kind="wrong-code")
    session.remove(AllowanceRow, _ration_of(own.email))
    return _view(own)


def unsubscribe(session: Session, id: str) -> None:
    """`id` comes from the link in a mail, and can do nothing else."""
    if own := notices.find_subscriber(session, id):
        _forget_address(own)
        save_subscriber(session, own)
