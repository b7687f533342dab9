"""The database file: bringing it up to this release, and working on it alone."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ..errors import Unavailable
lazy from .database import connect
lazy from .lock import writers_lock
lazy from .session import Session
lazy from .upgrade import upgrade

# The newest revision in migrations/. Knowing it spares most starts the loading of Alembic.
SCHEMA = "0006"


def prepare(path: Path) -> None:
    """Creates or upgrades the database. A file that is not ours to upgrade is left untouched."""
    try:
        # Windows ignores the mode of a file, but makes a folder with this one private.
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        if not path.exists():
            # It will hold seeds and secret orders.
            path.touch(0o600)
        with writers_lock(path, 30), closing(sqlite3.connect(path, isolation_level=None)) as file:
            behind = revision_of(path, file) < SCHEMA
            file.execute("PRAGMA journal_mode = WAL")
            if behind:
                upgrade(file)
    except (sqlite3.Error, OSError) as error:
        raise Unavailable(f"{path} cannot be used: {error}.") from error


def revision_of(path: Path, file: sqlite3.Connection) -> str:
    tables = {
        name for (name,) in file.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
    }
    if not tables:
        return ""
    if not {"alembic_version", "combats"} <= tables:
        raise Unavailable(f"{path} is another program's database. Name another file.")
    (revision,) = file.execute("SELECT max(version_num) FROM alembic_version").fetchone()
    if not (str(revision).isdecimal() and len(revision) == len(SCHEMA) and revision <= SCHEMA):
        raise Unavailable(
            f"{path} was written by a newer release (schema {revision}) and has been left "
            "untouched. Upgrade wif-kamikaze."
        )
    return str(revision)


@contextmanager
def alone(path: Path) -> Iterator[Session]:
    """One transaction on a prepared database, for work that comes with no request."""
    try:
        with writers_lock(path, 30), closing(connect(path, 30)) as connection:
            connection.execute("BEGIN")
            yield Session(connection)
            connection.commit()
    except (sqlite3.Error, OSError) as error:
        raise Unavailable(f"{path} cannot be used: {error}.") from error
