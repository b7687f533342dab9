"""Standing orders, for a game or for one combat."""

from typing import Any

from fastapi import Response
from pydantic import TypeAdapter

from app.errors import Refusal
from app.schemas.base import parsed
from app.schemas.orders import Orders
from app.service import combats, desk
from app.web import fields
from app.web.fields import Field, choice
from app.web.page import Page, Pages

pages = Pages()
ORDERS = TypeAdapter(Orders)
UNSET = (("", "no order"), ("ask", "ask me"))
FRONT = (("fighter", "the fighter"), ("bomber", "the bomber"), "cheapest", "dearest")
BOMBER = ("strongest", "weakest", "front")
SHIPS = ("most_valuable", "least_valuable", "weakest", "toughest")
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
            choice("break_off", "Break off", *UNSET, "never", "when_outmatched"),
            (
                Field("differential", "or at a differential of"),
                Field("losses", "or after losing", "number"),
            ),
        ),
    ],
    "In the attack": [
        (
            choice("declare", "Declare as kamikazes", *UNSET, "none", "all"),
            (Field("list", "or these, with commas between"),),
        ),
        (
            choice("anti_aircraft", "Anti-aircraft losses", *UNSET, "keep_factors", "save_planes"),
            (),
        ),
        (
            choice("enemy_ships", "Enemy ship to hit", *UNSET, *SHIPS),
            (Field("list", "but first these names or types"),),
        ),
        (
            choice("own_ships", "My ship to offer", *UNSET, *SHIPS),
            (Field("list", "but first these names or types"),),
        ),
        (
            choice(
                "surprise", "Surprise points", *UNSET, ("best", "spend them"), ("keep", "keep them")
            ),
            (
                Field("air_to_air", "or at most: air-to-air", "number"),
                Field("anti_aircraft", "anti-aircraft", "number"),
                Field("air_to_sea", "air-to-sea", "number"),
                Field("seize", "and take picks", "tick"),
            ),
        ),
    ],
}
AUTO = Field("auto", "Where I give no order, use the default one instead of asking me", "tick")


def _read(form: fields.Form) -> dict[str, Any]:
    orders = fields.read(form, "", [AUTO])
    for word, extras in (order for group in GROUPS.values() for order in group):
        orders |= fields.read(form, "", [word])
        # A differential is typed as text, since a phone's number pad has no minus sign.
        numbers = [e._replace(kind="number") if e.name == "differential" else e for e in extras]
        extra = fields.read(form, f"/{word.name}", numbers)
        if "list" in extra:
            then = [orders[word.name]] if orders.get(word.name) in SHIPS else []
            orders[word.name] = [
                name.strip() for name in extra["list"].split(",") if name.strip()
            ] + then
        elif extra:
            orders[word.name] = extra
    return orders


def _filled(orders: dict[str, Any]) -> fields.Form:
    form = fields.filled(
        {name: order for name, order in orders.items() if not isinstance(order, list)}
    )
    for name, order in orders.items():
        if isinstance(order, list):
            if order and order[-1] in SHIPS:
                *order, form[f"/{name}"] = order
            form[f"/{name}/list"] = ", ".join(order)
    return form


def _show(
    page: Page, form: fields.Form, side: str, id: str, fault: Refusal | None = None
) -> Response:
    return page.render("orders", fault, form=form, groups=GROUPS, auto=AUTO, side=side, id=id)


@pages.get("/games/{game}/orders")
async def game_orders(page: Page) -> Response:
    orders = page.database.read(desk.orders_of, page.caller, page.game_id)
    return _show(page, _filled(orders), page.caller.side, "")


@pages.post("/games/{game}/orders")
async def give_game_orders(page: Page) -> Response:
    try:
        orders = parsed(ORDERS, _read(page.fields))
        await page.database.write(desk.give_orders, page.caller, page.game_id, orders)
    except Refusal as fault:
        return _show(page, page.fields, page.caller.side, "", fault)
    return page.go_to(page.base)


@pages.anywhere("GET", "/combats/{id}/orders/{side}")
async def combat_orders(page: Page, id: str, side: str) -> Response:
    return _show(
        page, _filled(page.database.read(combats.orders_of, page.caller, id, side)), side, id
    )


@pages.anywhere("POST", "/combats/{id}/orders/{side}")
async def give_combat_orders(page: Page, id: str, side: str) -> Response:
    page.database.read(combats.orders_of, page.caller, id, side)
    try:
        orders = parsed(ORDERS, _read(page.fields))
        await page.database.write(combats.give_orders, page.caller, id, side, orders)
    except Refusal as fault:
        return _show(page, page.fields, side, id, fault)
    return page.go_to(f"{page.base}/combats/{id}")
