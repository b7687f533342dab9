"""Changes to a game's book that wait for the other seat."""

from contextlib import suppress

from msgspec import Struct, json

from ..charts.book import Book
from ..charts.grid import write_grid
from ..errors import Illegal
from ..procedures.registry import CHARTS, SEATS
from ..schemas.books import Proposal
from ..store.books import Change
from ..store.plays import Play
from ..store.session import Row, Session
from ..store.tables import ProposalRow
from ..text.words import counted

COLUMNS = "seq status document"


class StoredProposal(Struct, omit_defaults=True):
    by: str
    change: Change
    combat: str | None = None
    key: str | None = None


def read(row: Row) -> StoredProposal:
    return json.decode(row["document"], type=StoredProposal)


def propose(
    session: Session, game: str, proposal: StoredProposal, number: int | None = None
) -> int:
    document = json.encode(proposal)
    return session.add(
        ProposalRow, game_id=game, number=number, status="pending", document=document
    )


def of_play(session: Session, play: Play) -> list[Row]:
    """The readings given in any revision of a play. Outside a game none is proposed."""
    if not play.game:
        return []
    return session.all(ProposalRow, COLUMNS, game_id=play.game, number=play.number)


def with_own_readings(session: Session, play: Play, book: Book) -> Book:
    """The book as one play may use it: its own readings count before they are confirmed."""
    for row in of_play(session, play):
        if row["status"] == "pending":
            # The book may have learnt otherwise since, and then the book stands.
            with suppress(Illegal):
                book = read(row).change.applied_to(book)
    return book


def own_grids(session: Session, game: str | None, side: str, chart: str) -> list[Row]:
    """A seat's grids for this chart that still wait for the other seat."""
    rows = session.all(ProposalRow, COLUMNS, game_id=game, status="pending") if game else []
    return [
        row
        for row in rows
        if (p := read(row)).by == side and p.change.chart == chart and p.change.grid
    ]


def view(row: Row) -> Proposal:
    proposal = read(row)
    change = proposal.change
    chart = f"the {change.chart.replace('_', '-')} chart"
    if reading := change.reading:
        columns, rows = (f" (band {b})" if b else "" for b in (reading.columns, reading.rows))
        shifted = f", shifted {reading.shift:+}" if reading.shift else ""
        cell = f"column {reading.column}{columns}, row {reading.row}{rows}{shifted}"
        deed = {
            "learn": f"read {reading.value} off {chart} at {cell}",
            "correct": f"would correct {chart} at {cell} to {reading.value}",
            "forget": f"would clear {chart} at {cell}",
        }[change.action]
    elif change.shown and change.grid:
        differences = change.shown.values.items() ^ change.grid.values.items()
        deed = f"would change {counted(len(dict(differences)), 'cell')} of {chart}"
    else:
        cells = counted(len(change.grid.readings) if change.grid else 0, "cell")
        deed = f"would load a grid of {cells} as {chart}"
    return Proposal(
        id=row["seq"],
        by=proposal.by,
        status=row["status"],
        chart=change.chart,
        text=f"{SEATS.player(proposal.by)} {deed}.",
        combat=proposal.combat,
        key=proposal.key,
        grid=write_grid(CHARTS[change.chart], change.grid) if change.grid else None,
    )
