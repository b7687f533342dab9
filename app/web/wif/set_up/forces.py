"""One side of a draft: reading it from the form, drawing it, and making it a request's force."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from ....campaign import counters
from ....documents import read_json
from ....errors import Malformed, Refusal, pointing_at
from ....procedures.wif.counters.counter import ListedUnit
from ....procedures.wif.force_sheet import free_id, read_forces
from ....procedures.wif.orders.models import Orders
from ....procedures.wif.orders.sentences import sentences
from ....procedures.wif.sides import ADJECTIVES, SIDES
from ....procedures.wif.units import Battle
from ....schemas.games import Game
from ....service import games, views
from ....store.plays import Ref, load_play
from ....store.session import Session
from ....text.fields import parsed
from ....text.words import counted, folded
from ... import fields
from ...fields import Form
from ...page import Page
from ...wording import mistakes_in
from ..trays import read_picked, tray
from ..units import REMOVE, read_rows
from .layouts import ASK_LINE_UP, AUTO, Layout

type Draft = dict[str, Any]
ORDERS = TypeAdapter(Orders)
RECENT_PLAYS = 8


class Known(NamedTuple):
    """What the game, if there is one, knows already."""

    game: Game | None = None
    lists: Mapping[str, Mapping[str, ListedUnit]] = {"axis": {}, "allies": {}}
    # The last few fights, newest first.
    recent: list[Battle] = []

    @property
    def year(self) -> int | None:
        return next((battle.year for battle in self.recent if battle.year), None)


def known_to(session: Session, page: Page) -> Known:
    if not page.game:
        return Known()
    plays = views.everything(session, page.caller, None, RECENT_PLAYS).items
    return Known(
        games.show(session, page.caller, page.game),
        vars(counters.show(session, page.caller, page.game)),
        [load_play(session, Ref(each, play.id)).facts for each, play in plays if each.has_forces],
    )


def read_side(form: Form, layout: Layout, side: str, taken: set[str]) -> Draft:
    at = f"/{side}"
    force = fields.read(form, at, (*layout.side, *layout.side_more, AUTO, ASK_LINE_UP))
    force["picked"] = read_picked(form, at, layout.particulars)
    for kind, row in layout.rows.items():
        force[kind] = read_rows(form, f"{at}/{kind}", row.all)
        for unit in force[kind]:
            # A full name belongs to the id that it came with.
            if unit.pop("named", None) != unit.get("id"):
                unit.pop("name", None)
            if "id" not in unit:
                unit["id"] = free_id(unit.get("type", kind.removesuffix("s")).lower(), taken)
    if orders := form.get(f"{at}/orders"):
        force["orders"] = parsed(ORDERS, read_json(orders.encode())).plain()
    return force


def ids_in(form: Form) -> set[str]:
    typed = {text.strip() for name, text in form.items() if name.endswith("/id")}
    return typed | {*read_picked(form, f"/{side}", ()) for side in SIDES}


def add_pasted(page: Page, layout: Layout, draft: Draft, side: str) -> list[str]:
    """Puts a sheet's units among the typed ones, and gives what the player should check."""
    notes, force = [], draft[side]
    pasted = page.fields.get(f"/{side}/paste", "").strip("\r\n ")
    if not (text := page.files.get(f"/{side}/file", pasted)):
        return []
    with pointing_at(f"/{side}/paste"):
        if pasted and text is not pasted:
            raise Malformed("Give a file or pasted cells, and not both.")
        units = read_forces(text, set(), layout.columns).as_json()
        if any(units[kind] for kind in units.keys() - layout.rows.keys()):
            raise Malformed(f"An {layout.procedure.noun} has no ground units.")
        if f"/{side}/add" not in page.fields:
            notes += _make_way(force, side, units)
        forces = [draft[each] for each in SIDES if each in draft]
        taken = {unit["id"] for each in forces for kind in layout.rows for unit in each[kind]}
        sheet = read_forces(text, taken | {*each["picked"] for each in forces}, layout.columns)
    page.fields.pop(f"/{side}/paste", None)
    for kind in layout.rows:
        force[kind] += [unit | {"pasted": True} for unit in sheet.as_json()[kind]]
    return notes + sheet.warnings


