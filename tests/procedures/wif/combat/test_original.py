"""One test for each statement of the original rule 14.8."""

from tests.builders import air, bomber, combat, fighter, ok, plane, put, refused, ship

TARGET = [ship("essex")]
LOSSES, POINTS = "strike.axis.anti_aircraft.losses", "strike.axis.anti_aircraft.points"


def test_declaration_comes_after_air_to_air_and_before_the_guns(api, fight):
    axis = [bomber("kate"), bomber("val")]
    waiting = fight(combat(axis, [fighter("f"), ship("essex", anti_air=4)], air("DX")))
    assert waiting["question"]["key"] == "air_to_air.1.axis.roll"
    waiting = ok(put(api, waiting, "air_to_air.1.axis.result", "DX"))
    assert waiting["question"]["key"] == "kamikazes"
    assert waiting["question"]["legal"] == {"any_of": ["val"]}
    waiting = ok(put(api, waiting, "kamikazes", ["val"]))
    assert waiting["question"]["key"] == "strike.axis.anti_aircraft.dice"


def test_any_all_or_none_may_be_declared(fight):
    for declared, factors in (([], 7), (["b"], 11), (["a", "b"], 14)):
        done = fight(combat([bomber("a", 3), bomber("b", 4)], TARGET, {"kamikazes": declared}))
        assert done["strikes"]["axis"]["factors"] == factors


def test_only_japans_cleared_bombers_may_be_declared(api):
    axis = [bomber("kate"), bomber("condor", power="Germany"), fighter("zero")]
    for wrong in ("condor", "zero", "nobody"):
        request = combat(axis, TARGET, {"kamikazes": [wrong]})
        assert refused(api.post("/v1/combats", json=request), saying="kate")["rule"] == "14.8"
    marked = combat([bomber("condor", power="germany", kamikaze=True)], TARGET)
    assert refused(api.post("/v1/combats", json=marked))["rule"] == "14.8"


def test_a_deaths_head_may_be_declared_too(fight):
    done = fight(combat([bomber("ohka", 5, deaths_head="black")], TARGET, {"kamikazes": ["ohka"]}))
    assert done["aircraft"]["ohka"]["factors"] == 10


def test_reductions_come_before_the_doubling(fight):
    done = fight(combat([bomber("kate", 5)], TARGET, {"kamikazes": ["kate"], POINTS: 3}))
    assert done["aircraft"]["kate"]["factors"] == 4
    sums = [entry.get("arithmetic") for entry in done["journal"]]
    assert "(5 printed - 3 anti-aircraft) x 2 kamikaze = 4" in sums


def test_japan_chooses_how_the_points_are_taken(fight):
    waiting = fight(combat([bomber("a"), bomber("b")], TARGET, {"kamikazes": [], POINTS: 2}))
    assert (waiting["question"]["key"], waiting["question"]["side"]) == (LOSSES, "axis")


def test_kamikazes_and_their_pilots_die_and_other_bombers_come_home(fight):
    planes = fight(combat([bomber("a"), bomber("b")], TARGET, {"kamikazes": ["a"]}))["aircraft"]
    assert (planes["a"]["fate"], planes["a"]["pilot_lost"]) == ("destroyed", True)
    assert (planes["b"]["fate"], planes["b"]["pilot_lost"]) == ("survived", False)


def test_a_kamikaze_turned_back_by_the_guns_delivers_nothing_and_still_dies(fight):
    kate = fight(combat([bomber("kate")], TARGET, {"kamikazes": ["kate"], POINTS: 5}))
    assert kate["aircraft"]["kate"] == {
        "fate": "destroyed",
        "kamikaze": True,
        "face_down": False,
        "factors": 0,
        "pilot_lost": True,
    }


def test_a_carrier_is_damaged_only_without_carrier_planes(fight):
    axis = [bomber("group", type="CVP", carrier="akagi", kamikaze=True), ship("akagi")]
    for option, fate in ((False, "damaged"), (True, "undamaged")):
        done = fight(combat(axis, TARGET, options={"carrier_planes": option}))
        assert done["ships"]["akagi"]["fate"] == fate


def test_there_is_no_going_back(api, fight):
    waiting = fight(combat([bomber("kate")], [ship("essex", anti_air=3)], {"kamikazes": ["kate"]}))
    refused(put(api, waiting, "kamikazes", []), 409)


def test_there_is_no_limit_by_year(fight):
    assert fight(combat([bomber("kate")], TARGET, year=1939))["question"]["key"] == "kamikazes"


def test_a_marked_bomber_still_shoots_and_is_declared_only_if_it_gets_through(fight):
    answers = air("DA") | {"air_to_air.1.axis.result": "none"}
    done = fight(combat([bomber("kate", kamikaze=True)], [fighter("f"), *TARGET], answers))
    assert done["unused_answers"] == []
    assert (done["aircraft"]["kate"]["fate"], done["aircraft"]["kate"]["kamikaze"]) == (
        "aborted",
        False,
    )


def test_an_answer_wins_over_the_marks(fight):
    axis = [bomber("a", kamikaze=True), bomber("b")]
    planes = fight(combat(axis, TARGET, {"kamikazes": ["b"]}))["aircraft"]
    assert (planes["a"]["kamikaze"], planes["b"]["kamikaze"]) == (False, True)


def test_it_is_not_offered_without_ships_or_on_land(fight):
    at_sea = fight(combat([bomber("kate")], [], {"kamikazes": ["kate"]}))
    on_land = fight(
        combat([plane("sally", tactical=3)], [{"id": "corps"}], mission="ground_strike")
    )
    assert (at_sea["unused_answers"], at_sea["strikes"]) == (["kamikazes"], {})
    assert on_land["status"] == "complete"
