"""The calls about chart books."""

from functools import partial

from .connection import Connection, Data, path_to
lazy from ..procedures.wif.requests import CombatRequest
lazy from ..schemas.books import (
    AffectedCombats,
    Book,
    BookChange,
    BookChanges,
    BookList,
    Coverage,
)

_book = partial(path_to, "chart-books")


class BookCalls(Connection):
    def create_book(self, name: str, **more: str) -> Book:
        return self.call(Book, "POST", _book(), {"name": name, **more})

    def list_books(self) -> BookList:
        return self.get(BookList, _book())

    def book(self, id: str) -> Book:
        return self.get(Book, _book(id))

    def load_book(self, book: str, file: str | bytes) -> BookChanges:
        return self.upload(BookChanges, "PUT", _book(book, "file"), file)

    def export_book(self, book: str, format: str = "csv") -> bytes:
        return self.send("GET", _book(book, "file"), params={"format": format}).content

    def load_chart(self, book: str, chart: str, grid: str | bytes) -> BookChange:
        return self.upload(BookChange, "PUT", _book(book, chart), grid)

    def export_chart(self, book: str, chart: str) -> str:
        return self.send("GET", _book(book, chart)).text

    def set_cell(self, book: str, chart: str, cell: Data) -> BookChange:
        return self.call(BookChange, "PUT", _book(book, chart, "cell"), cell)

    def chart_template(self, chart: str) -> str:
        return self.send("GET", path_to("chart-templates", chart)).text

    def coverage(self, book: str, request: CombatRequest | Data) -> Coverage:
        return self.call(Coverage, "POST", _book(book, "coverage"), request)

    def affected_combats(self, book: str) -> AffectedCombats:
        return self.get(AffectedCombats, _book(book, "affected-combats"))
