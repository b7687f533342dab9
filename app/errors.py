"""Refusals. Each says what to change, and carries the HTTP status that reports it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar


class Refusal(Exception):
    status: ClassVar[int] = 422
    # The end of its problem `type`. api/kinds.py explains each.
    kind = "malformed"

    def __init__(
        self,
        detail: str,
        *,
        pointer: str = "",
        rule: str | None = None,
        kind: str = "",
        **more: Any,
    ) -> None:
        super().__init__(detail)
        self.kind = kind or ("missing-cells" if "missing_cells" in more else self.kind)
        self.detail = detail
        self.pointer = pointer
        self.rule = rule
        self.more = more

    def move(self, was: str, now: str) -> None:
        """Makes it point into a request that has at `now` what was checked at `was`."""
        for error in self.more.get("errors", ()):
            if error["pointer"].startswith(was):
                self.detail = self.detail.replace(
                    f"{error['pointer']}:", f"{now}{error['pointer'].removeprefix(was)}:", 1
                )
                error["pointer"] = now + error["pointer"].removeprefix(was)
        if self.pointer.startswith(was):
            self.pointer = now + self.pointer.removeprefix(was)


class Malformed(Refusal, ValueError):
    """Input that cannot be read. It is a ValueError so that Pydantic validators can raise it."""


class Illegal(Refusal):
    """Input that is well formed but breaks a rule of the game."""

    kind = "illegal"


class WrongHost(Refusal):
    kind = "wrong-host"
    status = 400


class Unauthorized(Refusal):
    kind = "unauthorized"
    status = 401


class Forbidden(Refusal):
    kind = "forbidden"
    status = 403


class NotFound(Refusal):
    kind = "not-found"
    status = 404


class Conflict(Refusal):
    kind = "conflict"
    status = 409


class Stale(Refusal):
    kind = "stale"
    status = 412


class TooLarge(Refusal):
    kind = "too-large"
    status = 413


class WrongMediaType(Refusal):
    kind = "wrong-media-type"
    status = 415


class Busy(Refusal):
    kind = "busy"
    status = 429


class InDoubt(Refusal):
    """A failure that may have come after a commit."""

    kind = "in-doubt"
    status = 500

    def __init__(self, cause: str) -> None:
        super().__init__(
            f"{cause} What you sent may have been stored, so look before you send it again."
        )


class Unavailable(Refusal):
    """Nothing was stored, so the request can be sent again."""

    kind = "unavailable"
    status = 503


def not_found(what: str) -> NotFound:
    return NotFound(f"There is no {what} with that id.")


def pointer_to(*path: str | int) -> str:
    """An RFC 6901 pointer into the request."""
    return "".join("/" + str(part).replace("~", "~0").replace("/", "~1") for part in path)


@contextmanager
def pointing_at(pointer: str) -> Iterator[None]:
    """For code that refuses a value without knowing where in the request it stood."""
    try:
        yield
    except Refusal as fault:
        fault.pointer = pointer
        raise
