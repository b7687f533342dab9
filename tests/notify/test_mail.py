"""Mail, against a real SMTP server."""

import asyncio
import time
from urllib.parse import urlsplit

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Sink

from tests.builders import Game, bomber, ok, put, refused, ship
from tests.receivers import MailServer, link_in, text_of
from tests.servers import Server, cli, free_port
from wif_kamikaze.notify import mail
from wif_kamikaze.notify.failure import Undelivered
from wif_kamikaze.settings import Settings
from wif_kamikaze.store.notices import Letter

RAID = [bomber("kate")], [ship("essex"), ship("iowa")]


@pytest.fixture(scope="module")
def post_office(tmp_path_factory):
    with MailServer(tmp_path_factory.mktemp("mail")) as running:
        yield running


@pytest.fixture(scope="module")
def server(tmp_path_factory, post_office):
    with Server(tmp_path_factory.mktemp("mailing") / "wif.db", post_office.env) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def game(server, post_office):
    game = Game(server, charts="practice", name="Pacific <b>\r\nBcc: spy@example.org")
    game.to = {side: f"{side}-{game.id}@example.org" for side in ("axis", "allies")}
    for side, address in game.to.items():
        post_office.subscribe(game, getattr(game, side), address)
    game.mail = lambda side: post_office.inboxes.next(game.to[side])
    return game


def failure_of(game, seat):
    for _ in range(300):
        if failure := ok(seat.get(f"{game.path}/notices"))["last_failure"]:
            return failure["detail"]
        time.sleep(0.1)
    pytest.fail("No failure was shown.")


def test_with_nothing_set_it_names_the_setting(tmp_path):
    with Server(tmp_path / "wif.db") as server:
        game = Game(server)
        for body, name in (
            ({"email": "a@example.org"}, "SMTP"),
            ({"webhook": server.url}, "WEBHOOK"),
        ):
            refused(game.axis.put(f"{game.path}/notices", json=body), 422, f"WIF_KAMIKAZE_{name}")


def test_one_mail_for_each_turn_and_one_for_the_result(game, post_office):
    opened = game.open(*RAID, label="<i>Leyte</i>", answers={"strike.axis.hit.99.target": "SECRET"})
    ok(game.axis.put(f"{game.path}/orders", json={"enemy_ships": ["SECRET", "weakest"]}))
    ok(put(game.allies, opened, "accept.allies", True, orders={"auto": True}))
    assert ok(put(game.axis, opened, "kamikazes", []))["status"] == "complete"

    asked, turn, *results = (game.mail(side) for side in ("allies", "axis", "allies", "axis"))
    assert "Do you accept" in text_of(asked) and "kamikazes" in text_of(turn)
    assert link_in(turn) == f"http://wif.example.org/games/{game.id}/combats/{opened['id']}"
    digest = ok(game.axis.get(f"/v1/combats/{opened['id']}/record"))["digest"]
    assert all(digest in text_of(each, kind) for each in results for kind in ("plain", "html"))
    assert "Axis aircraft: kate" in text_of(asked)
    assert "Axis aircraft: kate" not in text_of(results[0])
    assert len({each["References"] for each in (asked, turn, *results)}) == 1
    for each in (asked, turn, *results):
        whole = text_of(each) + text_of(each, "html") + str(each.items())
        assert not any(s in whole for s in ("SECRET", game.made["token"], game.seat["token"]))
        assert "<i>" not in text_of(each, "html") and "<b>" not in text_of(each, "html")
        assert not any(word in str(each.items()) for word in ("Leyte", "Pacific", "spy"))
    ok(game.axis.post(f"/v1/combats/{opened['id']}/void", json={"reason": "the last"}))
    assert "asks to void" in text_of(game.mail("allies"))
    assert post_office.inboxes[game.to["axis"]].empty()


def test_an_address_gets_one_code_and_nothing_more_until_it_is_confirmed(server, post_office):
    game, address = Game(server), "new@example.org"
    path = f"{game.path}/notices"
    for _ in range(3):
        assert not ok(game.allies.put(path, json={"email": address}))["confirmed"]
    code = post_office.code_for(address)
    game.open(*RAID)
    for _ in range(5):
        refused(game.allies.post(f"{path}/confirmation", json={"code": "x"}), 422, "wrong-code")
    refused(game.allies.post(f"{path}/confirmation", json={"code": code}), 429)
    post_office.subscribe(game, game.allies, address)
    assert post_office.inboxes[address].empty()
    assert ok(game.axis.get(path))["email"] is None


def test_code_mails_are_rationed_and_an_address_is_only_an_address(server):
    game = Game(server)
    path = f"{game.path}/notices"
    for bad in ("nobody", "a@example.org, b@example.org", "a@example.org\nBcc: b@example.org"):
        refused(game.axis.put(path, json={"email": bad}), saying="/email")
    sent = [game.axis.put(path, json={"email": f"{n}@example.org"}).status_code for n in range(11)]
    assert sent == [200] * 10 + [429]
    games = [Game(server) for _ in range(6)]
    sent = [g.axis.put(f"{g.path}/notices", json={"email": "victim@example.org"}) for g in games]
    assert [each.status_code for each in sent] == [200] * 5 + [429]


