"""Part D, a rule at a time."""

import pytest

from tests.builders import air, bomber, entry, fighter, kamikaze, ok, plane, refused, ship
from tests.random_sea import STAY, engage, engagement, rolls, warship

TONE, BOISE = [warship("tone", attack=3)], [warship("boise", attack=3)]
AIR = rolls(1, 1) | {"naval_air.axis": True}
NO_FIRE = rolls(1, 1) | STAY


def fates(view):
    return {id: plane["fate"] for id, plane in view["aircraft"].items()}


def answer(api, view, key, value):
    return api.put(f"/v1/engagements/{view['id']}/answers/{key}", json={"value": value})


def test_search_numbers_count_the_weather_and_the_best_plane_that_is_present(api):
    axis = [
        warship("tone", 0),
        fighter("zero", section=1),
        bomber("betty", section=2),
        bomber("emily", section=2, search_bonus=2),
        bomber("late", section=3, standing_by=True),
        warship("kaga", 4),
        plane("val", "CVP", carrier="kaga"),
    ]
    view = engage(api, axis, BOISE, weather="snow", options={"rain_halves_at_sea": False})
    assert view["search_numbers"]["axis"] == [-1, 0, 3, None, 4]
    assert (view["question"]["key"], view["rounds"], view["ended"]) == (
        "round.1.fly_in.axis",
        [],
        None,
    )
    view = ok(answer(api, view, "round.1.fly_in.axis", ["LATE"]))
    assert view["search_numbers"]["axis"] == [-1, 0, 3, 3, 4]
    assert view["question"]["other_rolls"] == ["round.1.search.allies.roll"]


@pytest.mark.parametrize(
    ("points", "weather", "modified"), [(10, "fine", 5), (11, "fine", 4), (11, "storm", 6)]
)
def test_convoys_take_one_off_the_roll_for_each_ten_points_begun(api, points, weather, modified):
    convoy = [ship("convoy", 10, section=0, convoy_points=points, damaged=True)]
    view = engage(api, TONE, convoy, rolls(6, 10), weather=weather)
    assert view["rounds"][0]["search"]["axis"]["modified"] == modified
    assert view["rounds"][0]["found"] == {"axis": modified <= 4, "allies": False}


def test_when_both_find_each_includes_only_the_sections_that_it_reached(api):
    axis, allies = [warship("a4"), warship("a2", 2)], [warship("b3", 3), warship("b1", 1)]
    (fought,) = engage(api, axis, allies, rolls(3, 1))["rounds"]
    assert sorted(fought["included"]) == ["a4", "b1", "b3"]
    assert fought["surprise"] == {"axis": 0, "allies": (3 + 3) - (4 + 1)}


def test_a_lone_finder_names_sections_where_the_enemy_is(api):
    allies = [warship("b3", 3), warship("b1", 1), warship("b0", 0)]
    view = engage(api, TONE, allies, rolls(2, 5))
    assert (view["question"]["side"], view["rounds"][0]["surprise"]) == ("axis", None)
    for wrong in ([], [2]):
        refused(answer(api, view, "round.1.sections", wrong), saying="sections 0, 1 and 3")
    refused(answer(api, view, "round.1.sections", [1, 1]), saying="once")
    (fought,) = ok(answer(api, view, "round.1.sections", [1, 0]))["rounds"]
    assert fought["surprise"] == {"axis": (4 + 5) - (1 + 2), "allies": 0}


def test_a_surprised_side_scores_nothing(api):
    view = engage(api, TONE, {"ships": BOISE, "surprised": True}, rolls(4, 1))
    assert view["rounds"][0]["surprise"] == {"axis": 5, "allies": 0}


def test_naval_air_cannot_be_bought_in_foul_weather_nor_anything_with_three_points(api):
    paying = rolls(1, 9) | {"surprise": "naval_air"}
    request = engagement(TONE, BOISE, paying, weather="blizzard")
    refused(api.post("/v1/engagements", json=request), saying="Nothing flies")
    request = engagement(TONE, BOISE, rolls(1, 4) | {"surprise": "avoid"})
    refused(api.post("/v1/engagements", json=request), saying="you have 3")


def test_only_a_side_with_a_plane_included_is_asked_to_call(api):
    view = engage(api, TONE, [*BOISE, fighter("p38", section=4)], rolls(1, 1))
    assert view["question"]["key"] == "round.1.naval_air.allies"
    view = ok(answer(api, view, "round.1.naval_air.allies", False))
    assert view["rounds"][0]["type"] == "surface"
    assert view["rounds"][0]["strikes"]["allies"]["targets"] == 1
    refused(answer(api, view, "round.1.naval_air.axis", True), 409)


def test_surface_combat_without_a_ship_does_nothing_and_spends_no_kamikaze(api):
    rounds = rolls(1, 1) | {"naval_air.axis": False} | STAY, rolls(9, 9)
    view = engage(api, [kamikaze("k", section=4)], BOISE, *rounds, variant="replacement")
    assert [(r["type"], r["strikes"]) for r in view["rounds"]] == [("surface", {}), (None, {})]
    assert fates(view) == {"k": "survived"}


