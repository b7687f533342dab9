"""Orders for an engagement's own decisions."""

import pytest

from tests.builders import bomber, entry, fighter, ok, ship
from tests.random_sea import STAY, engage, force, rolls, warship

TONE, BOISE = [warship("tone", attack=3)], [warship("boise", attack=3)]
MISSES = rolls(1, 1) | {"surface.axis.result": "none", "surface.allies.result": "none"}
SPREAD = [
    warship("picket", 0),
    warship("essex", 2, type="CV"),
    ship("convoy", section=3, convoy_points=9),
]
WAITING = [
    *TONE,
    bomber("betty", section=4, standing_by=True),
    bomber("nell", section=4, standing_by=True),
]
BIG = [warship("iowa", attack=9)]
PLANES = [bomber("betty", section=4)]


def ordered(units, **orders):
    return force(units) | {"orders": orders}


@pytest.mark.parametrize(
    ("axis", "allies", "answers", "orders", "key", "value"),
    [
        (WAITING, BOISE, {}, {}, "fly_in.axis", ["betty", "nell"]),
        (WAITING, BOISE, {}, {"fly_in": ["NELL"]}, "fly_in.axis", ["nell"]),
        (WAITING, BOISE, {}, {"fly_in": "none"}, "fly_in.axis", []),
        (TONE, SPREAD, rolls(1, 9), {}, "sections", [2]),
        (TONE, SPREAD, rolls(1, 9), {"sections": "lowest"}, "sections", [0]),
        (TONE, SPREAD, rolls(1, 9), {"sections": "all"}, "sections", [0, 2, 3]),
        (TONE, BOISE, rolls(1, 9), {}, "surprise", "keep"),
        (TONE, BIG, rolls(1, 9), {}, "surprise", "avoid"),
        (BIG, [*BOISE, *PLANES], rolls(1, 9), {}, "surprise", "surface"),
        (TONE, BOISE, rolls(1, 9), {"combat_type": "Naval Air"}, "surprise", "naval_air"),
        (TONE, BOISE, rolls(1, 9), {"surprise": {"surface": 1}}, "surface.axis.shift", 1),
        ([*TONE, *PLANES], BOISE, rolls(1, 1), {}, "naval_air.axis", True),
        ([*BIG, *PLANES], BOISE, rolls(1, 1), {}, "naval_air.axis", False),
        ([*BIG, *PLANES], BOISE, rolls(1, 1), {"naval_air": "always"}, "naval_air.axis", True),
        (TONE, BOISE, MISSES, {}, "abort.axis", False),
        (TONE, BIG, MISSES, {}, "abort.axis", True),
        ([fighter("zero", section=4)], BOISE, rolls(1, 1), {}, "abort.axis", True),
        (TONE, BIG, MISSES, {"abort": "never"}, "abort.axis", False),
        (TONE, BOISE, MISSES, {"abort": {"round": 1}}, "abort.axis", True),
        (TONE, BIG, MISSES, {"abort": {"losses": 1, "round": 2}}, "abort.axis", False),
    ],
)
def test_each_order_and_default_decides_as_the_docs_say(
    api, axis, allies, answers, orders, key, value
):
    view = engage(api, ordered(axis, auto=True, **orders), allies, answers)
    decided = entry(view, f"round.1.{key}")
    assert (decided["value"], decided["decided_by"]) == (
        value,
        "standing_order" if orders else "auto",
    )


def test_an_order_that_the_weather_forbids_asks(api):
    view = engage(api, ordered(TONE, combat_type="naval_air"), BOISE, rolls(1, 9), weather="storm")
    assert (view["question"]["key"], view["question"]["suggested"]) == ("round.1.surprise", "keep")


def test_auto_leaves_after_five_rounds_that_harm_nobody(api):
    view = engage(api, ordered(TONE, auto=True), ordered(BOISE, auto=True), *[MISSES] * 9)
    assert (view["ended"], len(view["rounds"])) == ("aborted", 5)


def test_no_order_answers_abort_once_round_100_is_over(api):
    axis, allies = (
        ordered([ship(id, section=4, convoy_points=60)], auto=True, abort="never") for id in "ab"
    )
    view = engage(api, axis, allies, dice="server")
    assert view["question"]["key"] == "round.101.abort.axis"


def test_careful_asks_whether_to_stay_only_after_a_loss(api):
    hit = {"surface.allies.result": "D", "surface.allies.hit.1.roll": [1]}
    view = engage(
        api, ordered(TONE, preset="careful"), BOISE, MISSES | {"abort.allies": False}, MISSES | hit
    )
    assert view["question"]["key"] == "round.2.abort.axis"


def test_an_answer_can_settle_the_rest_of_its_round_and_no_more(api):
    hits = rolls(1, 1) | {"surface.axis.result": "1A", "surface.axis.hit.1.roll": [9]} | STAY
    hits |= {"surface.allies.result": "none"}
    allies = [*BOISE, warship("helena"), fighter("p38", section=4)]
    view = engage(api, TONE, allies, hits, hits | {"naval_air.allies": False})
    answer = {"value": False, "then": {"own_ships": ["helena"]}}
    view = ok(
        api.put(f"/v1/engagements/{view['id']}/answers/round.1.naval_air.allies", json=answer)
    )
    assert entry(view, "round.1.surface.axis.hit.1.target")["value"] == "helena"
    assert view["question"]["key"] == "round.2.surface.axis.hit.1.target"
