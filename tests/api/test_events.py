"""The event feed, the long poll and the watch token."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.builders import Game, bomber, example, ok, put, refused, ship
from tests.servers import Server, cli
from tests.web.test_pages import browser

RAID = [bomber("kate")], [ship("essex")]


def events(game, seat, **query):
    return seat.get(f"{game.path}/events", params=query)


def test_both_seats_see_the_same_numbered_events(server):
    game = Game(server, charts="practice").auto()
    done = game.accepted(*RAID)
    feed = ok(events(game, game.axis))
    assert feed == ok(events(game, game.allies))
    assert [(e["n"], e["type"], e["side"], e["waits_for"]) for e in feed["items"]] == [
        (1, "game.started", "axis", None),
        (2, "seat.taken", "allies", None),
        (3, "combat.opened", "axis", None),
        (4, "combat.waiting", "axis", "allies"),
        *((e["n"], "counters.changed", "allies", None) for e in feed["items"][4:-1]),
        (feed["last"], "combat.complete", "allies", None),
    ]
    assert ok(events(game, game.axis, after=3))["items"] == feed["items"][3:]
    assert all(feed["items"][0]["at"] <= entry["at"] for entry in done["journal"])


def test_a_long_feed_comes_in_pages(server):
    game = Game(server)
    for _ in range(101):
        ok(game.axis.post("/v1/rolls", json={"game": game.id, "label": "x", "roll": "1d6"}))
    first = ok(events(game, game.axis))
    assert (len(first["items"]), first["last"]) == (200, 200)
    assert [e["n"] for e in ok(events(game, game.axis, after=200))["items"]] == [201, 202, 203, 204]


def test_a_poll_is_held_until_a_move(server):
    game = Game(server)
    assert ok(events(game, game.axis, after=2, wait=0.05)) == {"items": [], "last": 2}
    refused(events(game, game.axis, wait=31))
    with ThreadPoolExecutor(25) as pool:
        polls = [pool.submit(events, game, game.allies, after=2, wait=30) for _ in range(25)]
        time.sleep(0.3)
        assert not any(poll.done() for poll in polls)
        game.open(*RAID)
        assert {ok(poll.result(20))["last"] for poll in polls} == {4}


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such limit")
def test_held_polls_are_not_limited_by_the_shells_open_files(tmp_path):
    server = Server(tmp_path / "wif.db")
    server.command = ["sh", "-c", 'ulimit -S -n 64 && exec "$@"', "sh", *server.command]
    with server, ThreadPoolExecutor(80) as pool:
        game = Game(server)
        polls = [pool.submit(events, game, game.allies, after=2, wait=30) for _ in range(80)]
        time.sleep(1)
        game.open(*RAID)
        assert {ok(poll.result(20))["last"] for poll in polls} == {4}


def test_a_stop_answers_the_held_polls(tmp_path):
    with ThreadPoolExecutor(1) as pool, Server(tmp_path / "wif.db") as server:
        game = Game(server)
        poll = pool.submit(events, game, game.allies, after=2, wait=30)
        time.sleep(1)
    assert ok(poll.result())["items"] == []


def test_a_follower_hears_of_a_restore_that_took_events_back(tmp_path):
    database, copy = tmp_path / "wif.db", tmp_path / "copy.db"
    with Server(database) as server:
        game = Game(server)
        assert cli("backup", copy, "--database", database).returncode == 0
        game.open(*RAID)
        assert ok(events(game, game.axis, after=9)) == {"items": [], "last": 9}
    assert cli("restore", copy, "--database", database).returncode == 0
    with server:
        feed = ok(events(game, game.axis, after=4, wait=30))
    assert ([event["type"] for event in feed["items"]], feed["last"]) == (["game.restored"], 3)


def test_waiting_changes_when_a_combat_ends(server):
    game, path = (game := Game(server, charts="practice").auto()), f"{game.path}/waiting"
    opened = game.open(*RAID)
    seen = {"If-None-Match": game.axis.get(path).headers["ETag"]}
    ok(put(game.allies, opened, "accept.allies", True))
    assert game.axis.get(path, headers=seen).status_code == 200


def test_a_watch_token_reads_what_is_public_and_changes_nothing(server):
    game = Game(server, charts="practice")
    ok(game.axis.put(f"{game.path}/orders", json={"enemy_ships": ["SECRET", "weakest"]}))
    combat = game.accepted(*RAID, answers={"strike.axis.hit.9.target": "SECRET"})
    issued = ok(game.axis.post(f"{game.path}/tokens", json={"watch": True}))
    watcher, names = server.client(issued["token"]), {"chart": "air_to_sea", "side": "axis"}
    ids = {"combats": combat["id"], "games": game.id, "chart-books": game.book}
    readable = set()
    for template, operations in ok(watcher.get("/openapi.json"))["paths"].items():
        path = template.replace("{id}", ids.get([*template.split("/"), ""][2], "x"))
        for method in operations if "/seats" not in path else ():
            filled = path.format_map(
                names | dict.fromkeys(("key", "unit", "name", "proposal"), "1")
            )
            answer = watcher.request(method, filled)
            assert "SECRET" not in answer.text and answer.status_code < 500, template
            assert method == "get" or answer.status_code == 403, template
            readable |= {template.split("/")[-1]} if answer.status_code == 200 else set()
    assert readable >= {"{id}", "events", "export", "report", "odds"}
    assert not readable & {"orders", "{side}", "tokens", "notices"}

    pages = browser(server, game, issued["token"])
    for part in ("", "/history", f"/combats/{combat['id']}"):
        assert pages.get(f"/games/{game.id}{part}").status_code == 200
    assert pages.post(f"/games/{game.id}/combats/{combat['id']}/void").status_code == 403
    ok(game.axis.delete(f"{game.path}/tokens/{issued['name']}"))
    refused(watcher.get(game.path), 401)


def test_a_watcher_learns_nothing_of_an_engagements_orders_or_held_answers(server):
    """Two games differ only in the Axis secrets, and look the same to their watchers."""
    seen = []
    for orders in ({}, {"abort": "never", "enemy_ships": ["iowa", "weakest"]}):
        game, posted = Game(server, charts="practice", seed="1"), example("east-china-sea")
        del posted["charts"], posted["allies"]["auto"], posted["axis"]["auto"]
        posted["answers"] = {"round.9.abort.axis": True} if orders else {}
        ok(game.axis.put(f"{game.path}/orders", json=orders))
        view = ok(game.axis.post("/v1/engagements", json=posted | {"game": game.id}))
        path = f"/v1/engagements/{view['id']}"
        ok(game.allies.put(f"{path}/answers/accept.allies", json={"value": True}))
        token = ok(game.axis.post(f"{game.path}/tokens", json={"watch": True}))["token"]
        watcher = server.client(token)
        refused(watcher.post("/v1/odds/engagement/next-round", json=posted), 403)
        refused(watcher.post(f"{path}/advice"), 403)
        refused(watcher.get(f"{path}/orders/axis"), 403)
        watched, odds = ok(watcher.get(path)), ok(watcher.get(f"{path}/odds/next-round?plays=20"))
        seen.append((watched["question"], watched["unused_answers"], watched["forces"], odds))
    assert seen[0] == seen[1]
