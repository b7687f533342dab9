"""Chart books: making, loading, correcting and reading them."""

from collections.abc import Iterable
from itertools import islice

from ..charts import review
from ..charts.book import Book, Place
from ..charts.book_file import book_as_csv, book_as_workbook
from ..charts.chart import Chart
from ..charts.layout import write_grid
from ..charts.review import Reach
from ..charts.spec import ChartSpec
from ..errors import Malformed, NotFound, Refusal
from ..procedures.registry import CHARTS, GAME_CHARTS
from ..referee.models import PlaySummary
from ..schemas import books as replies
from ..schemas.books import (
    AffectedCombat,
    AffectedCombats,
    BookList,
    BookRequest,
    BookSummary,
    ChartCoverage,
    Coverage,
    KnownCell,
    StaleCell,
)
from ..store import books
from ..store.books import StoredBook
from ..store.games import load_game
from ..store.plays import read_ledger
from ..store.session import Session
from ..store.tables import BookRow, PlayRow
from .callers import Caller, admit, book_for, identify
from .idempotency import Idempotency, once

MOST_LISTED = 2_000


def create(
    session: Session, caller: Caller, request: BookRequest, sent: Idempotency
) -> replies.Book:
    admit(caller, None)

    def make() -> str:
        book = Book()
        if request.copy_of:
            reader = identify(session, None, request.seat) if request.seat else caller
            source = book_for(session, reader, request.copy_of, "/copy_of")
            if source.book.practice:
                raise Malformed("The practice book needs no copy.", pointer="/copy_of")
            # The copy's readers may have no seat in the game where a cell was read.
            book = source.book.without_plays() if source.game else source.book
        return books.add(session, request.name, None, book)

    return show(session, caller, once(session, sent, make))


def in_use(session: Session, caller: Caller, id: str | None, play: str | None) -> StoredBook:
    """The book of the caller's game; or else the one that is named, or that a play uses."""
    if caller.game:
        id = load_game(session, caller.game).book
    elif play and (row := session.one(PlayRow, "book_id", id=play)):
        id = row["book_id"]
    if not id:
        raise NotFound("This has no chart book to keep cells in. Set it up again with one.")
    return book_for(session, caller, id)


def checked_first_book(session: Session, id: str) -> str:
    if (stored := books.find(session, id)) is None or stored.game:
        raise Refusal(
            "WIF_KAMIKAZE_CHARTS must be the id of a book outside any game. "
            "The command 'charts list' gives their ids."
        )
    return stored.id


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
        charts={name: _known(spec, stored.book) for name, spec in charts_of(stored).items()},
    )


def charts_of(stored: StoredBook) -> dict[str, ChartSpec]:
    """A game's book has only that game's charts."""
    return GAME_CHARTS if stored.game else CHARTS


def spec_in(stored: StoredBook, chart: str) -> ChartSpec:
    if chart not in (charts := charts_of(stored)):
        raise NotFound(f"This book's charts are {', '.join(charts)}.")
    return charts[chart]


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
    stored = book_for(session, caller, id)
    return write_grid(spec_in(stored, chart), stored.book.chart(chart), stored.book.notice)


def export_file(session: Session, caller: Caller, id: str, workbook: bool) -> str | bytes:
    write = book_as_workbook if workbook else book_as_csv
    stored = book_for(session, caller, id)
    return write([*charts_of(stored).values()], stored.book)


def template(chart: str) -> str:
    return write_grid(CHARTS[chart], Chart())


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