def _make_way(force: Draft, side: str, sheet: Mapping[str, list[Draft]]) -> list[str]:
    """A sheet replaces the last one's units of its kinds, and any unit with one of its ids."""
    replaced = 0
    for kind in filter(sheet.get, sheet):
        ids = {folded(unit["id"]) for unit in sheet[kind]}
        kept = [u for u in force[kind] if "pasted" not in u and folded(u["id"]) not in ids]
        replaced, force[kind] = replaced + len(force[kind]) - len(kept), kept
    units = counted(replaced, f"{ADJECTIVES[side]} unit")
    return [f"The sheet took the place of {units}."] if replaced else []


def as_posted(draft: Draft, layout: Layout, side: str, known: Known) -> Draft:
    """The side's typed units, and then its tapped ones, with the best in the air in front."""
    force: Draft = deepcopy(draft[side])
    listed = known.lists[side]
    picked, section = force.pop("picked"), force.pop("section", None)
    if not picked.keys() <= listed.keys():
        raise Malformed("A counter that you tapped is not listed.", pointer=f"/{side}/picked")
    for id in sorted(picked, key=lambda id: -(listed[id].air_to_air or 0)):
        force.setdefault(listed[id].kind, []).append({"id": id} | picked[id])
    for unit in [*force[kind] for kind in layout.rows]:
        unit.pop("pasted", None)
        if layout.side and "carrier" not in unit and unit.setdefault("section", section) is None:
            raise Malformed(f"Choose a section for {unit['id']}.", pointer=f"/{side}/section")
    if force.pop(ASK_LINE_UP.name, None):
        force["orders"] = force.get("orders", {}) | {"line_up": "ask"}
    return force


def mistakes_on_the_form(fault: Refusal | None, draft: Draft) -> dict[str, str]:
    """A tapped counter has no row, so its mistake stands by the tray."""

    def place(pointer: str) -> str:
        match pointer.split("/")[1:]:
            case [side, kind, n, *_] if side in SIDES and n.isdecimal():
                is_typed = int(n) < len(draft.get(side, {}).get(kind, ()))
                return pointer if is_typed else f"/{side}/picked"
        return pointer

    return {place(at): words for at, words in mistakes_in(fault).items()} if fault else {}


def drawn(page: Page, layout: Layout, draft: Draft, known: Known) -> dict[str, Any]:
    """What force.html needs for the sides that the draft has."""
    sides = {side: draft[side] for side in SIDES if side in draft}
    wanted = page.fields.get("more", "")
    kept = ("/paste", "/find", "/group")
    form = fields.filled(draft) | {n: text for n, text in page.fields.items() if n.endswith(kept)}
    rows, trays = {}, {}
    for side, force in sides.items():
        form |= {f"/{side}/pick/{id}": "on" for id in force["picked"]}
        for kind in layout.rows:
            at = f"/{side}/{kind}"
            form |= {f"{at}/{n}/named": unit["id"] for n, unit in enumerate(force[kind])}
            rows[at] = len(force[kind]) + (4 if wanted == at else 1)
        recent = {*battle.force(side).ids for battle in known.recent}
        able = [
            unit
            for unit in known.lists[side].values()
            if unit.kind in layout.rows
            and (unit.state != "destroyed" or unit.id in force["picked"])
        ]
        trays[side] = able and tray(able, page.fields, f"/{side}", force["picked"], recent)
    orders = {side: force["orders"] for side, force in sides.items() if force.get("orders")}
    return {
        "form": form,
        "layout": layout,
        "game": known.game,
        "rows": rows,
        "wanted": wanted,
        "trays": trays,
        "own_fields": (AUTO, ASK_LINE_UP),
        "remove": REMOVE,
        "orders": {
            side: (given, sentences(Orders(**given))[:-1]) for side, given in orders.items()
        },
    }
