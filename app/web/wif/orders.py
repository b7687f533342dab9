"""Standing orders, for a game or for one combat or engagement."""

from typing import Any
from urllib.parse import parse_qsl, urlencode

from fastapi import Response
from pydantic import TypeAdapter

from ...campaign.combats import COMBAT
from ...campaign.engagements import ENGAGEMENT
from ...errors import Malformed, Refusal
from ...procedures.wif.orders.models import Orders
from ...procedures.wif.orders.names import SHIP_WORDS as SHIPS
from ...procedures.wif.orders.sentences import sentences
from ...referee.procedure import Procedure
from ...service import orders as standing
from ...store.plays import Ref
from ...store.session import Session
from ...text.fields import parsed
from .. import fields
from ..fields import Field
from ..page import Page, Pages
from .order_fields import ASK_WHEN, AT_SEA, AUTO, DETAILED, GROUPS, PRESET

pages = Pages()
ORDERS = TypeAdapter(Orders)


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
    for field, extras in [(PRESET, ()), *[*group for group in GROUPS.values()]]:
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


def _ask_when(form: fields.Form, shown: fields.Form) -> dict[str, list[str]]:
    """The conditions of each order whose ticks the player changed."""
    ticked, before = (
        {
            name: list(fields.read(each, f"/ask_when/{name}", ticks))
            for name, ticks in ASK_WHEN.items()
        }
        for each in (form, shown)
    )
    return {name: conditions for name, conditions in ticked.items() if conditions != before[name]}


def _filled(orders: dict[str, Any]) -> fields.Form:
    form: fields.Form = {}
    for name, order in orders.items():
        if name == "ask_when":
            form |= {f"/ask_when/{each}/{c}": "on" for each in order for c in order[each]}
        elif isinstance(order, list):
            *names, word = order if order and order[-1] in SHIPS else [*order, DETAILED]
            form |= {f"/{name}": word, f"/{name}/list": ", ".join(names)}
        elif isinstance(order, dict):
            form |= {f"/{name}": DETAILED} | fields.filled(order, f"/{name}")
            if "seize" in order:
                form[f"/{name}/seize"] = "yes" if order["seize"] else "no"
        elif order:
            form[f"/{name}"] = str(order)
    return form


def _own(session: Session, page: Page, ref: Ref | None, side: str) -> Orders:
    """The orders given for this play; with none, for the game."""
    if ref:
        return standing.play_orders(session, page.caller, ref, side)
    return standing.game_orders(session, page.caller, page.game_id)


def _show(page: Page, ref: Ref | None, side: str, fault: Refusal | None = None) -> Response:
    own = page.database.read(_own, page, ref, side)
    in_force = page.database.read(standing.all_orders, page.caller, ref, side) if ref else own
    in_force = in_force.in_full()
    form = _filled(own.plain() | {"auto": in_force.auto, "ask_when": in_force.ask_when or {}})
    one_combat = ref is not None and ref.procedure is COMBAT
    return page.render(
        "orders",
        fault,
        form=page.fields if fault else form | {"shown": urlencode(form)},
        told=sentences(in_force),
        groups={
            title: group for title, group in GROUPS.items() if not (one_combat and title == AT_SEA)
        },
        auto=AUTO,
        preset=PRESET,
        ask_when=ASK_WHEN,
        side=side,
        ref=ref,
    )


def _give(session: Session, page: Page, ref: Ref | None, side: str) -> None:
    """Only what was changed on the page is saved, so that an old tab undoes nothing."""
    shown, own = dict(parse_qsl(page.fields.get("shown", ""))), _own(session, page, ref, side)
    changes = _changes(page.fields, shown)
    if conditions := _ask_when(page.fields, shown):
        changes["ask_when"] = (own.ask_when or {}) | conditions
    orders = parsed(ORDERS, own.plain() | changes)
    if ref:
        standing.give_play_orders(session, page.caller, ref, side, orders)
    else:
        standing.give_game_orders(session, page.caller, page.game_id, orders)


async def _save(page: Page, ref: Ref | None, side: str) -> Response:
    try:
        await page.database.write_long(_give, page, ref, side)
    except Refusal as fault:
        return _show(page, ref, side, fault)
    return page.go_to(f"{page.scope['path']}?saved")


@pages.get("/games/{game}/orders")
async def game_orders(page: Page) -> Response:
    return _show(page, None, page.caller.side)


@pages.post("/games/{game}/orders")
async def give_game_orders(page: Page) -> Response:
    return await _save(page, None, page.caller.side)


def _add_pages_of(procedure: Procedure) -> None:
    path = f"/{procedure.collection}/{{id}}/orders/{{side}}"

    @pages.anywhere("GET", path)
    async def play_orders(page: Page, id: str, side: str) -> Response:
        return _show(page, Ref(procedure, id), side)

    @pages.anywhere("POST", path)
    async def give_play_orders(page: Page, id: str, side: str) -> Response:
        return await _save(page, Ref(procedure, id), side)


_add_pages_of(COMBAT)
_add_pages_of(ENGAGEMENT)
