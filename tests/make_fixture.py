"""Writes a release's populated database and what it answers: python -m tests.make_fixture VERSION"""

import gzip
import json
import sys
import tempfile
from pathlib import Path

from tests.builders import (
    Game,
    air,
    bomber,
    combat,
    example,
    fighter,
    kamikaze,
    ok,
    post,
    put,
    ship,
)
from tests.servers import Server, cli

FIXTURES = Path(__file__).parent / "fixtures"
RESULT = "strike.axis.result"


def populate(server):
    """Gives the seats' tokens, and the paths to read with each ("" is no token)."""
    api = server.client()
    book = ok(api.post("/v1/chart-books", json={"name": "Invented cells"}))["id"]
    ok(api.put(f"/v1/chart-books/{book}/air_to_sea", content=",1-4,5-7\n1+,A,D"))
    raid = [bomber("kate"), bomber("val")], [ship("essex"), ship("iowa")]
    ok(
        put(
            api,
            post(api, combat(*raid, {"kamikazes": []}, charts=book, apply_hits=True)),
            RESULT,
            "X",
            columns="8-10",
        )
    )
    for name in ("bay-of-bengal", "okinawa-original", "okinawa-replacement"):
        post(api, example(name))
    ok(api.post("/v1/combats", json=example("bay-of-bengal"), headers={"Idempotency-Key": "kept"}))
    ok(api.post(f"/v1/combats/{post(api, combat(*raid))['id']}/void", json={"reason": "a test"}))
    post(
        api,
        combat(
            [kamikaze("betty")],
            [fighter("hellcat"), ship("essex")],
            air("DA") | {RESULT: "2X"},
            "replacement",
        ),
    )
    designation = ok(api.post("/v1/designations", json=example("designation")))["id"]
    paths = {
        "": [
            f"/v1/chart-books/{book}",
            f"/v1/chart-books/{book}/air_to_sea",
            f"/v1/designations/{designation}",
        ]
    }

    game = Game(server, "replacement").auto()
    ok(game.axis.post("/v1/designations", json=example("designation") | {"game": game.id}))
    misread = ok(
        put(game.axis, game.accepted([kamikaze("betty")], raid[1], nonce="one"), RESULT, "2A")
    )
    revision = ok(
        game.allies.post(
            f"/v1/combats/{misread['id']}/corrections", json={"answers": {RESULT: "X 3A"}}
        )
    )
    ok(put(game.axis, revision, "accept.axis", True, nonce="two"))
    ok(put(game.allies, game.accepted([kamikaze("val", 2)], raid[1]), RESULT, "D"))
    game.accepted(
        [kamikaze("sally")],
        [fighter("hellcat"), *raid[1]],
        answers={"strike.axis.hit.1.target": "iowa"},
    )
    game.open([kamikaze("peggy")], raid[1])
    for token in (game.made["token"], game.seat["token"]):
        paths[token] = [
            game.path + part for part in ("", "/orders", "/waiting", "/roster", "/proposals")
        ]
    for token in paths:
        for item in ok(server.client(token).get("/v1/combats"))["items"]:
            path = f"/v1/combats/{item['id']}"
            paths[token] += [path] + [f"{path}/record"] * (item["status"] != "waiting")
    return paths


def read(response):
    return response.json() if "json" in response.headers["content-type"] else response.text


def main(version):
    FIXTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "wif.db")) as server:
        answers = {
            token: {path: read(server.client(token).get(path)) for path in paths}
            for token, paths in populate(server).items()
        }
        cli("backup", FIXTURES / f"{version}.db", "--database", server.database, check=True)
    (FIXTURES / f"{version}.json.gz").write_bytes(gzip.compress(json.dumps(answers).encode()))


if __name__ == "__main__":
    main(sys.argv[1])
