"""What every page shares: who is looking, the posted form, templates and error pages."""

import secrets
from collections.abc import Callable, Coroutine, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from fastapi.routing import APIRoute
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..api.call import JSON, PRIVATE, Call, is_guarded
from ..documents import MOST_FIELDS, fingerprint
from ..errors import Malformed, Refusal, Unauthorized
from ..procedures.registry import PROCEDURES
from ..procedures.wif.sides import ADJECTIVES, PLAYERS, SIDE_NAMES
from ..referee.consent import is_acceptance
from ..referee.throws import host_in_words
from ..service.callers import Caller, admit, check_not_watching
from ..service.idempotency import Idempotency
from ..service.reports import title_of
from ..text.words import counted
from .cells import link_to_cells
from .fields import MOST_FILES, Form, posted

HERE = Path(__file__).parent
PROCEDURE_FILES = HERE.parent / "procedures"
Handler = Callable[..., Coroutine[Any, Any, Response]]
# Pages of a game hang under its path, and those of no game under /play.
BASES = ("/games/{game}", "/play")
KEY_COOKIE, SEAT_COOKIE = "wif_key", "wif_seat_"
# The longest that browsers keep a cookie.
COOKIE_SECONDS = 400 * 24 * 3600
HEADERS = PRIVATE | {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; form-action 'self'; "
    "frame-ancestors 'none'; base-uri 'none'",
    # no-referrer would blank the Origin header that the cross-site guard falls back on.
    "Referrer-Policy": "same-origin",
}


@cache
def templates() -> Environment:
    environment = Environment(
        # A procedure's own templates are named by their path under procedures/.
        loader=FileSystemLoader([HERE / "templates", PROCEDURE_FILES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {
        "SIDE_NAMES": SIDE_NAMES,
        "PLAYERS": PLAYERS,
        "ADJECTIVES": ADJECTIVES,
        "PROCEDURES": PROCEDURES,
        "counted": counted,
        "link_to_cells": link_to_cells,
        "host_in_words": lambda host: host_in_words(host, ADJECTIVES),
        "title_of": title_of,
        "is_acceptance": is_acceptance,
        "fresh_key": lambda: secrets.token_hex(24),
    }
    environment.filters["words"] = lambda name: str(name).replace("_", " ")
    return environment


class Page(Call):
    fields: Form = {}
    files: Mapping[str, bytes] = {}

    @property
    def game(self) -> str | None:
        return self.path_params.get("game")

    @property
    def game_id(self) -> str:
        """For a page that only a game has."""
        return self.game or ""

    @property
    def base(self) -> str:
        return f"/games/{self.caller.game}" if self.caller.game else "/play"

    @property
    def address(self) -> str:
        """Where players reach the site, with no slash at its end."""
        return self.services.settings.url or str(self.base_url).rstrip("/")

    @property
    def idempotency(self) -> Idempotency:
        """Each form carries its own key, so that a double tap makes one thing."""
        # A form that is changed and sent again is a new request; its nonce is new on every load.
        key = fingerprint(self.fields | {"nonce": ""}) if self.fields.get("once") else None
        return Idempotency(key, self.caller.credential, self.scope["path"])

    def visitor(self, game: str | None) -> Caller:
        if game and SEAT_COOKIE + game not in self.cookies:
            raise Unauthorized("This browser holds no seat in this game.")
        key = self.cookies.get(KEY_COOKIE) if self.services.api_key else None
        caller = self.identify(self.cookies[SEAT_COOKIE + game] if game else key)
        admit(caller, game)
        return caller

    def number(self, name: str) -> int:
        if not (text := self.fields.get(name, "").strip() or "0").isdecimal() or len(text) > 15:
            raise Malformed(f"{text[:20]!r} is not a whole number.")
        return int(text)

    def render(self, template: str, fault: Refusal | None = None, **context: Any) -> Response:
        """With a fault, the form keeps what was typed and each mistake stands by its field."""
        faults = fault.more.get("errors") or [vars(fault)] if fault else []
        errors = {each["pointer"]: each["detail"] for each in faults}
        shared = {"page": self, "form": self.fields, "fault": fault, "errors": errors}
        html = templates().get_template(f"{template}.html").render(shared | context)
        return HTMLResponse(html.encode(errors="replace"), fault.status if fault else 200, HEADERS)

    def download(self, body: Any, name: str, media_type: str = JSON) -> Response:
        response = self.reply(body, media_type=media_type)
        response.headers["Content-Disposition"] = f'attachment; filename="{name}"'
        return response

    def go_to(self, path: str, cookie: tuple[str, str] | None = None) -> Response:
        response = RedirectResponse(path, 303, HEADERS)
        if cookie:
            # Lax, so that a link in a mail arrives signed in. No GET changes anything.
            secure = self.url.scheme == "https" or self.address.startswith("https:")
            response.set_cookie(*cookie, COOKIE_SECONDS, secure=secure, httponly=True)
        return response


class PageRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        guarded = is_guarded(self)

        async def run(request: Request) -> Response:
            page = Page(request.scope, request.receive)
            try:
                if guarded:
                    page.caller = page.visitor(page.game)
                if request.method == "POST":
                    check_not_watching(page.caller)
                    async with page.form(max_files=MOST_FILES, max_fields=MOST_FIELDS) as form:
                        page.fields, page.files = await posted(form)
                named = {name: value for name, value in page.path_params.items() if name != "game"}
                response: Response = await self.endpoint(page, **named)
            except Refusal as fault:
                return page.render("refused", fault)
            return response

        return run


class Pages(APIRouter):
    def __init__(self) -> None:
        super().__init__(route_class=PageRoute, include_in_schema=False)

    def anywhere(self, method: str, path: str) -> Callable[[Handler], Handler]:
        """A page that serves both a game and play outside one."""

        def register(handler: Handler) -> Handler:
            for base in BASES:
                self.add_api_route(base + path, handler, methods=[method])
            return handler

        return register
