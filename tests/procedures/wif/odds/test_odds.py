"""The odds against brute force, seeded play and icepool."""

import math
import random
from collections import defaultdict
from contextlib import suppress
from functools import partial
from types import SimpleNamespace

import icepool
import pytest

from benchmarks.forces import carrier_battle
from tests.builders import Game, bomber, combat, example, fighter, ok, post, put, refused, ship
from tests.procedures.wif.odds.brute_force import assert_close, brute_force, flat, tallied
from tests.random_play import Local, random_combat
from wif_kamikaze.procedures.wif.odds import flow, solver, tables
from wif_kamikaze.procedures.wif.odds.crowd import Crowd
from wif_kamikaze.procedures.wif.odds.dice import totals
from wif_kamikaze.procedures.wif.odds.exact import Exact
from wif_kamikaze.procedures.wif.odds.solver import odds, sample
from wif_kamikaze.procedures.wif.odds.tables import Branching, TooBig
from wif_kamikaze.referee.steps import Pool
from wif_kamikaze.schemas.odds import Odds


def exactly(situation):
    return Exact(situation.battle, Branching(situation, math.inf))


def by_a_crowd(situation, plays):
    work = exactly(situation)
    return Crowd(work.fight, work.strikes).tally(plays).answer(situation)


ORDERS = [
    {},
    {"declare": "all", "lose": "bomber", "hit": "fighter", "anti_aircraft": "save_planes"},
    {
        "break_off": {"losses": 1},
        "clear_own": "front",
        "surprise": {"anti_aircraft": 1, "seize": True},
    },
    {
        "break_off": {"differential": -1},
        "own_ships": "toughest",
        "surprise": {"air_to_air": 1, "air_to_sea": 0},
    },
]


@pytest.mark.parametrize("batch", range(4))
def test_small_combats_agree_with_brute_force(batch):
    local, exact = Local(), 0
    for seed in range(15 * batch, 15 * batch + 15):
        rng = random.Random(seed)
        request = random_combat(rng, planes=3, ships=2) | {"charts": "practice"}
        del request["allies"]["aircraft"][2:]
        for side in ("axis", "allies"):
            request[side]["orders"] = rng.choice(ORDERS)
        request["answers"] = rng.choice(
            [
                {},
                {},
                {
                    "air_to_air.2.axis.result": "DA",
                    "strike.axis.hit.1.roll": [10],
                    "strike.axis.ground.2.roll": [1],
                },
            ]
        )
        situation = local.situation(request)
        truth = brute_force(situation)
        assert_close(by_a_crowd(situation, 20_000), truth, 0.015)
        # Two built-in groups on one carrier are left to the crowd.
        with suppress(TooBig):
            assert_close(exactly(situation).tally().answer(situation), truth, 1e-8)
            exact += 1
    assert exact >= 11


def two_carriers(seed, **more):
    """Each side has a fighter and a bomber on its one ship."""
    request = carrier_battle(1, 1, ["original", "replacement"][seed % 2], seed) | more
    for side in ("axis", "allies"):
        del request[side]["ships"][1:]
        request[side]["ships"][0]["anti_air"] = 4
        for plane in request[side]["aircraft"]:
            plane["carrier"] = f"{side}-s0"
    return request


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("surprised", [None, "axis", "allies"])
def test_carriers_on_both_sides_agree_with_brute_force(seed, surprised, monkeypatch):
    request = two_carriers(seed)
    if surprised:
        spending = {"surprise": {"anti_aircraft": 1, "air_to_sea": 2}}
        request[surprised] |= {"surprise_points": 4, "orders": spending}
    situation = Local().situation(request)
    if seed > 1:
        # As in a battle so large that its events are worked out one at a time.
        monkeypatch.setattr(flow, "MOST_VALUES", 1)
    assert_close(exactly(situation).tally().answer(situation), brute_force(situation), 1e-8)


@pytest.mark.parametrize("seed", range(2))
def test_two_built_in_groups_on_one_carrier_are_within_half_a_point(seed):
    situation = Local().situation(two_carriers(seed, options={"carrier_planes": False}))
    answer = odds(situation, budget=60)
    assert (answer.method, answer.samples) == ("sampled", 110_000)
    assert answer.error_bound < 0.005
    assert_close(answer, brute_force(situation), answer.error_bound)


