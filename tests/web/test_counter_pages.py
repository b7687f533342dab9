"""Listing counters, and keeping them in step with the board."""

from playwright.sync_api import expect

from tests.builders import Game, bomber, ok, put, ship
from tests.web.browsing import PHONE, follow, look, press, sit
from tests.web.test_set_up import tap

SHEET = "Type,Name,ATA,ATS,Cost\nNAV,Betty,3,4,3\nNAV,Frances,4,5,3\nFTR,Zeke,6,,2\n"


def open_counter(page, id):
    with page.expect_navigation():
        page.locator("a.pick", has_text=id).click()


def test_a_list_is_loaded_and_a_kamikaze_is_designated_overrun_and_restored(
    server, player, tmp_path
):
    game = Game(server, "replacement")
    page = sit(player(PHONE), game, game.made["token"])
    follow(page, "Counters")
    look(page, "counters-empty")
    page.get_by_label("Or paste").fill(SHEET.replace("4,5", "four,5"))
    press(page, "List these counters")
    expect(page.locator(".mistake")).to_contain_text("'four'")
    page.get_by_label("Or paste").fill("")
    (file := tmp_path / "japan.csv").write_text(SHEET)
    page.get_by_label("A file").set_input_files(file)
    press(page, "List these counters")
    expect(page.get_by_role("status")).to_contain_text("3 counters are new")
    look(page, "counters")

    follow(page, "Designate kamikazes")
    tap(page, "betty")
    page.get_by_label("Year").select_option("1945")
    page.get_by_label("Where they are").select_option("home_city")
    page.get_by_role("checkbox", name="Out of supply").check()
    press(page, "Designate")
    expect(page.locator(".mistake")).to_contain_text("betty is out of supply")
    look(page, "designate")
    page.get_by_role("checkbox", name="Out of supply").uncheck()
    press(page, "Designate")
    expect(page.locator("a.pick")).to_have_count(1)
    open_counter(page, "betty")
    look(page, "counter")
    press(page, "It is overrun")
    expect(page.get_by_role("status")).to_contain_text("It is destroyed: it was overrun.")
    press(page, "Undo the overrun")
    page.get_by_label("Air-to-sea").fill("5")
    press(page, "Save these values")
    betty = ok(game.allies.get(f"{game.path}/counters"))["axis"]["betty"]
    assert (betty["state"], betty["kamikaze"], betty["air_to_sea"]) == ("ready", True, 5)
    assert ok(game.axis.get(f"{game.path}/events"))["items"][-1]["text"].endswith(
        "betty now has air-to-sea 5 (was air-to-sea 4)."
    )
    follow(page, "History")
    look(page, "history")


def test_a_damaged_ship_names_its_combat_and_only_its_owner_repairs_it(server, player):
    game = Game(server, dice="ask").auto()
    view = game.accepted([bomber("val")], [ship("essex")], label="Leyte")
    ok(put(game.axis, view, "strike.axis.result", "D"))
    ok(put(game.allies, view, "strike.axis.hit.1.roll", [1]))
    page = sit(player(PHONE), game, game.made["token"])
    page.goto(f"/games/{game.id}/counters?side=allies")
    open_counter(page, "essex")
    expect(page.get_by_role("status")).to_contain_text("It is damaged, since Combat 1: Leyte.")
    expect(page.get_by_role("button", name="It is repaired")).to_have_count(0)
    owner = sit(player(PHONE), game, game.seat["token"])
    owner.goto(page.url)
    press(owner, "It is repaired")
    assert ok(game.axis.get(f"{game.path}/counters"))["allies"]["essex"]["state"] == "ready"
