"""B1 and B2."""

import pytest

from tests.builders import air, bomber, combat, entry, fighter, ok, plane, put, refused, ship

QUIET = {"air_to_air.1.allies.result": "none", "air_to_air.1.axis.result": "none"}


def columns(done):
    return [
        entry(done, f"air_to_air.1.{side}.result")["cell"]["column"] for side in ("axis", "allies")
    ]


@pytest.mark.parametrize(
    ("backup", "ratings", "expected"),
    [
        ("tenth", [7, 5], [1, 0]),
        ("tenth", [7, 4], [0, 0]),
        ("tenth", [5, 9, 6], [0, 1]),
        ("one", [7, 1, 1], [2, -2]),
    ],
)
def test_each_side_rounds_its_own_differential_halves_upward(fight, backup, ratings, expected):
    axis = [fighter(f"a{n}", rating) for n, rating in enumerate(ratings)]
    done = fight(combat(axis, [fighter("f", 7)], QUIET, options={"backup_fighters": backup}))
    assert columns(done) == expected


def test_the_inactive_side_rolls_first_and_is_told_of_the_other_roll(fight):
    question = fight(combat([fighter("a")], [fighter("b")], active_side="allies"))["question"]
    assert (question["key"], question["side"], question["dice"]) == (
        "air_to_air.1.axis.roll",
        "axis",
        2,
    )
    assert question["other_rolls"] == ["air_to_air.1.allies.roll"]


@pytest.mark.parametrize(
    ("result", "side", "choices"),
    [
        ("AX", "allies", ["escort", "a"]),
        ("DA", "axis", ["escort", "a"]),
        ("AC", "allies", ["a", "b"]),
        ("DC", "axis", ["a", "b"]),
    ],
)
def test_who_picks_and_from_what(fight, result, side, choices):
    axis = [fighter("escort"), fighter("second"), bomber("a"), bomber("b")]
    question = fight(combat(axis, [fighter("f")], air(result)))["question"]
    assert (question["side"], question["legal"]["choices"]) == (side, choices)


def test_breaking_off_aborts_the_line_and_clears_the_enemys_bombers(fight):
    axis = [fighter("zero"), bomber("first"), bomber("second"), ship("kaga")]
    allies = [fighter("wildcat"), bomber("dauntless", 3), ship("hornet")]
    answers = QUIET | {
        "air_to_air.1.allies.result": "DC",
        "air_to_air.1.allies.target": "first",
        "air_to_air.1.axis.break_off": True,
        "kamikazes": [],
    }
    done = fight(combat(axis, allies, answers))
    assert {id: unit["fate"] for id, unit in done["aircraft"].items()} == {
        "zero": "aborted",
        "first": "survived",
        "second": "aborted",
        "wildcat": "survived",
        "dauntless": "survived",
    }
    assert {side: strike["factors"] for side, strike in done["strikes"].items()} == {
        "axis": 4,
        "allies": 3,
    }


def test_the_line_up_is_asked_only_for_a_unit_that_could_be_either(api, fight):
    axis = [plane("zero", "CVP", air_to_sea=1), bomber("kate")]
    waiting = fight(combat(axis, [fighter("f")]))
    assert waiting["question"]["legal"]["roles"] == {
        "zero": ["fighter", "bomber"],
        "kate": ["bomber"],
    }
    refused(
        put(api, waiting, "line_up.axis", {"fighters": ["zero", "kate"]}), saying="only as a bomber"
    )
    refused(put(api, waiting, "line_up.axis", {"bombers": ["kate"]}), saying="exactly once")
    lined = ok(put(api, waiting, "line_up.axis", {"bombers": ["kate", "zero"]}))
    assert lined["lines"]["axis"]["bombers"] == ["kate", "zero"]


def test_a_line_up_sent_anyway_sets_the_order(fight):
    answers = QUIET | {"line_up.axis": {"fighters": ["weak", "strong"]}}
    done = fight(combat([fighter("strong", 9), fighter("weak", 2)], [fighter("f", 3)], answers))
    assert columns(done) == [0, 0]


@pytest.mark.parametrize(
    ("axis", "more", "saying"),
    [
        ([plane("x", "ATR")], {}, "only an FTR or a CVP"),
        ([plane("x", "FTR", role="bomber")], {}, "air_to_sea above 0"),
        (
            [bomber("x")],
            {"mission": "port_attack", "active_side": "allies"},
            "only the active side",
        ),
        ([plane("x", "CVP")], {"options": {"carrier_planes": False}}, "must name its carrier"),
        ([plane("x", "CVP", carrier="kaga"), ship("kaga", damaged=True)], {}, "damaged kaga"),
        ([plane("x", "CVP", carrier="essex")], {}, "on its side"),
        ([bomber("x")], {"weather": "storm"}, "Nothing flies"),
        ([bomber("x")], {"weather": "rain"}, "rain_halves_at_sea"),
        ([bomber("essex")], {}, "used twice"),
        ([bomber("x", power="Japn")], {}, "Did you mean japan"),
    ],
)
def test_forces_that_cannot_fly_are_refused(api, axis, more, saying):
    refused(api.post("/v1/combats", json=combat(axis, [ship("essex")], **more)), saying=saying)
