"""Crashes, full disks, locks, second servers and backups. WIF_KILLS sets how many crashes."""

import itertools
import os
import random
import sqlite3
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import httpx
import psutil
import pytest

from tests.builders import dice_of, example, ok, post, put, refused
from tests.servers import Server, cli

KILLS = int(os.environ.get("WIF_KILLS", "3"))
AUTO = example("okinawa-replacement")
# It rolls, waits for Japan to pick a target, and then rolls again.
PAUSING = AUTO | {"axis": AUTO["axis"] | {"orders": {"enemy_ships": "ask"}}}
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it limits a running process")


@pytest.fixture
def own(tmp_path):
    with Server(tmp_path / "wif.db") as running:
        yield running


def count(database):
    with closing(sqlite3.connect(database)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return connection.execute("SELECT count(*) FROM combats").fetchone()[0]


def test_kill_9_under_load_loses_nothing_rerolls_nothing_and_duplicates_nothing(tmp_path):
    server, rng, numbers = Server(tmp_path / "wif.db"), random.Random(7), itertools.count()
    seen, keys, unanswered = {}, {}, []

    def send(api, key):
        combat = ok(api.post("/v1/combats", json=PAUSING, headers={"Idempotency-Key": key}), 201)
        assert keys.setdefault(key, combat["id"]) == combat["id"]
        return combat

    def play(busy):
        with server.client() as api:
            for _ in range(2_000):
                key = str(next(numbers))
                try:
                    combat = send(api, key)
                    seen[combat["id"]] = combat["journal"]
                    if question := combat["question"]:
                        combat = ok(
                            put(api, combat, question["key"], question["legal"]["choices"][0])
                        )
                        seen[combat["id"]] = combat["journal"]
                        busy.set()
                except httpx.TransportError:
                    unanswered.append(key)
                    return

    for _ in range(KILLS):
        server.start()
        helpers, busy = psutil.Process(server.process.pid).children(), threading.Event()
        with ThreadPoolExecutor(8) as pool:
            players = [pool.submit(play, busy) for _ in range(8)]
            busy.wait(30)
            time.sleep(rng.uniform(0, 0.2))
            server.kill()
            for player in players:
                player.result()
    with server, server.client() as api:
        for key in unanswered:
            send(api, key)
        for id, journal in seen.items():
            assert ok(api.get(f"/v1/combats/{id}"))["journal"][: len(journal)] == journal
    assert len(unanswered) == 8 * KILLS
    assert count(server.database) == len(keys) == len(set(keys.values())) >= len(seen) >= KILLS
    assert all(not p.is_running() or p.status() == psutil.STATUS_ZOMBIE for p in helpers)


@contextmanager
def disk_full(server):
    process = psutil.Process(server.process.pid)
    _, most = before = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (1, most))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, before)


@contextmanager
def locked(server):
    with closing(sqlite3.connect(server.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def read_only(server):
    """Permissions do not bind root, so this uses the header byte by which SQLite forbids writing."""

    def set_write_version(version):
        with server.database.open("r+b") as file:
            file.seek(18)
            file.write(bytes([version]))

    server.stop()
    set_write_version(3)
    server.start()
    yield
    set_write_version(2)


@pytest.mark.parametrize("trouble", [pytest.param(disk_full, marks=linux_only), locked, read_only])
def test_a_database_that_cannot_be_written_gives_503_shows_no_dice_and_recovers(own, trouble):
    with own.client() as api:
        waiting = post(
            api, example("bay-of-bengal") | {"answers": {"strike.axis.anti_aircraft.dice": "+2/2"}}
        )
    with trouble(own), own.client() as api, ThreadPoolExecutor(8) as pool:
        sent = [pool.submit(api.post, "/v1/combats", json=AUTO) for _ in range(7)]
        sent.append(pool.submit(put, api, waiting, "kamikazes", []))
        for response in sent:
            assert set(refused(response.result(), 503, "database")) == {
                "type",
                "title",
                "status",
                "detail",
            }
        assert ok(api.get(f"/v1/combats/{waiting['id']}")) == waiting
    with own.client() as api:
        assert dice_of(ok(put(api, waiting, "kamikazes", [])))
    assert count(own.database) == 1


def test_a_second_server_on_the_same_file_is_safe(own):
    with (
        Server(own.database) as second,
        own.client() as one,
        second.client() as other,
        ThreadPoolExecutor(8) as pool,
    ):
        for n in range(10):
            request = example("bay-of-bengal") | {"answers": {}}
            keyed = {"json": request, "headers": {"Idempotency-Key": str(n)}}
            made = [
                ok(r.result())
                for r in [pool.submit(api.post, "/v1/combats", **keyed) for api in (one, other) * 2]
            ]
            races = [
                pool.submit(put, api, made[0], "kamikazes", [f"kate-{k}"])
                for k, api in enumerate((one, other, one), 1)
            ]
            assert sorted(race.result().status_code for race in races) == [200, 409, 409]
    assert count(own.database) == 10


@pytest.mark.parametrize(
    ("script", "saying"),
    [
        (
            "CREATE TABLE combats (x); CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('9999')",
            "newer release",
        ),
        ("CREATE TABLE recipes (x)", "another program"),
        (None, "not a database"),
    ],
)
def test_a_database_that_is_not_ours_to_open_is_refused_untouched(tmp_path, script, saying):
    database = tmp_path / "wif.db"
    if script:
        with closing(sqlite3.connect(database)) as connection:
            connection.executescript(script)
    else:
        database.write_text("Dear Sir, " * 100)
    before = database.read_bytes()
    done = cli("serve", "--database", database, "--port", "0")
    assert (done.returncode, saying in done.stderr, database.read_bytes()) == (1, True, before)


def test_a_backup_taken_while_serving_restores(own, tmp_path):
    copy, done = tmp_path / "copy.db", threading.Event()

    def keep_writing():
        with own.client() as api:
            for _ in range(5_000):
                if done.is_set():
                    return
                post(api, AUTO)

    with own.client() as api, ThreadPoolExecutor(1) as pool:
        waiting = post(
            api, example("bay-of-bengal") | {"answers": {"strike.axis.anti_aircraft.dice": "+2/2"}}
        )
        writer = pool.submit(keep_writing)
        backup = cli("backup", copy, "--database", own.database)
        done.set()
        writer.result()
        ok(put(api, waiting, "kamikazes", []))
    assert (backup.returncode, count(copy) > 1) == (0, True)
    assert cli("backup", copy, "--database", own.database).returncode == 1
    with Server(copy) as restored, restored.client() as api:
        found = ok(api.get(f"/v1/combats/{waiting['id']}"))
        assert (found["question"], found["journal"][:-1]) == (
            waiting["question"],
            waiting["journal"],
        )
        assert ok(put(api, waiting, "kamikazes", []))["strikes"]["axis"]["anti_aircraft_points"]


def test_the_odds_process_is_replaced_if_it_dies(own):
    with own.client() as api:
        ok(api.post("/v1/odds", json=example("bay-of-bengal")))
        (worker,) = (
            p
            for p in psutil.Process(own.process.pid).children()
            if "spawn_main" in str(p.cmdline())
        )
        worker.kill()
        refused(api.post("/v1/odds", json=AUTO), 503, "restarted")
        ok(api.post("/v1/odds", json=example("bay-of-bengal")))