def test_on_the_surface_the_owner_picks_unless_the_firer_pays(api):
    allies = [warship("boise", attack=3), warship("helena", attack=2)]
    first = rolls(1, 8) | {"surprise": "keep", "surface.axis.shift": 1}
    view = engage(api, TONE, allies, first)
    assert [view["question"][n] for n in ("chart", "column", "row", "shift")] == [
        "surface",
        3,
        2,
        1,
    ]
    view = ok(answer(api, view, "round.1.surface.axis.result", "2A"))
    view = ok(answer(api, view, "round.1.surface.axis.hit.1.seize", False))
    assert view["question"]["side"] == "allies"
    more = {"1.target": "boise", "1.roll": [9], "2.seize": True}
    more = {f"round.1.surface.axis.hit.{key}": value for key, value in more.items()}
    view = ok(api.patch(f"/v1/engagements/{view['id']}/answers", json=more))
    assert view["question"]["side"] == "axis"


def test_a_missing_attack_factor_is_asked_for_even_on_auto(api):
    view = engage(api, {"ships": [ship("tone", section=4)], "auto": True}, BOISE, rolls(1, 1))
    assert (view["question"]["key"], view["question"]["suggested"]) == (
        "round.1.surface.axis.factors",
        None,
    )
    refused(answer(api, view, "round.1.surface.axis.factors", 1000))
    view = ok(answer(api, view, "round.1.surface.axis.factors", 0))
    assert view["rounds"][0]["strikes"]["axis"]["result"] == "none"


def test_half_an_abort_lapses_and_damage_counts_from_the_next_round(api):
    def salvo(hit, die):
        fire = {"surface.axis.result": hit, "surface.axis.hit.1.roll": [die]}
        return NO_FIRE | fire | {"surface.allies.result": "none"}

    view = engage(api, TONE, BOISE, salvo("A", 9), salvo("A", 9), salvo("D", 1), salvo("A", 9))
    assert [r["strikes"]["allies"]["factors"] for r in view["rounds"]] == [3, 3, 3, 2]
    assert view["ships"]["boise"] == {"fate": "damaged", "aborted": False}
    view = ok(answer(api, view, "round.5.search.axis.roll", [9]))
    view = ok(answer(api, view, "round.5.search.allies.roll", [9]))
    assert view["ships"]["boise"] == {"fate": "damaged", "aborted": True}


@pytest.mark.parametrize(
    ("hit", "carrier_planes", "fate", "pilot_lost"),
    [
        ("X", True, "destroyed", True),
        ("D", True, None, False),
        ("D", False, "destroyed", False),
        ("A", True, "aborted", False),
    ],
)
def test_gunfire_on_a_carrier_reaches_the_planes_on_its_deck(
    api, hit, carrier_planes, fate, pilot_lost
):
    allies = [warship("essex"), warship("picket"), plane("hellcat", "CVP", carrier="essex")]
    fire = {"result": hit, "hit.1.target": "essex", "hit.1.roll": [1]}
    first = (
        NO_FIRE | {"naval_air.allies": False} | {f"surface.axis.{k}": v for k, v in fire.items()}
    )
    view = engage(api, TONE, allies, first, rolls(1, 1), options={"carrier_planes": carrier_planes})
    assert (fates(view)["hellcat"], view["aircraft"]["hellcat"]["pilot_lost"]) == (fate, pilot_lost)
    assert "hellcat" not in view["rounds"][1]["included"]


def test_only_a_land_plane_that_a_result_turned_back_leaves(api):
    axis = [
        warship("kaga"),
        fighter("shot", section=4),
        plane("deck", "CVP", carrier="kaga"),
        fighter("quit", section=4),
    ]
    fight = (
        air("DA", "DA") | air("none", "none", side="axis") | {"air_to_air.2.axis.break_off": True}
    )
    view = engage(api, axis, [fighter("p38", section=4)], AIR | fight | STAY, rolls(1, 1))
    assert fates(view) == {"shot": "aborted", "deck": None, "quit": None, "p38": None}
    assert view["rounds"][1]["included"] == ["deck", "quit", "kaga", "p38"]


def test_a_side_that_aborts_takes_all_but_the_planes_that_never_flew_in(api):
    axis = [
        *TONE,
        warship("far", 0),
        bomber("in", section=0),
        bomber("out", section=0, standing_by=True),
    ]
    first = {"fly_in.axis": []} | rolls(4, 9) | {"surprise": "avoid", "abort.axis": True}
    view = engage(api, axis, BOISE, first)
    assert (view["ended"], view["aborted_by"]) == ("aborted", "axis")
    assert fates(view) == {"in": "aborted", "out": "survived"}
    assert [ship["aborted"] for ship in view["ships"].values()] == [True, True, False]