def test_a_fleet_battle_is_exact_and_a_crowd_agrees():
    situation = Local().situation(carrier_battle(3, 6, "replacement", 1))
    exact, sampled = odds(situation, budget=60), by_a_crowd(situation, 110_000)
    assert exact.method == "exact"
    assert_close(sampled, defaultdict(float, flat(exact)), sampled.error_bound)


@pytest.mark.parametrize(("size", "samples"), [((4, 8), 110_000), ((8, 16), 1)])
def test_the_method_is_chosen_by_size_and_not_by_running_out_of_time(size, samples, monkeypatch):
    monkeypatch.setattr(solver, "sample", partial(sample, most=1))
    situation = Local().situation(carrier_battle(*size, "replacement", 1))
    assert odds(situation, budget=600).samples == samples


def test_a_small_crowd_answers_when_the_large_one_runs_out_of_time(monkeypatch):
    whole = Crowd.tally

    def then_out_of_time(crowd, plays):
        tally = whole(crowd, plays)
        monkeypatch.setattr(tables, "time", SimpleNamespace(monotonic=lambda: math.inf))
        return tally

    monkeypatch.setattr(Crowd, "tally", then_out_of_time)
    situation = Local().situation(two_carriers(0, options={"carrier_planes": False}))
    assert odds(situation, budget=60).samples == 16_000


def test_a_crowd_lists_the_cells_that_the_book_lacks(api):
    request = two_carriers(0, options={"carrier_planes": False}, charts=None)
    assert refused(api.post("/v1/odds", json=request))["missing_cells"][0]["chart"] == "air_to_air"


@pytest.mark.parametrize("carrier_planes", [True, False])
def test_a_plane_dies_with_its_carrier_and_the_two_are_not_independent(carrier_planes):
    """The Hellcat survives the fight mostly when no bomber got through to sink its carrier."""
    axis = [bomber("kate", 6, kamikaze=True), bomber("val", 6, kamikaze=True)]
    allies = [fighter("hellcat", 4) | {"type": "CVP", "carrier": "essex"}, ship("essex", 9)]
    options = {"carrier_planes": carrier_planes}
    request = combat(axis, allies, charts="practice", apply_hits=True, options=options)
    local = Local()
    answer = odds(situation := local.situation(request))
    assert answer.method == "exact"
    assert_close(answer, brute_force(situation), 1e-8)

    in_the_air = (
        odds(local.situation(request | {"apply_hits": False})).aircraft["hellcat"].destroyed
    )
    deck = answer.ships["essex"]
    stranded = deck.destroyed if carrier_planes else 1 - deck.undamaged
    as_if_independent = 1 - (1 - in_the_air) * (1 - stranded)
    assert abs(answer.aircraft["hellcat"].destroyed - as_if_independent) > 0.02


@pytest.mark.parametrize("name", ["okinawa-original", "okinawa-replacement"])
def test_a_large_combat_agrees_with_seeded_play(name):
    local, plays = Local(), 1500
    answer = odds(local.situation(example(name)), budget=60)
    played = tallied(
        (local.open(example(name) | {"seed": str(n)}), 1 / plays) for n in range(plays)
    )
    assert answer.method == "exact"
    assert_close(answer, played, 4 * math.sqrt(0.25 / plays))


def test_sampling_states_a_bound_that_holds():
    situation = Local().situation(example("okinawa-replacement"))
    assert odds(situation, budget=0).method == "sampled"
    sampled = sample(situation, math.inf, most=2000).answer(situation)
    assert (sampled.samples, round(sampled.error_bound, 3)) == (2000, 0.036)
    assert_close(sampled, defaultdict(float, flat(odds(situation, budget=60))), sampled.error_bound)


@pytest.mark.parametrize(
    "pool", [Pool(2, 2), Pool(3, 1, False), Pool(4, 2), Pool(7, 3, False), Pool(20, 6)]
)
def test_dice_pools_agree_with_icepool(pool):
    dice = icepool.d10.pool(pool.count)
    die = (dice.highest(pool.keep) if pool.highest else dice.lowest(pool.keep)).sum()
    assert totals(pool) == pytest.approx(
        {total: float(die.probability(total)) for total in die.outcomes()}
    )


