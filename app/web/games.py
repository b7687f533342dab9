"""A game's own page, and its seat's links and teammates."""

from fastapi import Response
from pydantic import TypeAdapter

from ..errors import Refusal
from ..schemas.games import HostRequest, NewToken, TeammateRequest, Verdict
from ..service import confirming, export, games, history, seats, views
from ..text.fields import parsed
from .page import SEAT_COOKIE, Page, Pages

pages = Pages()
TEAMMATE, TOKEN = TypeAdapter(TeammateRequest), TypeAdapter(NewToken)
VERDICT, HOST = TypeAdapter(Verdict), TypeAdapter(HostRequest)
PAGE_SIZE = 50


def _before(page: Page) -> int | None:
    cursor = page.query_params.get("before", "")
    return int(cursor) if cursor.isdecimal() and len(cursor) < 16 else None


@pages.anywhere("GET", "")
async def overview(page: Page) -> Response:
    read, before = page.database.read, _before(page)
    combats = read(views.everything, page.caller, before, PAGE_SIZE)
    game = read(games.show, page.caller, page.game_id) if page.game else None
    tasks = (await page.waiting_for(page.caller, page.game)).items if page.game else []
    by_id = {play.id: play for _, play in combats.items}
    return page.render("game", game=game, tasks=tasks, combats=combats, by_id=by_id)


@pages.post("/games/{game}/proposals")
async def judge(page: Page) -> Response:
    form = page.fields
    given = {name: form[name] for name in ("value", "dice") if form.get(name)}
    verdict = parsed(
        VERDICT,
        {"confirmed": True} if form.get("verdict") == "confirm" else {"confirmed": False, **given},
    )
    await page.database.write_long(
        confirming.judge, page.caller, page.game_id, page.number("id"), verdict
    )
    return page.go_to(page.base)


@pages.post("/games/{game}/host")
async def name_host(page: Page) -> Response:
    host = parsed(HOST, {"host": page.fields.get("host")}).host
    await page.database.write(games.name_host, page.caller, page.game_id, host)
    return page.go_to(page.base)


@pages.post("/games/{game}/alerts")
async def dismiss_alerts(page: Page) -> Response:
    await page.database.write(games.dismiss_alerts, page.caller, page.game_id)
    return page.go_to(page.base)


@pages.post("/games/{game}/link-saved")
async def link_saved(page: Page) -> Response:
    await page.database.write(seats.link_saved, page.caller)
    return page.go_to(page.way_back)


@pages.get("/games/{game}/history")
async def show_history(page: Page) -> Response:
    events = page.database.read(history.events_before, page.caller, page.game_id, _before(page))
    return page.render("history", events=events)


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
    return page.render(
        "team",
        fault,
        mates=mates,
        game=page.database.read(games.show, page.caller, page.game_id),
        issued=issued,
    )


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
        request = parsed(TEAMMATE, {"name": form.get("name", ""), "watch": "watch" in form})
        return _team(page, issued=await write(seats.add_teammate, *seat, request, page.idempotency))
    except Refusal as fault:
        return _team(page, fault)
