"""The page that sets a fight up, and posts it or gives its odds."""

from typing import Any

from fastapi import Response

from ....api.leaving import while_connected
from ....campaign import engagements
from ....campaign import odds as forecasts
from ....errors import Malformed, Refusal
from ....procedures.wif.sides import ADJECTIVES, ENEMY, SIDES
from ....referee.models import Posted
from ....schemas.books import BookRequest
from ....service import books, opening
from ....service.callers import check_not_watching
from ....service.forces import checked
from ....service.idempotency import Idempotency
from ....store.plays import Ref
from ....store.session import Session
from ... import fields
from ...fields import Field, choice
from ...page import Page, Pages
from .. import plots
from ..odds import advice_for, odds_for
from . import forces, starts
from .forces import Draft, Known
from .layouts import IN_THE_AIR, LABEL, LAYOUTS, OPTIONS, RAIN, Layout
from .starts import NO_BOOK

pages = Pages()
FIRST_BOOK = "Our charts"
# These ticks shape the request, and are no part of it.
HIS_OWN = Field("his_own", "My opponent brings his own force", "tick")
PUBLISHED = Field("published", "Choose and roll as the published player did", "tick")
# By mission: what the attacked side must have, and its name.
TARGETS = {"port_attack": ("ships", "ship"), "ground_strike": ("ground_units", "ground unit")}


def _own_rules(page: Page) -> tuple[Field, ...]:
    """What a game would have fixed."""
    if page.game:
        return ()
    kept = page.database.read(books.listing, page.caller).items
    return (
        choice("variant", "Rule 14.8", "original", "replacement"),
        choice(
            "charts",
            "Charts",
            *([(book.id, book.name) for book in kept] or [("", "our own, kept as we read them")]),
            ("practice", "practice (not the game's)"),
            (NO_BOOK, "ask for each cell, and keep none"),
        ),
        choice("dice", "Dice", ("server", "the server rolls"), ("ask", "we enter them")),
    )


def _read(page: Page, layout: Layout) -> Draft:
    form, tick = page.fields, HIS_OWN if page.game else PUBLISHED
    draft = fields.read(form, "", (LABEL, tick, *layout.situation, *layout.on_land))
    draft |= fields.read(form, "", _own_rules(page)) | {"options": {}}
    if not page.game:
        ticks = {"carrier_planes": False, "pilots": False}
        draft["options"] = ticks | fields.read(form, "/options", OPTIONS)
    if rain := form.get(f"/options/{RAIN.name}"):
        draft["options"][RAIN.name] = rain == "True"
    taken = forces.ids_in(form)
    return draft | {side: forces.read_side(form, layout, side, taken) for side in SIDES}


def _has_units(force: Draft) -> bool:
    return any(force.get(kind) for kind in ("picked", "aircraft", "ships", "ground_units"))


def _check_there_is_a_fight(request: Draft, layout: Layout, in_a_game: bool) -> None:
    """The API takes a combat in which nothing can happen. On a page that is a slip."""
    mission, active = request.get("mission", "naval_air"), request.get("active_side", "axis")
    sides = [side for side in SIDES if side in request]
    for side in sides:
        force, whose = request[side], ADJECTIVES[side]
        if mission in TARGETS:
            kind, noun = ("aircraft", "plane") if side == active else TARGETS[mission]
            if not force[kind]:
                detail = f"A {mission.replace('_', ' ')} needs an {whose} {noun}."
                raise Malformed(detail, pointer=f"/{side}")
        elif mission == "naval_air" and not (force["aircraft"] or force["ships"]):
            his = in_a_game and any(_has_units(request[each]) for each in sides)
            hint = " Your opponent can bring his own, if you tick that." if his else ""
            raise Malformed(f"Add the {whose} planes or ships.{hint}", pointer=f"/{side}")
    if layout is IN_THE_AIR and sides[1:] and not any(request[s]["aircraft"] for s in sides):
        raise Malformed("An air combat needs a plane.", pointer=f"/{active}")


