"""Queries. Each is built from the SQLModel tables once, and then run on the bare connection.

The ORM's own session costs more for one row than the rules do for a whole combat.
"""

import sqlite3
from collections.abc import Generator
from contextlib import closing
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Integer, bindparam, literal_column
from sqlalchemy import Table as Columns
from sqlmodel import SQLModel

from ..schemas.history import Event
from .query import Query

Table = type[SQLModel]
Row = sqlite3.Row
Names = tuple[str, ...]


def _columns(table: Table) -> Columns:
    return table.metadata.tables[str(table.__tablename__)]


def _test(columns: Columns, name: str, null: bool) -> ColumnElement[bool]:
    """A name that ends in _below or _above is a limit. None matches NULL."""
    column = columns.c[name.removesuffix("_below").removesuffix("_above")]
    if name.endswith("_above"):
        return column > bindparam(name)
    if name.endswith("_below"):
        return column < bindparam(name)
    # "IS ?" would serve for both, but SQLite then passes over a partial index.
    return column.is_(None) if null else column == bindparam(name)


@cache
def _select(table: Table, wanted: str, where: Names, nulls: Names, newest_first: bool) -> Query:
    columns = _columns(table)
    # A table that numbers its rows has an index in that order.
    rowid = columns.c.get("n", literal_column("rowid", Integer))
    return Query(
        columns.select()
        .with_only_columns(*(columns.c[name] for name in wanted.split()))
        .where(*(_test(columns, name, name in nulls) for name in where))
        .order_by(rowid.desc() if newest_first else rowid)
    )


@cache
def _insert(table: Table, names: Names) -> Query:
    return Query(_columns(table).insert().values({name: bindparam(name) for name in names}))


@cache
def _update(table: Table, names: Names, key: str) -> Query:
    columns = _columns(table)
    values: dict[str, Any] = {name: bindparam(name) for name in names}
    return Query(columns.update().where(columns.c[key] == bindparam("which")).values(values))


@cache
def _delete(table: Table) -> Query:
    columns = _columns(table)
    return Query(columns.delete().where(columns.c.id == bindparam("id")))


class Session:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        # What the write in hand has added to the games' histories, with each game's id.
        self.events: list[tuple[str, Event]] = []

    def _rows(
        self, table: Table, wanted: str, where: dict[str, Any], newest_first: bool
    ) -> sqlite3.Cursor:
        nulls = tuple([name for name, value in where.items() if value is None])
        query = _select(table, wanted, tuple(where), nulls, newest_first)
        return query.run(self.connection, where)

    def one(self, table: Table, wanted: str, **where: Any) -> Row | None:
        """`wanted` is column names with spaces between."""
        rows = self._rows(table, wanted, where, False).fetchall()
        return rows[0] if rows else None

    def all(self, table: Table, wanted: str, **where: Any) -> list[Row]:
        return self._rows(table, wanted, where, False).fetchall()

    def each(self, table: Table, wanted: str, **where: Any) -> Generator[Row]:
        """Newest first, one at a time."""
        # An open cursor would pin this connection to an old snapshot.
        with closing(self._rows(table, wanted, where, True)) as cursor:
            yield from cursor

    def first(self, table: Table, wanted: str, most: int, **where: Any) -> list[Row]:
        """Oldest first."""
        with closing(self._rows(table, wanted, where, False)) as cursor:
            return cursor.fetchmany(most)

    def add(self, table: Table, **values: Any) -> int:
        return _insert(table, tuple(values)).run(self.connection, values).lastrowid or 0

    def change(self, table: Table, which: str | int, **values: Any) -> None:
        """`which` is the row's id, or its seq."""
        query = _update(table, tuple(values), "seq" if isinstance(which, int) else "id")
        query.run(self.connection, {**values, "which": which})

    def put(self, table: Table, id: str, **values: Any) -> None:
        """Changes the row, or adds it."""
        query = _update(table, tuple(values), "id")
        if not query.run(self.connection, {**values, "which": id}).rowcount:
            self.add(table, id=id, **values)

    def remove(self, table: Table, id: str) -> None:
        _delete(table).run(self.connection, {"id": id})
