"""A client that openapi-python-client makes from /openapi.json, with none of our code in it."""

import importlib
import io
import json
import re
import subprocess
import sys

import httpx
import pytest
import schemathesis

from tests.builders import Game, example, ok
from tests.servers import cli

FLEET = b"""Name,Type,Defence,AA,Attack,Convoy points,Section,Count
Liberty,CA,5,1,2,60,2,12
"""


@pytest.fixture(scope="module")
def generated(api, tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")
    (folder / "openapi.json").write_bytes(api.get("/openapi.json").content)
    (folder / "config.yml").write_text("post_hooks: []")
    options = "--path openapi.json --config config.yml --meta none --output-path wif_generated"
    command = [sys.executable, "-m", "openapi_python_client", "generate", *options.split()]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield Generated(folder / "wif_generated", done.stdout + done.stderr)


class Generated:
    def __init__(self, folder, said):
        self.said = said
        self.package, self.models, self.types = map(self.load, ("", ".models", ".types"))
        self.operations = {
            file.stem: self.load(f".api.{file.parent.name}.{file.stem}")
            for file in folder.glob("api/*/[!_]*.py")
        }

    @staticmethod
    def load(name):
        return importlib.import_module(f"wif_generated{name}")

    def caller(self, server, token=None):
        """Calls an operation by its id. Each answer must also fit the document."""
        document = schemathesis.openapi.from_dict(ok(server.client().get("/openapi.json")))
        answers = []
        hooks = {"request": [httpx.Request.read], "response": [answers.append]}
        options = {"trust_env": False, "event_hooks": hooks}
        if token:
            client = self.package.AuthenticatedClient(server.url, token=token, httpx_args=options)
        else:
            client = self.package.Client(server.url, httpx_args=options)

        def call(operation, *path, **more):
            parsed = self.operations[operation].sync(*path, client=client, **more)
            document.find_operation_by_id(operation).validate_response(answers[-1])
            return parsed

        return call

    def file(self, data):
        return self.types.File(io.BytesIO(data))


def test_no_operation_or_model_is_left_out(api, generated):
    paths = ok(api.get("/openapi.json"))["paths"].values()
    assert set(generated.operations) == {o["operationId"] for each in paths for o in each.values()}
    # A sheet can be sent under several media types, and one is enough.
    warnings = re.findall(r"^WARNING .*\n\n(.*)", generated.said, re.M)
    assert [each for each in warnings if not each.startswith("Unsupported content type")] == []
    assert "Unable to" not in generated.said


def test_it_uploads_a_sheet_and_plays_a_whole_engagement(server, generated):
    models, anyone = generated.models, generated.caller(server)
    request = {"name": "x", "variant": "original", "side": "axis", "charts": "practice"}
    game = anyone("create_game", body=models.GameRequest.from_dict(request | {"seed": "1"}))
    seat = anyone("claim_seat", game.id, body=models.SeatRequest(invitation=game.invitation))
    axis, allies = (generated.caller(server, each.token) for each in (game, seat))
    seats = {"axis": axis, "allies": allies}

    sheet = axis("read_force_sheet", body=generated.file(FLEET), engagement=True)
    assert (sheet.ships[0].convoy_points, sheet.warnings) == (60, [])
    japan = example("east-china-sea")["axis"] | {"auto": False}
    forces = {"axis": japan, "allies": {"ships": [ship.to_dict() for ship in sheet.ships]}}
    posted = models.EngagementRequest.from_dict({"game": game.id, "year": 1945, **forces})
    view = axis("open_engagement", body=posted)
    assert view.question.legal.choices == [True, False]

    def answer(side, **given):
        body = models.AnswerRequest(**given)
        return seats[side]("put_engagement_answer", view.id, view.question.key, body=body)

    assert answer("axis", value=True).type_ == "/problems/forbidden"
    view, last, sent = answer("allies", text="yes"), 0, set()
    while view.question:
        feed = allies("list_events", game.id, after=last, wait=30)
        last, value = feed.last, view.question.suggested
        view = answer(feed.items[-1].waits_for, value=value)
        sent.add(type(value))
    assert sent >= {bool, str, list, models.AnyObject}
    assert (view.status, bool(view.rounds)) == ("complete", True)

    digest = axis("list_events", game.id, after=last).items[-1].record
    assert digest in axis("get_engagement_report", view.id)
    record = allies("get_engagement_record", view.id).to_dict()
    assert cli("verify", "-", "--digest", digest, input=json.dumps(record)).returncode == 0


def test_it_lists_counters_from_a_csv_and_takes_them_by_id(server, generated):
    game, models = Game(server), generated.models
    allies = generated.caller(server, game.seat["token"])
    allies("put_counters", game.id, body=generated.file(b"Name,Defense,AA\nEssex,5,4\nIowa,2,5\n"))
    force = models.Force(ships=["essex", models.TakenUnit(id="iowa")])
    view = allies("open_combat", body=models.CombatRequest(game=game.id, allies=force))
    assert view.question.key == "forces.axis"


def test_it_moves_a_chart_book_as_one_csv(server, generated):
    call = generated.caller(server)
    book = call("create_book", body=generated.models.BookRequest(name="Mine"))
    file = call("export_book", "practice")
    call("load_book", book.id, body=generated.file(file.encode()))
    copied, original = (call("export_chart", id, "air_to_sea") for id in (book.id, "practice"))
    assert "4X 4D 4A" in copied and copied in original