def test_one_click_unsubscribes_and_opening_the_link_does_not(server, game):
    game.open(*RAID)
    path = urlsplit(game.mail("allies")["List-Unsubscribe"].strip("<>")).path
    assert server.client().get(path).status_code == 200
    assert ok(game.allies.get(f"{game.path}/notices"))["confirmed"]
    assert server.client().post(path, data={"List-Unsubscribe": "One-Click"}).status_code == 200
    assert ok(game.allies.get(f"{game.path}/notices"))["email"] is None


@pytest.mark.parametrize("trouble", ["refusing", "stalling"])
def test_trouble_with_one_address_holds_up_nobody_else(game, post_office, trouble):
    getattr(post_office, trouble).add(game.to["allies"])
    assert game.auto().accepted(*RAID)["status"] == "complete"
    assert "is complete" in text_of(game.mail("axis"))
    if trouble == "refusing":
        assert "refuses the address" in failure_of(game, game.allies)
    getattr(post_office, trouble).clear()
    assert sum("is complete" in text_of(game.mail("allies")) for _ in range(2)) == 1


def test_a_notice_outlives_a_dead_mail_server_and_a_kill(tmp_path):
    office = MailServer(tmp_path)
    with Server(tmp_path / "wif.db", office.env) as server:
        game = Game(server)
        with office:
            office.subscribe(game, game.allies, "a@example.org")
        game.open(*RAID)
        assert "cannot be reached" in failure_of(game, game.allies)
        server.kill()
    with office, server:
        while "Do you accept" not in text_of(message := office.inboxes.next("a@example.org")):
            assert "code" in message["Subject"]


def test_a_kill_in_the_middle_of_sending_repeats_the_mail_with_its_id(tmp_path):
    with MailServer(tmp_path) as office, Server(tmp_path / "wif.db", office.env) as server:
        game = Game(server)
        office.subscribe(game, game.allies, "a@example.org")
        office.silent = True
        game.open(*RAID)
        first = office.inboxes.next("a@example.org")
        server.kill()
        office.silent = False
        server.start()
        again = office.inboxes.next("a@example.org")
    assert (again["Message-ID"], text_of(again)) == (first["Message-ID"], text_of(first))


@pytest.mark.parametrize("lost", [False, True])
def test_a_confirmed_address_signs_in_once(server, game, lost):
    device, page = server.client(), f"/games/{game.id}/recover"
    answers = [
        device.post(page, data={"email": address, "back": f"/games/{game.id}/history"}).text
        for address in ("stranger@example.org", game.to["allies"].upper())
    ]
    assert answers[0] == answers[1]
    form = {"secret": link_in(game.mail("allies"))} | ({"lost": ""} if lost else {})
    assert device.post(page, data=form).headers["Location"] == f"/games/{game.id}/history#"
    assert server.client().post(page, data=form).status_code == 403

    (token,) = device.cookies.values()
    assert ok(server.client(token).get(game.path))["side"] == "allies"
    assert game.allies.get(game.path).status_code == (401 if lost else 200)
    assert "mail" in ok(game.axis.get(f"{game.path}/events"))["items"][-1]["text"]
    game.open(*RAID)
    assert "Do you accept" in text_of(game.mail("allies"))


@pytest.mark.parametrize(
    ("name", "change", "saying"),
    [
        ("WIF_KAMIKAZE_SMTP", lambda url: url.replace("pass", "wrong"), "user name or password"),
        ("WIF_KAMIKAZE_SMTP", lambda url: url.replace("smtp:", "smtps:"), "TLS failed"),
        ("WIF_KAMIKAZE_SMTP", lambda _: f"smtp://127.0.0.1:{free_port()}", "cannot be reached"),
        ("WIF_KAMIKAZE_SMTP", lambda _: "mail.example.org", "must look like"),
        ("WIF_KAMIKAZE_URL", lambda _: "", "Set WIF_KAMIKAZE_URL"),
        ("SSL_CERT_FILE", lambda _: "", "certificate is not trusted"),
    ],
)
def test_mail_test_says_what_is_wrong(post_office, name, change, saying):
    env = post_office.env | {name: change(post_office.env[name])}
    done = cli("mail-test", "host@example.org", env=env)
    assert (done.returncode, saying in done.stderr, "Traceback" in done.stderr) == (1, True, False)
    assert "%2Fword" not in done.stderr


def test_mail_test_sends_one(post_office):
    assert cli("mail-test", "tested@example.org", env=post_office.env).returncode == 0
    assert "can send mail" in text_of(post_office.inboxes.next("tested@example.org"))


def test_off_loopback_nothing_is_sent_without_tls(monkeypatch):
    plain = Controller(Sink(), hostname="127.0.0.1", port=free_port(), server_hostname="mail")
    smtp = urlsplit(f"smtp://127.0.0.1:{plain.port}")
    settings = Settings("http://wif.example.org", smtp, "wif@example.org")
    message = mail.compose(settings, "1", Letter("a@example.org", "A test", ["Hello."]))
    plain.start()
    try:
        asyncio.run(mail.send(settings, message))
        monkeypatch.setattr(mail, "is_loopback", lambda _: False)
        with pytest.raises(Undelivered, match="STARTTLS"):
            asyncio.run(mail.send(settings, message))
    finally:
        plain.stop()
