"""Backups. Each carries its date in SQLite's `user_version`, until it is first served."""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from ..errors import Unavailable
from .files import revision_of
from .ids import time_of
lazy from .lock import writers_lock


def mark_as_backup(file: sqlite3.Connection, made: float) -> None:
    # In minutes, since the field has only 32 bits.
    file.execute(f"PRAGMA user_version = {int(made // 60)}")


def backup_date(file: sqlite3.Connection) -> str | None:
    (minutes,) = file.execute("PRAGMA user_version").fetchone()
    return time_of(60 * minutes) if minutes else None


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
            mark_as_backup(target, time.time())
    except sqlite3.Error as error:
        copy.unlink()
        raise Unavailable(f"The backup failed: {error}.") from error


def restore(backup: Path, path: Path) -> Path | None:
    """Puts a backup in the database's place. Gives the copy that was kept of what it replaced."""
    if not backup.is_file() or (path.exists() and path.samefile(backup)):
        raise Unavailable(f"{backup} must be a backup file, and not the database itself.")
    kept = path.with_name(f"{path.name}.replaced-{time.time_ns()}") if path.exists() else None
    try:
        with closing(sqlite3.connect(backup)) as source, closing(sqlite3.connect("")) as staged:
            source.backup(staged)
            if not revision_of(backup, staged) or staged.execute(
                "PRAGMA quick_check"
            ).fetchone() != ("ok",):
                raise Unavailable(f"{backup} is empty or damaged, so nothing was restored.")
            if not backup_date(staged):
                mark_as_backup(staged, backup.stat().st_mtime)
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            with writers_lock(path, 30):
                if kept:
                    _set_aside(path, kept, staged)
                path.touch(0o600)
                with closing(sqlite3.connect(path)) as target:
                    staged.backup(target)
    except (sqlite3.Error, OSError) as error:
        raise Unavailable(f"{backup} could not be restored: {error}.") from error
    return kept


def _set_aside(path: Path, kept: Path, staged: sqlite3.Connection) -> None:
    """Keeps the old database, and takes its tokens, so that none that was replaced works again."""
    columns = "id, game_id, side, name, created_at"
    try:
        with closing(sqlite3.connect(path)) as old:
            tokens = old.execute(f"SELECT {columns} FROM tokens").fetchall()  # noqa: S608
        back_up(path, kept)
    except sqlite3.DatabaseError, Unavailable:
        # It is too damaged to read, so it is moved whole, with its log.
        for ending in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{path}{ending}").rename(f"{kept}{ending}")
        return
    games = {id for (id,) in staged.execute("SELECT id FROM games")}
    newer = [token for token in tokens if token[1] in games]
    with staged:
        staged.executemany("DELETE FROM tokens WHERE game_id = ?", {(token[1],) for token in newer})
        staged.executemany(f"INSERT INTO tokens ({columns}) VALUES (?, ?, ?, ?, ?)", newer)  # noqa: S608
