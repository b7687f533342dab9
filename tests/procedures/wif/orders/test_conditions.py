"""Orders that know when to ask."""

import pytest

from tests.builders import (
    air,
    bomber,
    combat,
    entry,
    fighter,
    force,
    kamikaze,
    ok,
    put,
    refused,
    ship,
)
from wif_kamikaze.procedures.wif.orders.conditions import TESTS
from wif_kamikaze.procedures.wif.orders.models import CONDITIONS, Orders, conditions_for
from wif_kamikaze.procedures.wif.orders.sentences import CONDITION_WORDS, ORDERS, sentences

CAREFUL = {"preset": "careful"}
FLEET = [ship("essex", type="CV"), ship("boise"), ship("helena")]


def raid(fight, result, orders, fleet=FLEET):
    answers = {"strike.axis.result": result, "strike.axis.hit.1.target": "boise"}
    axis = force([bomber("betty")]) | {"auto": True}
    allies = force(fleet) | {"orders": orders}
    answers |= {f"strike.axis.hit.{n}.roll": [10] for n in range(1, 5)}
    return fight(combat(axis, allies, answers, apply_hits=True))


def asked(view):
    return view["question"] and view["question"]["key"]


def test_careful_asks_only_when_a_carrier_could_take_an_x_or_a_d(fight):
    view = raid(fight, "2D", CAREFUL)
    assert (asked(view), view["question"]["suggested"]) == ("strike.axis.hit.2.target", "boise")
    assert asked(raid(fight, "1D 1A", CAREFUL)) is None
    assert asked(raid(fight, "2D", CAREFUL, FLEET[1:])) is None


@pytest.mark.parametrize("beside", [{"own_ships": "toughest"}, {"ask_when": {"own_ships": []}}])
def test_an_order_beside_the_preset_wins(fight, beside):
    assert asked(raid(fight, "2D", CAREFUL | beside)) is None


def test_one_answer_settles_the_rest_of_the_strike(api, fight):
    view = raid(fight, "4D", CAREFUL)
    view = ok(put(api, view, asked(view), "boise", then={"own_ships": ["helena"]}))
    assert entry(view, "strike.axis.hit.4.target")["value"] == "helena"


def test_careful_asks_about_kamikazes_unless_they_are_marked(fight):
    for marked, key in ((False, "kamikazes"), (True, None)):
        axis = force([bomber("betty", kamikaze=marked)]) | {"orders": CAREFUL}
        assert asked(fight(combat(axis, FLEET))) == key


DUEL = air("none", "DX", "none") | air("none", "none", "none", side="axis")
RESULTS = {key: value for key, value in DUEL.items() if not key.endswith("axis.break_off")}


@pytest.mark.parametrize(
    ("order", "condition", "key"),
    [
        ("break_off", "just_lost", "air_to_air.2.axis.break_off"),
        ("break_off", "outmatched", "air_to_air.2.axis.break_off"),
        ("lose", "plane_at_stake", "air_to_air.2.allies.target"),
        ("lose", "kamikaze_at_stake", "air_to_air.2.allies.target"),
        ("hit", "plane_at_stake", "air_to_air.3.allies.break_off"),
    ],
)
def test_a_condition_asks_when_it_holds_and_not_before(fight, order, condition, key):
    axis = force([fighter("zero"), fighter("oscar", 5), kamikaze("k")])
    axis["orders"] = {"auto": True, "ask_when": {order: [condition]}}
    assert asked(fight(combat(axis, [fighter("p38")], RESULTS, "replacement"))) == key


def test_just_lost_does_not_ask_again_in_a_later_round(fight):
    axis = force([fighter("zero"), fighter("oscar"), bomber("betty")])
    axis["orders"] = {"auto": True, "ask_when": {"break_off": ["just_lost"]}}
    answers = RESULTS | {"air_to_air.2.axis.break_off": False}
    assert asked(fight(combat(axis, [fighter("p38")], answers))) == "air_to_air.3.allies.break_off"


@pytest.mark.parametrize(("points", "key"), [(3, None), (4, "strike.axis.shift")])
def test_a_big_surprise_is_four_points(fight, points, key):
    axis = force([bomber("betty")]) | {"surprise_points": points}
    axis["orders"] = {"auto": True, "ask_when": {"surprise": ["big_surprise"]}}
    assert asked(fight(combat(axis, FLEET))) == key


@pytest.mark.parametrize(
    ("ask_when", "saying"),
    [
        ({"retreat": []}, "not the name of an order"),
        ({"abort": ["rain"]}, "just_lost or outmatched"),
    ],
)
def test_a_condition_that_cannot_hold_is_refused(api, ask_when, saying):
    axis = force([bomber("betty")]) | {"orders": {"ask_when": ask_when}}
    refused(api.post("/v1/combats", json=combat(axis, FLEET)), saying=saying)


def test_every_order_takes_a_condition_and_every_condition_has_its_test_and_words():
    assert all(map(conditions_for, ORDERS))
    assert CONDITIONS.keys() == TESTS.keys() == CONDITION_WORDS.keys()


def test_a_preset_is_told_back_in_full():
    assert sentences(Orders(preset="careful", abort={"losses": 2})) == [
        "Ask me whom to declare as kamikazes.",
        "Leave the sea area after losing 2 units.",
        "Ask me which planes fly in if a kamikaze is at stake.",
        "Ask me which of my ships to offer if a carrier is at stake.",
        "For anything else, use the default orders.",
    ]
