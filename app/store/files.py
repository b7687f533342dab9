"""The database file: bringing it up to this release, and copying it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DatabaseError

from app.documents import shipped
from app.errors import Unavailable
from app.store.database import writers_lock


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(shipped("migrations")).replace("%", "%%"))
    return config


def migrate(path: Path) -> None:
    """Creates or upgrades the database. A file that is not ours to upgrade is left untouched."""
    # The driver leaves foreign keys off, as a batch migration needs: with them on, rebuilding a
    # table would delete its children.
    engine = create_engine(
        "sqlite://", creator=lambda: sqlite3.connect(path, isolation_level=None), poolclass=NullPool
    )
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            # It will hold seeds and secret orders.
            path.touch(0o600)
        with writers_lock(path, 30), engine.connect() as connection:
            _upgrade(path, connection)
    except DatabaseError as error:
        raise Unavailable(f"{path} cannot be used: {error.orig}.") from error
    except OSError as error:
        raise Unavailable(f"{path} cannot be used: {error}.") from error


def _upgrade(path: Path, connection: Connection) -> None:
    run, config = connection.exec_driver_sql, alembic_config()
    revisions = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    tables = set(run("SELECT name FROM sqlite_master WHERE type = 'table'").scalars())
    if tables and not {"alembic_version", "combats"} <= tables:
        raise Unavailable(f"{path} is another program's database. Name another file.")
    current = run("SELECT version_num FROM alembic_version").scalar() if tables else None
    if tables and current not in revisions:
        raise Unavailable(
            f"{path} was written by a newer release (schema {current}) and has been left "
            "untouched. Upgrade wif-kamikaze."
        )
    run("PRAGMA journal_mode = WAL")
    if current != revisions[0]:
        run("BEGIN IMMEDIATE")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        if run("PRAGMA foreign_key_check").first():
            raise Unavailable(f"Upgrading {path} would break its links, so it was not upgraded.")
        connection.commit()


def back_up(path: Path, copy: Path) -> None:
    """A consistent copy in one file, even while a server writes."""
    if not path.is_file():
        raise Unavailable(f"There is no database at {path}.")
    try:
        copy.touch(0o600, exist_ok=False)
    except FileExistsError:
        raise Unavailable(f"{copy} already exists. Name a new file.") from None
    try:
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(copy)) as target:
            source.backup(target)
    except sqlite3.Error as error:
        copy.unlink()
        raise Unavailable(f"The backup failed: {error}.") from error
