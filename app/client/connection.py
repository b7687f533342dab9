"""Sending a call, and sending it again where that is safe."""

import re
import secrets
import time
from collections.abc import Mapping
from functools import cache
from typing import Any, Self, cast
from urllib.parse import quote
lazy from datetime import UTC, datetime
lazy from email.utils import parsedate_to_datetime

import httpx
lazy from pydantic import BaseModel, TypeAdapter, ValidationError

from ..hosts import is_loopback
lazy from ..schemas.service import Problem

# A request's model, or the same thing as plain data.
Data = Mapping[str, Any]
FILE = {"Content-Type": "application/octet-stream"}
RETRIED = (429, 502, 503, 504)
LONGEST_WAIT = 30.0
# These fail before a byte of the request is sent.
UNSENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)
# The PUTs and PATCHes that do nothing more, and answer alike, the second time.
REPEATABLE = re.compile(
    r"/v1/([^/]+/[^/]+/answers(/.+)?|games/[^/]+/(orders|counters|notices|proposals(/\d+)?))$"
)


class ProblemError(Exception):
    """The service refused. `problem` holds its RFC 9457 details."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.detail)
        self.problem = problem


def path_to(*parts: object) -> str:
    return "/v1/" + "/".join(quote(str(part), safe="") for part in parts)


def plain(body: BaseModel | Data) -> Any:
    return body if isinstance(body, Mapping) else body.model_dump(mode="json", exclude_unset=True)


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _read[M](kind: type[M], response: httpx.Response) -> M:
    """An answer is a model or a struct."""
    answer: M = _adapter(cast(type, kind)).validate_json(response.content)
    return answer


def _can_repeat(request: httpx.Request) -> bool:
    """Whether it can be sent again even if it has been carried out."""
    if request.method in ("GET", "HEAD"):
        return True
    if "If-Match" in request.headers or "If-None-Match" in request.headers:
        # The second would be refused for the change that the first made.
        return False
    if request.method in ("PUT", "PATCH"):
        return bool(REPEATABLE.search(request.url.path))
    # A POST keeps its Idempotency-Key.
    return request.method == "POST"


def _stored_nothing(response: httpx.Response) -> bool:
    """The service's own 503 says so. A proxy's may follow a request that got through."""
    ours = response.headers.get("Content-Type") == "application/problem+json"
    return response.status_code == 429 or (response.status_code == 503 and ours)


def _asked_to_wait(response: httpx.Response) -> float:
    """Retry-After is seconds or a date."""
    text = response.headers.get("Retry-After", "")
    if text.isdecimal():
        return float(text)
    try:
        # Every HTTP date is in GMT, though the oldest form does not say so.
        until = parsedate_to_datetime(text).replace(tzinfo=UTC)
    except ValueError:
        return 0
    return (until - datetime.now(UTC)).total_seconds()


class Connection:
    """A call is retried only if it was not carried out, or does no harm the second time."""

    def __init__(
        self,
        url: str = "http://127.0.0.1:8000",
        token: str | None = None,
        *,
        retries: int = 3,
        transport: httpx.BaseTransport | None = None,
    ) -> None:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        if transport is None and is_loopback(httpx.URL(url).host):
            # With a transport of its own, httpx leaves the system's proxy out.
            # Plain HTTP needs no certificates, and loading them is slow.
            transport = httpx.HTTPTransport(verify=httpx.URL(url).scheme == "https")
        self._http = httpx.Client(base_url=url, headers=headers, timeout=60, transport=transport)
        self._retries = retries

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def send(self, method: str, path: str, **options: Any) -> httpx.Response:
        """Any call of the API. `options` are those of httpx."""
        request = self._http.build_request(method, path, **options)
        if method == "POST":
            request.headers.setdefault("Idempotency-Key", secrets.token_urlsafe(24))
        response = self._persist(request)
        if response.is_success or response.status_code == 304:
            return response
        try:
            problem = Problem.model_validate_json(response.content)
        except ValidationError:
            status, title = response.status_code, response.reason_phrase
            detail = f"{request.url} answered {status} {title}. Is that the service's address?"
            problem = Problem(title=title, status=status, detail=detail)
        raise ProblemError(problem)

    def _persist(self, request: httpx.Request) -> httpx.Response:
        repeatable = _can_repeat(request)
        for attempt in range(1, self._retries + 1):
            wait = 0.25 * (2**attempt - 1)
            try:
                response = self._http.send(request)
            except httpx.TransportError as error:
                if not (repeatable or isinstance(error, UNSENT)):
                    raise
            else:
                harmless = repeatable or _stored_nothing(response)
                if not (response.status_code in RETRIED and harmless):
                    return response
                wait = max(wait, _asked_to_wait(response))
            time.sleep(min(wait, LONGEST_WAIT))
        return self._http.send(request)

    def json(self, method: str, *path: object, **options: Any) -> Any:
        """The answer from a path under /v1 as plain JSON, which needs no model to be loaded."""
        return self.send(method, path_to(*path), **options).json()

    def get[M](self, model: type[M], path: str, **query: Any) -> M:
        return _read(model, self.send("GET", path, params=query))

    def call[M](
        self, model: type[M], method: str, path: str, body: BaseModel | Data | None = None
    ) -> M:
        sent = None if body is None else plain(body)
        return _read(model, self.send(method, path, json=sent))

    def upload[M](
        self, model: type[M], method: str, path: str, file: str | bytes, **query: Any
    ) -> M:
        """`file` is a spreadsheet: CSV, pasted cells, .xlsx or .ods."""
        response = self.send(method, path, content=file, headers=FILE, params=query)
        return _read(model, response)
