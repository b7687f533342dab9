"""Webhooks: the event, signed as Standard Webhooks describes, or a message for Discord."""

import asyncio
import ssl
from datetime import UTC, datetime
from functools import cache

import httpx
from msgspec.structs import asdict
from standardwebhooks.webhooks import Webhook

from ..errors import Refusal
from ..settings import Settings
from ..store.notices import Post, Subscriber
from ..text.data import encode
from ..text.prose import without_markup
from .failure import Gone, Undelivered

SECONDS = 15
# Discord takes 2,000 characters. This leaves room for the link, even if each counts as two.
MOST_CHARACTERS = 850
SUPPRESS_EMBEDS = 4

_trust = cache(ssl.create_default_context)


def _for_discord(settings: Settings, post: Post) -> bytes:
    text = without_markup(f"{post.game_name}: {post.event.text}")[:MOST_CHARACTERS]
    # The first word is ours, since a list or a heading starts only at the start of a line.
    content = f"Game {text} " + (f"\n{settings.url}{post.path}" if settings.url else "")
    return encode({"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS})


def _signed(id: str, subscriber: Subscriber, post: Post) -> tuple[bytes, dict[str, str]]:
    body, now = encode(asdict(post.event) | {"game": subscriber.game}), datetime.now(UTC)
    return body, {
        "webhook-id": id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(subscriber.secret or "").sign(id, now, body),
    }


async def send(settings: Settings, id: str, subscriber: Subscriber, post: Post) -> None:
    url, plain = httpx.URL(post.to), subscriber.format == "discord"
    body, headers = (_for_discord(settings, post), {}) if plain else _signed(id, subscriber, post)
    headers["Content-Type"] = "application/json"
    try:
        # The host may have shortened his list since the address was given.
        settings.check_webhook(url.scheme, url.host, url.port)
        async with (
            asyncio.timeout(SECONDS),
            httpx.AsyncClient(verify=_trust(), trust_env=False, timeout=None) as client,  # noqa: S113
            # Streamed, so that the answer's body is never read.
            client.stream("POST", url, content=body, headers=headers) as answer,
        ):
            status, wait = answer.status_code, answer.headers.get("Retry-After", "")
    except Refusal as fault:
        raise Undelivered(fault.detail) from None
    except (httpx.HTTPError, TimeoutError) as error:
        raise Undelivered(f"The webhook did not answer ({type(error).__name__}).") from error
    # Discord restricts a server that goes on calling after a 404.
    if status == 410 or (plain and status == 404):
        raise Gone(f"The webhook answered {status}, so it is no longer called. Give a new one.")
    if not 200 <= status < 300:
        more = " Redirects are not followed." if 300 <= status < 400 else ""
        seconds = float(wait) if wait.isdecimal() else 0
        raise Undelivered(f"The webhook answered {status}.{more}", seconds)
