"""Links as they come out of a mail, a watcher's pages, and addresses that lead nowhere."""

import pytest
from playwright.sync_api import expect

from tests.builders import Game, bomber, force, ok, post, put, ship
from tests.web.browsing import PHONE, follow, look, press, sit
from tests.web.test_pages import RAID, browser, crawl


@pytest.mark.parametrize("pasted", ["{}.", "<{}>", " <{}>. ", "({})"])
def test_a_link_is_taken_with_what_a_mail_left_round_it(server, api, pasted):
    made = ok(api.post("/v1/games", json={"name": "Ours", "variant": "original", "side": "axis"}))
    home = f"{server.url}/games/{made['id']}"
    for way, secret, side in (("join", "invitation", "Allies"), ("seat", "token", "Axis")):
        link = pasted.format(f"{home}/{way}#{made[secret]}")
        assert (
            f"My seat: {side}" in browser(server).post(f"{home}/{way}", data={"secret": link}).text
        )


def test_signing_in_from_a_combats_link_leads_to_the_combat(server, player):
    game, page = Game(server), player(PHONE)
    link = f"{server.url}/games/{game.id}/combats/{game.open(*RAID)['id']}"
    page.goto(f"{link}.")
    look(page, "signed-out")
    page.get_by_label("Your private link").fill("cut short")
    press(page, "Sign in")
    expect(page.get_by_role("alert")).to_contain_text("That link does not work.")
    look(page, "sign-in-refused")
    page.get_by_label("Your private link").fill(f"{server.url}/seat#{game.seat['token']}")
    press(page, "Sign in")
    expect(page).to_have_url(link)
    expect(page.get_by_role("button", name="Accept")).to_be_in_viewport()
    page.goto(f"/games/{game.id}/seat#{game.made['token']}")
    press(page, "Sign in")
    expect(page.get_by_role("link", name="Stay as I am")).to_be_visible()
    look(page, "two-seats")


def test_an_opponent_who_has_not_joined_is_invited_to_the_combat(server, api, player):
    made = ok(api.post("/v1/games", json={"name": "Ours", "variant": "original", "side": "axis"}))
    request = {"game": made["id"], "year": 1945, "axis": force(RAID[0]), "allies": force(RAID[1])}
    view = post(server.client(made["token"]), request)
    axis, allies = player(PHONE), player(PHONE)
    axis.goto(
        f"/games/{made['id']}/seat?back=/games/{made['id']}/combats/{view['id']}#{made['token']}"
    )
    press(axis, "Sign in")
    expect(axis.get_by_role("link", name="Mail him the link")).to_have_count(0)
    look(axis, "not-joined")
    allies.goto(axis.get_by_label("Mail him this invitation").input_value())
    allies.reload()
    press(allies, "Take my seat")
    expect(allies).to_have_url(axis.url)
    expect(allies.get_by_role("button", name="Accept")).to_be_visible()


def test_a_watcher_gets_pages_with_no_forms(server, player):
    game = Game(server)
    ok(game.axis.put(f"{game.path}/counters", json={"aircraft": [{"id": "zeke", "type": "FTR"}]}))
    waiting = game.accepted(*RAID)
    ok(game.axis.post(f"/v1/combats/{waiting['id']}/void", json={"reason": "Wrong sea area."}))
    read = game.auto().accepted([bomber("judy")], [ship("wasp")])
    ok(put(game.axis, read, "strike.axis.result", "A"))
    token = ok(game.axis.post(f"{game.path}/tokens", json={"name": "Fan", "watch": True}))["token"]
    home, client = f"/games/{game.id}", browser(server, game, token)
    # With so empty a book, the odds are refused.
    found = crawl(client, [home], within=home, statuses=(200, 409, 422))
    assert len(found) > 12
    assert [link.path for link, response in found.items() if "<form" in response.text] == []
    for part in ("new", "orders", "team", "notices", "designate", "review"):
        assert "<form" not in client.get(f"{home}/{part}").text, part
    assert client.post(f"{home}/combats/{waiting['id']}/void").status_code == 403
    page = sit(player(PHONE), game, token)
    look(page, "watching-game")
    follow(page, "Combat 1")
    look(page, "watching-combat")


def test_a_forms_address_leads_to_its_page_and_a_wrong_one_is_explained(server, player):
    game = Game(server)
    page = sit(player(PHONE), game, game.made["token"])
    link = f"{server.url}/games/{game.id}/combats/{game.accepted(*RAID)['id']}"
    page.goto(f"{link}/answer")
    expect(page).to_have_url(link)
    for name, address in {"no-page": f"{link}/no/such", "no-combat": link[:-5]}.items():
        assert page.goto(address).status == 404
        expect(page.get_by_role("alert")).to_contain_text("at this address")
        look(page, name)
