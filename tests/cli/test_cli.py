"""The command line, the client and the example helper."""

import json
import os
import re
import subprocess

import httpx
import pytest

from tests.builders import bomber, example, ship
from tests.procedures.wif.force_sheet.test_force_sheets import PLANES, SHIPS
from tests.servers import CLEAN, COMMAND, ROOT, cli
from wif_kamikaze.campaign.combats import COMBAT
from wif_kamikaze.client import Client, ProblemError
from wif_kamikaze.schemas.requests import CombatRequest
from wif_kamikaze.server import api_routes

BAY = "examples/bay-of-bengal.json"


@pytest.fixture
def local(tmp_path):
    return ["--database", tmp_path / "wif.db"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_resolve_prints_the_report_with_no_server(local, tmp_path, encoding):
    file = tmp_path / "combat.json"
    file.write_text((ROOT / BAY).read_text(), encoding, newline="\r\n")
    done = cli("resolve", file, *local)
    assert (done.returncode, "22 factors against 23 ships, 4X 1D 2A" in done.stdout) == (0, True)


def test_an_open_question_has_its_own_exit_code_and_can_be_answered_later(server):
    remote = ["--url", server.url, "--json"]
    asked = cli(
        "resolve", "-", *remote, input=json.dumps(example("bay-of-bengal") | {"answers": {}})
    )
    assert (asked.returncode, "Which bombers" in asked.stderr) == (3, True)
    answers = [
        "kamikazes=kate-1, kate-2, kate-3",
        "strike.axis.anti_aircraft.points=8",
        "strike.axis.anti_aircraft.losses=destroy val; reduce kate-1 3",
    ]
    done = cli(
        "resolve",
        "--combat",
        json.loads(asked.stdout)["id"],
        *remote,
        *(f"--answer={a}" for a in answers),
    )
    assert (done.returncode, json.loads(done.stdout)["strikes"]["axis"]["factors"]) == (0, 22)


@pytest.mark.skipif(os.name != "posix", reason="it needs a pseudo-terminal")
def test_at_a_terminal_it_asks_and_asks_again_after_a_mistake(server, tmp_path):
    file = tmp_path / "combat.json"
    file.write_text(json.dumps(example("bay-of-bengal") | {"answers": {}, "dice": "ask"}))
    keyboard, terminal = os.openpty()
    os.write(
        keyboard,
        b"zero\nkate-1,kate-2,kate-3\nlowest 1 of 2\n9 eight\n9 8\ndestroy val; reduce kate-1 3\n",
    )
    done = subprocess.run(
        [*COMMAND, "resolve", file, "--url", server.url],
        cwd=ROOT,
        env=CLEAN,
        stdin=terminal,
        capture_output=True,
        text=True,
        timeout=60,
    )
    os.close(keyboard), os.close(terminal)
    assert (
        done.returncode,
        "4X 1D 2A" in done.stdout,
        "zero cannot be declared" in done.stderr,
    ) == (0, True, True)


@pytest.mark.parametrize(
    ("arguments", "input", "saying"),
    [
        (["resolve", "nowhere.json"], "", "No such file"),
        (["resolve", "-"], '{"variant": original}', "line 1, column 13"),
        (["resolve", "-"], '{"variant": "orignal", "axis": {}, "allies": {}}', "/variant"),
        (["resolve", "-"], '{"label": "\\ud800"}', "surrogate"),
        (["resolve", "-"], '{"year": 1e999}', "float"),
        (["odds", "-"], "[]", "one JSON object"),
    ],
)
def test_a_refusal_is_a_plain_message(server, arguments, input, saying):
    done = cli(*arguments, "--url", server.url, input=input)
    assert (done.returncode, saying in done.stderr, "Traceback" in done.stderr) == (
        1,
        True,
        False,
    ), done.stderr


def test_odds_advice_and_designation(server, local):
    odds = cli("odds", "examples/okinawa-original.json", *local).stdout
    assert all(
        part in odds for part in ("Exact odds", "not the game's", "essex", "Expected Axis losses")
    )
    assert (
        "One more at a time"
        in cli("odds", "examples/okinawa-original.json", "--advice", "--url", server.url).stdout
    )
    assert (
        "Pilot track: 2 + 1 = 3"
        in cli("designate", "examples/designation.json", "--url", server.url).stdout
    )


def test_charts_are_imported_used_and_exported_and_forces_come_from_sheets(server, tmp_path):
    remote = ["--url", server.url]
    book = cli("charts", "new", "Mine", *remote).stdout.strip()
    assert (
        "1 known cell"
        in cli("charts", "import", book, "Air-to-sea", "-", *remote, input="\t1+\n1+\tX\n").stdout
    )
    assert cli("charts", "export", book, "air_to_sea", *remote).stdout.endswith("1 or more,1X\n")
    (tmp_path / "planes.csv").write_text(PLANES, "cp1252")
    (tmp_path / "ships.csv").write_text(SHIPS)
    request = {
        "variant": "replacement",
        "year": 1945,
        "apply_hits": False,
        "answers": {"strike.axis.anti_aircraft.points": 0},
    }
    sheets = ["--axis", tmp_path / "planes.csv", "--allies", tmp_path / "ships.csv"]
    done = cli("resolve", "-", *sheets, "--charts", book, *remote, input=json.dumps(request))
    assert "12 factors against 23 ships, 1X" in done.stdout, done.stderr


def test_typed_answers():
    assert COMBAT.keys.shape("line_up.axis").typed("Fighters a, b c; bombers d") == {
        "fighters": ["a", "b c"],
        "bombers": ["d"],
    }
    assert [COMBAT.keys.shape("kamikazes").typed(text) for text in ("none", '["a,b"]')] == [
        [],
        ["a,b"],
    ]
    assert COMBAT.keys.shape("air_to_air.1.axis.break_off").typed("No") is False


class LosesAnswers(httpx.HTTPTransport):
    """The request arrives, but its first two answers do not."""

    def __init__(self):
        super().__init__()
        self.answers = []

    def handle_request(self, request):
        response = super().handle_request(request)
        self.answers.append(json.loads(response.read()))
        if len(self.answers) < 3:
            raise httpx.ReadTimeout("lost")
        return response


def test_the_client_retries_without_rolling_again(server):
    transport = LosesAnswers()
    with Client(server.url, transport=transport) as client:
        combat = client.open_combat(CombatRequest.model_validate(example("okinawa-original")))
    assert transport.answers == [combat.model_dump(mode="json")] * 3


def test_the_client_plays_a_game_and_raises_problems(server):
    with Client(server.url) as anyone:
        game = anyone.create_game(
            {"name": "x", "variant": "original", "side": "allies", "charts": "practice"}
        )
        seat = anyone.claim_seat(game.id, game.invitation)
    with Client(server.url, game.token) as allies, Client(server.url, seat.token) as axis:
        for side in (axis, allies):
            side.give_orders(game.id, {"auto": True})
        _, etag = allies.waiting(game.id)
        assert allies.waiting(game.id, etag) == (None, etag)
        opened = axis.open_combat(
            {
                "game": game.id,
                "axis": {"aircraft": [bomber("b")]},
                "allies": {"ships": [ship("s", 0)]},
            }
        )
        with pytest.raises(ProblemError) as refusal:
            axis.answer(opened.id, "accept.allies", True)
        assert refusal.value.problem.status == 403
        done = allies.answer(opened.id, "accept.allies", True)
        assert done.question.key == "throw.1"
        assert axis.waiting(game.id)[0].items == []
        assert done.dice.nonce and next(
            entry.nonce for entry in done.journal if entry.key == "accept.allies"
        )
        assert axis.record(done.id)["digest"] in axis.report(done.id)
        assert axis.next_round(done.id).game == game.id
        revision = axis.correct(done.id, {"units": {"s": {"defense": 1}}})
        assert axis.void(revision.id, "my mistake").status == "void"
        assert [combat.revision for combat in allies.combats()] == [2, 1]


def test_a_local_command_finds_every_route_of_the_api():
    def names(routes, collection):
        return [r.name for r in routes if r.path.split("/")[1:3] == ["v1", collection]]

    every = api_routes()
    for collection in {r.path.split("/")[2] for r in every if r.path.startswith("/v1/")}:
        assert names(api_routes(collection), collection) == names(every, collection)


def test_a_command_loads_only_what_it_needs(server, tmp_path):
    def loaded(*arguments):
        done = cli(*arguments, env={"PYTHONVERBOSE": "1"})
        assert done.returncode == 0
        return set(re.findall(r"^import '(\w+)", done.stderr, re.MULTILINE))

    local = ("--database", tmp_path / "wif.db")
    assert "alembic" in loaded("charts", "list", *local)
    assert not loaded("charts", "list", *local) & {"alembic", "jinja2", "numpy"}
    assert not loaded("backup", tmp_path / "copy.db", *local) & {"httpx", "pydantic"}
    assert "pydantic" not in loaded("charts", "list", "--url", server.url)
