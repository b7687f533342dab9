"""What a set-up starts from: nothing, an example, the last round, or what was declined."""

import re
from collections.abc import Mapping
from typing import Any

from ....campaign import combats
from ....documents import example
from ....procedures.wif.counters.counter import ListedUnit
from ....procedures.wif.sides import ENEMY, SIDES
from ....service import forces
from ....store.plays import Ref
from ....text.words import matching
from ...page import Page
from .forces import Draft, Known
from .layouts import Layout

PUBLISHED, NO_BOOK = "bay-of-bengal", "none"
TITLES = {
    PUBLISHED: "Bay of Bengal, 1942, as published",
    "okinawa-original": "Okinawa, 1945, original rule",
    "okinawa-replacement": "Okinawa, 1945, replacement rule",
    "east-china-sea": "East China Sea, 1945",
}


def examples_for(layout: Layout, known: Known) -> dict[str, str]:
    """A game's hits always count, so it cannot stop where the published example does."""
    return {
        name: TITLES[name]
        for name in layout.procedure.examples
        if not known.game or (name != PUBLISHED and example(name)["variant"] == known.game.variant)
    }


def as_published() -> Draft:
    """What makes the published example come out as it was printed."""
    printed = example(PUBLISHED)
    note = "As in the published example."
    answers = {key: {"value": value, "note": note} for key, value in printed["answers"].items()}
    return {"answers": answers, "apply_hits": printed["apply_hits"]}


def from_example(name: str, layout: Layout, known: Known) -> Draft:
    """Its decisions are left to the players."""
    request = example(name)
    request.pop("answers", None)
    for side in SIDES:
        request[side].pop("auto", None)
        for plane in request[side].get("aircraft", ()):
            if request["variant"] == "original":
                plane.pop("kamikaze", None)
            if known.game and side == ENEMY[known.game.side]:
                plane.pop("role", None)
    published = {"published": True, "charts": NO_BOOK} if name == PUBLISHED else {}
    return _draft(request | published, layout, Known())


def _next_label(label: str | None) -> str:
    if not label:
        return "Round 2"
    if last := re.fullmatch(r"(?is)(.*\bround )([0-9]{1,4})", label):
        return f"{last[1]}{int(last[2]) + 1}"
    return f"{label}, round 2"


def start(page: Page, layout: Layout, known: Known) -> tuple[Draft, list[str]]:
    """The draft that the address asks for, and what the player should know of it."""
    query, read = page.query_params, page.database.read
    if (name := query.get("example", "")) in examples_for(layout, known):
        return from_example(name, layout, known), []
    if (id := query.get("after")) and layout.procedure is combats.COMBAT:
        survivors = read(combats.next_round, page.caller, id)
        request = survivors.model_dump(exclude_unset=True, exclude_none=True)
        request["label"] = _next_label(survivors.label)
        notes = [f"{unit} is left out: {why}." for unit, why in request.pop("left_out").items()]
        return _draft(request, layout, known), notes
    if id := query.get("again"):
        request = read(forces.as_sent, page.caller, Ref(layout.procedure, id))
        request["his_own"] = any(request.get(side) is None for side in SIDES)
        notes = ["Answers that were sent ahead are left out."] * bool(request.pop("answers", None))
        return _draft(request, layout, known), notes
    return _draft({"year": known.year, "active_side": page.caller.side or None}, layout, known), []


def _draft(request: Draft, layout: Layout, known: Known) -> Draft:
    return request | {
        side: side_of_a_draft(request.get(side) or {}, layout, known.lists[side]) for side in SIDES
    }


def side_of_a_draft(force: Draft, layout: Layout, listed: Mapping[str, ListedUnit]) -> Draft:
    """A unit is shown as a tapped counter if the list says all that is printed on it."""
    draft: Draft = force | {"picked": {}} | {kind: [] for kind in layout.rows}
    particulars = {field.name for field in layout.particulars}
    for kind in layout.rows:
        for given in force.get(kind, ()):
            unit = {"id": given} if isinstance(given, str) else given
            counter = listed.get(matching(unit["id"], listed))
            if not counter or counter.kind != kind or "count" in unit:
                draft[kind].append(unit)
                continue
            values = counter.values | {"damaged": counter.state == "damaged"}
            values["kamikaze"] = counter.kamikaze
            own = {name: unit[name] for name in unit.keys() & particulars}
            if counter.state != "destroyed" and _agrees(unit, values | own):
                draft["picked"][counter.id] = own
            else:
                draft[kind].append(unit if "type" in unit or "defense" in unit else values | unit)
    return draft


def _agrees(unit: Draft, values: Mapping[str, Any]) -> bool:
    """A unit that is given in full is undamaged and no kamikaze, unless it says otherwise."""
    in_full = {"damaged": False, "kamikaze": False} if unit.keys() & {"type", "defense"} else {}
    return all(
        (value or None) == (values.get(name) or None)
        for name, value in (in_full | unit).items()
        if name not in ("id", "name") and (name != "power" or name in values)
    )
