"""Designating kamikazes, and the roster."""

from typing import Any

from fastapi import Response
from pydantic import TypeAdapter

from ...campaign import designations
from ...errors import Refusal
from ...procedures.wif.requests import DesignationRequest, EventRequest
from ...service import export, games
from ...text.fields import parsed
from .. import fields
from ..fields import Field, choice
from ..page import Page, Pages
from .units import COST, NAME, TYPE, read_rows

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
        roster=read(export.roster, page.caller, id),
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
    typed["units"] = read_rows(page.fields, "/units", UNIT)
    if "more" in page.fields:
        return _show(page, typed)
    units = [dict(unit, in_supply="cut_off" not in unit) for unit in typed["units"]]
    for unit in units:
        unit.pop("cut_off", None)
    try:
        request = parsed(DESIGNATION, typed | {"units": units, "game": page.game})
        await page.database.write(designations.create, page.caller, request, page.idempotency)
    except Refusal as fault:
        return _show(page, typed, fault)
    return page.go_to(f"{page.base}/roster")


@pages.post("/games/{game}/roster/{id}")
async def record_event(page: Page, id: str) -> Response:
    event = parsed(EVENT, {"event": page.fields.get("event")}).event
    unit = page.fields.get("unit", "")
    await page.database.write(
        designations.record_event, page.caller, id, unit, event, page.idempotency
    )
    return page.go_to(f"{page.base}/roster")
