"""A statement that is compiled once, and then run as SQLAlchemy's engine would run it."""

import sqlite3
from collections.abc import Callable
from typing import Any

from sqlalchemy import ColumnDefault, Delete, Insert, Select, Update
from sqlalchemy.dialects import sqlite

DIALECT = sqlite.dialect(paramstyle="named")


def _maker(default: Any) -> Callable[[], Any]:
    given: ColumnDefault = default
    # SQLAlchemy passes a function its execution context, and there is none here.
    return lambda: given.arg(None) if given.is_callable else given.arg


class Query:
    """Text, numbers and bytes need no conversion, so most queries pay for none."""

    def __init__(self, statement: Select[Any] | Insert | Update | Delete) -> None:
        compiled = statement.compile(dialect=DIALECT)
        self._sql = str(compiled)
        binds = compiled.bind_names.items()
        self._constants = {name: bind.value for bind, name in binds if not bind.required}
        self._defaults = {c.key: _maker(c.default) for c in compiled.insert_prefetch} | {
            c.key: _maker(c.onupdate) for c in compiled.update_prefetch
        }
        self._encoders = {
            name: encode
            for bind, name in binds
            if (encode := bind.type.dialect_impl(DIALECT).bind_processor(DIALECT))
        }
        decoders = [
            column.type.dialect_impl(DIALECT).result_processor(DIALECT, None)
            for column in statement.exported_columns
        ]
        self._decoders = decoders if any(decoders) else []

    def run(self, connection: sqlite3.Connection, values: dict[str, Any]) -> sqlite3.Cursor:
        if self._constants or self._defaults or self._encoders:
            values = self._constants | {n: make() for n, make in self._defaults.items()} | values
            values |= {name: encode(values[name]) for name, encode in self._encoders.items()}
        cursor = connection.execute(self._sql, values)
        if self._decoders:
            cursor.row_factory = self._decode
        return cursor

    def _decode(self, cursor: sqlite3.Cursor, row: Any) -> sqlite3.Row:
        pairs = zip(self._decoders, row, strict=True)
        return sqlite3.Row(cursor, tuple(decode(v) if decode else v for decode, v in pairs))
