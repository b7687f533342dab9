"""Setting a fight up on a phone."""

import html

import pytest
from playwright.sync_api import expect

from tests.builders import Game, force, ok, plane, put, ship
from tests.web.browsing import PHONE, follow, look, press, sending, sit
from tests.web.test_pages import browser as client_of
from tests.web.test_pages import form_of

RAIDERS = [plane("zeke", "FTR", 6), plane("george", "FTR", 8)] + [
    plane(name, air_to_sea=4, build_cost=2) for name in ("betty", "frances", "jill", "judy")
]
JAPAN = [*RAIDERS, plane("kate", "CVP", air_to_sea=3), ship("zuikaku", type="CV", attack=1)]
FLEET = [plane(name, "FTR", 7) for name in ("corsair", "hellcat", "seafire")] + [
    ship(f"cruiser-{n}", 6, 1, type="CA", attack=2) for n in range(1, 13)
]
# Counts what the player does from here on, over all the pages of the tab.
COUNTING = """for (const kind of ["pointerdown", "keydown"])
    addEventListener(kind, () => { sessionStorage[kind] = +(sessionStorage[kind] ?? 0) + 1; });"""


def listed(server, variant="original", axis=JAPAN, allies=FLEET):
    game = Game(server, variant, charts="practice")
    for seat, units in ((game.axis, axis), (game.allies, allies)):
        ok(seat.put(f"{game.path}/counters", json=force(units)))
    return game


def tap(page, *ids):
    for id in ids:
        page.locator("label.pick").get_by_text(id, exact=True).click()


def opened(page, seat):
    return ok(seat.get("/v1/" + page.url.split("/", 5)[5]))


def ids_of(units):
    return [unit["id"] for unit in units]


def test_the_raid_is_set_up_in_23_taps_and_no_typing(server, player):
    game = listed(server)
    page = sit(player(PHONE), game, game.made["token"])
    page.add_init_script(COUNTING)
    page.reload()
    follow(page, "Set up a combat")
    tap(page, *ids_of(RAIDERS + FLEET))
    look(page, "set-up-tapped")
    press(page, "Post it to my opponent")
    assert page.evaluate("[sessionStorage.pointerdown, sessionStorage.keydown]") == ["23", None]
    view = opened(page, game.axis)
    assert sorted([*view["aircraft"], *view["ships"]]) == sorted(ids_of(RAIDERS + FLEET))
    ok(game.allies.put(f"{game.path}/orders", json={"auto": True}))
    journal = ok(put(game.allies, view, "accept.allies", True))["journal"]
    lines = next(entry["value"] for entry in journal if entry.get("key") == "line_up.axis")
    assert lines["fighters"] == ["george", "zeke"]


def test_a_fight_is_set_up_by_keyboard_alone(server, player):
    game = listed(server)
    page = sit(player(PHONE), game, game.made["token"])

    def tab_to(target):
        for _ in range(60):
            page.keyboard.press("Tab")
            if target.evaluate("each => each === document.activeElement"):
                return
        pytest.fail(f"Tab never reaches {target}")

    tab_to(page.get_by_role("link", name="New combat"))
    with page.expect_navigation():
        page.keyboard.press("Enter")
    for id in ("betty", "cruiser-2"):
        tab_to(page.get_by_role("checkbox", name=id))
        page.keyboard.press("Space")
    tab_to(page.get_by_role("button", name="Post it to my opponent"))
    with sending(page):
        page.keyboard.press("Enter")
    view = opened(page, game.axis)
    assert [*view["aircraft"], *view["ships"]] == ["betty", "cruiser-2"]


def test_counters_are_found_in_a_list_of_5000_and_stay_tapped(server, player):
    many = [ship(f"liberty-{n}", type="TRS") for n in range(4998)]
    game = listed(server, allies=[*many, ship("essex", type="CV"), ship("iowa", type="BB")])
    page = sit(player(PHONE), game, game.made["token"])
    follow(page, "New combat")
    assert page.locator(".allies .pick").count() == 36
    tap(page, "betty", "liberty-3")
    with sending(page):
        page.get_by_role("combobox", name="Show").select_option("CV")
    tap(page, "essex")
    with sending(page):
        page.get_by_role("combobox", name="Show").select_option("")
    press(page, "Show more")
    expect(page.locator(".allies .pick")).to_have_count(74)
    with sending(page):
        page.get_by_label("Find by name").fill("IOW")
    expect(page.get_by_label("Find by name")).to_be_focused()
    tap(page, "iowa")
    look(page, "set-up-found")
    press(page, "Post it to my opponent")
    assert sorted(opened(page, game.axis)["ships"]) == ["essex", "iowa", "liberty-3"]