def test_a_pool_with_dice_already_shown_agrees_with_icepool():
    die = icepool.Pool([7, 3, icepool.d10, icepool.d10]).lowest(2).sum()
    expected = {total: float(die.probability(total)) for total in die.outcomes()}
    assert totals(Pool(4, 2, False), (7, 3)) == pytest.approx(expected)


def test_a_duel_worked_by_hand(api):
    """On differential 0 a roll of 16 or more destroys (15%) and 12 to 15 aborts (30%)."""
    request = combat([fighter("a")], [fighter("b")], charts="practice")
    answer = Odds.model_validate(ok(api.post("/v1/odds", json=request)))
    ends = 1 - 0.55**2
    assert (answer.method, answer.error_bound) == ("exact", 0)
    assert answer.aircraft["a"].destroyed == pytest.approx(0.15 / ends)
    assert answer.aircraft["a"].aborted == pytest.approx(0.30 / ends)
    assert "not the game's" in answer.notice


def test_cells_that_the_book_lacks_are_listed(api):
    problem = refused(api.post("/v1/odds", json=combat([fighter("a", 8)], [fighter("b", 7)])))
    assert {(c["chart"], c["column"], c["row"]) for c in problem["missing_cells"]} >= {
        ("air_to_air", -1, roll) for roll in range(2, 21)
    }


def test_the_published_example_needs_no_book(api):
    answer = ok(api.post("/v1/odds", json=example("bay-of-bengal") | {"apply_hits": True}))
    assert answer["strikes"]["axis"] == {"factors": {"22": 1}, "results": {"4X 1D 2A": 1}}
    assert answer["expected_losses"]["axis"]["pilots"] == 4


def test_a_stored_combats_odds_start_where_it_stands(api):
    request = combat(
        [bomber("b")], [ship("s", 7)], {"kamikazes": [], "strike.axis.result": "X"}, apply_hits=True
    )
    waiting = post(api, request)
    path = f"/v1/combats/{waiting['id']}/odds"
    assert ok(api.get(path))["ships"]["s"]["destroyed"] == pytest.approx(0.7)
    ok(put(api, waiting, "strike.axis.hit.1.roll", [8]))
    assert ok(api.get(path))["ships"]["s"]["damaged"] == 1


def test_a_games_odds_use_neither_the_seed_nor_the_opponents_secrets(server):
    game = Game(server, charts="practice")
    forces = [bomber("kate"), bomber("val")], [fighter("f"), ship("a", anti_air=3), ship("b")]
    plain = game.open(*forces)
    ok(game.axis.put(f"{game.path}/orders", json={"declare": "all"}))
    secret = game.open(*forces, answers={"strike.axis.hit.1.target": "b"})
    seen = [ok(game.allies.get(f"/v1/combats/{each['id']}/odds")) for each in (plain, secret)]
    own = ok(game.axis.get(f"/v1/combats/{secret['id']}/odds"))
    assert seen[0] == seen[1]
    assert seen[1]["assumed_orders"]["axis"]["declare"] == "none"
    assert own["aircraft"]["val"]["survived"] == 0 < seen[1]["aircraft"]["val"]["survived"]
    refused(game.allies.post(f"/v1/combats/{secret['id']}/advice"), 403)


@pytest.mark.parametrize("cell", ["none", "DC"])
def test_a_chart_on_which_nothing_happens_hangs_neither_play_nor_odds(api, cell):
    book = ok(api.post("/v1/chart-books", json={"name": "calm"}))["id"]
    ok(api.put(f"/v1/chart-books/{book}/air_to_air", content=f",0 or less,1+\n2-20,{cell},{cell}"))
    sides = [{"aircraft": [fighter(id)], "auto": True} for id in "ab"]
    request = combat(*sides, charts=book, dice="server")
    assert post(api, request)["aircraft"]["a"]["fate"] == "aborted"
    assert ok(api.post("/v1/odds", json=request))["aircraft"]["a"]["aborted"] == 1
    for side in sides:
        side |= {"auto": False, "orders": {"break_off": "never"}}
    assert post(api, request)["question"]["key"] == "air_to_air.1.axis.break_off"
