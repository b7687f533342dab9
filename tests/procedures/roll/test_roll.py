"""A plain roll gets everything but its one step from the shell."""

import json

import pytest

from tests.builders import Game, bomber, ok, refused, ship
from tests.servers import cli
from wif_kamikaze.service.verify import verify

WEATHER = {"label": "Weather, July/August 1944", "roll": "2d10"}


def test_it_has_faces_a_total_a_report_and_a_record(api):
    roll = ok(api.post("/v1/rolls", json=WEATHER | {"roll": "100 D 100"}), 201)
    assert (roll["status"], len(roll["faces"]), roll["total"]) == (
        "complete",
        100,
        sum(roll["faces"]),
    )
    assert max(roll["faces"]) > 10
    path = f"/v1/rolls/{roll['id']}"
    record = ok(api.get(f"{path}/record"))
    assert "100 dice follow from the committed seed." in verify(record, record["digest"])
    report = api.get(f"{path}/report").text
    assert f"Total: {roll['total']}." in report and record["digest"] in report
    assert roll["id"] in [each["id"] for each in ok(api.get("/v1/rolls"))["items"]]
    assert roll["id"] not in [each["id"] for each in ok(api.get("/v1/combats"))["items"]]
    refused(api.get(f"/v1/combats/{roll['id']}"), 404)


@pytest.mark.parametrize(
    "bad",
    [
        {"roll": "101d6"},
        {"roll": "0d6"},
        {"roll": "1d1"},
        {"roll": "1d101"},
        {"roll": "2d6+1"},
        {"label": " "},
        {"label": None},
    ],
)
def test_a_bad_roll_is_refused(api, bad):
    assert (
        refused(api.post("/v1/rolls", json=WEATHER | bad))["errors"][0]["pointer"]
        == f"/{next(iter(bad))}"
    )


def test_entered_dice_must_fit_the_roll(api):
    roll = ok(api.post("/v1/rolls", json=WEATHER | {"roll": "2d6", "dice": "ask"}))
    assert (roll["total"], roll["question"]["legal"]["highest"]) == (None, 6)
    path = f"/v1/rolls/{roll['id']}/answers/roll"
    refused(api.put(path, json={"value": [7, 1]}), saying="1 to 6")
    assert ok(api.put(path, json={"value": [6, 1]}))["total"] == 7


def test_in_a_game_it_is_numbered_with_the_combats_and_needs_no_acceptance(server):
    game = Game(server)
    game.open([bomber("kate")], [ship("essex")])
    roll = ok(game.allies.post("/v1/rolls", json=WEATHER | {"game": game.id}))
    assert (roll["number"], roll["status"]) == (2, "complete")
    alone = ok(game.allies.post(f"/v1/rolls/{roll['id']}/void"))
    assert alone["status"] == "complete"
    assert verify(ok(game.axis.get(f"{game.path}/export")))


def test_the_command_line_and_the_page_roll_too(server, api):
    done = cli(
        "resolve", "-", "--procedure", "roll", "--url", server.url, input=json.dumps(WEATHER)
    )
    assert done.returncode == 0 and "Roll: Weather, July/August 1944" in done.stdout
    assert "such as 2d10" in api.get("/play/new/rolls").text
    form = {"/label": "<b>Initiative</b>", "/roll": "1d10", "/dice": "ask"}
    page = api.post("/play/new/rolls", data=form, follow_redirects=True)
    assert "&lt;b&gt;Initiative" in page.text and "<b>Initiative" not in page.text
    page = api.post(
        f"{page.url.path}/answer", data={"key": "roll", "value": "7"}, follow_redirects=True
    )
    assert "Total: 7." in page.text
    assert "The record holds" in api.get(f"{page.url.path}/verify").text
