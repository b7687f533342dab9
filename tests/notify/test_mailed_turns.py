"""Two players in Chromium, who do nothing but follow the links in their mails."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.builders import Game, ok
from tests.random_sea import force, warship
from tests.receivers import MailServer, link_in, text_of
from tests.servers import Server
from tests.web.browsing import DESKTOP, PHONE, browser, look, player, sending  # noqa: F401 - fixtures

# The convoys are so large that every search succeeds, and the dice cannot sink all these ships.
FLEETS = {
    side: force([warship(name, attack=1, convoy_points=60, count=15)])
    for side, name in (("axis", "maru"), ("allies", "liberty"))
}
ADDRESSES = {"axis": "japan@example.org", "allies": "usa@example.org"}
ORDERS = {"auto": True, "surprise": "keep", "abort": "ask"}


@pytest.fixture
def post_office(tmp_path):
    with MailServer(tmp_path) as running:
        yield running


@pytest.fixture
def server(tmp_path, post_office):
    server = Server(tmp_path / "wif.db", post_office.env)
    server.env["WIF_KAMIKAZE_URL"] = server.url
    with server:
        yield server
    assert "Traceback" not in server.log.read_text()


def button(page, name):
    return page.get_by_role("button", name=re.compile(name)).first


def press(page, name):
    with sending(page):
        button(page, name).click()


def sign_in_by_mail(page, post_office, address):
    page.get_by_label(re.compile("address")).fill(address)
    look(page, "mail-signed-out")
    press(page, "sign-in link")
    look(page, "mail-sent")
    page.goto(link_in(post_office.inboxes.next(address)))
    look(page, "mail-sign-in")
    press(page, "on this device")


def take_turn(page, stays):
    """Answers until the page asks nothing more."""
    while True:
        names = ("^Accept$", "^Throw the dice$", "^Confirm$")
        if not (name := next((name for name in names if button(page, name).count()), None)):
            return
        if name == "^Confirm$":
            page.get_by_role("radio", name="Stay" if stays else "Abort").check()
        press(page, name)


def test_each_gets_one_mail_a_turn_and_one_for_the_result(server, post_office, player):  # noqa: F811
    game, mail = Game(server, host="axis", charts="practice"), post_office.inboxes
    for side, address in ADDRESSES.items():
        post_office.subscribe(game, getattr(game, side), address)
        ok(getattr(game, side).put(f"{game.path}/orders", json=ORDERS))
    # The guest is asked first whether to stay, so his turns are a throw and then a decision.
    request = {"game": game.id, "active_side": "allies", **FLEETS}
    view = ok(game.axis.post("/v1/engagements", json=request))
    path = f"/v1/engagements/{view['id']}"
    # Neither browser has seen the game before.
    pages, turns = {"axis": player(DESKTOP), "allies": player(PHONE)}, Counter()

    while question := view["question"]:
        side = question["side"]
        letter, page = mail.next(ADDRESSES[side]), pages[side]
        assert question["text"] in text_of(letter).partition(link_in(letter))[0]
        page.goto(link_in(letter))
        if not turns[side]:
            sign_in_by_mail(page, post_office, ADDRESSES[side])
        turns[side] += 1
        take_turn(page, stays=side == "allies" or turns[side] < 3)
        view = ok(game.axis.get(path))
        assert view["status"] == "complete" or view["question"]["side"] != side
    assert (view["ended"], min(turns.values()) >= 3) == ("aborted", True)

    digest = ok(game.axis.get(f"{path}/record"))["digest"]
    for side, page in pages.items():
        letter = mail.next(ADDRESSES[side])
        assert digest in text_of(letter)
        page.goto(link_in(letter))
        expect(page.get_by_role("main")).to_contain_text("The Axis player aborted")
    # Mail to one address keeps its order, so any other would come before this one.
    ok(game.allies.post("/v1/rolls", json={"game": game.id, "label": "Weather", "roll": "1d10"}))
    letters = [mail.next(address) for address in ADDRESSES.values()]
    assert all("Weather" in text_of(letter) for letter in letters)

    page = pages["axis"]
    page.goto(f"/games/{game.id}/notices")
    look(page, "notices")
    page.goto(letters[0]["List-Unsubscribe"].strip(" <>"))
    look(page, "unsubscribe")
    press(page, "Stop it")
    assert not ok(game.axis.get(f"{game.path}/notices")).get("email")
