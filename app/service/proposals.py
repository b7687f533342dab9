"""Changes to a game's book that wait for the other seat."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import cast

from msgspec import Struct, json

from ..charts.book import Book
from ..charts.chart import Chart
from ..charts.layout import write_grid
from ..errors import Illegal
from ..procedures.registry import CHARTS, SEATS
from ..referee.journal import Entry
from ..schemas.books import Proposal
from ..store.books import Change, book_of
from ..store.plays import Play, refs_where
from ..store.session import Row, Session
from ..store.tables import ProposalRow
from ..text.words import counted
from .history import add_event

COLUMNS = "seq status document"


class Wording(Struct):
    deed: str
    grid: str | None


class StoredProposal(Struct, omit_defaults=True):
    by: str
    change: Change
    combat: str | None = None
    key: str | None = None
    wording: Wording | None = None


class _Action(Struct):
    chart: str
    action: str


class _Outline(Struct):
    """A stored proposal without its cells, which are slow to read."""

    by: str
    change: _Action
    combat: str | None = None
    key: str | None = None
    wording: Wording | None = None


def _outline(row: Row) -> _Outline:
    return json.decode(row["document"], type=_Outline)


def read(row: Row) -> StoredProposal:
    return json.decode(row["document"], type=StoredProposal)


def propose(
    session: Session, game: str, proposal: StoredProposal, number: int | None = None
) -> int:
    document = json.encode(proposal)
    seq = session.add(ProposalRow, game_id=game, number=number, status="pending", document=document)
    text, other = view_of(seq, "pending", proposal).text, SEATS.other(proposal.by)
    about = next(iter(refs_where(session, id=proposal.combat or "")), None)
    add_event(session, game, "book.proposed", text, proposal.by, about=about, waits_for=other)
    return seq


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


def note_cells_used(session: Session, play: Play, entries: Iterable[Entry]) -> None:
    """A cell that was only offered becomes a reading of its own once the play rests on it.

    So the other seat can dispute it like any reading, and its author cannot withdraw it.
    """
    used = [entry for entry in entries if entry.source == "earlier_reading"]
    if not (used and play.game):
        return
    pending = [read(row) for row in of_play(session, play) if row["status"] == "pending"]
    book = with_own_readings(session, play, book_of(session, play.book))
    for entry in used:
        if not (place := entry.place):
            continue
        chart = book.chart(place.chart)
        cell, own = chart.address(*place.at), [p for p in pending if p.change.chart == place.chart]
        if any(p.change.reading and chart.place(p.change.reading) == cell for p in own):
            continue
        offered = ((p.by, r) for p in own for r in p.change.readings if chart.place(r) == cell)
        for by, reading in islice(offered, 1):
            pending.append(
                StoredProposal(by, Change(place.chart, "learn", reading), play.id, entry.key)
            )
            propose(session, play.game, pending[-1], play.number)


def own_grids(session: Session, game: str | None, side: str, chart: str) -> list[Row]:
    """A seat's grids for this chart that still wait for the other seat."""
    rows = session.all(ProposalRow, COLUMNS, game_id=game, status="pending") if game else []
    return [
        row
        for row in rows
        if (p := _outline(row)).by == side
        and p.change.chart == chart
        and p.change.action in ("load", "edit")
    ]


def replace_own_grids(session: Session, game: str, side: str, chart: str) -> None:
    """Confirmed out of order, an earlier grid would undo a later one."""
    for row in own_grids(session, game, side, chart):
        session.change(ProposalRow, row["seq"], status="replaced")


def _deed(change: Change) -> str:
    chart = f"the {change.chart.replace('_', '-')} chart"
    if reading := change.reading:
        columns, rows = (
            f" (band {b})" if b and b.printed else "" for b in (reading.columns, reading.rows)
        )
        shifted = f", shifted {reading.shift:+}" if reading.shift else ""
        cell = f"column {reading.column}{columns}, row {reading.row}{rows}{shifted}"
        return {
            "learn": f"read {reading.value} off {chart} at {cell}",
            "correct": f"would correct {chart} at {cell} to {reading.value}",
            "forget": f"would clear {chart} at {cell}",
        }[change.action]
    if change.readings:
        return f"read {counted(len(change.readings), 'more cell')} off {chart}"
    if change.shown and change.grid:
        differences = change.shown.values.items() ^ change.grid.values.items()
        return f"would change {counted(len(dict(differences)), 'cell')} of {chart}"
    cells = counted(len(change.grid.readings) if change.grid else 0, "cell")
    return f"would load a grid of {cells} as {chart}"


def _wording(change: Change) -> Wording:
    grid = Chart().learning(*change.readings) if change.readings else change.grid
    return Wording(_deed(change), write_grid(CHARTS[change.chart], grid) if grid else None)


def worded(by: str, change: Change, combat: str | None = None) -> StoredProposal:
    """A change to many cells is put in words once, since that is slow."""
    return StoredProposal(by, change, combat, wording=None if change.reading else _wording(change))


def view(row: Row) -> Proposal:
    outline = _outline(row)
    return view_of(row["seq"], row["status"], outline if outline.wording else read(row))


def view_of(seq: int, status: str, proposal: StoredProposal | _Outline) -> Proposal:
    wording = proposal.wording or _wording(cast(Change, proposal.change))
    return Proposal(
        id=seq,
        by=proposal.by,
        status=status,
        chart=proposal.change.chart,
        text=f"{SEATS.player(proposal.by)} {wording.deed}.",
        combat=proposal.combat,
        key=proposal.key,
        grid=wording.grid,
    )
