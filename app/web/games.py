"""A game's own page, and its seat's links and teammates."""

from fastapi import Response
from pydantic import TypeAdapter

from ..errors import Refusal
from ..schemas.games import NewToken, TeammateRequest
from ..service import confirming, export, games, seats, views, waiting
from ..text.fields import parsed
from .page import SEAT_COOKIE, Page, Pages

pages = Pages()
TEAMMATE, TOKEN = TypeAdapter(TeammateRequest), TypeAdapter(NewToken)
PAGE_SIZE = 50


@pages.anywhere("GET", "")
async def overview(page: Page) -> Response:
    read, cursor = page.database.read, page.query_params.get("before", "")
    before = int(cursor) if cursor.isdecimal() and len(cursor) < 16 else None
    combats = read(views.everything, page.caller, before, PAGE_SIZE)
    game = read(games.show, page.caller, page.game_id) if page.game else None
    tasks = read(waiting.waiting, page.caller, page.game_id).items if page.game else []
    return page.render("game", game=game, tasks=tasks, combats=combats)


@pages.post("/games/{game}/proposals")
async def judge(page: Page) -> Response:
    confirmed = page.fields.get("verdict") == "confirm"
    await page.database.write(
        confirming.judge, page.caller, page.game_id, page.number("id"), confirmed
    )
    return page.go_to(page.base)


@pages.get("/games/{game}/export")
async def download(page: Page) -> Response:
    return page.download(
        await page.database.read_long(export.export, page.caller, page.game_id), "game.json"
    )


@pages.get("/games/{game}/team")
async def team(page: Page) -> Response:
    return _team(page)


def _team(page: Page, fault: Refusal | None = None, issued: object = None) -> Response:
    mates = page.database.read(seats.teammates, page.caller, page.game_id).items
    return page.render("team", fault, mates=mates, issued=issued)


@pages.post("/games/{game}/team")
async def change_team(page: Page) -> Response:
    form, write, seat = page.fields, page.database.write, (page.caller, page.game_id)
    try:
        if "revoke" in form:
            await write(seats.revoke_teammate, *seat, form["revoke"])
            return page.go_to(f"{page.base}/team")
        if "token" in form:
            token = parsed(TOKEN, {"token": form["token"]}).token
            await write(seats.replace_token, *seat, token)
            return page.go_to(f"{page.base}/team", (SEAT_COOKIE + page.game_id, token))
        request = parsed(TEAMMATE, {"name": form.get("name", "")})
        return _team(page, issued=await write(seats.add_teammate, *seat, request, page.idempotency))
    except Refusal as fault:
        return _team(page, fault)
