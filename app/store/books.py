"""Stored chart books, and the changes that can be made to one."""

import secrets
from typing import Literal, NamedTuple

from msgspec import Struct, json

from ..charts.book import PRACTICE, Book
from ..charts.chart import Chart, Reading
from ..errors import Forbidden
from ..procedures.registry import practice
from .ids import new_id
from .session import Session
from .tables import BookRow

MOST_KEPT = 16
NO_BOOK = Book()
_parsed: dict[str, Book] = {}


class StoredBook(NamedTuple):
    id: str
    name: str
    game: str | None
    book: Book
    stamp: str = ""

    def check_writable(self) -> None:
        if self.book.practice:
            raise Forbidden("The practice book is read-only. Make a chart book of your own.")


class Change(Struct, frozen=True, omit_defaults=True):
    chart: str
    action: Literal["learn", "correct", "forget", "load", "edit", "fill"]
    reading: Reading | None = None
    grid: Chart | None = None
    # For an edit: the grid before it was typed in.
    shown: Chart | None = None
    # For a fill: the cells that were read along with one that was asked.
    readings: tuple[Reading, ...] = ()

    def applied_to(self, book: Book) -> Book:
        chart, reading = book.chart(self.chart), self.reading
        if self.readings:
            chart = chart.filling(self.readings)
        elif self.shown and self.grid:
            chart = chart.editing(self.shown, self.grid)
        elif reading is None:
            chart = chart.loading(self.grid or Chart())
        elif self.action == "forget":
            chart = chart.forgetting(reading.column, reading.row, reading.shift)
        else:
            chart = chart.learning(reading) if self.action == "learn" else chart.correcting(reading)
        return book.with_chart(self.chart, chart)


def find(session: Session, id: str) -> StoredBook | None:
    if id.strip().lower() == PRACTICE:
        return StoredBook(PRACTICE, "Practice charts", None, practice())
    row = session.one(BookRow, "name game_id stamp", id=id)
    if row is None:
        return None
    if (book := _parsed.get(row["stamp"])) is None:
        (row,) = session.all(BookRow, "name game_id stamp document", id=id)
        book = _kept(row["stamp"], json.decode(row["document"], type=Book))
    return StoredBook(id, row["name"], row["game_id"], book, row["stamp"])


def _kept(stamp: str, book: Book) -> Book:
    if len(_parsed) >= MOST_KEPT:
        _parsed.clear()
    _parsed[stamp] = book
    return book


def book_of(session: Session, id: str | None) -> Book:
    return stored.book if id and (stored := find(session, id)) else NO_BOOK


def add(session: Session, name: str, game: str | None, book: Book) -> str:
    id = new_id()
    session.add(BookRow, id=id, game_id=game, name=name, **_contents(book))
    return id


def save(session: Session, id: str, book: Book) -> None:
    session.change(BookRow, id, **_contents(book))


def apply(session: Session, id: str, change: Change) -> None:
    save(session, id, change.applied_to(book_of(session, id)))


def _contents(book: Book) -> dict[str, str | bytes]:
    stamp = secrets.token_hex(8)
    return {"stamp": stamp, "document": json.encode(_kept(stamp, book))}