def _request(page: Page, layout: Layout, draft: Draft, known: Known) -> Any:
    request = draft | {name: page.fields.get(name) or None for name in ("nonce", "commitment")}
    if request.pop(HIS_OWN.name, None):
        del request[ENEMY[page.caller.side]]
    for side in filter(request.__contains__, SIDES):
        request[side] = forces.as_posted(draft, layout, side, known)
    _check_there_is_a_fight(request, layout, bool(page.game))
    if page.game:
        return Posted(page.game, request | {"game": page.game})
    if request.pop(PUBLISHED.name, None):
        request |= starts.as_published()
    if request.get("charts") == NO_BOOK:
        request["charts"] = None
    return checked(layout.procedure.request, request)


def _open(session: Session, page: Page, layout: Layout, request: Any) -> Ref:
    """Unless the player says otherwise his readings are kept, in a new book if there is none."""
    if not (page.game or page.fields.get("/charts")):
        kept = books.listing(session, page.caller).items
        first = BookRequest(name=FIRST_BOOK)
        request.charts = (
            kept[0] if kept else books.create(session, page.caller, first, Idempotency())
        ).id
    id, _ = opening.open_play(session, page.caller, layout.procedure, request, page.idempotency)
    return Ref(layout.procedure, id)


async def _forecast(page: Page, layout: Layout, request: Any, action: str) -> dict[str, Any]:
    if f"/{HIS_OWN.name}" in page.fields:
        raise Malformed("There are no odds until both forces are known.", pointer="/his_own")
    if layout is not IN_THE_AIR:
        position = page.database.read(engagements.of_request, page.caller, request)
        return {
            "odds": await while_connected(page, engagements.whole(page.services.odds, position))
        }
    situation = page.database.read(forecasts.of_request, page.caller, request)
    if action == "advice":
        return {**await advice_for(page, situation, page.fields)}
    return {"odds": await odds_for(page, situation)}


def _show(
    page: Page, layout: Layout, draft: Draft, known: Known, fault: Refusal | None, **more: Any
) -> Response:
    options = {"carrier_planes": True, "pilots": True} | (draft.get("options") or {})
    if options.get(RAIN.name) is False:
        options[RAIN.name] = "no"
    context = {"notes": (), "advice": None, "odds": None, "offered": None, "plots": plots} | more
    return page.render(
        "set_up",
        fault,
        errors=forces.mistakes_on_the_form(fault, draft),
        examples=starts.examples_for(layout, known),
        own_rules=_own_rules(page),
        named={"label": LABEL, "rain": RAIN, "his_own": HIS_OWN, "published": PUBLISHED},
        options=OPTIONS,
        **forces.drawn(page, layout, draft | {"options": options}, known),
        **context,
    )


async def _submit(page: Page, layout: Layout, known: Known) -> Response:
    draft, form = _read(page, layout), page.fields
    if (name := form.get("example") or form.get("replace")) in starts.examples_for(layout, known):
        if "replace" not in form and any(_has_units(draft[side]) for side in SIDES):
            return _show(page, layout, draft, known, None, offered=name)
        return _show(page, layout, starts.from_example(str(name), layout, known), known, None)
    notes: list[str] = []
    try:
        for side in SIDES:
            notes += forces.add_pasted(page, layout, draft, side)
        # What a paste passed over must be seen before the fight is opened.
        if (action := form.get("action", "")) not in ("open", "odds", "advice") or notes:
            return _show(page, layout, draft, known, None, notes=notes)
        request = _request(page, layout, draft, known)
        if action == "open":
            return page.go_to(page.path_of(await page.database.write(_open, page, layout, request)))
        forecast = await _forecast(page, layout, request, action)
    except Refusal as fault:
        return _show(page, layout, draft, known, fault, notes=notes)
    return _show(page, layout, draft, known, None, **forecast)


def _add_routes(layout: Layout) -> None:
    @pages.anywhere("GET", layout.procedure.set_up_page)
    async def blank(page: Page) -> Response:
        check_not_watching(page.caller)
        known = await page.database.read_long(forces.known_to, page)
        draft, notes = starts.start(page, layout, known)
        return _show(page, layout, draft, known, None, notes=notes)

    @pages.anywhere("POST", layout.procedure.set_up_page)
    async def submit(page: Page) -> Response:
        return await _submit(page, layout, await page.database.read_long(forces.known_to, page))


for each in LAYOUTS:
    _add_routes(each)
