"""B5 to B7, and part C."""

import pytest

from tests.builders import air, bomber, combat, entry, fighter, ok, plane, post, put, refused, ship


def hits(result, *placed, side="axis"):
    answers = {"kamikazes": [], f"strike.{side}.result": result}
    for n, (target, die) in enumerate(placed, 1):
        answers |= {f"strike.{side}.hit.{n}.target": target, f"strike.{side}.hit.{n}.roll": [die]}
    return answers


def attack(fleet, answers, axis=None, **more):
    return combat(axis or [bomber("kate")], fleet, answers, apply_hits=True, **more)


@pytest.mark.parametrize(
    ("damaged", "result", "dice", "fate", "aborted"),
    [
        (False, "X", [5], "destroyed", False),
        (False, "X", [6], "damaged", False),
        (False, "D", [5], "damaged", False),
        (False, "D", [6], "undamaged", True),
        (False, "A", [6], "undamaged", False),
        (False, "2A", [6, 6], "undamaged", True),
        (True, "D", [6], "destroyed", False),
        (True, "D", [7], "damaged", True),
        (True, "X", [10], "destroyed", False),
        (False, "2D", [6, 1], "damaged", True),
        (False, "3D", [6, 1, 6], "destroyed", False),
    ],
)
def test_what_a_hit_does(fight, damaged, result, dice, fate, aborted):
    done = fight(
        attack([ship("s", 5, damaged=damaged)], hits(result, *(("s", die) for die in dice)))
    )
    assert (done["status"], done["ships"]["s"]) == ("complete", {"fate": fate, "aborted": aborted})


def test_sides_pick_in_turn_and_not_a_sunk_ship_nor_an_aborted_one_for_an_abort(fight):
    fleet = [ship(id) for id in "abcd"]
    second = fight(attack(fleet, hits("X 2A", ("a", 1))))["question"]
    third = fight(attack(fleet, hits("X 2A", ("a", 1), ("b", 1))))["question"]
    assert (second["side"], second["legal"]["choices"]) == ("allies", ["b", "c", "d"])
    assert (third["side"], third["legal"]["choices"]) == ("axis", ["c", "d"])


def test_no_die_is_skipped_and_hits_with_no_ship_afloat_are_lost(fight):
    fleet = [ship("convoy", 10)]
    assert fight(attack(fleet, hits("2X")))["question"]["key"] == "strike.axis.hit.1.roll"
    done = fight(attack(fleet, hits("2X", ("convoy", 10), ("convoy", 1))))
    assert done["unused_answers"] == ["strike.axis.hit.2.roll", "strike.axis.hit.2.target"]


@pytest.mark.parametrize(
    ("more", "factors"),
    [
        ({"mission": "port_attack", "weather": "rain", "terrain": "jungle"}, 5),
        ({"weather": "snow", "options": {"rain_halves_at_sea": True}}, 5),
        ({"weather": "rain", "options": {"rain_halves_at_sea": False}}, 9),
        ({"mission": "ground_strike", "terrain": "Desert Mountain"}, 9),
        ({"mission": "ground_strike", "terrain": "swamp"}, 5),
        (
            {
                "mission": "ground_support",
                "terrain": "forest",
                "weather": "rain",
                "land_factors": 9,
            },
            2,
        ),
        ({"mission": "ground_support", "land_factors": 4}, 4),
    ],
)
def test_the_total_is_halved_then_rounded_once(fight, more, factors):
    axis = [bomber(id, 3, tactical=3) for id in "abc"]
    done = fight(combat(axis, [ship("s")], {"kamikazes": []}, **more))
    assert (done["strikes"]["axis"]["factors"], done["aircraft"]["a"]["factors"]) == (factors, 3)


def test_ground_strikers_roll_in_request_order_even_with_no_factors(fight):
    answers = {
        "line_up.axis": {"bombers": ["second", "first"]},
        "strike.axis.anti_aircraft.points": 1,
        "strike.axis.anti_aircraft.losses": {"reduce": {"first": 1}},
        **{f"strike.axis.ground.{n}.roll": [die] for n, die in enumerate([1, 4, 1, 5], 1)},
    }
    axis = [plane("first", tactical=1), plane("second", tactical=4)]
    done = fight(attack([{"id": "x"}, {"id": "y"}], answers, axis, mission="ground_strike"))
    assert done["ground_units"] == {"x": {"fate": "face_down"}, "y": {"fate": "unharmed"}}
    assert (done["unused_answers"], done["strikes"]["axis"]["targets"]) == ([], 2)


