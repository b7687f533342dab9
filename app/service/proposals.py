"""Changes to a game's book that wait for the other seat."""

from contextlib import suppress
from typing import Any

from msgspec import Struct, json

from app.charts.book import Book
from app.charts.grid import write_grid
from app.errors import Illegal
from app.service.shelf import Change
from app.store.session import Row, Session
from app.store.tables import ProposalRow
from app.words import PLAYERS, counted

COLUMNS = "seq status document"


class Proposal(Struct, omit_defaults=True):
    by: str
    change: Change
    combat: str | None = None
    key: str | None = None


def read(row: Row) -> Proposal:
    return json.decode(row["document"], type=Proposal)


def propose(session: Session, game: str, proposal: Proposal, number: int | None = None) -> int:
    document = json.encode(proposal)
    return session.add(
        ProposalRow, game_id=game, number=number, status="pending", document=document
    )


def of_combat(session: Session, game: str | None, number: int | None) -> list[Row]:
    """The readings given in any revision of a combat. Outside a game none is proposed."""
    return session.all(ProposalRow, COLUMNS, game_id=game, number=number) if game else []


def with_own_readings(session: Session, game: str | None, number: int | None, book: Book) -> Book:
    """The book as one combat may use it: its own readings count before they are confirmed."""
    for row in of_combat(session, game, number):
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


def view(row: Row) -> dict[str, Any]:
    proposal = read(row)
    change = proposal.change
    chart = f"the {change.chart.replace('_', '-')} chart"
    if reading := change.reading:
        column = f"column {reading.column}" + f" (band {reading.columns})" * bool(reading.columns)
        cell = f"{column}, row {reading.row}" + f" (band {reading.rows})" * bool(reading.rows)
        cell += f", shifted {reading.shift:+}" * bool(reading.shift)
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
    return {
        "id": row["seq"],
        "by": proposal.by,
        "status": row["status"],
        "chart": change.chart,
        "text": f"{PLAYERS[proposal.by]} {deed}.",
        "combat": proposal.combat,
        "key": proposal.key,
        "grid": write_grid(change.chart, change.grid) if change.grid else None,
    }
