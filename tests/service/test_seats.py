"""Seats that cannot be lost or taken."""

from tests.builders import Game, ok, refused
from tests.servers import cli
from tests.web.test_pages import browser

NEW_GAME = {"name": "Pacific", "variant": "original", "side": "axis"}


def test_a_repeated_key_gives_nobody_a_secret(api):
    key = {"Idempotency-Key": "guessed"}
    made, again = (ok(api.post("/v1/games", json=NEW_GAME, headers=key)) for _ in "12")
    assert (again["id"], again["token"], again["invitation"]) == (made["id"], None, None)
    join = f"/v1/games/{made['id']}/seats", {"invitation": made["invitation"]}
    ok(api.post(join[0], json=join[1], headers=key), 201)
    refused(api.post(join[0], json=join[1], headers=key), 409)


def test_every_page_shows_the_private_link_until_it_is_saved(server):
    game = Game(server)
    client, base = browser(server, game, game.seat["token"]), f"/games/{game.id}"
    assert all(game.seat["token"] in client.get(base + part).text for part in ("", "/orders"))
    back = client.post(f"{base}/link-saved", data={"back": f"{base}/orders"})
    assert (back.url.path, game.seat["token"] in back.text) == (f"{base}/orders", False)


def test_a_teammates_link_replaces_no_sign_in_unasked(server):
    game = Game(server)
    mate = ok(game.allies.post(f"{game.path}/tokens", json={"name": "China"}))["token"]
    client, seat = browser(server, game, game.seat["token"]), f"/games/{game.id}/seat"
    assert "already holds a seat" in client.post(seat, data={"secret": mate}).text
    assert list(client.cookies.values()) == [game.seat["token"]]
    client.post(seat, data={"secret": mate, "replace": ""})
    assert list(client.cookies.values()) == [mate]


def test_the_host_issues_a_new_link_in_full_view(server):
    game = Game(server)
    mate = ok(game.allies.post(f"{game.path}/tokens", json={"name": "China"}))["token"]
    done = cli("new-link", game.id, "Allies", "--database", server.database)
    token = done.stdout.strip().rpartition("#")[2]
    assert ok(server.client(token).get(game.path))["side"] == "allies"
    for old in (game.allies, server.client(mate)):
        refused(old.get(game.path), 401)
    assert ok(game.axis.get(f"{game.path}/events"))["items"][-1]["type"] == "seat.reissued"
    assert "has a new link" in game.waiting(game.axis)[0]["text"]
    assert cli("new-link", "nothing", "axis", "--database", server.database).returncode == 1
