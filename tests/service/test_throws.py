"""The guest throws the dice."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

from tests.builders import Game, dice_of, entry, ok, plane, post, put, refused, ship
from wif_kamikaze.client import Client
from wif_kamikaze.referee.dice import agreed, derive, thrown
from wif_kamikaze.service.verify import verify

PLANES = [plane("kate", air_to_sea=9), plane("val", air_to_sea=9)]
RAID = PLANES, [ship("essex", anti_air=9), ship("iowa")]


@pytest.fixture
def game(server):
    return Game(server, host="axis", charts="practice")


def throws(play):
    return [e for e in play["journal"] if e.get("event") == "throw"]


def roll(seat, game, dice="20d10", **more):
    return ok(seat.post("/v1/rolls", json={"game": game.id, "label": "x", "roll": dice, **more}))


def throw(seat, play, n=1, **beside):
    return seat.put(f"/v1/rolls/{play['id']}/answers/throw.{n}", json={"value": True, **beside})


def test_the_creator_is_the_host_and_the_guest_is_told(server):
    game = Game(server, host=None, charts="practice")
    assert game.made["host"] == game.seat["host"] == "axis"
    named = "The Axis player is named as running the server"
    done = game.auto().accepted(*RAID)
    assert named in server.client().get(f"/games/{game.id}/join").text
    assert named in game.allies.get(f"/v1/combats/{done['id']}/report").text
    assert ok(game.allies.get(f"/v1/combats/{done['id']}/record"))["host"] == "axis"


def test_a_combat_takes_three_requests_if_the_guest_opens_it(game):
    opened = post(game.allies, game.auto().request(*RAID))
    accepted = ok(put(game.axis, opened, "accept.axis", True))
    question = accepted["question"]
    assert (question["key"], question["side"], dice_of(accepted)) == ("throw.1", "allies", {})
    assert (question["kind"], question["legal"]) == ("decision", {"choices": [True]})
    refused(put(game.axis, opened, "throw.1", True), 403)
    refused(put(game.allies, opened, "throw.1", False))
    refused(put(game.allies, opened, "throw.2", True), 403)
    ok(game.allies.put(f"{game.path}/orders", json={"auto": True}))
    assert ok(game.allies.get(f"/v1/combats/{opened['id']}"))["question"]["key"] == "throw.1"

    done = ok(put(game.allies, opened, "throw.1", True, nonce="fresh"))
    assert (done["status"], [e["nonce"] for e in throws(done)]) == ("complete", ["fresh"])
    assert throws(done)[0]["token"] == ok(game.allies.get(game.path))["token_mark"]
    assert ok(put(game.allies, opened, "throw.1", True, nonce="other")) == done
    assert verify(ok(game.axis.get(f"/v1/combats/{done['id']}/record")))


def test_no_request_of_the_hosts_rolls_a_die(game):
    waiting = game.accepted(*RAID)
    assert waiting["question"]["key"] == "kamikazes"
    ok(game.axis.put(f"{game.path}/orders", json={"auto": True}))
    after = ok(game.axis.patch(f"/v1/combats/{waiting['id']}/answers", json={}))
    assert (after["question"]["key"], dice_of(after)) == ("throw.1", {})


def test_a_copy_of_the_database_does_not_tell_the_dice(server, game):
    waiting = roll(game.axis, game, nonce="the host's")
    with closing(sqlite3.connect(server.database)) as database:
        query = "SELECT play, view FROM combats WHERE game_id = ?"
        stored = database.execute(query, [game.id]).fetchone()
        stored += database.execute("SELECT document FROM games WHERE id = ?", [game.id]).fetchone()
    seed = json.loads(stored[0])["seed"]
    words = {"", *re.findall(r'"([^"]*)"', b"".join(stored).decode())}
    starts = [*map(thrown, words), *(agreed(a, b) for a in words for b in ("", "the host's"))]
    guesses = [derive(seed, start, "roll", 20, 10) for start in starts]

    done = ok(throw(game.allies, waiting))

    assert done["faces"] not in guesses
    assert done["faces"] == derive(seed, thrown(throws(done)[0]["nonce"]), "roll", 20, 10)


def test_a_nonce_that_the_game_has_seen_is_replaced(game):
    first = roll(game.allies, game, nonce="again")
    second = roll(game.allies, game, nonce="again")
    third = ok(throw(game.allies, roll(game.axis, game, nonce="his"), nonce="his"))
    assert (throws(first)[0]["nonce"], "drawn" in throws(first)[0]) == ("again", False)
    for play in (second, third):
        assert throws(play)[0]["drawn"] and throws(play)[0]["nonce"] not in ("again", "his")


def test_a_fault_after_a_die_is_set_aside_and_gives_no_second_roll(game):
    opened = game.open(*RAID, answers={"kamikazes": []})
    ok(game.axis.put(f"{game.path}/orders", json={"auto": True}))
    ghosts = {f"strike.axis.hit.{n}.target": "ghost" for n in (2, 4)}
    done = ok(put(game.allies, opened, "accept.allies", True, answers=ghosts))
    assert dice_of(done)
    assert ok(game.axis.get(f"/v1/combats/{done['id']}"))["journal"] == done["journal"]


def test_a_revision_has_a_new_seed_and_no_old_throw(game):
    old = game.auto().accepted(*RAID)
    fix = {"units": {"kate": {"air_to_sea": 30}}}
    proposed = ok(game.allies.post(f"/v1/combats/{old['id']}/corrections", json=fix))
    new = ok(put(game.axis, proposed, "accept.axis", True, dice="again"))
    assert (new["question"]["key"], dice_of(new), throws(new)) == ("throw.1", {}, [])
    new = ok(put(game.allies, new, "throw.1", True))
    assert new["dice"]["seed"] != old["dice"]["seed"]
    assert verify(ok(game.axis.get(f"{game.path}/export")))


def test_the_host_changes_only_with_both_seats_and_for_later_plays(game):
    earlier = roll(game.axis, game)
    asked = ok(game.axis.put(f"{game.path}/host", json={"host": "neither"}))
    assert (asked["host"], game.waiting(game.allies)[0]["kind"]) == ("axis", "host")
    agreed = ok(game.allies.put(f"{game.path}/host", json={"host": "neither"}))
    assert (agreed["host"], roll(game.axis, game)["status"]) == ("neither", "complete")
    assert ok(game.axis.get(f"/v1/rolls/{earlier['id']}"))["question"]["key"] == "throw.1"


def test_the_client_throws_for_the_guest(server, game):
    waiting = roll(game.axis, game)
    with Client(server.url, game.seat["token"]) as client:
        assert client.waiting(game.id)[0].items == []
    assert "drawn" not in throws(ok(game.axis.get(f"/v1/rolls/{waiting['id']}")))[0]


def test_a_test_game_repeats_its_dice_and_says_so(server):
    played = []
    for nonce in ("a", "b"):
        game = Game(server, host="axis", seed="contract", charts="practice").auto()
        opened = post(game.allies, game.request(*RAID, nonce=nonce))
        done = ok(put(game.axis, opened, "accept.axis", True, nonce=nonce))
        played.append((dice_of(done), roll(game.axis, game)["faces"]))
    assert played[0] == played[1] and played[0][0]
    record = ok(game.axis.get(f"/v1/combats/{done['id']}/record"))
    paths = (game.path, f"/games/{game.id}/join", f"/v1/combats/{done['id']}/report")
    shown = [game.axis.get(path).text for path in paths]
    assert all("foreseen" in text for text in (*shown, json.dumps(record), str(verify(record))))


def test_the_journal_names_no_order_but_names_a_teammate(server, game):
    token = ok(game.allies.post(f"{game.path}/tokens", json={"name": "Commonwealth"}))["token"]
    done = ok(put(server.client(token), game.auto().open(*RAID), "accept.allies", True))
    assert entry(done, "accept.allies")["text"].endswith("(by Commonwealth).")
    assert entry(done, "kamikazes")["text"].endswith("(standing order).")
    assert not re.search('default order|"auto"|"order"', json.dumps(done["journal"]))
