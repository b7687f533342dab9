"""Designating kamikazes, under the replacement rule."""

from typing import Any

from fastapi import Response

from ...campaign import designations
from ...errors import Forbidden, Malformed, Refusal
from ...referee.models import Posted
from .. import fields
from ..fields import Field, choice
from ..page import Page, Pages
from .set_up.forces import known_to, mistakes_on_the_form
from .trays import read_picked, tray
from .units import COST, NAME, TYPE, YEAR, read_rows

pages = Pages()
PATH = "/games/{game}/designate"
PLACES = (
    ("home_city", "home-country city"),
    ("map", "elsewhere on the map"),
    "reserve_pool",
    "production_spiral",
)
WHERE, CUT_OFF = choice("location", "Where", "", *PLACES), Field("cut_off", "Out of supply", "tick")
OCCASION = (
    YEAR,
    WHERE._replace(label="Where they are, unless a plane says otherwise"),
    Field("pilot_track", "Pilots on the track, if that has changed", "number"),
)
PARTICULARS = (WHERE, CUT_OFF)
TYPED = (NAME, TYPE, COST, *PARTICULARS)


def _request(page: Page, draft: dict[str, Any]) -> Posted:
    request = fields.read(page.fields, "", OCCASION)
    location = request.pop("location", None)
    tapped = [{"id": id} | own for id, own in draft["axis"]["picked"].items()]
    units = [{"location": location} | unit for unit in draft["axis"]["units"] + tapped]
    if not units:
        raise Malformed("Tap or type the planes to designate.", pointer="/axis/picked")
    if not all(unit["location"] for unit in units):
        raise Malformed("Say where the planes are.", pointer="/location")
    for unit in units:
        unit["in_supply"] = not unit.pop("cut_off", False)
    return Posted(page.game_id, request | {"units": units, "game": page.game})


@pages.api_route(PATH, methods=["GET", "POST"])
async def designate(page: Page) -> Response:
    if page.caller.side != "axis":
        raise Forbidden("Only the Axis player designates kamikazes.")
    form, fault = page.fields, None
    picked, typed = read_picked(form, "/axis", PARTICULARS), read_rows(form, "/axis/units", TYPED)
    draft = {"axis": {"picked": picked, "units": typed}}
    if form.get("action") == "designate":
        try:
            request = _request(page, draft)
            await page.database.write(designations.create, page.caller, request, page.idempotency)
            return page.go_to(f"{page.base}/counters?/group=kamikazes")
        except Refusal as refusal:
            refusal.move("/units/", "/axis/units/")
            fault = refusal
    known = await page.database.read_long(known_to, page)
    planes = [
        unit
        for unit in known.lists["axis"].values()
        if unit.kind == "aircraft" and not (unit.kamikaze or unit.deaths_head)
        if unit.state == "ready"
    ]
    others = {name: text for name, text in form.items() if not name.startswith("/axis/units/")}
    return page.render(
        "designate",
        fault,
        errors=mistakes_on_the_form(fault, draft),
        form=fields.filled({"year": known.year} | draft) | others,
        tray=planes and tray(planes, form, "/axis", picked),
        occasion=OCCASION,
        particulars=PARTICULARS,
        unit_fields=TYPED,
        rows=len(typed) + (4 if "more" in form else 1),
    )
