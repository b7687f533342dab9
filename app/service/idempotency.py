"""Idempotency keys: a request that is sent again makes nothing new."""

import hmac
import secrets
from collections.abc import Callable
from typing import Any, NamedTuple

from ..documents import fingerprint
from ..errors import Malformed
from ..store.session import Session
from ..store.tables import IdempotencyRow

MOST_KEY_LENGTH = 255


class Idempotency(NamedTuple):
    """A request's key, and all else that makes it the same request."""

    key: str | None = None
    credential: str = ""
    path: str = ""
    body: Any = None


def once(session: Session, sent: Idempotency, make: Callable[[], str]) -> str:
    """The id of what `make` made, now or on an earlier attempt."""
    return once_with_secret(session, sent, lambda _: make())[0] if sent.key else make()


def once_with_secret(
    session: Session, sent: Idempotency, make: Callable[[str], str]
) -> tuple[str, str]:
    """Also gives a secret that is the same each time, yet is never stored.

    Only for a caller whose credential is his alone, since a repeat gets the secret too.
    """
    if not sent.key:
        secret = secrets.token_hex(32)
        return make(secret), secret
    if len(sent.key) > MOST_KEY_LENGTH:
        raise Malformed(f"An Idempotency-Key has at most {MOST_KEY_LENGTH} characters.")
    scope = [sent.credential, sent.path, sent.key]
    id, body = fingerprint(scope), fingerprint(sent.body)
    earlier = session.one(IdempotencyRow, "body salt made", id=id)
    if earlier and earlier["body"] != body:
        raise Malformed(
            "This Idempotency-Key was used with another body. Use a new key.", kind="key-reused"
        )
    salt = earlier["salt"] if earlier else secrets.token_hex(16)
    secret = hmac.digest(salt.encode(), fingerprint([*scope, "secret"]).encode(), "sha256").hex()
    if earlier:
        return earlier["made"], secret
    made = make(secret)
    session.add(IdempotencyRow, id=id, body=body, salt=salt, made=made)
    return made, secret
