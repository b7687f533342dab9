"""Setting up a combat: from an example, the last round, a form or a spreadsheet."""

from copy import deepcopy
from typing import Any, get_args

from fastapi import Response
from pydantic import TypeAdapter

from ...campaign import combats
from ...campaign import odds as forecasts
from ...documents import example, read_json
from ...errors import Malformed, Refusal, pointing_at
from ...procedures.wif.force_sheet import KINDS, free_id, read_forces
from ...procedures.wif.orders.models import Orders
from ...procedures.wif.orders.sentences import sentences
from ...procedures.wif.requests import CombatRequest, Terrain
from ...procedures.wif.sides import ADJECTIVES, ENEMY, SIDES
from ...procedures.wif.units import Mission
from ...schemas.books import BookRequest
from ...service import books, games, opening
from ...service.idempotency import Idempotency
from ...store.session import Session
from ...text.fields import parsed
from ...text.words import counted, folded
from .. import fields
from ..fields import Field, choice
from ..page import Page, Pages
from . import plots
from .odds import advice_for, odds_for
from .units import REMOVE, UNIT_FIELDS, read_rows

pages = Pages()
POSTED, ORDERS = TypeAdapter(CombatRequest), TypeAdapter(Orders)
EXAMPLES = {
    "bay-of-bengal": ("Bay of Bengal, 1942", "original"),
    "okinawa-original": ("Okinawa, 1945, original rule", "original"),
    "okinawa-replacement": ("Okinawa, 1945, replacement rule", "replacement"),
}
SITUATION = (
    Field("label", "Label"),
    Field("year", "Year", "number"),
    choice("mission", "Mission", *get_args(Mission)),
    choice("active_side", "Active side", ("axis", "Axis"), ("allies", "Allies")),
    choice("weather", "Weather", "fine", "rain", "snow"),
)
DETAILS = (
    choice("terrain", "Terrain, on land", *get_args(Terrain)),
    Field("land_factors", "Attacker's land factors", "number"),
    Field("defending_land_factors", "Defender's land factors", "number"),
)
RAIN = choice("rain_halves_at_sea", "Rain halves at sea", "", ("True", "yes"), ("no", "no"))
OPTIONS = (
    Field("carrier_planes", "Carrier Planes", "tick"),
    Field("pilots", "Pilots", "tick"),
    choice("backup_fighters", "Backup fighters add", ("tenth", "a tenth"), ("one", "one each")),
)
SIDE = (
    Field("surprise_points", "Surprise points", "number"),
    Field("flak", "Flak, on land", "number"),
    Field("auto", "Play this side by the default orders", "tick"),
)
Request = dict[str, Any]
NO_BOOK, FIRST_BOOK = "none", "Our charts"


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


def _read(page: Page) -> Request:
    form = page.fields
    request = fields.read(form, "", SITUATION + DETAILS + _own_rules(page))
    request["options"] = {}
    if not page.game:
        ticks = {"carrier_planes": False, "pilots": False}
        request["options"] = ticks | fields.read(form, "/options", OPTIONS)
    if rain := form.get(f"/options/{RAIN.name}"):
        request["options"][RAIN.name] = rain == "True"
    taken = {text.strip() for name, text in form.items() if name.endswith("/id")}
    for side in SIDES:
        request[side] = fields.read(form, f"/{side}", SIDE)
        for kind in KINDS:
            request[side][kind] = read_rows(form, f"/{side}/{kind}", UNIT_FIELDS[kind])
            for unit in request[side][kind]:
                # A full name belongs to the id that it came with.
                if unit.pop("named", None) != unit.get("id"):
                    unit.pop("name", None)
                if "id" not in unit:
                    unit["id"] = free_id(unit.get("type", kind.removesuffix("s")).lower(), taken)
        if orders := form.get(f"/{side}/orders"):
            request[side]["orders"] = parsed(ORDERS, read_json(orders.encode())).plain()
    return request


def _add_pasted(page: Page, request: Request, notes: list[str]) -> None:
    for side in SIDES:
        pasted = page.fields.get(f"/{side}/paste", "").strip("\r\n ")
        if text := page.files.get(f"/{side}/file", pasted):
            with pointing_at(f"/{side}/paste"):
                if pasted and text is not pasted:
                    raise Malformed("Give a file or pasted cells, and not both.")
                if f"/{side}/add" not in page.fields:
                    notes += _make_way(request[side], side, read_forces(text, set()).as_json())
                taken = {unit["id"] for s in SIDES for kind in KINDS for unit in request[s][kind]}
                sheet = read_forces(text, taken)
            notes += sheet.warnings
            page.fields.pop(f"/{side}/paste", None)
            for kind, units in sheet.as_json().items():
                request[side][kind] += [unit | {"pasted": True} for unit in units]


