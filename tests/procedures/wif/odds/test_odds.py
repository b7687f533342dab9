"""The odds against brute force, seeded play and icepool."""

import math
import random
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import product

import icepool
import pytest
from msgspec.structs import replace

from tests.builders import Game, bomber, combat, example, fighter, ok, post, put, refused, ship
from tests.random_play import Local, random_combat
from wif_kamikaze.procedures.wif.combat.outcome import outcome_of
from wif_kamikaze.procedures.wif.combat.sequence import advance, start
from wif_kamikaze.procedures.wif.odds.dice import totals
from wif_kamikaze.procedures.wif.odds.exact import Exact
from wif_kamikaze.procedures.wif.odds.solver import odds, sample
from wif_kamikaze.procedures.wif.odds.tables import Assuming, TooBig
from wif_kamikaze.referee.sequence import DONE
from wif_kamikaze.referee.steps import Pool
from wif_kamikaze.schemas.odds import Odds


class NeedsDice(Exception):
    pass


class Scripted(Assuming):
    def roll(self, roll):
        if dice := self.shown(roll):
            return roll.effect(sum(roll.pool.kept(dice)))
        if not self.script:
            raise NeedsDice(roll.pool)
        return roll.effect(self.script.pop(0))


def every_total(pool, known={}):  # noqa: B006 - a cache
    if pool not in known:
        rolls = Counter(sum(pool.kept(dice)) for dice in product(range(1, 11), repeat=pool.count))
        known[pool] = [(total, ways / 10**pool.count) for total, ways in rolls.items()]
    return known[pool]


def brute_force(situation):
    """Whole states under every roll, round after round, until next to nothing is left."""
    battle, table = situation.battle, Scripted(situation)
    given = max(
        [int(key.split(".")[1]) for key in situation.answers if key.startswith("air_to_air")] + [0]
    )
    steps = {}

    def successors(state):
        found, todo = defaultdict(float), [((), 1.0)]
        while todo:
            script, chance = todo.pop()
            table.script = list(script)
            try:
                after = advance(battle, state, table)
            except NeedsDice as needed:
                todo += [((*script, total), chance * p) for total, p in every_total(needed.args[0])]
                continue
            if after.step == "aim":
                after = replace(after, number=min(after.number, given + 1))
            found[after] += chance
        return found

    chances, front = defaultdict(float), {start(battle): 1.0}
    while sum(front.values()) > 1e-11:
        after = defaultdict(float)
        for state, chance in front.items():
            if state not in steps:
                steps[state] = successors(state)
            for new, p in steps[state].items():
                (chances if new.step == DONE else after)[new] += chance * p
        front = after
    return tallied(
        (outcome_of(battle, state).model_dump(), chance) for state, chance in chances.items()
    )


def tallied(endings):
    found = defaultdict(float)
    for end, chance in endings:
        for kind in ("aircraft", "ships", "ground_units"):
            for id, unit in end[kind].items():
                found[kind, id, unit["fate"]] += chance
                found["ships", id, "aborted"] += chance * unit.get("aborted", 0)
                found["pilots_lost", id] += chance * unit.get("pilot_lost", 0)
        for side in ("axis", "allies"):
            found["factors", side, str(end["strikes"].get(side, {}).get("factors", 0))] += chance
    return found


def flat(odds):
    answer = odds.model_dump()
    found = {
        (kind, id, fate): chance
        for kind in ("aircraft", "ships", "ground_units")
        for id, fates in answer[kind].items()
        for fate, chance in fates.items()
    }
    found |= {("pilots_lost", id): chance for id, chance in answer["pilots_lost"].items()}
    for side, strike in answer["strikes"].items():
        found |= {
            ("factors", side, factors): chance for factors, chance in strike["factors"].items()
        }
    return found


def assert_close(answer, truth, tolerance):
    for key, chance in flat(answer).items():
        assert chance == pytest.approx(truth[key], abs=tolerance), key
    for fates in (
        *map(vars, answer.aircraft.values()),
        *(strike.factors for strike in answer.strikes.values()),
    ):
        assert sum(fates.values()) == pytest.approx(1, abs=1e-9)
    for fates in answer.ships.values():
        assert fates.undamaged + fates.damaged + fates.destroyed == pytest.approx(1, abs=1e-9)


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
        # Two built-in groups on one carrier are left to sampling.
        with suppress(TooBig):
            answer = Exact(situation, math.inf).tally().answer(situation)
            assert_close(answer, brute_force(situation), 1e-8)
            exact += 1
    assert exact >= 11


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
