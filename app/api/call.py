"""What every endpoint shares: its caller, its parsed body, and its way of answering."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute
from starlette.routing import Match

from ..documents import read_json
from ..errors import Malformed, Unauthorized, WrongMediaType, pointer_to
from ..notify.courier import Courier
from ..procedures.wif.odds.worker import OddsWorker
from ..schemas.games import Waiting
from ..service import waiting
from ..service.callers import Caller, check_not_watching, identify
from ..service.idempotency import Idempotency
from ..settings import Settings
from ..store.database import Database
from ..store.session import Session
from ..text.data import encode
from ..text.words import listed, quoted
from . import conditions
from .bell import Bell
from .transactions import Transactions

JSON = "application/json"
READS = ("GET", "HEAD")
# Marks an operation that needs no credential.
OPEN: dict[str, Any] = {"security": []}
# Answers can be secret, so no shared cache keeps them, and a client asks before reusing one.
PRIVATE = {"Cache-Control": "private, no-cache", "X-Content-Type-Options": "nosniff"}
# The key in a scope of the session whose write a GET is made inside.
WITHIN = "wif.within"


@dataclass
class Services:
    database: Database
    odds: OddsWorker
    api_key: str | None
    settings: Settings
    courier: Courier
    bell: Bell = field(default_factory=Bell)
    # The book that a new game starts from, unless it names another.
    first_book: str | None = None

    def committed(self, games: set[str]) -> None:
        for game in games:
            self.bell.ring(game)
        if games:
            self.courier.wake()


class Call(Request):
    caller = Caller()
    document: Any = None

    @property
    def services(self) -> Services:
        services: Services = self.scope["app"].state.services
        return services

    @cached_property
    def database(self) -> Transactions:
        services, within = self.services, self.scope.get(WITHIN)
        return Transactions(services.database, within=within, committed=services.committed)

    @property
    def idempotency(self) -> Idempotency:
        key = self.headers.get("idempotency-key")
        return Idempotency(key, self.caller.credential, self.scope["path"], self.document)

    @property
    def is_json(self) -> bool:
        media_type = self.headers.get("content-type", "").partition(";")[0].strip().lower()
        return media_type in (JSON, "application/merge-patch+json")

    def identify(self, credential: str | None) -> Caller:
        return self.database.read(identify, self.services.api_key, credential)

    async def waiting_for(self, seat: Caller, game: str) -> Waiting:
        if self.database.read(waiting.is_long, game):
            return await self.database.read_long(waiting.waiting, seat, game)
        return self.database.read(waiting.waiting, seat, game)

    async def json(self) -> Any:
        return self.document

    def reply(self, body: Any, status: int = 200, media_type: str = JSON, at: str = "") -> Response:
        """`at` is the Location of what was made. A GET gets an ETag, and a 304 if it matches."""
        content = body.encode() if isinstance(body, str) else body
        content = content if isinstance(content, bytes) else encode(content)
        headers = PRIVATE | ({"Location": at} if at else {})
        if self.method in READS:
            tag = headers["ETag"] = conditions.tag_of(content)
            conditions.check_match(self.headers, tag)
            if conditions.is_held(self.headers, tag):
                return Response(None, 304, headers)
        return Response(content, status, headers, media_type)


def _bearer(call: Call) -> str | None:
    if (header := call.headers.get("authorization")) is None:
        return None
    scheme, _, credential = header.partition(" ")
    if scheme.lower() != "bearer":
        raise Unauthorized("Send the credential as 'Authorization: Bearer TOKEN'.")
    return credential.strip()


async def _current_tag(call: Call, session: Session) -> str | None:
    """The ETag that this caller would get from the call's path, or the nearest above with a GET."""
    headers = [pair for pair in call.scope["headers"] if pair[0] not in conditions.CONDITIONS]
    routes = [route for route in call.app.routes if isinstance(route, CallRoute)]
    path = call.scope["path"]
    while path:
        scope = {**call.scope, "method": "GET", "path": path, "headers": headers, WITHIN: session}
        scope["query_string"] = b""
        for route in routes:
            match, found = route.matches(scope)
            if match is Match.FULL:
                response = await route.get_route_handler()(Request(scope | dict(found)))
                return response.headers["ETag"]
        path = path.rpartition("/")[0]
    return None


async def _check_conditions(call: Call, session: Session) -> None:
    conditions.check_before_write(call.headers, await _current_tag(call, session))


def _check_query(call: Call, fields: set[str]) -> None:
    for name in call.query_params.keys() - fields:
        detail = f"{quoted(name)} is not a query field here. It takes {listed(sorted(fields))}."
        raise Malformed(detail, pointer=pointer_to("query", name[:80]))


def is_guarded(route: APIRoute) -> bool:
    """Whether it needs a credential: all do, unless they are marked OPEN."""
    return (route.openapi_extra or {}).get("security") != []


class CallRoute(APIRoute):
    """Does once, for all endpoints, what dependencies would do at several times the cost."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        guarded = is_guarded(self)
        fields = {field.alias for field in self.dependant.query_params}

        async def run(request: Request) -> Response:
            call = Call(request.scope, request.receive)
            if guarded:
                call.caller = call.identify(_bearer(call))
            if call.scope["query_string"]:
                _check_query(call, fields)
            if call.method not in READS:
                check_not_watching(call.caller)
                if conditions.is_conditional(call):
                    call.database.precondition = partial(_check_conditions, call)
            if self.body_field and (body := await call.body()):
                # Taking a form as JSON would let any web page post to a local server.
                if not call.is_json:
                    raise WrongMediaType(
                        f"Send the header 'Content-Type: {JSON}' with a JSON body."
                    )
                call.document = read_json(body)
            return await handle(call)

        return run


def router(tag: str) -> APIRouter:
    return APIRouter(
        tags=[tag], route_class=CallRoute, generate_unique_id_function=lambda route: route.name
    )


def text_reply(*media_types: str) -> dict[int | str, dict[str, Any]]:
    return {200: {"content": {kind: {"schema": {"type": "string"}} for kind in media_types}}}