def _make_way(force: Request, side: str, sheet: dict[str, list[Request]]) -> list[str]:
    """A sheet replaces the last one's units of its kinds, and any unit with one of its ids."""
    replaced = 0
    for kind in (kind for kind in KINDS if sheet[kind]):
        ids = {folded(unit["id"]) for unit in sheet[kind]}
        kept = [u for u in force[kind] if "pasted" not in u and folded(u["id"]) not in ids]
        replaced, force[kind] = replaced + len(force[kind]) - len(kept), kept
    units = counted(replaced, f"{ADJECTIVES[side]} unit")
    return [f"The sheet took the place of {units}."] if replaced else []


def _form(page: Page, request: Request, fault: Refusal | None = None, **more: Any) -> Response:
    game = page.database.read(games.show, page.caller, page.game) if page.game else None
    pasted = {name: text for name, text in page.fields.items() if name.endswith("/paste")}
    if request.get("options", {}).get(RAIN.name) is False:
        pasted[f"/options/{RAIN.name}"] = "no"
    defaults = {"carrier_planes": True, "pilots": True} | request.get("options", {})
    for side in SIDES:
        for kind in KINDS:
            for unit in request.get(side, {}).get(kind, ()):
                unit["named"] = unit["id"]
    orders = {side: given for side in SIDES if (given := request.get(side, {}).get("orders"))}
    wanted = page.fields.get("more", "")
    rows = {
        f"/{side}/{kind}": len(request.get(side, {}).get(kind, ()))
        + (4 if wanted == f"/{side}/{kind}" else 1)
        for side in SIDES
        for kind in KINDS
    }
    context: dict[str, Any] = {"notes": [], "advice": None, "odds": None, "plots": plots} | more
    return page.render(
        "set_up",
        fault,
        form=fields.filled(request | {"options": defaults}) | pasted,
        game=game,
        rows=rows,
        wanted=wanted,
        examples={
            n: t for n, (t, variant) in EXAMPLES.items() if not game or game.variant == variant
        },
        situation=_own_rules(page) + SITUATION,
        details=DETAILS,
        options=(RAIN,) if game else (RAIN, *OPTIONS),
        side_fields=SIDE,
        unit_fields=UNIT_FIELDS,
        remove=REMOVE,
        orders={side: (given, sentences(Orders(**given))[:-1]) for side, given in orders.items()},
        **context,
    )


@pages.anywhere("GET", "/new")
async def blank(page: Page) -> Response:
    request: Request = {}
    notes = []
    if (name := page.query_params.get("example")) in EXAMPLES:
        request = example(str(name))
        # Decisions are left to the players.
        request.pop("answers", None)
        for side in SIDES:
            request[side].pop("auto", None)
            for plane in request[side].get("aircraft", ()):
                if request["variant"] == "original":
                    plane.pop("kamikaze", None)
                if page.game and side == ENEMY[page.caller.side]:
                    plane.pop("role", None)
    elif after := page.query_params.get("after"):
        request = page.database.read(combats.next_round, page.caller, after).model_dump(
            exclude_unset=True, exclude_none=True
        )
        notes = [f"{unit} is left out: {why}." for unit, why in request.pop("left_out").items()]
    return _form(page, request, notes=notes)


def _posted(page: Page, request: Request) -> CombatRequest:
    """The request, without what only the form needs."""
    request = deepcopy(request)
    for unit in [*request[side][kind] for side in SIDES for kind in KINDS]:
        unit.pop("pasted", None)
    if request.get("charts") == NO_BOOK:
        request["charts"] = None
    seat = {name: page.fields.get(name) or None for name in ("nonce", "commitment")}
    return parsed(POSTED, request | seat | {"game": page.game})


def _open(session: Session, page: Page, posted: CombatRequest) -> str:
    """Unless the player says otherwise his readings are kept, in a new book if there is none."""
    if not (page.game or page.fields.get("/charts")):
        kept = books.listing(session, page.caller).items
        first = BookRequest(name=FIRST_BOOK)
        posted.charts = (
            kept[0] if kept else books.create(session, page.caller, first, Idempotency())
        ).id
    return opening.open_play(session, page.caller, combats.COMBAT, posted, page.idempotency)[0]


@pages.anywhere("POST", "/new")
async def submit(page: Page) -> Response:
    request = _read(page)
    notes: list[str] = []
    try:
        _add_pasted(page, request, notes)
        # What a paste passed over must be seen before the combat is opened.
        if (action := page.fields.get("action")) not in ("open", "odds", "advice") or notes:
            return _form(page, request, notes=notes)
        posted = _posted(page, request)
        if action == "open":
            id = await page.database.write(_open, page, posted)
            return page.go_to(f"{page.base}/combats/{id}")
        situation = page.database.read(forecasts.of_request, page.caller, posted)
        if action == "advice":
            return _form(page, request, None, **await advice_for(page, situation, page.fields))
        return _form(page, request, odds=await odds_for(page, situation))
    except Refusal as fault:
        return _form(page, request, fault, notes=notes)
