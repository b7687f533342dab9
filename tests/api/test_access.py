"""Who can reach the server."""

import pytest

from tests.builders import Game, example, ok, refused
from tests.servers import Server, cli

KEY = "a-long-key-for-this-test"


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    env = {"WIF_KAMIKAZE_API_KEY": KEY, "WIF_KAMIKAZE_HOSTS": "wif.example"}
    with Server(tmp_path_factory.mktemp("guarded") / "wif.db", env) as running:
        yield running


@pytest.mark.parametrize(
    ("arguments", "env"), [(["--host", "0.0.0.0"], {}), ([], {"WIF_KAMIKAZE_HOSTS": "wif.example"})]
)
def test_it_refuses_to_start_within_reach_of_others_without_a_key(tmp_path, arguments, env):
    done = cli("serve", "--database", tmp_path / "wif.db", *arguments, env=env)
    assert (done.returncode, "WIF_KAMIKAZE_API_KEY" in done.stderr) == (1, True)
    assert list(tmp_path.iterdir()) == []


def test_on_loopback_the_host_header_must_be_this_machines(api, guarded):
    for host in ("evil.example", "127.0.0.1.evil.example:80", "wif.example"):
        refused(api.get("/v1/combats", headers={"Host": host}), 400)
    for host in ("localhost:8000", "[::1]:8000", "127.0.0.2"):
        assert api.get("/healthz", headers={"Host": host}).status_code == 200
    assert guarded.client().get("/healthz", headers={"Host": "wif.example"}).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [{"Origin": "https://evil.example"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}],
)
def test_another_sites_page_cannot_post(api, fight, headers):
    waiting = fight(example("bay-of-bengal") | {"answers": {}})
    refused(api.post(f"/v1/combats/{waiting['id']}/void", headers=headers), 403)
    refused(api.post("/games", data={"name": "x"}, headers=headers), 403)


def test_a_form_post_is_told_which_header_to_send(api):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    refused(
        api.post("/v1/combats", content="{}", headers=form), 415, "Content-Type: application/json"
    )


def test_with_a_key_every_operation_but_two_needs_a_credential(guarded):
    anyone = guarded.client()
    open_to_all = set()
    for path, operations in ok(anyone.get("/openapi.json"))["paths"].items():
        for method in operations:
            if anyone.request(method, path.replace("{", "").replace("}", "")).status_code != 401:
                open_to_all.add(path)
    assert open_to_all == {"/healthz", "/v1/games/{id}/seats"}
    assert [
        anyone.get(path).status_code for path in ("/", "/play", "/docs", "/static/site.css")
    ] == [401, 401, 200, 200]
    refused(guarded.client("wrong").get("/v1/combats"), 401)


def test_a_seat_needs_no_key_and_reaches_only_its_game(guarded):
    operator = guarded.client(KEY)
    outside = ok(operator.post("/v1/combats", json=example("bay-of-bengal")))
    made = ok(operator.post("/v1/games", json={"name": "x", "variant": "original", "side": "axis"}))
    seat = ok(
        guarded.client().post(
            f"/v1/games/{made['id']}/seats", json={"invitation": made["invitation"]}
        )
    )
    allies = guarded.client(seat["token"])
    assert ok(allies.get(f"/v1/chart-books/{made['charts']}"))["game"] == made["id"]
    refused(allies.get(f"/v1/combats/{outside['id']}"), 403)
    refused(allies.post("/v1/combats", json=example("bay-of-bengal")), 403)
    refused(
        allies.post("/v1/games", json={"name": "x", "variant": "original", "side": "axis"}), 403
    )
    refused(operator.get(f"/v1/games/{made['id']}"), 403)


def test_tokens_are_in_neither_the_database_nor_the_log(server):
    game = Game(server)
    mate = ok(
        game.allies.post(
            f"{game.path}/tokens", json={"name": "cw"}, headers={"Idempotency-Key": "k"}
        )
    )
    stored = b"".join(file.read_bytes() for file in server.database.parent.iterdir())
    assert game.id.encode() in stored
    for secret in (game.made["token"], game.made["invitation"], game.seat["token"], mate["token"]):
        assert secret.encode() not in stored
    assert server.database.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    "header", ["X-Forwarded-For", "X-Forwarded-Host", "Forwarded", "Via", "X-Real-IP"]
)
def test_with_no_key_a_forwarded_request_is_refused(api, guarded, header):
    refused(api.get("/v1/combats", headers={header: "proxy"}), 403, "WIF_KAMIKAZE_API_KEY")
    ok(guarded.client(KEY).get("/v1/combats", headers={header: "proxy"}))
