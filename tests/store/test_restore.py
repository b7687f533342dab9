"""A backup is known for one, so that nobody plays with a seed that has been revealed."""

import shutil

import pytest

from tests.builders import Game, bomber, ok, put, refused, ship
from tests.make_fixture import FIXTURES
from tests.servers import Server, cli
from wif_kamikaze.service.verify import verify

RAID = [bomber("kate", 9)], [ship("essex", anti_air=5)]


@pytest.mark.parametrize("how", ["restore", "serve the copy"])
def test_revealed_seeds_are_renewed_and_both_seats_are_told(tmp_path, how):
    database, copy = tmp_path / "wif.db", tmp_path / "copy.db"
    with Server(database) as server:
        game = Game(server, charts="practice").auto()
        waiting = game.open(*RAID)
        assert cli("backup", copy, "--database", database).returncode == 0
        played = ok(put(game.allies, waiting, "accept.allies", True)), game.accepted(*RAID)
        ok(game.allies.put(f"{game.path}/token", json={"token": "n" * 40}))
        # A crash leaves the log behind.
        server.kill()
    assert (tmp_path / "wif.db-wal").stat().st_size
    if how == "restore":
        assert cli("restore", copy, "--database", database).returncode == 0

    with Server(database if how == "restore" else copy) as server:
        game.axis = server.client(game.made["token"])
        game.allies = server.client("n" * 40 if how == "restore" else game.seat["token"])
        for seat in (game.axis, game.allies):
            assert "restored from a backup of 20" in game.waiting(seat)[0]["text"]
        again = ok(put(game.allies, waiting, "accept.allies", True)), game.accepted(*RAID)
        assert len({combat["dice"]["seed"] for combat in (*played, *again)}) == 4
        assert "after a restore" in " ".join(verify(ok(game.axis.get(f"{game.path}/export"))))
        if how == "restore":
            refused(server.client(game.seat["token"]).get(game.path), 401)
        commitment = ok(game.axis.get(game.path))["commitment"]
    with Server(server.database) as server:
        assert ok(server.client(game.made["token"]).get(game.path))["commitment"] == commitment


def test_a_file_that_is_no_backup_replaces_nothing(tmp_path):
    database, bad = tmp_path / "wif.db", tmp_path / "bad.db"
    shutil.copy(FIXTURES / "0.1.0.db", database)
    before = database.read_bytes()
    for content in (b"", b"not a database" * 99, before[: len(before) // 2]):
        bad.write_bytes(content)
        done = cli("restore", bad, "--database", database)
        assert (done.returncode, "Traceback" in done.stderr) == (1, False)
        assert database.read_bytes() == before
