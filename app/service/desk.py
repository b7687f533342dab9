"""What a seat does across its game: orders, confirmations, what waits, and the export."""

from typing import Any

from msgspec import json

from app.charts.cells import CHARTS
from app.errors import Conflict, Forbidden, Illegal
from app.schemas.orders import Orders
from app.service import View, books, combats, games, proposals, records, roster, shelf, views
from app.service.access import Caller, admit, not_found
from app.store.session import Session
from app.store.tables import CombatRow, ProposalRow
from app.words import PLAYERS


def orders_of(session: Session, caller: Caller, id: str) -> View:
    return games.enter(session, caller, id).orders.get(caller.side, {})


def give_orders(session: Session, caller: Caller, id: str, orders: Orders) -> View:
    game = games.enter(session, caller, id)
    game.orders[caller.side] = orders.plain()
    games.save(session, game)
    combats.resume_all(session, caller)
    return game.orders[caller.side]


def list_proposals(session: Session, caller: Caller, id: str) -> View:
    admit(caller, id)
    rows = session.all(ProposalRow, proposals.COLUMNS, game_id=id)
    return {"items": [proposals.view(row) for row in rows]}


def judge(session: Session, caller: Caller, id: str, seq: int, confirmed: bool) -> View:
    """The other seat confirms or rejects a change to the book. Its author can only withdraw it."""
    game, status = games.enter(session, caller, id), "confirmed" if confirmed else "rejected"
    if (row := session.one(ProposalRow, proposals.COLUMNS, seq=seq, game_id=id)) is None:
        raise not_found("proposal")
    proposal = proposals.read(row)
    if confirmed and proposal.by == caller.side:
        raise Forbidden("The other seat must confirm this.")
    if row["status"] not in ("pending", status):
        raise Conflict(f"This proposal is already {row['status']}.")
    if row["status"] == "pending":
        session.change(ProposalRow, seq, status=status)
        if confirmed:
            try:
                shelf.apply(session, game.book, proposal.change)
            except Illegal as fault:
                raise Conflict(f"The book has changed since. {fault.detail}") from None
            combats.resume_all(session, caller)
    return proposals.view(row) | {"status": status}


def waiting(session: Session, caller: Caller, id: str) -> View:
    game, items = games.enter(session, caller, id), []

    def task(kind: str, text: str, combat: View, **more: Any) -> None:
        about = {"combat": combat.get("id"), **{n: combat.get(n) for n in ("number", "label")}}
        items.append(
            {"kind": kind, "text": text, **about, "question": None, "proposal": None} | more
        )

    for row in session.all(CombatRow, "summary", game_id=id):
        combat = json.decode(row["summary"])
        question = None if combat["proposed_correction"] else combat["question"]
        if question and question["side"] in (caller.side, None):
            if question["key"].startswith("accept."):
                question = views.as_data(session, caller, combat["id"])["question"]
            task("question", question["text"], combat, question=question)
        if (asked := combat["void_request"]) and asked["by"] != caller.side:
            task("void", f"{PLAYERS[asked['by']]} asks to void it: {asked['reason']}", combat)
    for row in session.all(ProposalRow, proposals.COLUMNS, game_id=id, status="pending"):
        if (proposal := proposals.view(row))["by"] != caller.side:
            task("proposal", proposal["text"], {"id": proposal["combat"]}, proposal=proposal)
    return {"side": caller.side, "commitment": game.commitment, "items": items}


def roster_of(session: Session, caller: Caller, id: str) -> View:
    admit(caller, id)
    designations = roster.designations(session, id)
    return {"units": roster.latest(designations), "designations": designations}


def export(session: Session, caller: Caller, id: str) -> View:
    """All that both seats may see. A player can pass it on, so his own secrets stay out too."""
    game: View = games.show(session, caller, id) | {"invitation": None}
    rows = session.all(CombatRow, "id status", game_id=id)
    public = caller._replace(side="")
    return {
        "game": game,
        "roster": roster_of(session, caller, id),
        "charts": {chart: books.export(session, caller, game["charts"], chart) for chart in CHARTS},
        "proposals": list_proposals(session, caller, id)["items"],
        "records": [
            records.record(session, caller, r["id"]) for r in rows if r["status"] != "waiting"
        ],
        "open_combats": [
            views.as_data(session, public, r["id"]) for r in rows if r["status"] == "waiting"
        ],
    }
