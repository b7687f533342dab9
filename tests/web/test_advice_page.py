"""The advice as a player on a phone meets it."""

import pytest
from playwright.sync_api import expect

from tests.builders import bomber, combat, fighter, ok, post, ship
from tests.web.browsing import PHONE, look, press
from wif_kamikaze.procedures.wif.odds.models import Advice
from wif_kamikaze.web.page import templates
from wif_kamikaze.web.wif import plots

AXIS = [bomber(name, n, build_cost=2) for name, n in (("kate", 5), ("jill", 4), ("val", 1))]
ALLIES = [fighter("hellcat"), ship("essex", 5), ship("escort", 6, count=4, build_cost=2)]
RAID = combat(AXIS, ALLIES, charts="practice", apply_hits=True)


@pytest.fixture
def phone(player):
    return player(PHONE)


@pytest.fixture
def path(api):
    """A combat that waits for the declaration, with every bomber cleared."""
    return f"/play/combats/{post(api, RAID | {'allies': {'ships': RAID['allies']['ships']}})['id']}"


def raise_the_worth_of_a_ship(page):
    odds = page.locator("#odds")
    expect(odds).to_contain_text("Declare none")
    expect(odds).to_contain_text("essex has no build cost, so it counts as 5.")
    page.get_by_text("Change what things are worth").click()
    page.get_by_label("A ship with no build cost").fill("200")
    look(page, "advice-weights")
    page.keyboard.press("Enter")
    expect(odds).to_contain_text("so it counts as 200.")
    expect(odds).to_contain_text("Declare kate")


def test_new_weights_reverse_the_advice_and_leave_the_question_as_it_was(phone, path):
    phone.goto(path)
    ticked = phone.locator("#question [type=checkbox][value=val]")
    ticked.check()
    raise_the_worth_of_a_ship(phone)
    expect(ticked).to_be_checked()
    look(phone, "advice-in-a-turn")


def test_the_advice_page_takes_weights_too_and_fits_a_phone(phone, path):
    phone.goto(f"{path}/advice")
    raise_the_worth_of_a_ship(phone)
    for figure in phone.locator(".options dd").all():
        box = figure.bounding_box()
        assert box["x"] + box["width"] <= PHONE["width"]
    look(phone, "advice")


def test_weights_are_changed_before_a_combat_is_opened(phone):
    phone.goto("/play/new?example=okinawa-replacement")
    press(phone, "Are kamikazes worth it?")
    phone.get_by_text("Change what things are worth").click()
    phone.get_by_text("Each unit").click()
    phone.locator("[name^='worth.unit.']").first.fill("77.5")
    press(phone, "Advise me again")
    expect(phone.locator("#odds")).to_contain_text("as 77.5")


def test_the_page_shows_progress_until_the_odds_come(phone, path):
    held = []
    phone.route("**/advice", lambda route: held.append(route))
    phone.clock.install(time=0)
    phone.clock.pause_at(3600)
    phone.goto(path)
    phone.clock.run_for(1500)
    expect(phone.locator(".working")).to_contain_text("1 s of 7")
    phone.clock.resume()
    look(phone, "advice-coming")
    held[0].continue_()
    expect(phone.locator("#odds")).to_be_visible()
    expect(phone.locator(".working")).to_have_count(0)


@pytest.mark.parametrize("typed", ["-1", "lots", "nan", "1e9"])
def test_a_bad_weight_is_refused_in_plain_words(api, path, typed):
    answer = api.get(f"{path}/advice", params={"worth.pilot": typed})
    assert answer.status_code == 422
    assert "A pilot: give its worth as a number from 0 to 10,000." in answer.text


def test_the_choice_that_is_plotted_is_listed(phone, path):
    phone.goto(f"{path}/advice")
    plotted = phone.locator(".options li", has_text="plotted below").locator("b").all_inner_texts()
    assert plotted[0] == "No kamikazes"
    expect(phone.get_by_role("heading", name=f"and with {plotted[1]}")).to_be_visible()


def test_advice_with_one_sampled_choice_is_not_called_exact(api):
    advice = Advice.model_validate(ok(api.post("/v1/odds/advice", json=RAID)))

    def shown():
        context = {"advice": advice, "plots": plots, "page": {"game": None}}
        return templates().get_template("plots.html").render(context)

    assert "Exact odds" in shown()
    advice.options[-1].error_bound = 0.012
    assert "within 1.2 points" in shown()
    assert "Exact" not in shown()


def test_odds_that_place_no_hits_go_on_past_a_cell_that_the_book_lacks(api):
    view = post(api, combat(AXIS, [ship("essex")]))
    page = api.get(f"/play/combats/{view['id']}/odds")
    assert (page.status_code, ">unknown</th>" in page.text) == (200, True)
