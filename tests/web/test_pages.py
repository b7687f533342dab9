"""The pages over plain HTTP, so that they are tested where there is no browser."""

import html
import re
import sqlite3
from contextlib import closing

import pytest

from tests.builders import Game, bomber, example, ok, post, put, ship
from tests.servers import Server

RAID = [bomber("kate"), bomber("val")], [ship("essex"), ship("iowa")]


def browser(server, game=None, token=None):
    client = server.client()
    client.follow_redirects = True
    if game:
        assert client.post(f"/games/{game.id}/seat", data={"secret": token}).status_code == 200
    return client


def form_of(response):
    """The text fields and choices of a page, as they would be posted."""
    fields = dict(re.findall(r'<input[^>]* name="([^"]+)" value="([^"]*)"', response.text))
    for name, value, checked in re.findall(
        r'type="checkbox" name="([^"]+)"(?: value="([^"]*)")?( checked)?', response.text
    ):
        fields.pop(name, None)
        fields |= {name: value or "on"} if checked else {}
    for name, options in re.findall(
        r'<select name="([^"]+)"[^>]*>(.*?)</select>', response.text, re.S
    ):
        fields[name] = (
            re.search(r'value="([^"]*)" selected', options) or re.search('value="([^"]*)"', options)
        )[1]
    return {name: html.unescape(value) for name, value in fields.items()}


def crawl(client, todo, within="/", statuses=(200,)):
    """Opens every link on these pages, and on theirs. Each must work, and lead nowhere else."""
    found = {}
    while todo:
        if (link := client.base_url.join(todo.pop())) in found or not link.path.startswith(within):
            continue
        assert link.netloc == client.base_url.netloc
        response = found[link] = client.get(link)
        assert response.status_code in statuses, link
        if "text/html" in response.headers["content-type"]:
            assert "default-src 'self'" in response.headers["content-security-policy"]
            links = re.findall(r'(?:href|src)="(?!mailto:)([^"#]+)', response.text)
            todo += [response.url.join(html.unescape(each)) for each in links]
    return found


def test_opening_every_link_changes_nothing_and_loads_nothing_from_elsewhere(tmp_path):
    with Server(tmp_path / "wif.db") as server:
        game = Game(server, charts="practice")
        game.accepted(*RAID)
        game.auto().open(*RAID)
        post(server.client(), example("bay-of-bengal"))
        client = browser(server, game, game.made["token"])
        with closing(sqlite3.connect(server.database)) as database:
            before = list(database.iterdump())
            found = crawl(client, ["/", "/docs", f"/games/{game.id}/join"])
            assert len(found) > 30
            assert not any(game.made["token"] in str(link) for link in found)
            assert list(database.iterdump()) == before


def test_a_games_pages_need_its_seat(server):
    game, other = Game(server), Game(server)
    combat = game.open(*RAID)
    stranger = browser(server, other, other.made["token"])
    assert stranger.get(f"/games/{game.id}/combats/{combat['id']}").status_code == 401
    assert stranger.get(f"/games/{other.id}/combats/{combat['id']}").status_code == 403
    assert stranger.get(f"/play/combats/{combat['id']}").status_code == 401
    assert (
        stranger.post(f"/games/{game.id}/seat", data={"secret": other.made["token"]}).status_code
        == 403
    )
    assert stranger.get(other.path).status_code == 401
    cookie = (
        server.client()
        .post(f"/games/{game.id}/seat", data={"secret": game.made["token"]})
        .headers["set-cookie"]
    )
    assert "HttpOnly" in cookie and "SameSite=lax" in cookie


def test_a_mistake_stands_by_its_field_and_loses_no_typing_and_a_double_tap_opens_one(server):
    client = browser(server)
    form = form_of(client.get("/play/new?example=okinawa-replacement")) | {"action": "open"}
    typed = form | {"/allies/ships/4/defense": "six", "/label": 'a "b" <c>'}
    response = client.post("/play/new", data=typed)
    assert (response.status_code, 'id="error/allies/ships/4/defense"' in response.text) == (
        422,
        True,
    )
    assert {name: value for name, value in form_of(response).items() if name.startswith("/")} == {
        name: value for name, value in typed.items() if name.startswith("/")
    }
    first, second = (client.post("/play/new", data=form) for _ in range(2))
    assert first.url == second.url
    assert "/play/combats/" in str(first.url)


