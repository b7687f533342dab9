"""What a player gives on a page is what the service gets, and nothing given earlier is lost."""

import html

import pytest

from tests.builders import Game, bomber, combat, ok, plane, post, put
from tests.servers import Server
from tests.web.test_pages import RAID, browser, form_of


@pytest.fixture
def game(server):
    game = Game(server)
    game.pages, game.base = browser(server, game, game.made["token"]), f"/games/{game.id}"
    return game


def change(client, path, fields, form=None):
    """Opens a page, changes these fields, and posts it. None unticks a box."""
    typed = (form or form_of(client.get(path))) | fields
    return client.post(path, data={name: text for name, text in typed.items() if text is not None})


@pytest.mark.parametrize(
    ("order", "extra", "text", "word"),
    [
        ("declare", "list", "kate-1, kate-2", "none"),
        ("declare", "list", "kate-1, kate-2", "ask"),
        ("declare", "list", "kate-1, kate-2", ""),
        ("break_off", "losses", "2", "never"),
        ("enemy_ships", "list", "essex", "ask"),
        ("surprise", "air_to_sea", "1", "keep"),
    ],
)
def test_a_word_chosen_later_replaces_a_list_and_the_other_way_round(
    game, order, extra, text, word
):
    path = f"{game.base}/orders"
    change(game.pages, path, {f"/{order}/{extra}": text})
    detailed = ok(game.axis.get(f"{game.path}/orders"))
    change(game.pages, path, {f"/{order}": word})
    assert ok(game.axis.get(f"{game.path}/orders")) == ({order: word} if word else {})
    change(game.pages, path, {f"/{order}/{extra}": text})
    assert ok(game.axis.get(f"{game.path}/orders")) == detailed != {}


def test_a_word_and_a_list_that_contradict_are_refused(game):
    response = change(
        game.pages, f"{game.base}/orders", {"/declare": "none", "/declare/list": "kate"}
    )
    assert (response.status_code, ok(game.axis.get(f"{game.path}/orders"))) == (422, {})


def test_saved_orders_are_told_in_sentences_and_a_stale_tab_undoes_nothing(game):
    path = f"{game.base}/orders"
    stale = form_of(game.pages.get(path))
    change(game.pages, path, {"/declare/list": "kate-1, kate-2"})
    told = change(game.pages, path, {"/break_off/losses": "2"}, stale).text
    assert "Declare kate-1 and kate-2 as kamikazes" in told
    assert "Break off after losing 2 aircraft" in told


def test_a_combats_form_shows_the_games_default_orders_and_can_turn_them_off(game):
    opened = game.auto().open(*RAID)
    path = f"{game.base}/combats/{opened['id']}/orders/axis"
    assert "/auto" in form_of(game.pages.get(path))
    change(game.pages, path, {"/auto": None})
    assert ok(put(game.allies, opened, "accept.allies", True))["question"]["key"] == "kamikazes"


def test_the_next_round_keeps_both_sides_orders(server, api):
    axis = {"aircraft": [bomber("kate")], "orders": {"declare": "none", "enemy_ships": ["iowa"]}}
    allies = {"ships": RAID[1], "auto": True, "orders": {"own_ships": "toughest"}}
    done = post(api, combat(axis, allies, {"strike.axis.result": "none"}))
    client = browser(server)
    form = form_of(client.get(f"/play/new?after={done['id']}"))
    id = client.post("/play/new", data=form | {"action": "open"}).url.path.rpartition("/")[2]
    assert ok(api.get(f"/v1/combats/{id}/orders/axis")) == axis["orders"]
    assert ok(api.get(f"/v1/combats/{id}/orders/allies")) == allies["orders"] | {"auto": True}


def test_in_a_game_the_next_round_keeps_my_own_orders_and_shows_no_others(game):
    mine = {"aircraft": [bomber("kate")], "orders": {"declare": "none"}}
    opened = game.open(mine, RAID[1])
    ok(put(game.allies, opened, "accept.allies", True, orders={"own_ships": "toughest"}))
    ok(put(game.axis, opened, "strike.axis.result", "none"))
    request = ok(game.axis.get(f"/v1/combats/{opened['id']}/next-round"))
    assert (request["axis"]["orders"], "orders" in request["allies"]) == (mine["orders"], False)


def test_the_line_up_is_preset_to_bomb_when_there_is_nothing_to_fight(server, api):
    waiting = post(api, combat([plane("val", "CVP", 5, air_to_sea=2)], RAID[1]))
    page = browser(server).get(f"/play/combats/{waiting['id']}")
    assert "<option selected>bomber</option>" in page.text


def test_an_answer_to_a_question_that_is_not_open_is_not_held(server, api):
    waiting = post(api, combat(*RAID))
    answer = {"key": "strike.axis.hit.1.target", "value": "iowa"}
    assert (
        browser(server).post(f"/play/combats/{waiting['id']}/answer", data=answer).status_code
        == 409
    )


