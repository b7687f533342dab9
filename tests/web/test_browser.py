"""Two players in Chromium, from the invitation to a verified result."""

import re

import pytest
from playwright.sync_api import expect

from tests.builders import Game, bomber, combat, ok, post, ship
from tests.servers import cli
from tests.web.browsing import DESKTOP, PHONE, follow, look, press, sending, sit

FLEET = "Name\tDefence\tAA\tCount\tCost\nEssex\t5\t4\t\t6\nCruiser\t6\t1\t22\t3\n"
PLANES = "Type,Name,ATA,ATS,Cost\nFTR,George,9,,2\nCVP,Judy,3,4,1\nNAV,Betty,3,4,3\nNAV,Frances,4,5,3\nLND,Peggy,4,3,3\n"


def start_game(page, variant, charts="practice"):
    page.goto("/")
    page.get_by_label("Name of the game").fill("Pacific <b>1945</b>")
    page.get_by_label("Rule 14.8").select_option(variant)
    page.locator("[name=charts]").select_option(charts)
    look(page, "home")
    press(page, "Start the game")
    expect(page.get_by_role("heading", level=1)).to_have_text("Pacific <b>1945</b>")
    return page.get_by_label("Mail this link").input_value()


def take_turn(page, variant, seen):
    """Answers the open question by the page's own controls."""
    form = page.locator("#question form")
    key = form.locator("[name=key]").input_value()
    if key == "kamikazes":
        expect(page.locator("#odds .plot").first).to_be_visible()
        form.get_by_role("checkbox").first.check()
    if (kind := re.sub(r"\.(\d+|axis|allies)", "", key)) not in seen:
        seen.add(kind)
        look(page, f"{variant}-{kind}")
    with sending(page):
        form.get_by_role("button").first.focus()
        page.keyboard.press("Enter")
    expect(page.locator(".mistake, .problem")).to_have_count(0)


@pytest.mark.parametrize("variant", ["original", "replacement"])
def test_two_players_go_from_invitation_to_a_verified_result(player, variant, tmp_path):
    axis, allies = player(DESKTOP), player(PHONE)
    invitation = start_game(axis, variant)
    look(axis, "invite")
    player(PHONE).goto(invitation)  # A mail scanner.
    allies.goto(invitation)
    look(allies, "join")
    assert "#" not in allies.url
    press(allies, "Take my seat")

    if variant == "replacement":
        follow(axis, "Counters")
        follow(axis, "Designate kamikazes")
        axis.get_by_label("Year").select_option("1945")
        unit = axis.get_by_role("group", name="Unit 1")
        unit.get_by_label("Name").fill("betty")
        unit.get_by_label("Type").select_option("NAV")
        unit.get_by_label("Where").select_option("home_city")
        press(axis, "Designate")
        look(axis, "designated")
    follow(axis, "Orders")
    axis.get_by_label("Anti-aircraft losses").select_option("keep_factors")
    look(axis, "orders")
    press(axis, "Give these orders")

    follow(axis, "New combat")
    for side, sheet in (("Axis", PLANES), ("Allied", FLEET + "Type\tName\tATA\nFTR\tHellcat\t5\n")):
        axis.get_by_text(f"Paste {side} units").click()
        axis.locator("textarea:visible:not([readonly])").last.fill(sheet)
    press(axis, "Use these units")
    axis.get_by_label("Year").select_option("1945")
    ships = axis.get_by_role("group", name="Allies ships, row 1")
    ships.get_by_label("Defense").fill("five")
    axis.get_by_label("A name for it").fill("Off Okinawa")
    if variant == "replacement":
        axis.get_by_role("group", name="Axis aircraft, row 3").get_by_label("Kamikaze").check()
    press(axis, "Post it to my opponent")
    expect(ships.get_by_label("Defense")).to_have_accessible_description("⚠ Type a whole number.")
    expect(ships.get_by_label("Defense")).to_be_focused()
    expect(ships.get_by_label("Defense")).to_be_in_viewport()
    look(axis, "set-up")
    ships.get_by_label("Defense").fill("5")
    press(axis, "Post it to my opponent")
    expect(axis.locator(".allies .counter.ship")).to_have_count(23)
    look(axis, "waiting")

    allies.reload()
    look(allies, "game")
    follow(allies, "Take my turn")
    seen = set()
    for _ in range(200):
        for page in (allies, axis):
            page.reload()
            while page.locator("#question").count():
                take_turn(page, variant, seen)
        if axis.locator("#result").count():
            break
    allies.reload()
    look(allies, f"{variant}-result")
    digest = axis.get_by_label("To paste into your mail").input_value().split()[-1]
    follow(allies, "Verify it")
    expect(allies.get_by_role("heading", level=1)).to_contain_text("The record holds")
    look(allies, "verified")
    with allies.expect_download() as download:
        allies.get_by_role("link", name="Download the record").click()
    download.value.save_as(tmp_path / "record.json")
    assert cli("verify", tmp_path / "record.json", "--digest", digest).returncode == 0
    follow(axis, "Next round")
    expect(axis.get_by_label("A name for it")).to_have_value("Off Okinawa, round 2")


