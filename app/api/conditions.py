"""ETags, and the conditional requests of RFC 9110."""

import hashlib
import re

from fastapi import Request
from starlette.datastructures import Headers

from ..errors import Stale

CONDITIONS = (b"if-match", b"if-none-match")
TAG = re.compile(r'(?:W/)?"[^"]*"|\*')


def tag_of(content: bytes) -> str:
    return f'"{hashlib.sha256(content).hexdigest()[:24]}"'


def is_conditional(request: Request) -> bool:
    return any(name in CONDITIONS for name, _ in request.scope["headers"])


def _listed(headers: Headers, name: str) -> set[str]:
    return set(TAG.findall(",".join(headers.getlist(name))))


def check_match(headers: Headers, tag: str | None) -> None:
    """If-Match, which no weak tag meets. `tag` is None where there is nothing to read."""
    if "if-match" in headers and not (tag and _listed(headers, "if-match") & {tag, "*"}):
        raise Stale("This is not as If-Match expects. Read it again, and send its new ETag.")


def is_held(headers: Headers, tag: str | None) -> bool:
    """Whether If-None-Match names it. A proxy that compresses makes the tag weak."""
    return bool(tag and _listed(headers, "if-none-match") & {tag, f"W/{tag}", "*"})


def check_before_write(headers: Headers, tag: str | None) -> None:
    check_match(headers, tag)
    if is_held(headers, tag):
        raise Stale("This is as If-None-Match says it must not be, so it was left alone.")
