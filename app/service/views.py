"""Reading combats. What was stored is given back; only a seat's own part is added."""

from itertools import islice
from typing import Any

from msgspec import Raw, Struct, convert, json, to_builtins
from msgspec.structs import replace

from app.errors import Conflict
from app.orders.names import still_fitting
from app.referee.journal import settled_in
from app.referee.referee import Sheet
from app.rules.next_round import survivors
from app.rules.units import SIDES, Battle
from app.service import View, proposals, roster, stored
from app.service.access import Caller, admit
from app.store.session import Session
from app.store.tables import CombatRow


class _Secrets(Struct):
    sheet: Sheet


def show(session: Session, caller: Caller, id: str) -> bytes:
    if caller.game is None:
        view: bytes = stored.fetch(session, caller, id, "view")["view"]
        return view
    return json.encode(as_data(session, caller, id))


def as_data(session: Session, caller: Caller, id: str) -> View:
    row = stored.fetch(session, caller, id, "view play")
    view: View = json.decode(row["view"])
    if caller.game:
        view |= stored.secrets_of(json.decode(row["play"], type=_Secrets).sheet, caller.side)
        view["unconfirmed_readings"] = _unconfirmed(session, view)
        if (question := view["question"]) and question["key"].startswith("accept."):
            question["warnings"] = roster.warnings(session, view)
            question["text"] = " ".join([question["text"], *question["warnings"]])
    return view


def _unconfirmed(session: Session, view: View) -> list[str]:
    settled, keys = settled_in(view["journal"]), []
    for row in proposals.of_combat(session, view["game"], view["number"]):
        proposal = proposals.read(row)
        entry, reading = settled.get(proposal.key or "", {}), proposal.change.reading
        if row["status"] != "confirmed" and reading and entry.get("value") == reading.value:
            keys.append(entry["key"])
    return sorted(set(keys))


def listing(
    session: Session, caller: Caller, game: str | None, before: int | None, limit: int
) -> View:
    admit(caller, game or caller.game)
    where = {"seq_below": before} if before else {}
    rows = session.each(CombatRow, "seq summary", game_id=caller.game, **where)
    page = list(islice(rows, limit + 1))
    return {
        "items": [Raw(row["summary"]) for row in page[:limit]],
        "next": str(page[limit - 1]["seq"]) if page[limit:] else None,
    }


def listing_as_data(session: Session, caller: Caller, before: int | None, limit: int) -> Any:
    return json.decode(json.encode(listing(session, caller, None, before, limit)))


def next_round(session: Session, caller: Caller, id: str) -> View:
    """The survivors, as a request that can be posted as it is."""
    view = as_data(session, caller, id)
    battle = convert(view["forces"], Battle)
    if view["status"] != "complete" or battle.mission != "naval_air":
        raise Conflict("Only a complete round of naval air combat has a next round.")
    if view["corrected_by"]:
        raise Conflict(
            f"This revision was corrected. Take the survivors of {view['corrected_by']}."
        )
    kept = ("variant", "year", "mission", "active_side", "weather", "options")
    request = {name: view["forces"][name] for name in kept} | {"label": view["label"]}
    (axis, left_out), (allies, gone) = (survivors(battle, side, view) for side in SIDES)
    battle, left_out = replace(battle, axis=axis, allies=allies), left_out | gone
    request |= {side: to_builtins(battle.force(side)) for side in SIDES}
    orders = stored.load(session, caller, id).orders
    for side in [caller.side] if view["game"] else SIDES:
        standing = still_fitting(battle, side, orders.get(side, {}))
        # Only `"auto": false` among the orders overrules a game's default orders.
        request[side]["auto"] = standing.pop("auto") if standing.get("auto") else False
        request[side] |= {"orders": standing} if standing else {}
    if view["game"]:
        request["game"] = view["game"]
    else:
        dice = "ask" if view["dice"]["source"] == "entered" else "server"
        request |= {"charts": view["charts"], "dice": dice, "apply_hits": battle.apply_hits}
    request["left_out"] = left_out
    return {name: value for name, value in request.items() if value is not None}
