"""The OpenAPI document, and the server against it. WIF_SCHEMATHESIS sets the cases per operation."""

import os
import re
import subprocess
import sys

from tests.builders import example, ok, post
from tests.servers import Server

CASES = os.environ.get("WIF_SCHEMATHESIS", "5")
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def operations(api):
    paths = ok(api.get("/openapi.json"))["paths"]
    return [
        (path, method, operation)
        for path, each in paths.items()
        for method, operation in each.items()
    ]


def test_every_operation_is_named_described_and_typed(api):
    found = operations(api)
    assert len({operation["operationId"] for _, _, operation in found}) == len(found)
    for path, _, operation in found:
        success = next(
            answer for status, answer in operation["responses"].items() if status < "300"
        )
        assert operation["description"] and all(
            kind["schema"] for kind in success["content"].values()
        ), path
        assert "application/problem+json" in operation["responses"]["422"]["content"]


def test_the_examples_in_the_docs_work(api):
    variants = set()
    for path, _, operation in operations(api):
        examples = (
            operation.get("requestBody", {})
            .get("content", {})
            .get("application/json", {})
            .get("examples", {})
        )
        for each in examples.values():
            ok(api.post(path, json=each["value"]))
            variants.add(each["value"].get("variant"))
    assert variants >= {"original", "replacement"}


def test_schemathesis_finds_no_fault_outside_or_inside_a_game(tmp_path):
    with Server(tmp_path / "wif.db") as server, server.client() as api:
        game = ok(api.post("/v1/games", json={"name": "x", "variant": "original", "side": "axis"}))
        forces = {
            "axis": {"aircraft": [{"id": "a", "type": "FTR"}]},
            "allies": {"aircraft": [{"id": "b", "type": "FTR"}]},
        }
        # Real ids, so that cases get past the 404.
        combat = post(api, {"variant": "original", **forces})["id"]
        book = ok(api.post("/v1/chart-books", json={"name": "x"}))["id"]
        at_sea = ok(api.post("/v1/engagements", json=example("east-china-sea")))["id"]
        ids = {"combats": combat, "engagements": at_sea, "chart-books": book, "games": game["id"]}
        # A held poll, and the odds of a whole engagement, take seconds on purpose.
        config = [
            '[[operations]]\ninclude-operation-id = ["whole_engagement_odds", "engagement_odds"]\n'
            "generation.max-examples = 3"
        ] + [
            f'[[operations]]\ninclude-path-regex = "^/v1/{kind}/"\nparameters = {{ id = "{id}", wait = 0 }}'
            for kind, id in ids.items()
        ]
        config[-1] += f'\nheaders = {{ Authorization = "Bearer {game["token"]}" }}'
        (tmp_path / "schemathesis.toml").write_text("\n".join(config))
        run = "import schemathesis.cli; schemathesis.cli.schemathesis()"
        options = [
            "--checks",
            CHECKS,
            "--max-examples",
            CASES,
            "--seed",
            "1",
            "--phases",
            "fuzzing",
        ]
        # Replacing the token would lock the other cases out.
        options += ["--exclude-operation-id", "replace_token", "--suppress-health-check", "all"]
        done = subprocess.run(
            [sys.executable, "-c", run, "run", f"{server.url}/openapi.json", *options],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=3000,
        )
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr
    generated = int(re.search(r"(\d+) generated", done.stdout)[1])
    assert generated >= 100 * int(CASES)
    assert "Traceback" not in server.log.read_text()