def test_the_active_side_goes_first(api):
    view = engage(api, [warship("a")], [warship("b")], active_side="allies")
    assert view["question"]["key"] == "round.1.search.allies.roll"
    view = engage(api, [warship("a")], [warship("b")], rolls(1, 1), active_side="allies")
    assert view["question"]["key"] == "round.1.abort.allies"


def test_a_kamikaze_mark_holds_in_whichever_round_the_plane_comes(api):
    axis = [
        bomber("early", section=4),
        bomber("marked", section=4, standing_by=True, kamikaze=True),
    ]
    strike = AIR | {"strike.axis.result": "none"} | STAY
    view = engage(
        api, axis, BOISE, strike | {"fly_in.axis": []}, strike | {"fly_in.axis": ["marked"]}
    )
    assert [entry(view, f"round.{n}.kamikazes")["value"] for n in (1, 2)] == [[], ["marked"]]
    assert view["aircraft"]["marked"] | {"face_down": None} == {
        "fate": "destroyed",
        "kamikaze": True,
        "face_down": None,
        "factors": 8,
        "pilot_lost": True,
    }


@pytest.mark.parametrize(
    ("axis", "more", "pointer", "saying"),
    [
        ([ship("tone")], {}, "/axis/ships/0/section", "'tone'"),
        ([warship("tone", 5)], {}, "/axis/ships/0/section", "'tone'"),
        ([warship("tone", outside=False)], {}, "/axis/ships/0/outside", "'tone'"),
        ([bomber("betty")], {}, "/axis/aircraft/0/section", "betty has no carrier"),
        ([bomber("b", section=1, search_bonus=3)], {}, "/axis/aircraft/0/search_bonus", "'b'"),
        (
            [*TONE, bomber("v", carrier="tone", section=1)],
            {},
            "/axis/aircraft/0/section",
            "section 4",
        ),
        (
            [*TONE, bomber("v", carrier="tone", standing_by=True)],
            {},
            "/axis/aircraft/0/standing_by",
            "v is with",
        ),
        ([*TONE, plane("v", section=1, standing_by=True)], {}, "/axis/aircraft/0", "v cannot fly"),
        (
            [warship("k", damaged=True), bomber("v", carrier="k")],
            {},
            "/axis/aircraft/0",
            "damaged k",
        ),
        ([bomber("b", section=1, standing_by=True)], {}, "/axis", "No Axis unit is present"),
        ([bomber("b", section=1)], {"weather": "storm"}, "/axis", "no plane flies in a storm"),
        (TONE, {"weather": "rain"}, "/options/rain_halves_at_sea", "rain"),
        (TONE, {"mission": "naval_air"}, "/mission", "not known"),
        ({"ships": TONE, "surprise_points": 1}, {}, "/axis/surprise_points", "not known"),
        (
            TONE,
            {"answers": {"search.axis.roll": [1]}},
            "/answers/search.axis.roll",
            "round.N.search",
        ),
    ],
)
def test_bad_input_is_refused_by_name_and_stores_nothing(api, axis, more, pointer, saying):
    before = ok(api.get("/v1/engagements?limit=1"))
    problem = refused(
        api.post("/v1/engagements", json=engagement(axis, BOISE, **more)), saying=saying
    )
    assert problem["errors"][0]["pointer"] == pointer
    assert ok(api.get("/v1/engagements?limit=1")) == before


def test_a_correction_that_moves_a_carrier_moves_its_planes_and_keeps_the_dice(api):
    axis = [warship("kaga", 1), bomber("val", type="CVP", carrier="kaga", section=1)]
    view = engage(api, axis, BOISE, rolls(4, 9))
    assert view["ended"] == "no_contact"
    slip = {"units": {"kaga": {"section": 3}}}
    view = ok(api.post(f"/v1/engagements/{view['id']}/corrections", json=slip))
    assert view["rounds"][0]["included"] == ["val", "kaga", "boise"]


def test_the_report_gives_the_rounds_then_the_losses_then_the_detail(api):
    fire = {
        "surface.axis.result": "X",
        "surface.axis.hit.1.roll": [1],
        "surface.allies.result": "none",
    }
    view = engage(api, TONE, BOISE, rolls(1, 2) | fire)
    report = api.get(f"/v1/engagements/{view['id']}/report").text
    assert report[report.index("Rounds") : report.index("Journal")].splitlines() == [
        "Rounds",
        "------",
        "Round 1, surface combat: Axis search 1, found; Allied search 2, found. The Axis player gets 1 surprise point.",
        "Axis gunfire: 3 factors against 1 ship, 1X. Allied gunfire: 3 factors against 1 ship, none.",
        "Sunk: boise.",
        "A side had no unit left to fight with, so the engagement is over.",
        "",
        "Losses",
        "------",
        "Allies, ships sunk (1): boise.",
        "",
    ]
