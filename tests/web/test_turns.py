"""Taking a turn on a phone: what happened, the question, and what to do next."""

import pytest
from playwright.sync_api import expect

from tests.builders import Game, bomber, combat, entry, force, ok, post, put, ship
from tests.web.browsing import PHONE, follow, look, press, sit

RAID = [bomber("kate"), bomber("val")], [ship("essex"), ship("iowa"), ship("wasp")]


@pytest.fixture
def game(server):
    return Game(server)


@pytest.fixture
def axis(game, player):
    return sit(player(PHONE), game, game.made["token"])


@pytest.fixture
def allies(game, player):
    return sit(player(PHONE), game, game.seat["token"])


def path_of(view):
    return f"/games/{view['game']}/combats/{view['id']}"


def finished(game):
    return ok(put(game.axis, game.auto().accepted(*RAID), "strike.axis.result", "A"))


def check_he_is_told_to_tell(page):
    expect(page.get_by_role("heading", name="Now tell your opponent")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Copy the report")).to_be_in_viewport()
    assert page.locator("#report").input_value().startswith(page.url)


def test_a_turn_is_one_screen_with_the_suggestion_chosen_and_one_tap_takes_it(game, allies):
    ok(game.axis.put(f"{game.path}/orders", json={"auto": True}))
    view = ok(put(game.axis, game.accepted(*RAID), "strike.axis.result", "2A"))
    allies.goto(path_of(view))
    expect(allies.locator("#now")).to_contain_text("2A")
    expect(allies.locator("#now")).to_be_in_viewport()
    expect(allies.locator("#question :checked")).to_have_count(1)
    expect(allies.get_by_role("button", name="Confirm")).to_be_in_viewport()
    look(allies, "turn")
    press(allies, "Confirm")
    assert entry(ok(game.axis.get(f"/v1/combats/{view['id']}")), view["question"]["key"])


def test_all_the_news_is_shown_and_stays_when_the_turn_passes(game, axis, allies):
    view = game.accepted(force(RAID[0]) | {"surprise_points": 4}, RAID[1])
    answers = {"kamikazes": ["kate"], "strike.axis.shift": 1, "strike.axis.result": "3A"}
    for key, value in answers.items():
        ok(put(game.axis, view, key, value))
    axis.goto(path_of(view))
    expect(axis.locator(".axis .tag").last).to_have_text("2 of 4 surprise points left")
    press(axis, "Confirm")
    axis.reload()
    expect(axis.locator("#standing")).to_contain_text("Waiting for the Allied player")
    expect(axis.locator("#now")).to_contain_text("essex")
    allies.goto(path_of(view))
    journal = ok(game.allies.get(f"/v1/combats/{view['id']}"))["journal"]
    since = journal[entry({"journal": journal}, "kamikazes")["n"] - 1 :]
    assert len(since) > 3
    for each in since:
        expect(allies.locator("#now")).to_contain_text(each["text"])
    look(allies, "turn-with-much-news")
    oldest, newest = allies.locator("#now li").first, allies.locator("#now li").last
    expect(newest).to_be_in_viewport()
    expect(allies.get_by_role("button", name="Confirm")).to_be_in_viewport()
    expect(oldest).not_to_be_in_viewport()
    allies.get_by_role("checkbox", name="Show all").check()
    expect(oldest).to_be_in_viewport()


def test_whoever_finishes_or_voids_a_combat_is_told_to_tell_the_other(game, axis, allies):
    axis.goto(path_of(game.auto().accepted(*RAID)))
    axis.get_by_label("The cell says").fill("A")
    press(axis, "Give this reading")
    check_he_is_told_to_tell(axis)
    look(axis, "finished")
    axis.get_by_text("Void this combat").click()
    axis.get_by_label("Reason. It stays listed").fill("Wrong sea area.")
    press(axis, "Void it")
    check_he_is_told_to_tell(axis)
    allies.goto(axis.url)
    look(allies, "void-asked")
    press(allies, "Agree to void it")
    check_he_is_told_to_tell(allies)
    look(allies, "void")


def test_a_refused_request_to_void_is_shown_to_him_who_asked(game, axis, allies):
    view = game.accepted(*RAID)
    ok(game.axis.post(f"/v1/combats/{view['id']}/void", json={"reason": "Wrong sea area."}))
    allies.goto(path_of(view))
    press(allies, "Refuse")
    axis.goto(path_of(view))
    expect(axis.locator(".notice", has_text="It stands.")).to_be_in_viewport()
    look(axis, "void-refused")


def test_a_counter_is_corrected_and_a_declined_correction_leaves_the_result(game, axis, allies):
    view = finished(game)
    axis.goto(path_of(view))
    axis.get_by_text("Correct a slip").click()
    axis.get_by_label("A counter with a wrong value").select_option("essex")
    with axis.expect_navigation():
        axis.get_by_role("button", name="Change its values").click()
    expect(axis.get_by_label("Air-to-air")).to_have_count(0)
    press(axis, "Correct it")
    expect(axis.get_by_role("alert")).to_contain_text("That is what it says already.")
    look(axis, "correct-a-counter")
    axis.get_by_label("Defense").fill("3")
    press(axis, "Correct it")
    check_he_is_told_to_tell(axis)

    allies.reload()
    assert allies.locator(".rows .tag").all_inner_texts() == ["your turn", "correction proposed"]
    look(allies, "game-with-a-correction")
    # The link in his mail is the old revision's.
    allies.goto(path_of(view))
    expect(allies.locator("#question")).to_contain_text("The defense of essex.From 5 to 3.")
    look(allies, "correction-asked")
    press(allies, "Decline")
    expect(allies.locator("#standing")).to_contain_text("The combat stands as it was.")
    assert "void" not in allies.get_by_role("main").inner_text()
    check_he_is_told_to_tell(allies)
    look(allies, "correction-declined")
    follow(allies, "Go back to the combat")
    expect(allies.locator("#result")).to_contain_text("1A")


@pytest.mark.parametrize("reaches_the_server", [False, True])
def test_a_lost_connection_loses_no_typing_and_opens_one_combat(game, axis, reaches_the_server):
    def cut(route):
        if reaches_the_server:
            route.fetch()
        route.abort()

    follow(axis, "New combat")
    plane = axis.get_by_role("group", name="Axis aircraft, row 1")
    plane.get_by_label("Type").select_option("NAV")
    plane.get_by_label("Air-to-sea").fill("4")
    axis.get_by_role("group", name="Allies ships, row 1").get_by_label("Defense").fill("5")
    axis.route("**/new", cut, times=1)
    axis.get_by_role("button", name="Post it to my opponent").click()
    expect(axis.get_by_role("alert")).to_contain_text("What you entered is still here.")
    expect(axis.get_by_role("alert")).to_be_in_viewport()
    expect(plane.get_by_label("Air-to-sea")).to_have_value("4")
    assert len(game.waiting(game.allies)) == reaches_the_server
    look(axis, "connection-lost")
    press(axis, "Post it to my opponent")
    (task,) = game.waiting(game.allies)
    assert axis.url.endswith(task["combat"])


def test_an_answer_whose_reply_was_lost_can_be_sent_again(game, axis):
    axis.goto(path_of(view := game.auto().accepted(*RAID)))
    axis.get_by_label("The cell says").fill("A")
    axis.route("**/answer", lambda route: (route.fetch(), route.abort()), times=1)
    axis.get_by_role("button", name="Give this reading").click()
    expect(axis.get_by_role("alert")).to_contain_text("it will not count twice")
    before = ok(game.axis.get(f"/v1/combats/{view['id']}"))
    press(axis, "Give this reading")
    expect(axis.locator("#result")).to_contain_text("1A")
    expect(axis.get_by_role("alert")).to_have_count(0)
    assert ok(game.axis.get(f"/v1/combats/{view['id']}")) == before


def test_a_die_typed_as_0_is_a_10(api):
    answers = {"kamikazes": [], "strike.axis.result": "D", "strike.axis.hit.1.target": "essex"}
    view = post(api, combat(*RAID, answers, apply_hits=True))
    typed = {"key": view["question"]["key"], "faces": "10", "die0": "0"}
    api.post(f"/play/combats/{view['id']}/answer", data=typed)
    assert entry(ok(api.get(f"/v1/combats/{view['id']}")), typed["key"])["dice"] == [10]
