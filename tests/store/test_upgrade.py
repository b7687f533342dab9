"""What a release stored opens whole in every later one."""

import gzip
import json
import random
import shutil

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine
from sqlmodel import SQLModel

from tests.builders import bomber, combat, example, ok, put, ship
from tests.make_fixture import FIXTURES, read
from tests.random_play import Local, random_answer
from tests.servers import Server
from tests.test_cases import part_of
from wif_kamikaze.campaign.combats import COMBAT
from wif_kamikaze.procedures.wif.combat import sequence
from wif_kamikaze.service.verify import verify
from wif_kamikaze.store import files
from wif_kamikaze.store.upgrade import alembic_config


@pytest.mark.parametrize("version", ["0.1.0"])
def test_a_released_database_opens_whole_and_plays_on(tmp_path, version):
    answers = json.loads(gzip.decompress((FIXTURES / f"{version}.json.gz").read_bytes()))
    shutil.copy(FIXTURES / f"{version}.db", tmp_path / "wif.db")
    rng, waiting = random.Random(1), []
    with Server(tmp_path / "wif.db") as server:
        clients = {token: server.client(token) for token in answers}
        for token, paths in answers.items():
            for path, then in paths.items():
                assert part_of(read(clients[token].get(path)), then) == then, path
                if path.endswith("/record"):
                    assert verify(then, then["digest"])
                elif path.startswith("/v1/combats") and then["status"] == "waiting":
                    waiting.append((token, then))
        again = clients[""].post(
            "/v1/combats", json=example("bay-of-bengal"), headers={"Idempotency-Key": "kept"}
        )
        assert again.headers["Location"] in answers[""]
        assert len(waiting) == 6

        seats = dict(zip(("axis", "allies"), list(clients.values())[1:], strict=True))
        for token, then in waiting:
            now = ok(clients[token].get(f"/v1/combats/{then['id']}"))
            while question := now["question"]:
                client = seats[question["side"] or "axis"] if token else clients[""]
                value = question["key"].startswith("accept") or random_answer(rng, question)
                now = ok(put(client, now, question["key"], value))
            assert (now["status"], now["journal"][: then["entries"]]) == (
                "complete",
                then["journal"],
            )
            record = ok(clients[token].get(f"/v1/combats/{now['id']}/record"))
            assert verify(record, record["digest"])
            if token:
                assert verify(ok(clients[token].get(f"/v1/games/{now['game']}/export")))


def test_the_migrations_make_the_tables_that_the_code_uses(tmp_path):
    files.prepare(tmp_path / "wif.db")
    with create_engine(f"sqlite:///{tmp_path / 'wif.db'}").connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []
    assert ScriptDirectory.from_config(alembic_config()).get_heads() == [files.SCHEMA]


def test_a_rules_fix_changes_no_finished_combat_and_a_waiting_one_goes_on_under_it(monkeypatch):
    local, request = Local(), combat([bomber("kate")], [ship("essex")])
    finished, waiting = local.answer(local.open(request), {"kamikazes": []}), local.open(request)
    record = local.record(finished)
    monkeypatch.setattr(COMBAT, "rules_version", "2")
    monkeypatch.setattr(sequence.factors, "halved", lambda battle, factors: 10 * factors)
    assert (local.answer(finished, {}), local.record(finished)) == (finished, record)
    later = local.answer(waiting, {"kamikazes": []})
    assert (later["strikes"]["axis"]["factors"], later["rules_version"]) == (
        40,
        f"{waiting['rules_version']}+2",
    )
    assert later["journal"][: waiting["entries"]] == waiting["journal"]
