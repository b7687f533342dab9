"""Confirming or rejecting the other seat's changes to a game's book."""

from ..errors import Conflict, Forbidden, Illegal, not_found
from ..schemas.books import Proposal
from ..schemas.games import Proposals
from ..store import books
from ..store.session import Session
from ..store.tables import ProposalRow
from . import proposals
from .callers import Caller, admit, game_for
from .running import run_game_on


def list_proposals(session: Session, caller: Caller, id: str) -> Proposals:
    admit(caller, id)
    rows = session.all(ProposalRow, proposals.COLUMNS, game_id=id)
    return Proposals(items=[proposals.view(row) for row in rows])


def judge(session: Session, caller: Caller, id: str, seq: int, confirmed: bool) -> Proposal:
    """The author of a proposal can only withdraw it."""
    game, status = game_for(session, caller, id), "confirmed" if confirmed else "rejected"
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
                books.apply(session, game.book, proposal.change)
            except Illegal as fault:
                raise Conflict(f"The book has changed since. {fault.detail}") from None
            run_game_on(session, id)
    return proposals.view(row).model_copy(update={"status": status})
