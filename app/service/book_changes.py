"""Changing a book. A change is drafted in a long read, so that its write holds nobody up."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from ..charts import review
from ..charts.book import Book
from ..charts.book_file import read_book, sheets_of_book
from ..charts.chart import NONE, Chart, Reading
from ..charts.grid import read_grid
from ..errors import Malformed, Refusal, pointing_at
from ..procedures.registry import CHARTS
from ..schemas.answers import bands_in
from ..schemas.books import BookChange, BookChanges, CellRequest
from ..store import books
from ..store.books import Change, StoredBook
from ..store.ids import now
from ..store.session import Session
from . import proposals
from .books import charts_of, spec_in
from .callers import Caller, book_for
from .proposals import StoredProposal


class Editor(NamedTuple):
    """Turns what a caller sent into changes to a book, with notes on what was passed over."""

    session: Session
    caller: Caller
    stored: StoredBook

    def _grid(self, chart: str, data: bytes | str) -> tuple[Chart, list[str]]:
        spec = spec_in(self.stored, chart)
        return read_grid(spec, data, self.caller.signature(None), now(), CHARTS.values())

    def load_grid(self, chart: str, data: bytes | str) -> Plan:
        grid, notes = self._grid(chart, data)
        if not grid.readings and self.stored.book.chart(chart).readings:
            raise Malformed(
                "This grid has no cells, and would only erase the chart. Fill it in first."
            )
        return [Change(chart, "load", grid=grid)], notes

    def load_file(self, data: bytes | str) -> Plan:
        """A chart that is empty in the file, or would read the same, is left alone."""
        charts = [*charts_of(self.stored).values()]
        grids, notes = read_book(charts, data, self.caller.signature(None), now())
        changes = []
        for name, grid in grids.items():
            spec = CHARTS[name]
            chart = spec.framed(self.stored.book.chart(name))
            filled_in = grid.readings if spec.columns.fixed else grid.columns
            if not grid.readings and chart.readings:
                notes.append(f"{spec.title} has no cells in this file, and stays as it is.")
            elif filled_in and not chart.loading(grid).reads_like(chart):
                changes.append(Change(name, "load", grid=grid))
        return changes, notes

    def load_any(self, chart: str, data: bytes | str) -> Plan:
        """A book's file, or else a grid of this chart."""
        is_book = sheets_of_book([*CHARTS.values()], data)[0]
        return self.load_file(data) if is_book else self.load_grid(chart, data)

    def edit_grid(self, chart: str, shown: str, typed: str) -> Plan:
        """Only what differs between the grid that was shown and the one that came back."""
        grid, notes = self._grid(chart, typed)
        last = as_last_saved(self.session, self.caller, self.stored.id, chart)
        edited = last.editing(self._grid(chart, shown)[0], grid)
        return [Change(chart, "edit", grid=edited, shown=self.stored.book.chart(chart))], notes

    def correct_cell(self, chart: str, cell: CellRequest) -> Plan:
        spec = spec_in(self.stored, chart)
        with pointing_at("/value"):
            value = NONE if cell.value is None else spec.read(cell.value)
        bands = bands_in(spec, cell.column, cell.columns, cell.rows)
        who = self.caller.signature(cell.by)
        reading = Reading(
            cell.column, cell.row, value, cell.shift, *bands, who, now(), "correction"
        )
        return [Change(chart, "forget" if cell.value is None else "correct", reading)], []


type Plan = tuple[list[Change], list[str]]
type Planner = Callable[[Editor], Plan]


class Draft(NamedTuple):
    planner: Planner
    before: StoredBook
    after: Book
    changes: list[StoredProposal]
    reply: BookChanges


def as_last_saved(session: Session, caller: Caller, id: str, chart: str) -> Chart:
    """The chart as the caller last saved it, even if the other seat has yet to confirm that."""
    stored = book_for(session, caller, id)
    book = stored.book
    for row in proposals.own_grids(session, stored.game, caller.side, chart):
        # The book may have changed since, and then the book stands.
        with suppress(Refusal):
            book = proposals.read(row).change.applied_to(book)
    return book.chart(chart)


def draft(session: Session, caller: Caller, id: str, planner: Planner) -> Draft:
    stored = book_for(session, caller, id)
    stored.check_writable()
    changes, notes = planner(Editor(session, caller, stored))
    book = stored.book
    for change in changes:
        book = change.applied_to(book)
    effects = [_effect(change.chart, stored.book, book) for change in changes]
    worded = [proposals.worded(caller.side, change) for change in changes if stored.game]
    return Draft(planner, stored, book, worded, BookChanges(charts=effects, warnings=notes))


def _effect(chart: str, old: Book, new: Book) -> BookChange:
    before, after = old.chart(chart), new.chart(chart)
    changed = [
        f"At {address}: {was.value} becomes {value or 'unknown'}."
        for address, was in before.cells.items()
        if (value := after.value(was.column, was.row, was.shift)) != was.value
    ]
    warnings = review.warnings(CHARTS[chart], after)
    return BookChange(
        chart=chart, known=len(after.cells), changed=changed, warnings=warnings, proposal=None
    )


def commit(session: Session, caller: Caller, drafted: Draft) -> BookChanges:
    """Saves the draft; in a game, proposes it."""
    id, game = drafted.before.id, drafted.before.game
    if book_for(session, caller, id).stamp != drafted.before.stamp:
        drafted = draft(session, caller, id, drafted.planner)
    if game:
        for effect, proposal in zip(drafted.reply.charts, drafted.changes, strict=True):
            if proposal.change.grid:
                proposals.replace_own_grids(session, game, caller.side, effect.chart)
            seq = proposals.propose(session, game, proposal)
            effect.proposal = proposals.view_of(seq, "pending", proposal)
    elif drafted.reply.charts:
        books.save(session, id, drafted.after)
    return drafted.reply
