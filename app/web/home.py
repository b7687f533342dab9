"""The front page, and the ways into a game."""

from contextlib import suppress
from urllib.parse import unquote

from fastapi import Response
from pydantic import TypeAdapter

from ..api.call import OPEN
from ..errors import Forbidden, Malformed, Refusal, Unauthorized
from ..procedures.registry import SEATS
from ..referee.throws import NEITHER
from ..schemas.games import GameRequest, SeatRequest
from ..service import books, games, seats
from ..service.callers import Caller, admit
from ..text.fields import parsed
from .page import KEY_COOKIE, SEAT_COOKIE, STRAY, Page, Pages

pages = Pages()
GAME, SEAT = TypeAdapter(GameRequest), TypeAdapter(SeatRequest)


async def _home(page: Page, fault: Refusal | None = None) -> Response:
    mine = []
    for cookie in page.cookies:
        if cookie.startswith(SEAT_COOKIE):
            with suppress(Unauthorized, Forbidden):
                id = cookie.removeprefix(SEAT_COOKIE)
                seat = page.visitor(id)
                tasks = (await page.waiting_for(seat, id)).items
                mine.append((page.database.read(games.show, seat, id), len(tasks)))
    try:
        kept = page.database.read(books.listing, page.visitor(None)).items
    except Unauthorized:
        if not mine:
            raise
        kept = None
    first = page.query_params.get("charts") or page.services.first_book
    return page.render("home", fault, games=mine, books=kept, first_book=first)


@pages.get("/", openapi_extra=OPEN)
async def home(page: Page) -> Response:
    return await _home(page)


@pages.post("/key", openapi_extra=OPEN)
async def enter_key(page: Page) -> Response:
    key = page.fields.get("key", "").strip()
    admit(page.identify(key), None)
    return page.go_to("/", (KEY_COOKIE, key))


def _host(who: str, side: str) -> str | None:
    return SEATS.other(side) if who == "opponent" else NEITHER if who == NEITHER else None


@pages.post("/games")
async def start_game(page: Page) -> Response:
    form = page.fields
    asked = ("name", "variant", "side", "dice", "token")
    request = {name: text for name in asked if (text := form.get(name, "").strip())}
    options = {name: name in form for name in ("carrier_planes", "pilots")}
    try:
        more = {
            "options": options | {"backup_fighters": form.get("backup_fighters", "tenth")},
            "charts": form.get("charts") or None,
            "host": _host(form.get("host", ""), form.get("side", "")),
        }
        game = await page.database.write(
            games.create, page.caller, parsed(GAME, request | more), page.idempotency
        )
    except Refusal as fault:
        return await _home(page, fault)
    return page.go_to(
        f"/games/{game.id}", (SEAT_COOKIE + game.id, game.token) if game.token else None
    )


# The secret of both links follows a #, so it reaches no log and no referrer. Opening one only
# shows a button, since mail scanners open links.
@pages.get("/games/{game}/join", openapi_extra=OPEN)
async def invitation(page: Page) -> Response:
    with suppress(Unauthorized):
        page.caller = page.visitor(page.game)
        return page.go_to(f"{page.way_back}#")
    return _join(page)


def _join(page: Page, fault: Refusal | None = None) -> Response:
    return page.render(
        "join", fault, terms=page.database.read(seats.invitation_terms, page.game_id)
    )


@pages.post("/games/{game}/join", openapi_extra=OPEN)
async def take_seat(page: Page) -> Response:
    try:
        if not (code := secret_in(page).rstrip(STRAY)):
            raise Malformed("Paste the whole link from your invitation.", pointer="/invitation")
        request = parsed(SEAT, {"invitation": code, "token": page.fields.get("token")})
        seat = await page.database.write(seats.claim_seat, page.game_id, request)
    except Refusal as fault:
        return _join(page, fault)
    return page.go_to(f"{page.way_back}#", (SEAT_COOKIE + seat.game, seat.token))


@pages.get("/games/{game}/seat", openapi_extra=OPEN)
async def private_link(page: Page) -> Response:
    return page.render("seat", held=None)


@pages.post("/games/{game}/seat", openapi_extra=OPEN)
async def sign_in(page: Page) -> Response:
    try:
        seat = _holder(page, secret_in(page))
        admit(seat, page.game)
    except Refusal as fault:
        return page.render("seat", fault, held=None)
    with suppress(Unauthorized):
        held = page.visitor(page.game)
        if held.credential != seat.credential and "replace" not in page.fields:
            return page.render("seat", held=held, new=seat)
    return page.go_to(f"{page.way_back}#", (f"{SEAT_COOKIE}{seat.game}", seat.credential))


def _holder(page: Page, secret: str) -> Caller:
    """A token that a program chose may really end in a full stop."""
    with suppress(Unauthorized):
        return page.identify(secret)
    return page.identify(secret.rstrip(STRAY))


def secret_in(page: Page) -> str:
    """The code, or a whole link that ends in it, however a mail wrapped it."""
    link = "".join(unquote(page.fields.get("secret", "")).split())
    return link.rpartition("#")[2].lstrip("<(\"'")
