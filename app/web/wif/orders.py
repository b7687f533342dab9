"""Standing orders, for a game or for one combat."""

from typing import Any
from urllib.parse import parse_qsl, urlencode

from fastapi import Response
from pydantic import TypeAdapter

from ...campaign.combats import COMBAT
from ...errors import Malformed, Refusal
from ...procedures.wif.orders.models import Orders
from ...procedures.wif.orders.names import SHIP_WORDS as SHIPS
from ...procedures.wif.orders.sentences import sentences
from ...service import orders as standing
from ...store.plays import Ref
from ...store.session import Session
from ...text.fields import parsed
from .. import fields
from ..fields import Field, choice
from ..page import Page, Pages

pages = Pages()
ORDERS = TypeAdapter(Orders)
UNSET = (("", "no order"), ("ask", "ask me"))
FRONT = (("fighter", "the fighter"), ("bomber", "the bomber"), "cheapest", "dearest")
BOMBER = ("strongest", "weakest", "front")
# The choice that stands for what is typed beside it.
DETAILED = "detailed"
AS_TYPED = (DETAILED, "only as typed here")
LINE_UP = (
    ("best", "each plane at what it does best"),
    ("fighters", "as many fighters as possible"),
    ("bombers", "as many bombers as possible"),
    "as_listed",
)
# Each order's word, then the fields that take its place or go before it.
GROUPS: dict[str, list[tuple[Field, tuple[Field, ...]]]] = {
    "In the air": [
        (choice("line_up", "Line up", *UNSET, *LINE_UP), ()),
        (choice("lose", "My plane to lose", *UNSET, *FRONT), ()),
        (choice("hit", "Enemy plane to hit", *UNSET, *FRONT), ()),
        (choice("clear_own", "My bomber to clear", *UNSET, *BOMBER), ()),
        (choice("clear_enemy", "Enemy bomber to clear", *UNSET, *BOMBER), ()),
        (
            choice("break_off", "Break off", *UNSET, "never", "when_outmatched", AS_TYPED),
            (
                Field("differential", "or at a differential of"),
                Field("losses", "or after losing", "number"),
            ),
        ),
    ],
    "In the attack": [
        (
            choice("declare", "Declare as kamikazes", *UNSET, "none", "all", AS_TYPED),
            (Field("list", "or these, with commas between"),),
        ),
        (
            choice("anti_aircraft", "Anti-aircraft losses", *UNSET, "keep_factors", "save_planes"),
            (),
        ),
        (
            choice("enemy_ships", "Enemy ship to hit", *UNSET, *SHIPS, AS_TYPED),
            (Field("list", "but first these names or types"),),
        ),
        (
            choice("own_ships", "My ship to offer", *UNSET, *SHIPS, AS_TYPED),
            (Field("list", "but first these names or types"),),
        ),
        (
            choice(
                "surprise",
                "Surprise points",
                *UNSET,
                ("best", "spend them"),
                ("keep", "keep them"),
                AS_TYPED,
            ),
            (
                Field("air_to_air", "or at most: air-to-air", "number"),
                Field("anti_aircraft", "anti-aircraft", "number"),
                Field("air_to_sea", "air-to-sea", "number"),
                choice("seize", "take picks", "", "yes", "no"),
            ),
        ),
    ],
}
AUTO = Field("auto", "Where I give no order, use the default one instead of asking me", "tick")


def _detailed(form: fields.Form, word: Field, extras: tuple[Field, ...]) -> Any:
    """The list or the numbers typed beside an order's word, if any."""
    # A differential is typed as text, since a phone's number pad has no minus sign.
    numbers = [e._replace(kind="number") if e.name == "differential" else e for e in extras]
    typed = fields.read(form, f"/{word.name}", numbers)
    if "list" in typed:
        return [name.strip() for name in typed["list"].split(",") if name.strip()]
    if "seize" in typed:
        typed["seize"] = typed["seize"] == "yes"
    return typed or None


