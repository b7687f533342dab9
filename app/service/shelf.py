"""Stored chart books, and the changes that can be made to one."""

import secrets
from typing import Literal, NamedTuple

from msgspec import Struct, json

from app.charts.book import PRACTICE, Book
from app.charts.chart import Chart, Reading
from app.charts.practice import practice_book
from app.errors import Forbidden, Malformed
from app.service.access import Caller, admit, not_found
from app.service.stamps import new_id
from app.store.session import Session
from app.store.tables import BookRow

MOST_KEPT = 16
NO_BOOK = Book()
_parsed: dict[str, Book] = {}


class Shelved(NamedTuple):
    id: str
    name: str
    game: str | None
    book: Book

    def check_writable(self) -> None:
        if self.book.practice:
            raise Forbidden("The practice book is read-only. Make a chart book of your own.")


class Change(Struct, frozen=True, omit_defaults=True):
    chart: str
    action: Literal["learn", "correct", "forget", "load", "edit"]
    reading: Reading | None = None
    grid: Chart | None = None
    # For an edit: the grid before it was typed in.
    shown: Chart | None = None

    def applied_to(self, book: Book) -> Book:
        chart, reading = book.chart(self.chart), self.reading
        if self.shown and self.grid:
            chart = chart.editing(self.shown, self.grid)
        elif reading is None:
            chart = chart.loading(self.grid or Chart())
        elif self.action == "forget":
            chart = chart.forgetting(reading.column, reading.row, reading.shift)
        else:
            chart = chart.learning(reading) if self.action == "learn" else chart.correcting(reading)
        return book.with_chart(self.chart, chart)


def find(session: Session, id: str) -> Shelved | None:
    if id.strip().lower() == PRACTICE:
        return Shelved(PRACTICE, "Practice charts", None, practice_book())
    row = session.one(BookRow, "name game_id stamp", id=id)
    if row is None:
        return None
    if (book := _parsed.get(row["stamp"])) is None:
        (row,) = session.all(BookRow, "name game_id stamp document", id=id)
        if len(_parsed) >= MOST_KEPT:
            _parsed.clear()
        book = _parsed[row["stamp"]] = json.decode(row["document"], type=Book)
    return Shelved(id, row["name"], row["game_id"], book)


def book_of(session: Session, id: str | None) -> Book:
    return shelved.book if id and (shelved := find(session, id)) else NO_BOOK


def take_down(session: Session, caller: Caller, id: str) -> Shelved:
    if (shelved := find(session, id)) is None:
        raise not_found("chart book")
    return _open_to(caller, shelved)


def named_in_request(session: Session, caller: Caller, id: str) -> Shelved:
    if (shelved := find(session, id)) is None:
        detail = "There is no chart book with that id. Give a book's id, or practice."
        raise Malformed(detail, pointer="/charts")
    return _open_to(caller, shelved)


def _open_to(caller: Caller, shelved: Shelved) -> Shelved:
    if shelved.id != PRACTICE:
        admit(caller, shelved.game)
    return shelved


def shelve(session: Session, name: str, game: str | None, book: Book) -> str:
    id = new_id()
    session.add(BookRow, id=id, game_id=game, name=name, **_contents(book))
    return id


def put_back(session: Session, id: str, book: Book) -> None:
    session.change(BookRow, id, **_contents(book))


def apply(session: Session, id: str, change: Change) -> None:
    put_back(session, id, change.applied_to(book_of(session, id)))


def _contents(book: Book) -> dict[str, str | bytes]:
    return {"stamp": secrets.token_hex(8), "document": json.encode(book)}
