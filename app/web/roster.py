"""Designating kamikazes, and the roster."""

from typing import Any

from fastapi import Response
from pydantic import TypeAdapter

from app.errors import Refusal
from app.schemas.base import parsed
from app.schemas.requests import DesignationRequest, EventRequest
from app.service import designations, desk, games
from app.web import fields
from app.web.fields import COST, NAME, TYPE, Field, choice
from app.web.page import Page, Pages

pages = Pages()
DESIGNATION, EVENT = TypeAdapter(DesignationRequest), TypeAdapter(EventRequest)
OCCASION = (Field("year", "Year", "number"), Field("pilot_track", "Pilots on the track", "number"))
PLACES = (
    ("home_city", "home-country city"),
    ("map", "elsewhere on the map"),
    "reserve_pool",
    "production_spiral",
)
UNIT = (
    NAME,
    TYPE,
    COST,
    choice("location", "Where", "", *PLACES),
    Field("cut_off", "Out of supply", "tick"),
)


def _show(page: Page, request: dict[str, Any], fault: Refusal | None = None) -> Response:
    read, id = page.database.read, page.game_id
    return page.render(
        "roster",
        fault,
        form=fields.filled(request),
        game=read(games.show, page.caller, id),
        roster=read(desk.roster_of, page.caller, id),
        occasion=OCCASION,
        unit_fields=UNIT,
        rows=len(request.get("units", ())) + (4 if "more" in page.fields else 2),
    )


@pages.get("/games/{game}/roster")
async def roster(page: Page) -> Response:
    return _show(page, {})


@pages.post("/games/{game}/roster")
async def designate(page: Page) -> Response:
    typed = fields.read(page.fields, "", OCCASION)
    typed["units"] = fields.read_rows(page.fields, "/units", UNIT)
    if "more" in page.fields:
        return _show(page, typed)
    units = [dict(unit, in_supply="cut_off" not in unit) for unit in typed["units"]]
    for unit in units:
        unit.pop("cut_off", None)
    try:
        request = parsed(DESIGNATION, typed | {"units": units, "game": page.game})
        await page.database.write(designations.create, page.caller, request, page.attempt)
    except Refusal as fault:
        return _show(page, typed, fault)
    return page.go_to(f"{page.base}/roster")


@pages.post("/games/{game}/roster/{id}")
async def record_event(page: Page, id: str) -> Response:
    event = parsed(EVENT, {"event": page.fields.get("event")}).event
    unit = page.fields.get("unit", "")
    await page.database.write(designations.record_event, page.caller, id, unit, event, page.attempt)
    return page.go_to(f"{page.base}/roster")
