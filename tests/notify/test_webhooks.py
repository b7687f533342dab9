"""Webhooks, against a real receiver."""

import base64
import hmac
import json

import pytest

from tests.builders import Game, bomber, ok, put, refused, ship
from tests.notify.test_mail import failure_of
from tests.receivers import Receiver
from tests.servers import Server

RAID = [bomber("kate")], [ship("essex")]


@pytest.fixture(scope="module")
def receiver():
    with Receiver() as running:
        yield running


@pytest.fixture(scope="module")
def server(tmp_path_factory, receiver):
    env = {"WIF_KAMIKAZE_WEBHOOK_HOSTS": f"{receiver.host}, hooks.invalid"}
    with Server(tmp_path_factory.mktemp("hooks") / "wif.db", env) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


def hook(game, receiver, **more):
    body = {"webhook": f"{receiver.url}/{game.id}", **more}
    return ok(game.allies.put(f"{game.path}/notices", json=body))


def test_the_event_is_posted_and_signed(server, receiver):
    game = Game(server, charts="practice").auto()
    key = base64.b64decode(hook(game, receiver)["secret"].removeprefix("whsec_"))
    assert ok(game.allies.get(f"{game.path}/notices"))["secret"] is None
    game.accepted(*RAID)
    events = ok(game.allies.get(f"{game.path}/events"))["items"]
    for type in ("combat.waiting", "combat.complete"):
        headers, body = receiver.calls.next(f"/{game.id}")
        signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
        signature = base64.b64encode(hmac.digest(key, signed, "sha256")).decode()
        assert headers["webhook-signature"] == f"v1,{signature}"
        assert json.loads(body) == next(e for e in events if e["type"] == type) | {"game": game.id}


def test_a_players_text_is_no_mention_or_markup_in_discord(server, receiver):
    game = Game(server, name="@everyone [x](https://evil.example) <@1>")
    assert hook(game, receiver, format="discord")["secret"] is None
    ok(put(game.allies, game.open(*RAID), "accept.allies", False, note="\n# " + "🎲*" * 490))
    for _ in range(2):
        message = json.loads(receiver.calls.next(f"/{game.id}")[1])
        assert message["allowed_mentions"] == {"parse": []}
        assert r"\@everyone \[x\](https\://evil.example) \<\@1\>" in message["content"]
        assert len(message["content"].encode("utf-16-le")) <= 2 * 2000
        assert "\n" not in message["content"]


def test_a_redirect_is_a_failure_and_the_retry_has_the_same_id_after_a_kill(tmp_path, receiver):
    with Server(tmp_path / "wif.db", receiver.env) as server:
        game = Game(server)
        hook(game, receiver)
        receiver.statuses[f"/{game.id}"] = [307] * 9
        game.open(*RAID)
        first = receiver.calls.next(f"/{game.id}")
        assert "answered 307" in failure_of(game, game.allies)
        server.kill()
    del receiver.statuses[f"/{game.id}"], receiver.calls[f"/{game.id}"]
    with server:
        again = receiver.calls.next(f"/{game.id}")
    assert (again[0]["webhook-id"], again[1]) == (first[0]["webhook-id"], first[1])
    assert "/elsewhere" not in receiver.calls


@pytest.mark.parametrize(
    "url",
    [
        "https://unlisted.invalid/",
        "http://hooks.invalid/",
        "https://hooks.invalid.unlisted.invalid/",
        "https://hooks.invalid@unlisted.invalid/",
        "https://name:password@hooks.invalid/",
        "ftp://hooks.invalid/",
        "https://hooks.invalid:port/",
        "hooks.invalid",
    ],
)
def test_only_a_listed_host_is_taken(server, url):
    game = Game(server)
    refused(game.axis.put(f"{game.path}/notices", json={"webhook": url}), saying="/webhook")


def test_notices_follow_a_replaced_token_and_end_with_a_revoked_one(server, receiver):
    game = Game(server)
    mate = server.client(ok(game.allies.post(f"{game.path}/tokens", json={"name": "cw"}))["token"])
    ok(mate.put(f"{game.path}/notices", json={"webhook": f"{receiver.url}/mate"}))
    hook(game, receiver)
    ok(game.allies.delete(f"{game.path}/tokens/cw"))
    ok(game.allies.put(f"{game.path}/token", json={"token": game.id * 2}))
    for _ in range(2):
        game.open(*RAID)
        receiver.calls.next(f"/{game.id}")
    assert "/mate" not in receiver.calls


@pytest.mark.parametrize(("format", "status"), [("discord", 404), ("json", 410)])
def test_a_webhook_that_is_gone_is_called_no_more(server, receiver, format, status):
    game = Game(server)
    hook(game, receiver, format=format)
    receiver.statuses[f"/{game.id}"] = [status]
    game.open(*RAID)
    assert "no longer called" in failure_of(game, game.allies)
    assert ok(game.allies.get(f"{game.path}/notices"))["webhook"] is None