def test_the_pages_keep_a_reading_by_default(tmp_path):
    form = {
        "/axis/paste": "Type,ATA,ATS\nNAV,2,4", "/allies/paste": "Name,Defense,AA\nEssex,5,0",
        "/axis/auto": "on", "action": "open",
    }  # fmt: skip
    with Server(tmp_path / "wif.db") as server:
        client = browser(server)
        first = change(client, "/play/new", form)
        client.post(f"{first.url.path}/answer", data={"key": "strike.axis.result", "value": "A"})
        assert "1A (from the chart book)" in change(client, "/play/new", form).text
        assert "Read the chart" in change(client, "/play/new", form | {"/charts": "none"}).text


GRID = {"/1/2": "1 to 4", "/1/3": "5 or more", "/2/1": "1 or more"}


def test_a_second_save_of_a_games_grid_keeps_the_first(game):
    path = f"{game.base}/charts/{game.book}/air_to_sea"
    change(game.pages, path, GRID | {"/2/2": "A"})
    change(game.pages, path, GRID | {"/2/3": "X"})
    for task in game.waiting(game.allies):
        ok(
            game.allies.put(
                f"{game.path}/proposals/{task['proposal']['id']}", json={"confirmed": True}
            )
        )
    assert game.axis.get(f"/v1/chart-books/{game.book}/air_to_sea").text.endswith("1A,1X\r\n")


def test_a_stale_grid_changes_only_what_was_typed_in_it(server, api):
    book = ok(api.post("/v1/chart-books", json={"name": "Ours"}))["id"]
    client, path = browser(server), f"/play/charts/{book}/air_to_sea"
    change(client, path, GRID | {"/2/2": "A"})
    stale = form_of(client.get(path))
    change(client, path, {"/2/2": "D"})
    change(client, path, {"/2/3": "X"}, stale)
    assert api.get(f"/v1/chart-books/{book}/air_to_sea").text.endswith("1D,1X\r\n")
    clash = change(client, path, {"/2/2": "2A"}, stale)
    assert (clash.status_code, "is now 1D" in clash.text) == (409, True)
    change(client, path, {"/2/2": ""})
    assert api.get(f"/v1/chart-books/{book}/air_to_sea").text.endswith(",,1X\r\n")


def ships_in(form):
    return [
        text
        for name, text in form.items()
        if "/allies/ships/" in name and name.endswith("/id") and text
    ]


def test_a_pasted_sheet_replaces_the_last_and_its_units_can_be_removed_or_renamed(server, api):
    client, sheet = browser(server), "Name,Defense,AA\nEssex,5,1\nIowa,1,4\nYorktwn,5,1"
    form = form_of(
        change(
            client,
            "/play/new",
            {"/allies/ships/0/id": "typed", "/allies/ships/0/defense": "3", "/allies/paste": sheet},
        )
    )
    form = form_of(
        change(client, "/play/new", {"/allies/paste": sheet.replace("twn", "town")}, form)
    )
    assert ships_in(form) == ["typed", "essex", "iowa", "yorktown"]
    more = {"/allies/paste": "Name,Defense,AA\nEssex,5,1", "/allies/add": "on"}
    assert ships_in(form_of(change(client, "/play/new", more, form)))[4:] == ["essex-2"]

    cleared = {f"/allies/ships/3/{name}": "" for name in ("id", "defense", "anti_air")}
    edits = {"/allies/ships/1/id": "lexington", "/allies/ships/0/remove": "on", "action": "open"}
    edits |= {"/axis/aircraft/0/type": "NAV", "/axis/aircraft/0/air_to_sea": "3"}
    id = change(client, "/play/new", cleared | edits, form).url.path.rpartition("/")[2]
    ships = ok(api.get(f"/v1/combats/{id}"))["forces"]["allies"]["ships"]
    assert [(each["id"], each.get("name")) for each in ships] == [
        ("lexington", None),
        ("iowa", "Iowa"),
    ]


def test_agreeing_to_a_void_that_has_lapsed_asks_for_nothing(server, game):
    waiting = game.accepted(*RAID)
    ok(game.allies.post(f"/v1/combats/{waiting['id']}/void", json={"reason": "wrong sea"}))
    path = f"{game.base}/combats/{waiting['id']}"
    stale = form_of(game.pages.get(path))
    ok(put(game.axis, waiting, "kamikazes", []))
    response = game.pages.post(
        f"{path}/void", data={name: stale[name] for name in ("once", "agree_to") if name in stale}
    )
    assert (response.status_code, "has lapsed" in html.unescape(response.text)) == (409, True)
    assert ok(game.axis.get(f"/v1/combats/{waiting['id']}"))["void_request"] is None