def _changes(form: fields.Form, shown: fields.Form) -> dict[str, Any]:
    """The orders that the player changed; None for one that he took back."""
    changes: dict[str, Any] = {}
    if ("/auto" in form) != ("/auto" in shown):
        changes["auto"] = "/auto" in form
    for field, extras in [*group for group in GROUPS.values()]:
        name = field.name
        word, word_shown = (each.get(f"/{name}", "") for each in (form, shown))
        detail, detail_shown = (_detailed(each, field, extras) for each in (form, shown))
        new_word, new_detail = word != word_shown, detail != detail_shown
        if not (new_word or new_detail):
            continue
        if detail and word in SHIPS:
            changes[name] = [*detail, word]
        elif word == DETAILED:
            changes[name] = detail
        elif not (detail and new_detail):
            changes[name] = word or None
        elif word and new_word:
            raise Malformed("Give this or what is typed beside it, not both.", pointer=f"/{name}")
        else:
            changes[name] = detail
    return changes


def _filled(orders: dict[str, Any]) -> fields.Form:
    form: fields.Form = {}
    for name, order in orders.items():
        if isinstance(order, list):
            *names, word = order if order and order[-1] in SHIPS else [*order, DETAILED]
            form |= {f"/{name}": word, f"/{name}/list": ", ".join(names)}
        elif isinstance(order, dict):
            form |= {f"/{name}": DETAILED} | fields.filled(order, f"/{name}")
            if "seize" in order:
                form[f"/{name}/seize"] = "yes" if order["seize"] else "no"
        elif order:
            form[f"/{name}"] = str(order)
    return form


def _own(session: Session, page: Page, id: str, side: str) -> Orders:
    """The orders given for this combat; with no id, for the game."""
    if id:
        return standing.play_orders(session, page.caller, Ref(COMBAT, id), side)
    return standing.game_orders(session, page.caller, page.game_id)


def _show(page: Page, id: str, side: str, fault: Refusal | None = None) -> Response:
    own = page.database.read(_own, page, id, side)
    in_force = (
        page.database.read(standing.all_orders, page.caller, Ref(COMBAT, id), side) if id else own
    )
    form = _filled(own.plain() | {"auto": in_force.auto})
    return page.render(
        "orders",
        fault,
        form=page.fields if fault else form | {"shown": urlencode(form)},
        told=sentences(in_force),
        groups=GROUPS,
        auto=AUTO,
        side=side,
        id=id,
    )


def _give(session: Session, page: Page, id: str, side: str) -> None:
    """Only what was changed on the page is saved, so that an old tab undoes nothing."""
    changes = _changes(page.fields, dict(parse_qsl(page.fields.get("shown", ""))))
    orders = parsed(ORDERS, _own(session, page, id, side).plain() | changes)
    if id:
        standing.give_play_orders(session, page.caller, Ref(COMBAT, id), side, orders)
    else:
        standing.give_game_orders(session, page.caller, page.game_id, orders)


async def _save(page: Page, id: str, side: str) -> Response:
    try:
        await page.database.write(_give, page, id, side)
    except Refusal as fault:
        return _show(page, id, side, fault)
    return page.go_to(f"{page.scope['path']}?saved")


@pages.get("/games/{game}/orders")
async def game_orders(page: Page) -> Response:
    return _show(page, "", page.caller.side)


@pages.post("/games/{game}/orders")
async def give_game_orders(page: Page) -> Response:
    return await _save(page, "", page.caller.side)


@pages.anywhere("GET", "/combats/{id}/orders/{side}")
async def combat_orders(page: Page, id: str, side: str) -> Response:
    return _show(page, id, side)


@pages.anywhere("POST", "/combats/{id}/orders/{side}")
async def give_combat_orders(page: Page, id: str, side: str) -> Response:
    return await _save(page, id, side)
