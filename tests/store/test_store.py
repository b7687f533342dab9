"""Queries, snapshots, commits that go wrong, and new migrations."""

import asyncio
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date

import httpx
import pytest
from sqlalchemy import JSON, create_engine, func
from sqlalchemy.orm import registry
from sqlmodel import Field, SQLModel

from tests.builders import refused
from tests.servers import ROOT
from wif_kamikaze.api.call import Call, router
from wif_kamikaze.api.transactions import Transactions
from wif_kamikaze.server import create_app, open_services
from wif_kamikaze.store import database, files
from wif_kamikaze.store.database import Database
from wif_kamikaze.store.session import Session
from wif_kamikaze.store.tables import GameRow, PlayRow


class Apart(SQLModel, registry=registry()):
    """Keeps the table below out of the service's own."""


class Note(Apart, table=True):
    id: str = Field(primary_key=True)
    kind: str = "plain"
    tags: list[str] = Field(default_factory=list, sa_type=JSON)
    shout: str = Field(sa_column_kwargs={"default": func.upper("hey")})
    edited: bool = Field(default=False, sa_column_kwargs={"onupdate": True})
    day: date | None = None


@pytest.fixture
def session():
    with closing(sqlite3.connect(":memory:")) as connection:
        for tables in (Apart, SQLModel):
            tables.metadata.create_all(create_engine("sqlite://", creator=lambda: connection))
        connection.row_factory = sqlite3.Row
        yield Session(connection)


def test_a_row_gets_its_tables_defaults(session):
    session.add(Note, id="a")
    row = session.one(Note, "kind tags shout edited", id="a")
    assert dict(row) == {"kind": "plain", "tags": [], "shout": "HEY", "edited": False}
    session.change(Note, "a", kind="other")
    assert session.one(Note, "edited", id="a")["edited"] is True


def test_values_come_back_as_their_columns_types(session):
    day = date(1945, 4, 6)
    session.add(Note, id="a", tags=["x"], day=day)
    session.change(Note, "a", tags=["x", "y"])
    for rows in (session.all, session.each):
        assert [tuple(row) for row in rows(Note, "tags day", day=day)] == [(["x", "y"], day)]


def test_none_matches_null_in_any_column(session):
    for id, book in (("a", None), ("b", "book")):
        blobs = dict.fromkeys(("summary", "ledger", "view", "play"), b"")
        session.add(PlayRow, id=id, book_id=book, status="waiting", procedure="roll", **blobs)
    for id, book in (("a", None), ("b", "book")):
        assert [row["id"] for row in session.all(PlayRow, "id", book_id=book)] == [id]


@pytest.fixture
def services(tmp_path):
    return open_services(tmp_path / "wif.db")


def add_game(session, id="g"):
    session.add(GameRow, id=id, document=b"")


def games(session):
    return len(session.all(GameRow, "id"))


def test_a_read_of_several_queries_is_one_snapshot(services):
    def count_twice(session):
        before = games(session)
        with closing(sqlite3.connect(services.database.path)) as other, other:
            add_game(Session(other))
        return before, games(session)

    assert services.database.read(count_twice) == (0, 0)
    assert services.database.read(games) == 1


def test_writes_whose_requests_a_stop_cancels_are_still_committed(services):
    async def stop_during_writes():
        request = Transactions(services.database)
        writes = [asyncio.create_task(request.write(add_game, id)) for id in "abc"]
        await asyncio.sleep(0)
        for write in writes:
            write.cancel()
        await services.database.close()

    asyncio.run(stop_during_writes())
    assert Database(services.database.path).read(games) == 3


def posted(services, afterwards=lambda call: None):
    """The answer of an endpoint that stores a game and then does `afterwards`."""
    routes, gate = router("Test"), create_app(services)

    @routes.post("/test")
    async def store(call: Call):
        await call.database.write(add_game)
        afterwards(call)
        return call.reply({})

    gate.app.router.routes += routes.routes
    transport = httpx.ASGITransport(gate, raise_app_exceptions=False)
    return asyncio.run(httpx.AsyncClient(transport=transport).post("http://localhost/test"))


def failing(error):
    def fail(*_, **__):
        raise error

    return fail


def test_a_lock_that_fails_after_the_commit_does_not_fail_the_request(services, monkeypatch):
    lock, release = services.database._lock, services.database._lock.release

    def release_badly(*_, **__):
        monkeypatch.undo()
        release(force=True)
        raise PermissionError

    monkeypatch.setattr(lock, "release", release_badly)
    assert (posted(services).status_code, services.database.read(games)) == (200, 1)


@pytest.mark.parametrize(
    "afterwards",
    [failing(KeyError()), lambda call: call.database.read(failing(sqlite3.OperationalError()))],
    ids=["a bug", "a read"],
)
def test_a_failure_after_the_commit_does_not_say_that_nothing_was_stored(services, afterwards):
    refused(posted(services, afterwards), 500, "may have been stored")
    assert services.database.read(games) == 1


def test_a_commit_that_fails_once_it_is_written_is_reported_as_in_doubt(services, monkeypatch):
    class Unsynced(sqlite3.Connection):
        def execute(self, sql, *values):
            cursor = super().execute(sql, *values)
            if sql == "COMMIT":
                error = sqlite3.OperationalError("disk I/O error")
                error.sqlite_errorcode = sqlite3.SQLITE_IOERR_FSYNC
                raise error
            return cursor

    connect = sqlite3.connect
    monkeypatch.setattr(
        database.sqlite3, "connect", lambda *a, **k: connect(*a, factory=Unsynced, **k)
    )
    refused(posted(services), 500, "may have been stored")
    assert services.database.read(games) == 1


@pytest.mark.parametrize("options", [[], ["--autogenerate"]], ids=["empty", "generated"])
def test_alembic_writes_the_next_numbered_revision(tmp_path, options):
    def alembic(*arguments):
        command = [sys.executable, "-m", "alembic", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    for folder in ("app", "checkout", "migrations"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    if options:
        with (tmp_path / "app/store/tables.py").open("a") as tables:
            tables.write("\nclass Motto(SQLModel, table=True):\n")
            tables.write("    id: str = Field(primary_key=True)\n")
    made = alembic("revision", *options, "-m", "Add mottoes")
    assert made.returncode == 0, made.stdout + made.stderr
    script = tmp_path / f"migrations/versions/{int(files.SCHEMA) + 1:04}_add_mottoes.py"
    assert f'down_revision = "{files.SCHEMA}"' in script.read_text()
    assert ("create_table" in script.read_text()) == bool(options)
    assert "No new upgrade operations" in alembic("check").stdout