def test_the_published_example_is_played_by_hand(player):
    page = player(PHONE)
    page.goto("/play/new?example=bay-of-bengal")
    page.locator("[name='/dice']").select_option("ask")
    page.get_by_label("as the published player did").uncheck()
    press(page, "Fight it")
    expect(page.locator("#odds")).to_contain_text("Load your charts")
    for plane in ("kate-1", "kate-2", "kate-3"):
        page.locator(f"#question [value={plane}]").check()
    press(page, "Declare those ticked, if any")
    page.get_by_label("The cell says").fill("+1/1")
    look(page, "chart-question")
    press(page, "Give this reading")
    page.get_by_label("Die 1").fill("8")
    look(page, "roll-question")
    press(page, "Enter the roll")
    page.get_by_role("group", name="val").get_by_label("Fate").select_option("destroy")
    for plane in ("kate-1", "kate-2", "kate-3"):
        page.get_by_role("group", name=plane).get_by_label("Fate").select_option("")
        page.get_by_role("group", name=plane).get_by_label("Factors off").select_option("0")
    press(page, "Take these losses")
    expect(page.locator(".mistake")).to_have_text(
        "The reductions add up to 0, and must add up to 3. (Rule 11.5.9.)"
    )
    look(page, "losses")
    page.get_by_role("group", name="kate-1").get_by_label("Factors off").select_option("3")
    press(page, "Take these losses")
    expect(page.locator(".latest")).to_contain_text("22 factors against 23 ships: 4X 1D 2A")
    follow(page, "Odds from here")
    look(page, "odds")
    follow(page, "Back to the combat")
    page.get_by_text("Correct a slip").click()
    with page.expect_navigation():
        page.get_by_role("button", name="Change it", exact=True).click()
    look(page, "correct-an-answer")
    follow(page, "Combats")
    look(page, "combats")


def test_a_roll_is_made_and_a_problems_address_explains_it(server, player):
    game = Game(server)
    page = sit(player(PHONE), game, game.made["token"])
    follow(page, "New roll")
    page.get_by_label("Label").fill("Weather")
    page.get_by_label("Roll").fill("1d10")
    look(page, "new-roll")
    press(page, "Go")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Weather")
    expect(page.locator("#result li").first).to_have_text(re.compile(r"^Faces: \d+\.$"))
    look(page, "roll")
    page.goto("/problems/malformed")
    look(page, "problem", for_programmers=True)


def test_a_chart_is_typed_in_a_grid_and_confirmed_by_the_other_seat(player):
    axis, allies = player(DESKTOP), player(PHONE)
    allies.goto(start_game(axis, "original", ""))
    press(allies, "Take my seat")
    follow(axis, "Charts")
    axis.get_by_role("link", name="Air-to-sea").click()
    for name, text in {"/1/2": "1-4", "/1/3": "7-May", "/2/1": "1+", "/2/2": "2x,1d"}.items():
        axis.locator(f"[name='{name}']").fill(text)
    press(axis, "Save the grid")
    expect(axis.locator("[name='/1/3']")).to_have_accessible_description(re.compile("a date"))
    look(axis, "book-mistake")
    axis.locator("[name='/1/3']").fill("5 to 7")
    press(axis, "Save the grid")
    allies.reload()
    follow(allies, "See the changes")
    look(allies, "proposal")
    press(allies, "My chart agrees")
    axis.get_by_role("link", name="Air-to-sea").click()
    expect(axis.locator("[name='/2/2']")).to_have_value("2X 1D")
    look(axis, "book")

    follow(axis, "My seat: Axis")
    look(axis, "seat")
    phone = player(PHONE)
    phone.goto(axis.get_by_label("Keep it safe").input_value())
    press(phone, "Sign in")
    follow(phone, "My seat: Axis")


def test_the_api_docs_load_from_this_host_and_their_example_runs(player):
    page = player(DESKTOP)
    page.goto("/docs")
    page.get_by_text("Open Combat").click()
    press_here = page.get_by_role("button")
    press_here.filter(has_text="Try it out").click()
    press_here.filter(has_text="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("4X 1D 2A")


def test_a_double_click_answers_one_question(player, api):
    answers = {"kamikazes": [], "strike.axis.result": "4D"}
    fleet = [ship("s", 0, count=6)]
    waiting = post(api, combat([bomber("b")], fleet, answers, apply_hits=True, dice="server"))
    page = player(DESKTOP)
    page.goto(f"/play/combats/{waiting['id']}")
    confirm = page.get_by_role("button", name="Confirm")
    confirm.click(trial=True)
    # With the page's animations stopped, the next click comes at once however slow the machine is.
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    press(page, "Confirm")
    sent = []
    page.on("request", lambda request: sent.append(request.method))
    confirm.click(force=True)
    page.reload()
    assert "POST" not in sent
    now = ok(api.get(f"/v1/combats/{waiting['id']}"))
    assert now["question"]["key"] == "strike.axis.hit.2.target"
