import math
from itertools import combinations

import pytest
from msgspec.structs import replace

from benchmarks.forces import carrier_battle, raid
from tests.builders import air, bomber, combat, fighter, ok, plane, post, refused, ship
from tests.procedures.wif.odds.brute_force import assert_close, flat
from tests.random_play import Local
from wif_kamikaze.procedures.wif.odds.advice import advise
from wif_kamikaze.procedures.wif.odds.solver import odds
from wif_kamikaze.procedures.wif.odds.trials import Trials, designating
from wif_kamikaze.procedures.wif.requests import Weights
from wif_kamikaze.schemas.odds import Advice, Comparison

AXIS = [
    bomber("kate", 5, build_cost=2),
    bomber("jill", 4, build_cost=3),
    bomber("val", 1, build_cost=2),
]
FLEET = [ship("essex", 5, build_cost=6), ship("escort", 6, count=4, build_cost=2)]


def request(axis=AXIS, allies=FLEET, **more):
    return combat(axis, allies, charts="practice", apply_hits=True, **more)


def advice(api, body):
    return Advice.model_validate(ok(api.post("/v1/odds/advice", json=body)))


def test_every_declaration_is_ranked_and_each_matches_its_own_odds(api):
    body = request(allies=[fighter("f"), *FLEET])
    found = advice(api, body)
    assert found.complete
    assert len({frozenset(option.kamikazes) for option in found.options}) == 8
    assert [o.net for o in found.options] == sorted((o.net for o in found.options), reverse=True)
    for option in found.options:
        marked = [unit | {"kamikaze": unit["id"] in option.kamikazes} for unit in AXIS]
        losses = ok(api.post("/v1/odds", json=body | {"axis": {"aircraft": marked}}))[
            "expected_losses"
        ]
        assert option.ships_sunk == pytest.approx(losses["allies"]["ships_sunk"], abs=1e-3)
        assert option.pilots_lost == pytest.approx(losses["axis"]["pilots"], abs=1e-3)


def test_it_shows_which_kamikaze_reaches_the_next_column_and_which_adds_nothing(api):
    """10 factors become 15, 19 and 20; the practice columns are 7 to 10, 11 to 15 and 16 to 21."""
    ladder = advice(api, request()).ladder
    assert [(rung.add, rung.next_column) for rung in ladder] == [
        (["kate"], 1),
        (["jill"], 1),
        (["val"], 0),
    ]
    assert "adds nothing" in ladder[2].text


def test_weighting_the_ships_changes_the_answer(api):
    assert advice(api, request()).options[0].kamikazes == []
    assert (
        advice(api, request(weights={"units": {"essex": 500, "escort": 500}})).options[0].kamikazes
    )
    refused(
        api.post("/v1/odds/advice", json=request(weights={"units": {"yamato": 1}})), saying="yamato"
    )


def test_a_stored_combat_is_advised_at_its_question(api):
    waiting = post(api, request())
    stored = Advice.model_validate(ok(api.post(f"/v1/combats/{waiting['id']}/advice")))
    assert stored.options == advice(api, request()).options


def test_only_bombers_that_got_through_are_offered(api):
    answers = air("DX") | air("DX", side="axis")
    waiting = post(api, request(allies=[fighter("f"), *FLEET], answers=answers))
    options = ok(api.post(f"/v1/combats/{waiting['id']}/advice"))["options"]
    assert sorted(sorted(option["kamikazes"]) for option in options) == [
        [],
        ["jill"],
        ["jill", "val"],
        ["val"],
    ]


def test_designating_none_some_or_all(api):
    axis = [bomber("val", 1, build_cost=3), plane("tabby", "ATR", build_cost=3, kamikaze=True)]
    found = advice(api, request(axis, variant="replacement"))
    assert {frozenset(o.kamikazes): o.factors for o in found.options} == {
        frozenset(): 1,
        frozenset({"val"}): 6,
        frozenset({"tabby"}): 7,
        frozenset({"val", "tabby"}): 12,
    }


def test_the_two_variants_on_one_force(api):
    both = Comparison.model_validate(ok(api.post("/v1/odds/variants", json=request())))
    most = [
        max(option.factors for option in each.options) for each in (both.original, both.replacement)
    ]
    assert most == [20, 15]


def test_designations_that_share_their_work_match_their_own_odds():
    situation = Local().situation(raid((1, 3, 2, 6), "replacement", 1))
    trials = Trials(situation)
    for size in (0, 1, 4, 2, 3):
        for choice in combinations(trials.names, size):
            alone = replace(situation, battle=designating(situation.battle, trials.names, choice))
            shared = trials.exactly(choice, math.inf).answer(alone)
            assert_close(shared, flat(odds(alone, budget=60)), 1e-10)


def test_none_is_compared_with_the_best_choice_that_has_kamikazes(api):
    found = advice(api, request())
    assert (found.options[0].kamikazes, found.compared) == ([], found.options[1].kamikazes)


@pytest.mark.parametrize(("escort", "listed"), [(50, False), (0, True)])
def test_many_escorts_are_designated_only_where_that_might_be_best(escort, listed):
    situation = Local().situation(raid((9, 2, 0, 12), "replacement", 1))
    weights = Weights(units={f"axis-f{n}": escort for n in range(9)})
    found = advise(situation, weights, budget=60)
    assert any(len(option.kamikazes) == 11 for option in found.options) == listed
    assert not found.complete


def test_advice_on_built_in_groups_is_sampled_by_crowds():
    battle = carrier_battle(2, 2, "original", 1) | {"options": {"carrier_planes": False}}
    found = advise(Local().situation(battle), Weights(), budget=60)
    assert [round(option.error_bound, 3) for option in found.options] == [0.013] * 3
    assert "sampled" in found.summary
