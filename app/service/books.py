"""Chart books: making, loading, correcting and reading them."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from ..charts import review
from ..charts.book import Book, Place
from ..charts.chart import NONE, Chart, Reading
from ..charts.grid import read_grid, write_grid
from ..charts.review import Reach
from ..charts.spec import ChartSpec
from ..errors import Malformed, Refusal, pointing_at
from ..procedures.registry import CHARTS
from ..referee.models import PlaySummary
from ..schemas import books as replies
from ..schemas.answers import band_in
from ..schemas.books import (
    AffectedCombat,
    AffectedCombats,
    BookChange,
    BookList,
    BookRequest,
    BookSummary,
    CellRequest,
    ChartCoverage,
    Coverage,
    KnownCell,
    StaleCell,
)
from ..store import books
from ..store.books import Change, StoredBook
from ..store.ids import now
from ..store.plays import read_ledger
from ..store.session import Session
from ..store.tables import BookRow, PlayRow, ProposalRow
from . import proposals
from .callers import Caller, admit, book_for
from .idempotency import Idempotency, once
from .proposals import StoredProposal

MOST_LISTED = 2_000


def create(
    session: Session, caller: Caller, request: BookRequest, sent: Idempotency
) -> replies.Book:
    admit(caller, None)
    id = once(session, sent, lambda: books.add(session, request.name, None, Book()))
    return show(session, caller, id)


def listing(session: Session, caller: Caller) -> BookList:
    rows = session.each(BookRow, "id name", game_id=caller.game)
    return BookList(items=[BookSummary(**row) for row in islice(rows, MOST_LISTED)])


def show(session: Session, caller: Caller, id: str) -> replies.Book:
    stored = book_for(session, caller, id)
    return replies.Book(
        id=stored.id,
        name=stored.name,
        game=stored.game,
        notice=stored.book.notice,
        charts={name: _known(spec, stored.book) for name, spec in CHARTS.items()},
    )


def _known(spec: ChartSpec, book: Book) -> ChartCoverage:
    chart = book.chart(spec.name)
    cells = [
        KnownCell(
            columns=str(address.columns),
            rows=str(address.rows),
            shift=address.shift,
            **{
                name: getattr(reading, name)
                for name in ("value", "source", "by", "at", "combat", "was")
            },
        )
        for address, reading in sorted((a, r) for a, r in chart.cells.items() if a)
    ]
    return ChartCoverage(
        columns=[str(band) for band in chart.across.bands],
        rows=[str(band) for band in chart.down.bands],
        known=len(cells),
        unknown=review.unknown_count(chart),
        warnings=[] if book.practice else review.warnings(spec, chart),
        cells=cells,
    )


def export(session: Session, caller: Caller, id: str, chart: str) -> str:
    book = book_for(session, caller, id).book
    return write_grid(CHARTS[chart], book.chart(chart), book.notice)


def template(chart: str) -> str:
    return write_grid(CHARTS[chart], Chart())


def _grid_in(text: bytes | str, chart: str, caller: Caller) -> tuple[Chart, list[str]]:
    return read_grid(CHARTS[chart], text, caller.signature(None), now(), CHARTS.values())


def load_grid(
    session: Session, caller: Caller, id: str, chart: str, text: bytes | str
) -> BookChange:
    stored = book_for(session, caller, id)
    stored.check_writable()
    grid, notes = _grid_in(text, chart, caller)
    if not grid.readings and stored.book.chart(chart).readings:
        raise Malformed("This grid has no cells, and would only erase the chart. Fill it in first.")
    return _change(session, caller, stored, Change(chart, "load", grid=grid), notes)


def draft_of(session: Session, caller: Caller, id: str, chart: str) -> Chart:
    """The chart as the caller last saved it, even if the other seat has yet to confirm that."""
    stored = book_for(session, caller, id)
    book = stored.book
    for row in proposals.own_grids(session, stored.game, caller.side, chart):
        # The book may have changed since, and then the book stands.
        with suppress(Refusal):
            book = proposals.read(row).change.applied_to(book)
    return book.chart(chart)


def edit_grid(
    session: Session, caller: Caller, id: str, chart: str, shown: str, typed: str
) -> BookChange:
    """Saves only what differs between the grid that was shown and the one that came back."""
    stored = book_for(session, caller, id)
    stored.check_writable()
    grid, notes = _grid_in(typed, chart, caller)
    edited = draft_of(session, caller, id, chart).editing(_grid_in(shown, chart, caller)[0], grid)
    change = Change(chart, "edit", grid=edited, shown=stored.book.chart(chart))
    return _change(session, caller, stored, change, notes)


def correct_cell(
    session: Session, caller: Caller, id: str, chart: str, cell: CellRequest
) -> BookChange:
    stored = book_for(session, caller, id)
    stored.check_writable()
    with pointing_at("/value"):
        value = NONE if cell.value is None else CHARTS[chart].read(cell.value)
    bands = band_in(cell.columns, "/columns"), band_in(cell.rows, "/rows")
    reading = Reading(
        cell.column,
        cell.row,
        value,
        cell.shift,
        *bands,
        caller.signature(cell.by),
        now(),
        "correction",
    )
    change = Change(chart, "forget" if cell.value is None else "correct", reading)
    return _change(session, caller, stored, change, [])


def _change(
    session: Session, caller: Caller, stored: StoredBook, change: Change, notes: list[str]
) -> BookChange:
    book = change.applied_to(stored.book)
    before, after = stored.book.chart(change.chart), book.chart(change.chart)
    proposal = None
    if stored.game:
        # Confirmed out of order, an earlier grid would undo this one.
        for row in proposals.own_grids(session, stored.game, caller.side, change.chart):
            if change.grid:
                session.change(ProposalRow, row["seq"], status="replaced")
        seq = proposals.propose(session, stored.game, StoredProposal(caller.side, change))
        proposal = proposals.view(session.all(ProposalRow, proposals.COLUMNS, seq=seq)[0])
    else:
        books.save(session, stored.id, book)
    changed = [
        f"At {address}: {old.value} becomes {new or 'unknown'}."
        for address, old in before.cells.items()
        if (new := after.value(old.column, old.row, old.shift)) != old.value
    ]
    return BookChange(
        chart=change.chart,
        known=len(after.cells),
        changed=changed,
        warnings=notes + review.warnings(CHARTS[change.chart], after),
        proposal=proposal,
    )


def coverage(book: Book, reach: Iterable[Reach]) -> Coverage:
    cells: dict[Place, bool] = {}
    cut_short = False
    for need in reach:
        found = list(islice(review.cells_within(book, need), MOST_LISTED + 1))
        cut_short |= len(found) > MOST_LISTED
        cells.update(found)
    known, missing = ([cell for cell in cells if cells[cell] == wanted] for wanted in (True, False))
    return Coverage(notice=book.notice, known=known, missing=missing, cut_short=cut_short)


def affected_combats(session: Session, caller: Caller, id: str) -> AffectedCombats:
    """The plays that used a cell which the book has since corrected or forgotten."""
    stored, items = book_for(session, caller, id), []
    for row in session.each(PlayRow, "summary ledger", book_id=stored.id):
        stale = []
        for cell in read_ledger(row["ledger"]).cells:
            found = stored.book.find(CHARTS[cell.chart], *cell.at)
            if found.value != cell.used if found else cell.from_book:
                now = found.value if found else None
                stale.append(StaleCell(cell.chart, *cell.at, cell.key, cell.used, now))
        if stale:
            play = PlaySummary.model_validate_json(row["summary"])
            items.append(AffectedCombat(id=play.id, label=play.label, cells=stale))
    return AffectedCombats(items=items)
