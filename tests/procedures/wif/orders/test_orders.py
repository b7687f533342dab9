"""Standing orders, one kind at a time."""

import pytest

from tests.builders import air, bomber, combat, entry, fighter, ok, plane, ship

FIRE = "strike.axis.anti_aircraft."


def ordered(request, side="axis", **orders):
    request[side]["orders"] = orders
    return request


@pytest.mark.parametrize(
    ("order", "fighters"),
    [("best", ["ace", "zero"]), ("fighters", ["ace", "zero", "kate"]), ("bombers", ["ace"])],
)
def test_line_up(fight, order, fighters):
    axis = [
        plane("kate", "CVP", 2, air_to_sea=5),
        plane("zero", "CVP", 6, air_to_sea=1),
        fighter("ace", 9),
    ]
    waiting = fight(ordered(combat(axis, [fighter("f"), ship("s")]), line_up=order))
    assert waiting["lines"]["axis"]["fighters"] == fighters


@pytest.mark.parametrize(
    ("result", "side", "order", "picked"),
    [
        ("DX", "axis", {"lose": "fighter"}, "zero"),
        ("DA", "axis", {"lose": "cheapest"}, "middle"),
        ("AX", "allies", {"hit": "dearest"}, "zero"),
        ("AA", "allies", {"hit": "bomber"}, "middle"),
        ("DC", "axis", {"clear_own": "strongest"}, "strong"),
        ("DC", "axis", {"clear_own": "front"}, "middle"),
        ("AC", "allies", {"clear_enemy": "weakest"}, "weak"),
    ],
)
def test_which_plane_to_lose_hit_or_clear(fight, result, side, order, picked):
    axis = [
        fighter("zero", build_cost=3),
        bomber("middle", 3, build_cost=2),
        bomber("strong", 5),
        bomber("weak", 1),
    ]
    choice = entry(
        fight(ordered(combat(axis, [fighter("f")], air(result)), side, **order)),
        "air_to_air.1.allies.target",
    )
    assert (choice["value"], choice["decided_by"], choice["order"]) == (
        picked,
        "standing_order",
        *order,
    )


@pytest.mark.parametrize(
    ("order", "leaves"),
    [
        ({"differential": -2}, True),
        ({"differential": -3}, False),
        ({"losses": 1}, True),
        ({"losses": 2}, False),
        ("never", False),
        ("when_outmatched", True),
    ],
)
def test_when_to_break_off(fight, order, leaves):
    request = combat(
        [fighter("a", 9), fighter("b", 5)], [fighter("f", 7)], air("DX") | air("none", side="axis")
    )
    assert (
        entry(fight(ordered(request, break_off=order)), "air_to_air.1.axis.break_off")["value"]
        is leaves
    )


def test_auto_takes_reductions_where_they_cost_least(fight):
    axis = [
        bomber("doubled", 5, "CVP", kamikaze=True),
        bomber("plain", 4, "CVP"),
        bomber("weak", 2, "CVP"),
    ]
    done = fight(ordered(combat(axis, [ship("s")], {FIRE + "points": 8}), auto=True))
    assert entry(done, FIRE + "losses")["value"] == {
        "destroy": ["weak"],
        "abort": [],
        "reduce": {"plain": 3},
    }


@pytest.mark.parametrize(("order", "lost"), [("keep_factors", "plain"), ("save_planes", "doomed")])
def test_how_to_take_losses(fight, order, lost):
    axis = [bomber("doomed", 5, kamikaze=True), bomber("plain", 2)]
    done = fight(ordered(combat(axis, [ship("s")], {FIRE + "points": 10}), anti_aircraft=order))
    assert entry(done, FIRE + "losses")["value"]["destroy"] == [lost]


@pytest.mark.parametrize(
    ("order", "picked"),
    [
        ("most_valuable", "essex"),
        ("least_valuable", "convoy"),
        ("weakest", "convoy"),
        ("toughest", "iowa"),
        (["bb", "essex"], "iowa"),
        ([], None),
        ("ask", None),
    ],
)
def test_target_priorities_and_an_order_that_does_not_cover_the_case(fight, order, picked):
    fleet = [
        ship("iowa", 1, type="BB", build_cost=8),
        ship("essex", type="CV", build_cost=6),
        ship("convoy", 10),
    ]
    request = combat(
        [bomber("b")], fleet, {"kamikazes": [], "strike.axis.result": "X"}, apply_hits=True
    )
    waiting = fight(ordered(request, enemy_ships=order))
    assert waiting["question"]["key"].endswith("roll" if picked else "target")
    assert picked is None or entry(waiting, "strike.axis.hit.1.target")["value"] == picked


def test_ask_me_wins_over_auto_and_new_orders_run_the_combat_on(api, fight):
    waiting = fight(ordered(combat([bomber("b")], [ship("s")]), auto=True, declare="ask"))
    assert waiting["question"]["key"] == "kamikazes"
    done = ok(api.put(f"/v1/combats/{waiting['id']}/orders/axis", json={"declare": "All"}))
    assert done["strikes"]["axis"]["factors"] == 8


@pytest.mark.parametrize(
    ("order", "bought"),
    [("best", [0, 3]), ("keep", [0, 0]), ({"anti_aircraft": 1, "air_to_sea": 9}, [1, 2])],
)
def test_how_to_spend_surprise(fight, order, bought):
    axis = {"aircraft": [bomber("b")], "surprise_points": 7}
    request = combat(axis, [ship("s", anti_air=1)], {"kamikazes": [], FIRE + "dice": "none"})
    done = fight(ordered(request, surprise=order))
    assert [entry(done, key)["value"] for key in (FIRE + "shift", "strike.axis.shift")] == bought
