"""Queries. Each is built from the SQLModel tables once, and then run on the bare connection.

The ORM's own session costs more for one row than the rules do for a whole combat.
"""

import sqlite3
from collections.abc import Iterator
from functools import cache
from typing import Any

from sqlalchemy import ClauseElement, Integer, bindparam, insert, literal_column
from sqlalchemy import Table as Columns
from sqlalchemy.dialects import sqlite
from sqlmodel import SQLModel

Table = type[SQLModel]
Row = sqlite3.Row
Names = tuple[str, ...]


def _columns(table: Table) -> Columns:
    return SQLModel.metadata.tables[str(table.__tablename__)]


def _sql(statement: ClauseElement) -> str:
    return str(statement.compile(dialect=sqlite.dialect(paramstyle="named")))


def _matching(columns: Columns, where: Names) -> list[Any]:
    """A name ending in _below is an upper limit. A game_id of None matches those of no game."""
    tests = []
    for name in where:
        column = columns.c[name.removesuffix("_below")]
        if name.endswith("_below"):
            tests.append(column < bindparam(name))
        else:
            tests.append(
                column.is_(bindparam(name)) if name == "game_id" else column == bindparam(name)
            )
    return tests


@cache
def _select(table: Table, wanted: str, where: Names, newest_first: bool) -> str:
    columns, rowid = _columns(table), literal_column("rowid", Integer)
    query = columns.select().with_only_columns(*(columns.c[name] for name in wanted.split()))
    return _sql(
        query.where(*_matching(columns, where)).order_by(rowid.desc() if newest_first else rowid)
    )


@cache
def _insert(table: Table, names: Names) -> str:
    return _sql(insert(_columns(table)).values({name: bindparam(name) for name in names}))


@cache
def _update(table: Table, names: Names, key: str) -> str:
    columns = _columns(table)
    values: dict[str, Any] = {name: bindparam(name) for name in names}
    return _sql(columns.update().where(columns.c[key] == bindparam("which")).values(values))


@cache
def _delete(table: Table) -> str:
    columns = _columns(table)
    return _sql(columns.delete().where(columns.c.id == bindparam("id")))


class Session:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection

    def one(self, table: Table, wanted: str, **where: Any) -> Row | None:
        """`wanted` is column names with spaces between."""
        rows = self.all(table, wanted, **where)
        return rows[0] if rows else None

    def all(self, table: Table, wanted: str, **where: Any) -> list[Row]:
        sql = _select(table, wanted, tuple(where), False)
        return self.connection.execute(sql, where).fetchall()

    def each(self, table: Table, wanted: str, **where: Any) -> Iterator[Row]:
        """Newest first, one at a time."""
        cursor = self.connection.execute(_select(table, wanted, tuple(where), True), where)
        try:
            yield from cursor
        finally:
            # An open cursor would pin this connection to an old snapshot.
            cursor.close()

    def add(self, table: Table, **values: Any) -> int:
        return self.connection.execute(_insert(table, tuple(values)), values).lastrowid or 0

    def change(self, table: Table, which: str | int, **values: Any) -> None:
        """`which` is the row's id, or its seq."""
        sql = _update(table, tuple(values), "seq" if isinstance(which, int) else "id")
        self.connection.execute(sql, {**values, "which": which})

    def remove(self, table: Table, id: str) -> None:
        self.connection.execute(_delete(table), {"id": id})