@pytest.mark.parametrize(
    ("carrier_planes", "die", "fate", "pilot_lost"),
    [(True, 1, "destroyed", True), (True, 9, "survived", False), (False, 9, "destroyed", False)],
)
def test_a_plane_shares_its_carriers_fate(fight, carrier_planes, die, fate, pilot_lost):
    allies = [bomber("avenger", type="CVP", carrier="essex"), ship("essex")]
    done = fight(
        attack(allies, hits("X", ("essex", die)), options={"carrier_planes": carrier_planes})
    )
    assert (done["aircraft"]["avenger"]["fate"], done["aircraft"]["avenger"]["pilot_lost"]) == (
        fate,
        pilot_lost,
    )


@pytest.mark.parametrize(
    ("result", "more", "lost"),
    [
        ("DX", {}, (False, False)),
        ("DX PX", {"mission": "port_attack"}, (True, True)),
        ("DX orange", {}, (True, True)),
        ("DX orange", {"mission": "port_attack"}, (True, False)),
        ("DX PX", {"options": {"pilots": False}}, (False, False)),
    ],
)
def test_which_results_kill_a_pilot(fight, result, more, lost):
    done = fight(
        combat([fighter("a")], [fighter("b")], air(result) | air(result, side="axis"), **more)
    )
    assert (done["aircraft"]["a"]["pilot_lost"], done["aircraft"]["b"]["pilot_lost"]) == lost


@pytest.mark.parametrize(("colour", "lost"), [("black", True), ("white", False)])
def test_an_undeclared_deaths_head_dies_attacking(fight, colour, lost):
    done = fight(combat([bomber("x", deaths_head=colour)], [ship("s")], {"kamikazes": []}))
    assert (done["aircraft"]["x"]["fate"], done["aircraft"]["x"]["pilot_lost"]) == (
        "destroyed",
        lost,
    )


def test_surprise_moves_both_differentials(fight):
    axis = {"aircraft": [fighter("a", 5)], "surprise_points": 5}
    answers = {"surprise.air_to_air": 2} | air("none") | air("none", side="axis")
    done = fight(combat(axis, [fighter("b", 6)], answers))
    assert [
        entry(done, f"air_to_air.1.{s}.result")["cell"]["column"] for s in ("axis", "allies")
    ] == [1, -1]


def test_surprise_is_spent_step_by_step_until_it_runs_out(api):
    allies = {"ships": [ship("a", anti_air=2), ship("b")], "surprise_points": 8}
    waiting = post(api, attack(allies, {"kamikazes": []}))
    assert (waiting["question"]["side"], waiting["question"]["legal"]["choices"]) == (
        "allies",
        [0, 1, 2, 3, 4],
    )
    assert ok(put(api, waiting, "strike.axis.anti_aircraft.shift", 1))["question"]["shift"] == 1
    ok(put(api, waiting, "strike.axis.anti_aircraft.dice", "none"))
    refused(put(api, waiting, "strike.axis.shift", 4), saying="from 0 to 3")
    assert ok(put(api, waiting, "strike.axis.shift", 1))["question"]["shift"] == -1
    assert (
        ok(put(api, waiting, "strike.axis.result", "3D"))["question"]["key"]
        == "strike.axis.hit.1.seize"
    )
    assert ok(put(api, waiting, "strike.axis.hit.1.seize", True))["question"]["side"] == "allies"
    rest = hits("3D", ("a", 9), ("a", 9))
    question = ok(api.patch(f"/v1/combats/{waiting['id']}/answers", json=rest))["question"]
    assert (question["key"], question["side"]) == ("strike.axis.hit.3.target", "axis")


def test_only_one_side_has_surprise(api):
    request = combat({"surprise_points": 1}, {"surprise_points": 2})
    refused(api.post("/v1/combats", json=request), saying="At most one side")


def test_the_next_round_is_the_survivors_and_can_be_posted(api, fight):
    axis = {"aircraft": [bomber("kate"), bomber("doomed")], "surprise_points": 1, "auto": True}
    decks = {"hurt": 9, "gone": 9, "sound": None}
    allies = [bomber(f"{deck}-air", type="CVP", carrier=deck) for deck in decks] + [
        ship(deck) for deck in decks
    ]
    answers = hits("X D", ("hurt", 9), ("gone", 9)) | {"kamikazes": ["doomed"]}
    done = fight(attack(allies, answers, axis))
    request = ok(api.get(f"/v1/combats/{done['id']}/next-round"))
    assert set(request["left_out"]) == {"doomed", "gone", "gone-air", "hurt-air"}
    assert "damaged" in request["left_out"]["hurt-air"]
    assert [(s["id"], s.get("damaged", False)) for s in request["allies"]["ships"]] == [
        ("hurt", True),
        ("sound", False),
    ]
    assert (request["axis"]["surprise_points"], request["axis"]["auto"]) == (0, True)
    again = post(api, request)
    assert again["question"]["key"] == "line_up.allies"
    refused(api.get(f"/v1/combats/{again['id']}/next-round"), 409)
