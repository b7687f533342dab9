"""One writer, whose requests share a commit. Nobody gets an answer before it is on the disk."""

import asyncio
import logging
import os
import sqlite3
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from typing import Any, Concatenate
from urllib.parse import quote

from ..errors import InDoubt, Unavailable
from .lock import writers_lock
from .session import Session

Job = tuple[Callable[[Session], Awaitable[Any]], asyncio.Future[Any]]
# Seconds to wait for another process's write.
PATIENCE = 2.0
MOST_IN_A_COMMIT = 64
# A commit that fails in one of these ways has not reached the log. After any other, such as a
# failed sync, it may be found there at the next start.
UNWRITTEN = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE)


def uri_of(path: PurePath) -> str:
    # Path.as_uri would make the server of a UNC path a host, which SQLite refuses.
    # mode=rw: a file that has vanished must not come back empty.
    return f"file:{quote(os.fsencode(path), safe='')}?mode=rw"


def connect(path: Path, timeout: float) -> sqlite3.Connection:
    uri = uri_of(path.resolve())
    connection = sqlite3.connect(
        uri, timeout=timeout, isolation_level=None, check_same_thread=False, uri=True
    )
    connection.row_factory = sqlite3.Row
    for pragma in (
        "synchronous = FULL",
        "fullfsync = ON",
        "foreign_keys = ON",
        "temp_store = MEMORY",
    ):
        connection.execute(f"PRAGMA {pragma}")
    return connection


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except (sqlite3.OperationalError, OSError) as error:
        cause = "database is locked" if isinstance(error, TimeoutError) else str(error)
        raise Unavailable(
            f"The database cannot be used: {cause}. Check that its disk has room, that it can be "
            "written, and that no other program holds it; then send the request again."
        ) from error


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = writers_lock(path, PATIENCE)
        # Reads run on the event loop, and in WAL mode they do not wait for the writer.
        self._reader = Session(connect(path, 0.2))
        self._writer: Session | None = None
        self._jobs: deque[Job] = deque()
        self._task: asyncio.Task[None] | None = None
        # One each, so that long reads can neither hold up a commit nor pile up in memory.
        self._commits, self._long_reads = ThreadPoolExecutor(1), ThreadPoolExecutor(1)

    def read[**P, R](
        self, work: Callable[Concatenate[Session, P], R], *a: P.args, **k: P.kwargs
    ) -> R:
        """All of its queries see one snapshot."""
        with _reported():
            self._reader.connection.execute("BEGIN")
            try:
                return work(self._reader, *a, **k)
            finally:
                self._reader.connection.rollback()

    async def read_long[**P, R](
        self, work: Callable[Concatenate[Session, P], R], *a: P.args, **k: P.kwargs
    ) -> R:
        """For a read that grows with the data: one snapshot, off the event loop."""

        def run() -> R:
            with _reported(), closing(connect(self.path, PATIENCE)) as connection:
                connection.execute("BEGIN")
                return work(Session(connection), *a, **k)

        return await asyncio.wrap_future(self._long_reads.submit(run))

    async def transact[R](self, job: Callable[[Session], Awaitable[R]]) -> R:
        """Runs `job` alone, all or nothing, and returns once it is durable."""
        done: asyncio.Future[R] = asyncio.get_running_loop().create_future()
        self._jobs.append((job, done))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return await done

    async def _drain(self) -> None:
        while self._jobs:
            batch: list[Job] = []
            try:
                with _reported():
                    outcomes = await self._transact(batch)
            except Exception as error:
                # The queue would only meet the same fault, each after its own wait.
                batch += self._jobs
                self._jobs.clear()
                outcomes = [(None, error)] * len(batch)
                self._drop_writer()
            for (_, done), (result, fault) in zip(batch, outcomes, strict=True):
                if done.cancelled():
                    continue
                if fault:
                    done.set_exception(fault)
                else:
                    done.set_result(result)

    async def _transact(self, batch: list[Job]) -> list[tuple[Any, Exception | None]]:
        # Only the calls that can block leave the event loop; a thread that ran the jobs as well
        # would fight it for the interpreter at every query.
        session = await asyncio.wrap_future(self._commits.submit(self._begin))
        outcomes: list[tuple[Any, Exception | None]] = []
        while self._jobs and len(batch) < MOST_IN_A_COMMIT:
            batch.append(self._jobs.popleft())
            session.events = []
            session.connection.execute("SAVEPOINT job")
            try:
                outcomes.append((await batch[-1][0](session), None))
            except sqlite3.OperationalError:
                raise
            except Exception as fault:
                session.connection.execute("ROLLBACK TO job")
                outcomes.append((None, fault))
            session.connection.execute("RELEASE job")
            # Reads need not wait for the whole batch.
            await asyncio.sleep(0)
        await asyncio.wrap_future(self._commits.submit(self._commit, session))
        return outcomes

    def _begin(self) -> Session:
        self._lock.acquire(poll_interval=0.002)
        self._writer = self._writer or Session(connect(self.path, PATIENCE))
        # A plain BEGIN would fail on upgrading its lock, whatever the timeout.
        self._writer.connection.execute("BEGIN IMMEDIATE")
        return self._writer

    def _commit(self, session: Session) -> None:
        try:
            session.connection.execute("COMMIT")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode in UNWRITTEN:
                raise
            raise InDoubt(f"The database failed during a commit: {error}.") from error
        self._unlock()

    def _unlock(self) -> None:
        """The transaction has ended by now, so a fault here must not change anyone's answer."""
        try:
            self._lock.release(force=True)
        except OSError:
            logging.getLogger(__name__).exception("The writers' lock could not be released.")

    def _drop_writer(self) -> None:
        """Closing rolls back, and the next write finds the file as it is by then."""
        if self._writer:
            self._writer.connection.close()
        self._writer = None
        self._unlock()

    async def close(self) -> None:
        if self._task:
            await self._task
        self._drop_writer()
        self._reader.connection.close()
