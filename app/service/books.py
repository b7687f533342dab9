"""Chart books: making, loading, correcting and reading them."""

from contextlib import suppress
from itertools import islice

from msgspec import json

from app.charts import review
from app.charts.book import Book, Place
from app.charts.cells import CHARTS, NONE, read_cell
from app.charts.chart import Chart, Reading
from app.charts.grid import read_grid, write_grid
from app.errors import Malformed, Refusal, pointing_at
from app.rules.reach import reach
from app.rules.units import Battle
from app.schemas.answers import band_in
from app.schemas.books import BookRequest, CellRequest
from app.service import View, proposals, shelf
from app.service.access import Caller, admit
from app.service.attempts import Attempt, once
from app.service.shelf import Change, Shelved
from app.service.stamps import now
from app.store.session import Session
from app.store.tables import BookRow, CombatRow, ProposalRow

MOST_LISTED = 2_000


def create(session: Session, caller: Caller, request: BookRequest, attempt: Attempt) -> View:
    admit(caller, None)
    id = once(session, attempt, lambda: shelf.shelve(session, request.name, None, Book()))
    return show(session, caller, id)


def listing(session: Session, caller: Caller) -> View:
    rows = session.each(BookRow, "id name", game_id=caller.game)
    return {"items": [dict(row) for row in islice(rows, MOST_LISTED)]}


def show(session: Session, caller: Caller, id: str) -> View:
    shelved = shelf.take_down(session, caller, id)
    return {
        "id": shelved.id,
        "name": shelved.name,
        "game": shelved.game,
        "notice": shelved.book.notice,
        "charts": {name: _coverage(name, shelved.book) for name in CHARTS},
    }


def _coverage(name: str, book: Book) -> View:
    chart = book.chart(name)
    cells = [
        {"columns": str(address.columns), "rows": str(address.rows), "shift": address.shift}
        | {
            field: getattr(reading, field)
            for field in ("value", "source", "by", "at", "combat", "was")
        }
        for address, reading in sorted((a, r) for a, r in chart.cells.items() if a)
    ]
    return {
        "columns": [str(band) for band in chart.across.bands],
        "rows": [str(band) for band in chart.down.bands],
        "known": len(cells),
        "unknown": review.unknown_count(chart),
        "warnings": [] if book.practice else review.warnings(name, chart),
        "cells": cells,
    }


def export(session: Session, caller: Caller, id: str, chart: str) -> str:
    book = shelf.take_down(session, caller, id).book
    return write_grid(chart, book.chart(chart), book.notice)


def template(chart: str) -> str:
    return write_grid(chart, Chart())


def load_grid(session: Session, caller: Caller, id: str, chart: str, text: str) -> View:
    shelved = shelf.take_down(session, caller, id)
    shelved.check_writable()
    grid, notes = read_grid(chart, text, caller.signature(None), now())
    if not grid.readings and shelved.book.chart(chart).readings:
        raise Malformed("This grid has no cells, and would only erase the chart. Fill it in first.")
    return _change(session, caller, shelved, Change(chart, "load", grid=grid), notes)


def draft_of(session: Session, caller: Caller, id: str, chart: str) -> Chart:
    """The chart as the caller last saved it, even if the other seat has yet to confirm that."""
    shelved = shelf.take_down(session, caller, id)
    book = shelved.book
    for row in proposals.own_grids(session, shelved.game, caller.side, chart):
        # The book may have changed since, and then the book stands.
        with suppress(Refusal):
            book = proposals.read(row).change.applied_to(book)
    return book.chart(chart)


def edit_grid(
    session: Session, caller: Caller, id: str, chart: str, shown: str, typed: str
) -> View:
    """Saves only what differs between the grid that was shown and the one that came back."""
    shelved = shelf.take_down(session, caller, id)
    shelved.check_writable()
    grid, notes = read_grid(chart, typed, caller.signature(None), now())
    edited = draft_of(session, caller, id, chart).editing(read_grid(chart, shown, "", "")[0], grid)
    change = Change(chart, "edit", grid=edited, shown=shelved.book.chart(chart))
    return _change(session, caller, shelved, change, notes)


def correct_cell(session: Session, caller: Caller, id: str, chart: str, cell: CellRequest) -> View:
    shelved = shelf.take_down(session, caller, id)
    shelved.check_writable()
    with pointing_at("/value"):
        value = NONE if cell.value is None else read_cell(chart, cell.value)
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
    return _change(session, caller, shelved, change, [])


def _change(
    session: Session, caller: Caller, shelved: Shelved, change: Change, notes: list[str]
) -> View:
    book = change.applied_to(shelved.book)
    before, after = shelved.book.chart(change.chart), book.chart(change.chart)
    proposal = None
    if shelved.game:
        # Confirmed out of order, an earlier grid would undo this one.
        for row in proposals.own_grids(session, shelved.game, caller.side, change.chart):
            if change.grid:
                session.change(ProposalRow, row["seq"], status="replaced")
        seq = proposals.propose(session, shelved.game, proposals.Proposal(caller.side, change))
        proposal = proposals.view(session.all(ProposalRow, proposals.COLUMNS, seq=seq)[0])
    else:
        shelf.put_back(session, shelved.id, book)
    changed = [
        f"At {address}: {old.value} becomes {new or 'unknown'}."
        for address, old in before.cells.items()
        if (new := after.value(old.column, old.row, old.shift)) != old.value
    ]
    return {
        "chart": change.chart,
        "known": len(after.cells),
        "changed": changed,
        "warnings": notes + review.warnings(change.chart, after),
        "proposal": proposal,
    }


def coverage(book: Book, battle: Battle) -> View:
    cells: dict[Place, bool] = {}
    cut_short = False
    for need in reach(battle):
        found = list(islice(review.cells_within(book, *need), MOST_LISTED + 1))
        cut_short |= len(found) > MOST_LISTED
        cells |= {
            Place(need.chart, column, row, shift): known for column, row, shift, known in found
        }
    known, missing = (
        [cell._asdict() for cell in cells if cells[cell] == wanted] for wanted in (True, False)
    )
    return {"notice": book.notice, "known": known, "missing": missing, "cut_short": cut_short}


def affected_combats(session: Session, caller: Caller, id: str) -> View:
    """The combats that used a cell which the book has since corrected or forgotten."""
    shelved = shelf.take_down(session, caller, id)
    items = []
    for row in session.each(CombatRow, "id summary ledger", book_id=shelved.id):
        stale = []
        for cell in json.decode(row["ledger"])["cells"]:
            found, from_book = shelved.book.find(*Place.of(cell)), cell.pop("from_book")
            if found.value != cell["used"] if found else from_book:
                stale.append(cell | {"now": found and found.value})
        if stale:
            label = json.decode(row["summary"])["label"]
            items.append({"id": row["id"], "label": label, "cells": stale})
    return {"items": items}
