"""Who may fire and support, and the results table in a chart book."""

import pytest

from tests.builders import Game, example, ok, refused
from wif_kamikaze.errors import Malformed
from wif_kamikaze.procedures.saipan.chart import SAIPAN_FIRE

FIRE = example("saipan-fire")
PATH = "/v1/saipan-fires"
GUNS = FIRE["supporting"][0]
HQ = {"id": "hq", "kind": "hq", "strength": 2, "support": 4, "fire_value": 1}
HELPERS = {
    "regimental HQ": {"supporting": [HQ | {"level": "regiment"}]},
    "divisional HQ": {"supporting": [HQ | {"level": "division"}]},
    "artillery": {"supporting": [GUNS]},
    **{kind: {"points": {kind: 4}} for kind in ("air", "naval", "engineers")},
}
ALONE = FIRE | {"supporting": [], "points": {}}


@pytest.mark.parametrize(
    ("firer", "situation", "allowed"),
    [
        ("us", "attack", list(HELPERS)),
        ("us", "reaction", ["regimental HQ", "artillery", "air", "naval"]),
        ("us", "tactical_action", ["artillery", "naval"]),
        ("japan", "attack", []),
    ],
)
def test_who_may_support(api, firer, situation, allowed):
    for name, helper in HELPERS.items():
        answer = api.post(PATH, json=ALONE | helper | {"firer": firer, "situation": situation})
        if name in allowed:
            assert ok(answer)["fire"] == 25
        else:
            assert refused(answer)["rule"] == "8.8"


@pytest.mark.parametrize(
    ("change", "pointer"),
    [
        ({"regiment": "6th"}, "/supporting/0/command"),
        ({"regiment": None}, "/supporting/0/command"),
        ({"supporting": [GUNS | {"level": "division"}]}, "/supporting/0/command"),
        ({"supporting": [GUNS | {"level": None}]}, "/supporting/0/level"),
        ({"supporting": [GUNS | {"spent": True}]}, "/supporting/0/spent"),
        ({"supporting": [GUNS | {"support": None}]}, "/supporting/0/support"),
        ({"supporting": [GUNS | {"kind": "tank"}]}, "/supporting/0/kind"),
        ({"supporting": [HQ | {"disrupted": True}]}, "/supporting/0/disrupted"),
        ({"supporting": [HQ], "firing": [HQ]}, "/supporting/0/id"),
        ({"firing": [HQ | {"disrupted": True}]}, "/firing/0/disrupted"),
        ({"firing": [HQ | {"kind": "artillery", "spent": True}]}, "/firing/0/spent"),
        ({"firing": [HQ | {"fire_value": None}]}, "/firing/0/fire_value"),
        ({"firing": [HQ | {"kind": "fort"}]}, "/fort_multiplier"),
        ({"targets": [HQ | {"steps_lost": 1}]}, "/targets/0/steps_lost"),
        ({"targets": [HQ | {"kind": "tank", "steps_lost": 2}]}, "/targets/0/steps_lost"),
        ({"targets": [HQ, HQ]}, "/targets/1/id"),
        ({"targets": [HQ] * 201}, "/targets"),
        ({"targets": []}, "/targets"),
    ],
)
def test_a_bad_fire_is_refused(api, change, pointer):
    assert refused(api.post(PATH, json=FIRE | change))["errors"][0]["pointer"] == pointer


def test_a_spent_hq_still_fires(api):
    assert ok(api.post(PATH, json=ALONE | {"firing": [HQ | {"spent": True}]}))["fire"] == 2


def test_a_cell_has_one_spelling():
    typed = ["2 r *", "2*R", "*2", "r", "*", "0", "-"]
    assert list(map(SAIPAN_FIRE.read, typed)) == ["2R*", "2R*", "2*", "R", "*", "none", "none"]
    for text in ("", "2X", "RR", "**", "1 2", "100"):
        with pytest.raises(Malformed):
            SAIPAN_FIRE.read(text)


@pytest.fixture
def book(api):
    return ok(api.post("/v1/chart-books", json={"name": "Saipan"}))["id"]


def load(api, book, grid, chart="saipan_fire"):
    return api.put(f"/v1/chart-books/{book}/{chart}", content=grid)


def fire(api, book, die, **more):
    return ok(api.post(PATH, json=FIRE | {"charts": book, "answers": {"fire.roll": [die]}} | more))


@pytest.mark.parametrize("header", [",1:4,3:1,10:1", "die,01:04:00 AM,3:01,10:01", ",1-4,3-1,10-1"])
def test_a_grid_is_headed_by_odds_even_after_a_spreadsheet_took_them_for_times(api, book, header):
    ok(load(api, book, f"{header}\n1,-,*,3\n2-6,1,1R,4R"))
    assert [fire(api, book, die)["result"] for die in (1, 5)] == ["*", "1R"]
    assert fire(api, book, 1, points={"naval": 99})["result"] == "3"


@pytest.mark.parametrize("header", [",1,2", ",1:5,1:1", ",3:2,1:1", ",11:1,1:1", ",2:1,2:1"])
def test_other_headings_are_refused(api, book, header):
    refused(load(api, book, f"{header}\n1,R,R"))


def test_another_chart_is_not_headed_by_odds(api, book):
    refused(load(api, book, ",1:2,3:1\n2,DA,DX", "air_to_air"))


def test_a_reading_is_asked_once_and_exported_under_its_odds(api, book):
    first = fire(api, book, 4)
    ok(api.put(f"{PATH}/{first['id']}/answers/fire.result", json={"value": "1r"}))
    assert (fire(api, book, 4)["result"], fire(api, book, 3)["result"]) == ("1R", None)
    grid = api.get(f"/v1/chart-books/{book}/saipan_fire").text
    header, row = (line.split(",") for line in grid.splitlines())
    assert (header[1], header[row.index("1R")], header[-1]) == ("1:4", "3:1", "10:1")
    assert ok(load(api, book, grid))["changed"] == []
    assert f"/play/saipan-fires/{first['id']}" in api.get(f"/play/charts/{book}/saipan_fire").text


def test_the_practice_book_invents_no_cell_for_it(api):
    assert fire(api, "practice", 4)["question"]["key"] == "fire.result"


def test_a_games_book_does_not_have_the_chart(server, api, book):
    ok(load(api, book, ",3:1\n4,2R"))
    game = Game(server, charts=book)
    assert "saipan_fire" in ok(api.get(f"/v1/chart-books/{book}"))["charts"]
    assert "saipan_fire" not in ok(game.axis.get(f"/v1/chart-books/{game.book}"))["charts"]
    assert "saipan_fire" not in ok(game.axis.get(f"{game.path}/export"))["charts"]
    refused(game.axis.get(f"/v1/chart-books/{game.book}/saipan_fire"), 404)
    refused(load(game.axis, game.book, ",3:1\n4,2R"), 404)
    assert (
        "saipan" not in game.axis.get(f"/v1/chart-books/{game.book}/file").raise_for_status().text
    )


def test_cells_read_beside_the_asked_one_are_kept_and_the_books_file_loads_unchanged(api, book):
    def reloaded():
        file = f"/v1/chart-books/{book}/file"
        return ok(api.put(file, content=api.get(file).content))["charts"]

    assert reloaded() == []
    here = f"{PATH}/{fire(api, book, 4)['id']}/answers/fire.result"
    refused(api.put(here, json={"value": "R", "more": [{"value": "2", "columns": "9"}]}))
    ok(api.put(here, json={"value": "R", "more": [{"value": "2", "columns": "10:1"}]}))
    assert reloaded() == []
    assert fire(api, book, 4, points={"naval": 99})["result"] == "2"
