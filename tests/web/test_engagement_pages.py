"""An engagement in Chromium: its questions, its sea box, its odds and its orders."""

from playwright.sync_api import expect

from tests.builders import bomber, ok
from tests.random_sea import engage, force, rolls, warship
from tests.web.browsing import PHONE, follow, look, press

JAPAN = [warship("tone", 3, attack=3), bomber("betty", section=3, standing_by=True)]
FLEET = force([warship("essex", 4, type="CV"), warship("boise", 1, attack=2)]) | {"auto": True}


def test_a_round_is_played_on_a_phone(api, player):
    answers = rolls(2, 9) | {
        "strike.axis.shift": 0,
        "strike.axis.result": "none",
        "abort.allies": False,
    }
    view = engage(api, JAPAN, FLEET, answers, charts="practice")
    page = player(PHONE)
    page.goto(f"/play/engagements/{view['id']}")
    section = page.locator("section", has=page.get_by_role("heading", name="Section 3"))
    expect(section).to_contain_text("search number 3")
    look(page, "engagement-fly-in")
    page.get_by_role("checkbox", name="betty").check()
    press(page, "Fly in those ticked, if any")
    expect(section).to_contain_text("search number 4")
    page.get_by_role("checkbox", name="Section 1").check()
    page.get_by_role("checkbox", name="Section 4").uncheck()
    look(page, "engagement-sections")
    press(page, "Include those ticked")
    expect(page.locator("main")).to_contain_text(
        "search number 4 + enemy roll 9 = 13, so 10 points"
    )
    expect(section).to_contain_text("included in round 1")
    page.get_by_role("radio", name="Naval air combat").check()
    look(page, "engagement-surprise")
    press(page, "Confirm")
    expect(page.locator("#question #odds")).to_contain_text("Advice")
    press(page, "Declare those ticked, if any")
    expect(page.locator("#question #odds")).to_contain_text("The Axis player finds the enemy: 40%")
    page.get_by_role("radio", name="Abort").check()
    look(page, "engagement-abort")
    follow(page, "Odds to the end")
    look(page, "engagement-odds")
    follow(page, "Back to the engagement")
    page.get_by_role("radio", name="Abort").check()
    press(page, "Confirm")
    expect(page.locator("#result")).to_contain_text("The Axis player aborted")
    look(page, "engagement-result")


def test_the_orders_page_shows_a_presets_conditions_and_changes_one(api, player):
    view = engage(api, force(JAPAN) | {"orders": {"preset": "careful"}}, FLEET)
    page = player(PHONE)
    page.goto(f"/play/engagements/{view['id']}/orders/axis")
    expect(page.locator('[name="/ask_when/abort/just_lost"]')).to_be_checked()
    page.locator('[name="/ask_when/abort/outmatched"]').check()
    page.locator('[name="/ask_when/own_ships/carrier_at_stake"]').uncheck()
    page.get_by_label("Enemy sections to include").select_option("all")
    press(page, "Give these orders")
    expect(page.get_by_role("status")).to_contain_text("I have just had a loss or I am outmatched")
    look(page, "engagement-orders")
    assert ok(api.get(f"/v1/engagements/{view['id']}/orders/axis")) == {
        "preset": "careful",
        "sections": "all",
        "ask_when": {"own_ships": [], "abort": ["just_lost", "outmatched"]},
    }
