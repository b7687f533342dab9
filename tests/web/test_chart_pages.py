"""The charts in Chromium: files, the cell that is asked, and the other seat's check."""

import pytest
from playwright.sync_api import expect

from benchmarks.readings import two_battles
from tests.builders import Game, bomber, combat, ok, post, ship
from tests.sheets import saved
from tests.web.browsing import DESKTOP, PHONE, look, press


@pytest.fixture
def seated(player, server):
    def sit(game, token, viewport):
        page = player(viewport)
        page.request.post(f"/games/{game.id}/seat", form={"secret": token})
        return page

    return sit


def upload(field, name, data):
    field.set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def test_a_player_who_fills_in_what_is_offered_is_seldom_stopped(api):
    first, _, second, _ = two_battles(api, 1, "columns")
    assert second < first <= 6


def test_a_column_is_read_checked_cleared_and_kept_for_the_next_game(server, seated):
    game = Game(server, seed="charts").auto()
    axis, allies = (
        seated(game, game.made["token"], PHONE),
        seated(game, game.seat["token"], DESKTOP),
    )
    asked = game.accepted([bomber("kate", 6)], [ship("essex"), ship("iowa")])
    axis.goto(f"/games/{game.id}/combats/{asked['id']}")
    axis.get_by_label("The cell says").fill("2A")
    axis.get_by_label("Its column band").fill("5 to 7")
    axis.get_by_label("Row number 3, column at 6").fill("3A")
    press(axis, "Give this reading")
    expect(axis.locator("#question .mistake")).to_contain_text("band of the row that has 3A")
    axis.get_by_label("Band of row 3").fill("3+")
    look(axis, "cell-in-grid")
    axis.get_by_label("Show the columns beside it").check()
    axis.get_by_label("Band of column 5").fill("8+")
    axis.get_by_label("Row at 2, column number 5").fill("X")
    look(axis, "cell-with-columns")
    press(axis, "Give this reading")

    allies.goto(f"/games/{game.id}")
    allies.get_by_role("link", name="See the changes").click()
    expect(allies.locator("ins")).to_have_text(["2A", "1X", "3A"])
    press(allies, "My chart agrees with all of this")

    axis.goto(f"/games/{game.id}/charts/{game.book}/air_to_sea")
    axis.get_by_text("Read in play: 3 cells").click()
    look(axis, "book-learnt")
    press(axis, "Clear column 5 to 7, row 3 or more")
    upload(axis.get_by_label("A file"), "book.ods", saved("book.ods"))
    press(axis, "Load it")
    expect(axis.get_by_role("status")).to_contain_text("Sent to the other seat")
    allies.goto(f"/games/{game.id}/review")
    expect(allies.locator("td.changed", has=allies.locator("del")).first).to_contain_text("3A")
    look(allies, "review")
    press(allies, "My chart agrees with all of this")

    press(axis, "Start another game with this book")
    expect(axis.locator("[name=charts] :checked")).to_have_text("a copy of Pacific")


def test_odds_that_lack_cells_lead_to_them_and_back(api, player):
    book = ok(api.post("/v1/chart-books", json={"name": "Ours"}))["id"]
    fight = post(api, combat([bomber("kate", 6)], [ship("essex")], charts=book, apply_hits=True))
    page = player(PHONE)
    page.goto(f"/play/combats/{fight['id']}/odds")
    page.get_by_role("link", name="Fill in those cells").click()
    page.get_by_label("Row at 1, column at 6, needed").fill("X")
    look(page, "wanted-cells")
    press(page, "Save the grid")
    page.get_by_role("link", name="Go back to where you were").click()
    expect(page.locator("#odds")).to_contain_text("Exact odds")
    page.goto(f"/play/charts?book={book}&back=//elsewhere")
    expect(page.get_by_role("link", name="Go back")).to_have_count(0)


def test_the_set_up_page_takes_a_file(player):
    page = player(DESKTOP)
    page.goto("/play/new")
    page.get_by_text("Paste Allied units").click()
    upload(
        page.locator("[name='/allies/file']"),
        "ships.csv",
        "Name;Defense;AA\nCôte;5;1".encode("cp1252"),
    )
    press(page, "Use these units")
    expect(page.locator("[name='/allies/ships/0/id']")).to_have_value("côte")
