"""What every page shares: who is looking, the posted form, templates and error pages."""

import secrets
from collections.abc import Callable, Coroutine, Mapping
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from fastapi.routing import APIRoute
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..api.call import JSON, PRIVATE, Call, is_guarded
from ..documents import MOST_FIELDS, MOST_LIST_BYTES, fingerprint
from ..errors import Malformed, Refusal, Unauthorized
from ..procedures.registry import PROCEDURES
from ..procedures.wif.sides import ADJECTIVES, PLAYERS, SIDE_NAMES
from ..referee.consent import is_acceptance
from ..referee.throws import host_in_words
from ..service.callers import WATCHER, Caller, admit, check_not_watching
from ..service.idempotency import Idempotency
from ..service.reports import title_of
from ..store.plays import Ref
from ..text.fields import spelled
from ..text.words import counted
from .cells import link_to_cells
from .fields import MOST_FILES, Form, posted
from .wording import as_asked, mistakes_in, name_in_words, plain, value_in_words, without_marks

HERE = Path(__file__).parent
PROCEDURE_FILES = HERE.parent / "procedures"
Handler = Callable[..., Coroutine[Any, Any, Response]]
# Pages of a game hang under its path, and those of no game under /play.
BASES = ("/games/{game}", "/play")
KEY_COOKIE, SEAT_COOKIE = "wif_key", "wif_seat_"
# The longest that browsers keep a cookie.
COOKIE_SECONDS = 400 * 24 * 3600
FORM_LIMITS = {"max_files": MOST_FILES, "max_fields": MOST_FIELDS, "max_part_size": MOST_LIST_BYTES}
# What a sentence in a mail leaves stuck to the end of a link.
STRAY = ".,;:!?)>'\""
HEADERS = PRIVATE | {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; form-action 'self'; "
    "frame-ancestors 'none'; base-uri 'none'",
    # no-referrer would blank the Origin header that the cross-site guard falls back on.
    "Referrer-Policy": "same-origin",
    # By this the script tells our pages from a proxy's error page.
    "WiF-Page": "1",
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
        "spelled": spelled,
        "link_to_cells": link_to_cells,
        "host_in_words": lambda host: host_in_words(host, ADJECTIVES),
        "title_of": title_of,
        "is_acceptance": is_acceptance,
        "fresh_key": lambda: secrets.token_hex(24),
    }
    environment.filters |= {
        "words": name_in_words,
        "plain": plain,
        "as_asked": as_asked,
        "in_words": value_in_words,
        "without_marks": without_marks,
    }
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
    def watching(self) -> bool:
        return self.caller.side == WATCHER

    @property
    def way_back(self) -> str:
        """The page of this game to go on to, as the form or the address names it."""
        back, game = self.fields.get("back") or self.query_params.get("back", ""), self.game_id
        return back[:200] if back.startswith(f"/games/{game}/") else f"/games/{game}"

    @property
    def idempotency(self) -> Idempotency:
        """Each form carries its own key, so that a double tap makes one thing."""
        # A form that is changed and sent again is a new request; its nonce is new on every load.
        key = fingerprint(self.fields | {"nonce": ""}) if self.fields.get("once") else None
        return Idempotency(key, self.caller.credential, self.scope["path"])

    def path_of(self, ref: Ref) -> str:
        return f"{self.base}/{ref.procedure.collection}/{ref.id}"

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
        errors = mistakes_in(fault) if fault else {}
        shared = {"page": self, "form": self.fields, "fault": fault, "errors": errors}
        html = templates().get_template(f"{template}.html").render(shared | context)
        return HTMLResponse(html.encode(errors="replace"), fault.status if fault else 200, HEADERS)

    def download(self, body: Any, name: str, media_type: str = JSON) -> Response:
        response = self.reply(body, media_type=media_type)
        response.headers["Content-Disposition"] = f'attachment; filename="{name}"'
        return response

    def go_to(self, path: str, cookie: tuple[str, str] | None = None) -> Response:
        """A form that htmx sent redraws its own page in place, and loads any other afresh."""
        response: Response = RedirectResponse(path, 303, HEADERS)
        if sent_from := self.headers.get("hx-current-url"):
            target, shown = urlsplit(path), urlsplit(sent_from)
            if cookie or (target.path, target.query) != (shown.path, shown.query):
                address = response.headers["Location"].partition("#")[0]
                response = HTMLResponse(None, 200, HEADERS | {"HX-Redirect": address})
        if cookie:
            self.remember(response, *cookie)
        return response

    def remember(self, response: Response, name: str, value: str, path: str = "/") -> None:
        # Lax, so that a link in a mail arrives signed in. No GET changes anything that is stored.
        secure = self.url.scheme == "https" or self.address.startswith("https:")
        response.set_cookie(name, value, COOKIE_SECONDS, path=path, secure=secure, httponly=True)


class PageRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        guarded = is_guarded(self)

        async def run(request: Request) -> Response:
            page = Page(request.scope, request.receive)
            if request.method == "GET" and (path := page.scope["path"])[-1] in STRAY:
                return page.go_to(quote(path.rstrip(STRAY)))
            try:
                if guarded:
                    page.caller = page.visitor(page.game)
                if request.method == "POST":
                    check_not_watching(page.caller)
                    async with page.form(**FORM_LIMITS) as form:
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
