"""Every error as RFC 9457 problem details."""

import json
from http import HTTPStatus
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.routing import Route

from ..documents import MOST_BYTES, MOST_LIST_BYTES
from ..errors import InDoubt, Refusal
from ..text.fields import refusal

PROBLEM_JSON = "application/problem+json"
TOO_LARGE = (
    f"A request's body has at most {MOST_BYTES:,} bytes, and a list of counters "
    f"{MOST_LIST_BYTES:,}."
)
ROUTING = {
    404: ("not-found", "Nothing is served at this path. /docs lists the endpoints."),
    405: ("wrong-method", "This path does not take that method. Allow names those that it takes."),
    413: ("too-large", TOO_LARGE),
}


def _problem(status: int, kind: str, detail: str, headers: Any = None, **more: Any) -> Response:
    body = {"type": f"/problems/{kind}", "title": HTTPStatus(status).phrase, "status": status}
    # The standard library escapes a lone surrogate, which a refused key may hold.
    return Response(json.dumps(body | {"detail": detail} | more), status, headers, PROBLEM_JSON)


def refused(fault: Refusal) -> Response:
    more = dict(fault.more)
    if fault.status == 422 or fault.pointer:
        more.setdefault("errors", [{"pointer": fault.pointer, "detail": fault.detail}])
    if fault.rule:
        more["rule"] = fault.rule
    headers = {
        401: {"WWW-Authenticate": "Bearer"},
        429: {"Retry-After": "2"},
        503: {"Retry-After": "2"},
    }
    return _problem(fault.status, fault.kind, fault.detail, headers.get(fault.status), **more)


def _allowed(request: Request, route: Route) -> str:
    """Each method of a path has its own route, and the router names only the first one's."""
    twins = (r for r in request.app.routes if isinstance(r, Route) and r.path == route.path)
    methods = {*(twin.methods or ()) for twin in twins}
    return ", ".join(sorted(methods | {"HEAD"} if "GET" in methods else methods))


async def answer_error(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        errors = (e | {"loc": e["loc"][e["loc"][0] == "body" :]} for e in error.errors())
        error = refusal(errors)
    if isinstance(error, Refusal):
        return refused(error)
    if isinstance(error, HTTPException):
        status, headers = error.status_code, error.headers
        if status == 405 and isinstance(route := request.scope.get("route"), Route):
            headers = {"Allow": _allowed(request, route)}
        return _problem(status, *ROUTING.get(status, ("malformed", error.detail)), headers)
    if isinstance(error, ClientDisconnect):
        return _problem(400, "cut-off", "The connection closed before the whole body had come.")
    return refused(InDoubt("The service failed, and its log has the cause."))


HANDLED = (Refusal, RequestValidationError, HTTPException, ClientDisconnect, Exception)
