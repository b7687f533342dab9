"""What every request must pass before it is routed."""

from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from ..documents import MOST_BYTES, MOST_LIST_BYTES
from ..errors import Forbidden, Refusal, TooLarge, WrongHost
from ..hosts import is_loopback
from .problems import TOO_LARGE, refused

FORWARDING = {b"forwarded", b"via", b"x-real-ip", b"cf-connecting-ip", b"true-client-ip"}


class Gate:
    """`hosts` names what is allowed besides loopback. It is None off loopback: the key guards."""

    def __init__(self, app: ASGIApp, hosts: frozenset[str] | None, keyless: bool) -> None:
        self.app, self.keyless = app, keyless
        self.hosts = None if hosts is None else hosts | {"localhost", "127.0.0.1", "[::1]"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers: dict[bytes, bytes] = dict(scope.get("headers", ()))
        fault = self._fault(scope, headers) if scope["type"] == "http" else None
        # Only a body of unstated length has to be counted as it arrives.
        counted = b"transfer-encoding" in headers
        app = RequestBodyLimitMiddleware(self.app, _most_bytes(scope)) if counted else self.app
        await (refused(fault) if fault else app)(scope, receive, send)

    def _fault(self, scope: Scope, headers: dict[bytes, bytes]) -> Refusal | None:
        host = headers.get(b"host", b"").decode("latin-1").lower()
        name = host if host.endswith("]") else host.rsplit(":", 1)[0]
        # A web page can point its own name at loopback, but cannot hide that name.
        if self.hosts is not None and name not in self.hosts and not is_loopback(name):
            return WrongHost("The Host header must name this machine: localhost or 127.0.0.1.")
        if self.keyless and _forwarded(scope, headers):
            return Forbidden(
                "This request came through a proxy, and the server has no key. Set "
                "WIF_KAMIKAZE_API_KEY before you let others in."
            )
        if scope["method"] not in ("GET", "HEAD", "OPTIONS") and _cross_site(headers, host):
            return Forbidden("A page of another site cannot send this request.")
        if int(headers.get(b"content-length", 0)) > _most_bytes(scope):
            return TooLarge(TOO_LARGE)
        return None


def _most_bytes(scope: Scope) -> int:
    return MOST_LIST_BYTES if scope["path"].endswith("/counters") else MOST_BYTES


def _cross_site(headers: dict[bytes, bytes], host: str) -> bool:
    """Browsers say where a request comes from; other programs say nothing, and need no guard."""
    if site := headers.get(b"sec-fetch-site"):
        return site not in (b"same-origin", b"none")
    origin = headers.get(b"origin")
    return origin is not None and origin.decode("latin-1").lower().partition("://")[2] != host


def _forwarded(scope: Scope, headers: dict[bytes, bytes]) -> bool:
    """Unless it is told otherwise, nginx adds no header, but it speaks HTTP/1.0."""
    named = any(name in FORWARDING or name.startswith(b"x-forwarded-") for name in headers)
    return named or scope.get("http_version") == "1.0"