@pytest.mark.parametrize(("action", "saying"), [("odds", "Ships sunk"), ("advice", "Designate")])
def test_odds_and_advice_before_a_combat_is_opened(server, action, saying):
    form = {
        "/variant": "replacement", "/year": "1945", "/charts": "practice", "action": action,
        "/options/carrier_planes": "on", "/axis/paste": "Type;ATS;Cost\nNAV;4;3", "/allies/paste": "Name,Defense\nEssex,5",
    }  # fmt: skip
    assert saying in browser(server).post("/play/new", data=form).text


def test_orders_come_back_as_they_were_given(server):
    game = Game(server)
    orders = {
        "auto": True, "break_off": {"differential": -2, "losses": 3}, "declare": ["kate", "val"], "hit": "ask",
        "enemy_ships": ["CV", "essex", "weakest"], "surprise": {"air_to_sea": 0, "seize": True},
    }  # fmt: skip
    ok(game.axis.put(f"{game.path}/orders", json=orders))
    client, path = browser(server, game, game.made["token"]), f"/games/{game.id}/orders"
    assert (
        client.post(path, data=form_of(client.get(path)) | {"/lose": "bomber"}).status_code == 200
    )
    assert ok(game.axis.get(f"{game.path}/orders")) == orders | {"lose": "bomber"}


def test_a_slip_is_corrected_and_a_combat_voided_from_the_page(server):
    game = Game(server).auto()
    old = ok(put(game.axis, game.accepted(*RAID), "strike.axis.result", "A"))
    axis, allies = (browser(server, game, seat["token"]) for seat in (game.made, game.seat))
    fix = {"wrong": "strike.axis.result", "value": "2a", "reason": "misread"}
    new = axis.post(f"/games/{game.id}/combats/{old['id']}/correct", data=fix).url.path
    assert (
        "ships, 2A"
        in allies.post(f"{new}/answer", data={"key": "accept.allies", "value": "yes"}).text
    )
    axis.post(f"{new}/void", data={"why": "wrong sea"})
    assert "Agree to void it" in allies.get(new).text
    assert (
        "is void, and does not count"
        in allies.post(f"{new}/void", data={"agree_to": "wrong sea"}).text
    )


def test_a_teammate_gets_a_link_and_a_seat_replaces_its_own(server):
    game = Game(server)
    client, path = browser(server, game, game.seat["token"]), f"/games/{game.id}/team"
    link = re.findall(r"/seat#(\w+)", client.post(path, data={"name": "Commonwealth"}).text)[-1]
    assert ok(server.client(link).get(game.path))["side"] == "allies"
    assert client.post(path, data={"token": form_of(client.get(path))["token"]}).status_code == 200
    assert game.allies.get(game.path).status_code == 401


def test_a_mis_clicked_decision_is_corrected_with_the_other_seats_consent(server):
    game = Game(server, charts="practice")
    ok(game.allies.put(f"{game.path}/orders", json={"auto": True}))
    old = ok(put(game.axis, game.accepted(*RAID), "kamikazes", ["val"]))
    axis, allies = (browser(server, game, seat["token"]) for seat in (game.made, game.seat))
    here = f"/games/{game.id}/combats/{old['id']}"
    form = form_of(axis.get(f"{here}/amend", params={"key": "kamikazes"}))
    form.pop("unit2", None)
    new = axis.post(f"{here}/correct", data=form | {"unit1": "kate"}).url.path
    assert "are thrown again" in allies.get(new).text
    consent = {"key": "accept.allies", "value": "yes", "dice": "again"}
    assert "Japan declares kate as" in allies.post(f"{new}/answer", data=consent).text
