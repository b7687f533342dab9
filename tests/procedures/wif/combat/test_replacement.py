"""One test for each statement of the replacement rule 14.8."""

import pytest

from tests.builders import air, combat, entry, fighter, kamikaze, ok, plane, refused, ship

TARGET = [ship("essex")]
POINTS = "strike.axis.anti_aircraft.points"


def replacement(axis, allies, answers=None, **more):
    return combat(axis, allies, answers, "replacement", **more)


def designate(api, location="home_city", unit=None, **more):
    units = [{"id": "zero", "type": "FTR", "location": location, **(unit or {})}]
    return api.post(
        "/v1/designations", json={"year": 1944, "pilot_track": 2, "units": units, **more}
    )


def event(api, designation, name):
    return api.post(f"/v1/designations/{designation['id']}/units/zero/events", json={"event": name})


@pytest.mark.parametrize(
    "fault",
    [
        {"year": 1943},
        {"phase": "production"},
        {"variant": "original"},
        {"unit": {"power": "germany"}},
        {"unit": {"in_supply": False}},
        {"unit": {"kamikaze": True}},
        {"unit": {"deaths_head": "black"}},
    ],
)
def test_only_japan_designates_from_1944_in_supply_in_a_reinforcement_phase(api, fault):
    assert refused(designate(api, **fault))["rule"] == "14.8"


@pytest.mark.parametrize("type", ["FTR", "LND", "NAV", "ATR", "CVP"])
def test_any_air_unit_can_be_designated(api, type):
    assert ok(designate(api, unit={"type": type}))["units"]["zero"]["kamikaze"]


@pytest.mark.parametrize(
    ("location", "track", "lost", "placement"),
    [
        ("home_city", 3, 0, "stays"),
        ("map", 2, 1, "stays"),
        ("reserve_pool", 2, 0, "reinforcement"),
        ("production_spiral", 2, 0, "arrives_as_usual"),
    ],
)
def test_where_the_unit_is_decides_its_pilot_and_placement(api, location, track, lost, placement):
    done = ok(designate(api, location, {"in_supply": location in ("home_city", "map")}))
    assert (done["pilot_track"], done["pilots_lost"]) == (track, lost)
    assert done["units"]["zero"]["placement"] == placement
    assert ok(api.get(f"/v1/designations/{done['id']}")) == done


def test_a_kamikaze_never_returns_to_the_reserve_pool(api):
    assert refused(event(api, ok(designate(api)), "return_to_reserve"))["rule"] == "14.8"


@pytest.mark.parametrize("name", ["overrun", "ground_struck"])
def test_one_on_the_map_that_is_overrun_or_ground_struck_is_destroyed(api, name):
    designation = ok(designate(api, "production_spiral"))
    refused(event(api, designation, name), saying="spiral")
    ok(event(api, designation, "arrived"))
    assert ok(event(api, designation, name))["units"]["zero"]["status"] == "destroyed"


def test_a_ground_strike_destroys_a_kamikaze_only_under_this_rule(fight):
    for variant, fate in (("replacement", "destroyed"), ("original", "face_down")):
        request = combat(
            [{"id": "zero", "kamikaze": True}],
            [plane("mitchell", tactical=4)],
            {"strike.allies.ground.1.roll": [4]},
            variant,
            mission="ground_strike",
            active_side="allies",
            apply_hits=True,
        )
        assert fight(request)["ground_units"]["zero"]["fate"] == fate


@pytest.mark.parametrize("unit", [kamikaze("k"), plane("k", air_to_sea=5, deaths_head="black")])
def test_none_flies_before_1944(api, unit):
    assert (
        refused(api.post("/v1/combats", json=replacement([unit], TARGET, year=1943)))["rule"]
        == "14.8"
    )


@pytest.mark.parametrize("mission", ["naval_air", "port_attack", "ground_strike", "ground_support"])
@pytest.mark.parametrize("type", ["FTR", "ATR"])
def test_any_type_flies_any_of_the_four_missions_and_dies_attacking(fight, mission, type):
    done = fight(replacement([kamikaze("k", 2, type)], TARGET, mission=mission, land_factors=9))
    assert (done["aircraft"]["k"]["factors"], done["aircraft"]["k"]["fate"]) == (4, "destroyed")
    assert not done["aircraft"]["k"]["pilot_lost"]


@pytest.mark.parametrize(
    ("unit", "more"),
    [
        (kamikaze("k", type="FTR", role="fighter"), {}),
        (kamikaze("k", power="germany"), {}),
        (plane("k", kamikaze=True), {}),
        (kamikaze("k"), {"mission": "port_attack", "active_side": "allies"}),
    ],
)
def test_a_kamikaze_is_a_japanese_bomber_with_a_cost(api, unit, more):
    assert (
        refused(api.post("/v1/combats", json=replacement([unit], TARGET, **more)))["rule"] == "14.8"
    )


def test_a_kamikaze_cannot_shoot_back(fight):
    answers = air("DC") | {"air_to_air.1.axis.result": "AX"}
    done = fight(replacement([kamikaze("k")], [fighter("f"), *TARGET], answers))
    assert done["unused_answers"] == ["air_to_air.1.axis.result"]
    assert done["aircraft"]["f"]["fate"] == "survived"


def test_the_first_abort_turns_it_face_down_and_it_keeps_its_place(fight):
    waiting = fight(replacement([kamikaze("a"), kamikaze("b")], [fighter("f"), *TARGET], air("DA")))
    assert (waiting["aircraft"]["a"]["face_down"], waiting["aircraft"]["a"]["fate"]) == (True, None)
    assert waiting["lines"]["axis"]["bombers"] == ["a", "b"]


@pytest.mark.parametrize(
    ("unit", "answers", "factors"),
    [
        ({}, air("DC"), 6),
        ({}, air("DA", "DC"), 3),
        ({}, air("DC") | {POINTS: 5}, 3),
        ({"face_down": True}, air("DC"), 3),
        ({}, air("DA", "AA"), 0),
        ({}, air("DA", "DC") | {POINTS: 5}, 0),
        ({"face_down": True}, air("DA"), 0),
        ({}, air("DX"), 0),
        ({}, air("DC") | {POINTS: 2}, 4),
        ({"type": "CVP"}, air("DC") | {POINTS: 5}, 0),
    ],
)
def test_twice_its_cost_face_up_once_face_down_and_nothing_after_two_aborts(
    fight, unit, answers, factors
):
    axis = [kamikaze("k", 3, air_to_sea=1) | unit]
    done = fight(replacement(axis, [fighter("f"), *TARGET], answers))
    assert (done["status"], done["aircraft"]["k"]["factors"]) == ("complete", factors)


def test_one_round_at_sea_destroys_it_even_with_nothing_to_attack(fight):
    assert fight(replacement([kamikaze("k")], []))["aircraft"]["k"]["fate"] == "destroyed"
    in_port = fight(replacement([kamikaze("k")], [], mission="port_attack"))
    assert in_port["aircraft"]["k"]["fate"] == "survived"


def test_a_deaths_head_defends_with_its_rating_and_doubles_its_printed_factor(fight):
    mistel = plane("m", "LND", 9, air_to_sea=5, build_cost=1, deaths_head="white", power="germany")
    for results, factors in ((["DC"], 10), (["DA", "DC"], 5)):
        done = fight(replacement([mistel], [fighter("f", 7), *TARGET], air(*results)))
        assert entry(done, "air_to_air.1.allies.result")["cell"]["column"] == -2
        assert (done["aircraft"]["m"]["kamikaze"], done["aircraft"]["m"]["factors"]) == (
            True,
            factors,
        )
