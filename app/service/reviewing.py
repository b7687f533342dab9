"""All that waits for a seat to confirm, as marked-up grids."""

from typing import NamedTuple

from ..charts.markup import Markup, markup
from ..errors import Refusal
from ..procedures.registry import CHARTS
from ..schemas.books import MOST_JUDGED, Proposal
from ..store.books import book_of
from ..store.session import Session
from ..store.tables import ProposalRow
from . import proposals
from .callers import Caller, game_for


class Review(NamedTuple):
    grids: list[Markup]
    # The proposals that the grids show.
    shown: list[Proposal]
    # Each of the rest, with why it cannot join them.
    clashes: list[tuple[Proposal, str]]


def review(session: Session, caller: Caller, game: str) -> Review:
    before = after = book_of(session, game_for(session, caller, game).book)
    shown: list[Proposal] = []
    clashes = []
    for row in session.all(ProposalRow, proposals.COLUMNS, game_id=game, status="pending"):
        if (proposal := proposals.view(row)).by != caller.side and len(shown) < MOST_JUDGED:
            try:
                after = proposals.read(row).change.applied_to(after)
                shown.append(proposal)
            except Refusal as fault:
                clashes.append((proposal, fault.detail))
    names = {proposal.chart for proposal in shown}
    grids = [markup(c, before.chart(n), after.chart(n)) for n, c in CHARTS.items() if n in names]
    return Review(grids, shown, clashes)
