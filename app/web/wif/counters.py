"""A game's counters: listing them, and keeping each in step with the board."""

import asyncio
from typing import Any

from fastapi import Response

from ...campaign import counters, designations
from ...errors import Malformed, Refusal, pointing_at
from ...procedures.wif.counters.counter import VALUES, Counter, ListedUnit
from ...procedures.wif.counters.requests import CounterChange
from ...procedures.wif.requests import EventRequest
from ...procedures.wif.sides import SIDES
from ...service import export, games
from ...service.forces import checked
from .. import fields
from ..fields import Field
from ..page import Page, Pages
from .set_up.layouts import SEA_AREA
from .trays import tray

pages = Pages()
LIST, ONE = "/games/{game}/counters", "/games/{game}/counter"


def _side(page: Page) -> str:
    asked = page.query_params.get("side", page.caller.side)
    return asked if asked in SIDES else SIDES[0]


async def _show(page: Page, fault: Refusal | None = None, **more: Any) -> Response:
    seat = page.caller, page.game_id
    units = await page.database.read_long(counters.of_side, *seat, _side(page))
    return page.render(
        "counters",
        fault,
        side=_side(page),
        total=len(units),
        tray=tray(units, page.query_params, ""),
        game=page.database.read(games.show, *seat),
        roster=await page.database.read_long(export.roster, *seat),
        **more,
    )


@pages.get(LIST)
async def show(page: Page) -> Response:
    return await _show(page)


@pages.post(LIST)
async def load(page: Page) -> Response:
    pasted = page.fields.get("/paste", "").strip("\r\n ").encode(errors="replace")
    try:
        with pointing_at("/paste"):
            if bool(pasted) == ("/file" in page.files):
                raise Malformed("Choose a file or paste the cells, and not both.")
            data = page.files.get("/file", pasted)
            is_json = data.lstrip().startswith(b"{")
            read = await asyncio.to_thread(counters.read_list, data, page.caller.side, is_json)
            loaded = await page.database.write_long(
                counters.load, page.caller, page.game_id, read.units
            )
    except Refusal as fault:
        return await _show(page, fault)
    page.fields = {}
    return await _show(page, loaded=loaded, warnings=read.warnings)


def _counter(page: Page) -> Counter:
    unit = page.query_params.get("unit", "")
    return page.database.read(counters.one, page.caller, page.game_id, _side(page), unit)


def _printed_fields(unit: ListedUnit) -> list[Field]:
    row = SEA_AREA.rows.get(unit.kind)
    return [field for field in (*row.usual, *row.more) if field.name in VALUES] if row else []


def _show_one(page: Page, fault: Refusal | None = None) -> Response:
    counter = _counter(page)
    unit = counter.now
    return page.render(
        "counter",
        fault,
        unit=unit,
        side=_side(page),
        form=page.fields if "values" in page.fields else fields.filled(unit.values),
        boxes=_printed_fields(unit),
        designation=counter.designation,
        since=unit.since and page.database.read(counters.play_behind, unit.since),
    )


@pages.get(ONE)
async def show_one(page: Page) -> Response:
    return _show_one(page)


def _change(page: Page, unit: ListedUnit) -> CounterChange:
    form = page.fields
    if "values" not in form:
        marked: dict[str, Any] = (
            {"state": form["state"]} if "state" in form else {"kamikaze": False}
        )
        return checked(CounterChange, marked)
    boxes = _printed_fields(unit)
    typed = {box.name: None for box in boxes} | fields.read(form, "", boxes)
    return checked(CounterChange, typed)


@pages.post(ONE)
async def change(page: Page) -> Response:
    unit, form, write = _counter(page).now, page.fields, page.database.write
    try:
        if _side(page) != page.caller.side:
            raise Malformed("Only its owner changes a counter.")
        if "event" in form:
            event = checked(EventRequest, {"event": form["event"]}).event
            about = form.get("designation", ""), unit.id, event
            await write(designations.record_event, page.caller, *about, page.idempotency)
        else:
            await write(counters.change, page.caller, page.game_id, unit.id, _change(page, unit))
    except Refusal as fault:
        return _show_one(page, fault)
    return _show_one(page)