def test_each_brings_his_own_force_to_an_engagement_and_a_decline_is_edited(server, player):
    game = listed(server)
    axis = sit(player(PHONE), game, game.made["token"])
    allies = sit(player(PHONE), game, game.seat["token"])
    follow(axis, "New engagement")
    tap(axis, "kate", "zuikaku", "betty")
    axis.locator("[name='/axis/picked/kate/carrier']").select_option("zuikaku")
    axis.locator("[name='/axis/picked/betty/section']").select_option("0")
    axis.get_by_label("brings his own force").check()
    press(axis, "Post it to my opponent")
    section = axis.get_by_label("Section of the sea box").first
    expect(section).to_be_focused()
    section.select_option("3")
    look(axis, "set-up-engagement")
    press(axis, "Post it to my opponent")

    allies.goto(axis.url)
    look(allies, "forces-question")
    allies.get_by_text("Or decline").click()
    allies.get_by_label("Why").fill("Betty is out of range.")
    press(allies, "Decline")
    expect(allies.get_by_role("heading", name="Now tell your opponent")).to_be_in_viewport()
    axis.reload()
    look(axis, "declined")
    follow(axis, "Edit it and post it again")
    tap(axis, "betty")
    press(axis, "Post it to my opponent")

    allies.goto(axis.url)
    follow(allies, "Choose my units")
    press(allies, "Bring these, and accept his")
    expect(allies.locator(".mistake")).to_have_text("Add the units that you bring.")
    tap(allies, "cruiser-1", "corsair")
    allies.get_by_label("Section of the sea box").select_option("2")
    look(allies, "own-force")
    press(allies, "Bring these, and accept his")
    view = opened(allies, game.allies)
    assert view["question"]["key"] == "accept.axis"
    units = [*view["forces"][s][kind] for s in ("axis", "allies") for kind in ("aircraft", "ships")]
    places = {unit["id"]: unit.get("section", unit.get("carrier")) for unit in units}
    assert places == {"kate": "zuikaku", "zuikaku": 3, "corsair": 2, "cruiser-1": 2}


def test_the_front_page_leads_to_the_published_result(player):
    page = player(PHONE)
    page.goto("/")
    follow(page, "Replay the published example")
    look(page, "set-up-published")
    press(page, "Fight it")
    expect(page.locator("#result")).to_contain_text("22 factors against 23 ships, 4X 1D 2A")
    declared = page.locator("#now li", has_text="declares kate-1, kate-2 and kate-3")
    expect(declared).to_contain_text("As in the published example.")
    look(page, "published-result")


def test_typing_outlasts_an_example_a_reload_and_back(player):
    page = player(PHONE)
    page.goto("/play/new")
    page.get_by_role("combobox", name="Charts").select_option("practice")
    plane = page.get_by_role("group", name="Axis aircraft, row 1")
    plane.get_by_label("Type").select_option("NAV")
    plane.get_by_label("Air-to-sea").fill("4")
    warning = plane.get_by_text("You will not be asked")
    expect(warning).to_be_hidden()
    plane.get_by_label("Kamikaze").check()
    expect(warning).to_be_visible()
    page.get_by_text("Start from an example").click()
    press(page, "Okinawa, 1945, original rule")
    look(page, "set-up-typed")
    press(page, "Keep mine")
    press(page, "Fight it")
    expect(page.locator(".mistake")).to_have_text("Add the Allied planes or ships.")
    defense = page.get_by_role("group", name="Allies ships, row 1").get_by_label("Defense")
    defense.fill("7")
    with sending(page):
        page.reload()
    press(page, "Fight it")
    expect(page.locator(".allies .counter").first).to_contain_text("def 7")
    page.go_back()
    expect(defense).to_have_value("7")
    expect(plane.get_by_label("Air-to-sea")).to_have_value("4")


PLANE = {"/axis/aircraft/0/id": "val", "/axis/aircraft/0/type": "LND"}
PLANE |= {"/axis/aircraft/0/tactical": "2", "/axis/aircraft/0/air_to_sea": "2"}
SHIPS = {f"/{side}/ships/0/defense": "5" for side in ("axis", "allies")}


@pytest.mark.parametrize(
    ("typed", "place", "saying"),
    [
        ({}, "/axis", "Add the Axis planes or ships."),
        (PLANE, "/allies", "Add the Allied planes or ships."),
        (SHIPS, "/axis", "An air combat needs a plane."),
        (PLANE | {"/mission": "ground_strike"}, "/allies", "needs an Allied ground unit."),
        (PLANE | {"/mission": "port_attack"}, "/allies", "needs an Allied ship."),
        (PLANE | {"/mission": "ground_support"}, "/land_factors", "needs land factors, defending"),
        (PLANE | SHIPS | {"/weather": "rain"}, "/options/rain_halves_at_sea", "choose yes or no."),
        (
            PLANE | SHIPS | {"/axis/aircraft/0/air_to_sea": ""},
            "/axis/aircraft/0",
            "needs air-to-sea above 0",
        ),
    ],
)
def test_a_fight_that_lacks_something_says_so_beside_it(server, api, typed, place, saying):
    client, before = client_of(server), ok(api.get("/v1/combats"))
    form = form_of(client.get("/play/new")) | typed | {"action": "open", "/charts": "none"}
    page = html.unescape(client.post("/play/new", data=form).text)
    assert saying in page.partition(f'id="error{place}">')[2].partition("<")[0]
    assert ok(api.get("/v1/combats")) == before


def test_the_next_round_has_its_survivors_tapped_and_a_changed_value_typed(server):
    game = listed(server).auto()
    # With no bomber, the dice cannot harm a ship.
    allies = {"ships": ["cruiser-1", {"id": "cruiser-2", "defense": 3}]}
    view = game.accepted({"aircraft": ["zeke"]}, allies)
    client = client_of(server, game, game.made["token"])
    form = form_of(client.get(f"/games/{game.id}/new?after={view['id']}"))
    assert [name for name in form if "/pick/" in name] == [
        "/axis/pick/zeke",
        "/allies/pick/cruiser-1",
    ]
    assert (form["/allies/ships/0/id"], form["/allies/ships/0/defense"]) == ("cruiser-2", "3")
    assert (form["/label"], form["/year"]) == ("Round 2", "1945")


def test_a_game_needs_a_name(server):
    form = {"name": "  ", "variant": "original", "side": "axis"}
    assert 'id="error/name">This is required.' in client_of(server).post("/games", data=form).text
