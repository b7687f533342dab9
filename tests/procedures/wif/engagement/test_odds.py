"""The odds of the next round, and of a whole engagement."""

import json
import math
import random
from collections import defaultdict

import pytest
from msgspec import msgpack
from msgspec.structs import replace

from tests.builders import bomber, example, ok, refused, ship
from tests.random_sea import (
    LocalSea,
    engage,
    engagement,
    force,
    random_answer,
    random_engagement,
    rolls,
    warship,
)
from tests.servers import cli
from wif_kamikaze.campaign import engagements
from wif_kamikaze.procedures.wif.combat.state import DAMAGED
from wif_kamikaze.procedures.wif.engagement.sequence import SEQUENCE
from wif_kamikaze.procedures.wif.odds import sea
from wif_kamikaze.procedures.wif.odds.sea_walk import at_sea
from wif_kamikaze.procedures.wif.odds.tables import Branching
from wif_kamikaze.service.callers import Caller

TONE, BOISE = [warship("tone", attack=3)], [warship("boise", 2, attack=3)]
DUEL = engagement(TONE, BOISE, charts="practice")


def test_the_search_and_the_surprise_match_a_count_of_the_hundred_rolls(api):
    odds = ok(api.post("/v1/odds/engagement/next-round", json=DUEL))
    leads = [(4 + b) - (2 + a) for a in range(1, 11) for b in range(1, 11) if a <= 4 or b <= 2]
    assert odds["found"] == {"axis": 0.4, "allies": 0.2, "both": 0.08, "neither": 0.48}
    assert odds["surprise"] == {
        "axis": {str(n): leads.count(n) / 100 for n in leads if n > 0},
        "allies": {str(-n): leads.count(n) / 100 for n in leads if n < 0},
    }


def test_a_small_round_is_exact(api):
    # Each finds on 1 to 4. The practice chart gives 3 factors 1A, and a defense of 5 takes half.
    axis = force(TONE) | {"orders": {"combat_type": "keep", "surprise": "keep"}}
    allies = axis | force([warship("boise")])
    request = engagement(axis, allies, charts="practice")
    odds = ok(api.post("/v1/odds/engagement/next-round", json=request))
    assert (odds["method"], odds["error_bound"]) == ("exact", 0)
    assert odds["ships"]["boise"]["aborted"] == pytest.approx((1 - 0.6**2) * 0.5)


def test_sampling_and_real_play_agree_with_the_exact_odds(monkeypatch):
    local = LocalSea()
    request = engagement(
        force(TONE) | {"auto": True},
        force(BOISE) | {"auto": True},
        charts="practice",
        dice="server",
    )
    monkeypatch.setattr(sea, "ODDS_BUDGET", 120)
    exact = sea.whole(*local.position(request))
    monkeypatch.setattr(sea, "MOST_UNITS_FOR_EXACT", 0)
    monkeypatch.setattr(sea, "WHOLE_PLAYS", 3000)
    sampled = sea.whole(*local.position(request))
    assert (exact.method, sampled.method, sampled.samples) == ("exact", "sampled", 3000)
    assert sum(exact.ended.values()) == pytest.approx(1) == sum(exact.rounds.values())
    assert sampled.ended == pytest.approx(exact.ended, abs=sampled.error_bound)
    assert vars(sampled.ships["boise"]) == pytest.approx(
        vars(exact.ships["boise"]), abs=sampled.error_bound
    )
    played = [local.open(request | {"seed": str(n)})["ended"] for n in range(400)]
    assert {end: played.count(end) / 400 for end in exact.ended} == pytest.approx(
        exact.ended, abs=0.07
    )


def test_at_abort_the_odds_are_those_of_staying_and_count_no_earlier_loss(api):
    axis = [warship("tone", attack=1), warship("chikuma")]
    fire = {"result": "X", "hit.1.target": "chikuma", "hit.1.roll": [1]}
    first = rolls(1, 1) | {f"surface.allies.{key}": value for key, value in fire.items()}
    view = engage(
        api,
        axis,
        [warship("iowa", attack=9)],
        first | {"surface.axis.result": "none"},
        charts="practice",
    )
    assert (view["question"]["key"], view["question"]["suggested"]) == ("round.1.abort.axis", True)
    path = f"/v1/engagements/{view['id']}"
    odds, whole = ok(api.get(f"{path}/odds/next-round")), ok(api.get(f"{path}/odds"))
    assert (odds["round"], list(odds["ships"])) == (2, ["tone", "iowa"])
    assert 0 < odds["expected_losses"]["axis"]["ships_sunk"] < 1
    assert (whole["ships"]["chikuma"]["destroyed"], min(whole["rounds"])) == (1, "2")
    ok(api.put(f"{path}/answers/round.1.abort.axis", json={"value": True}))
    refused(api.get(f"{path}/odds/next-round"), 409)
    assert ok(api.get(f"{path}/odds"))["aborted_by"] == {"axis": 1, "allies": 0}


def ends_of_the_round(situation, start):
    """Whole states under every roll, step after step, until next to nothing is left."""
    table, states, steps = at_sea(Branching(situation, math.inf), situation), {}, {}
    rolled = [
        int(key.split(".")[3])
        for key in situation.answers
        if ".air_to_air." in key and key.split(".")[3].isdecimal()
    ]
    unrolled = max(rolled, default=0) + 1

    def key_of(state):
        states[key := msgpack.encode(state, order="sorted")] = state
        return key

    def step(state, table):
        after = SEQUENCE.advance(situation.battle, state, table)
        # Later steps read neither how the search went nor which round of air-to-air it is.
        if after.fight:
            after = after.recording(search={}, found={}, surprise=None)
            if after.fight.step == "aim":
                after = replace(
                    after, fight=replace(after.fight, number=min(after.fight.number, unrolled))
                )
        return key_of(after)

    ends, front = defaultdict(float), {key_of(start): 1.0}
    while sum(front.values()) > 1e-10:
        later = defaultdict(float)
        for key, chance in front.items():
            if key not in steps:
                steps[key] = table.outcomes(step, states[key])
            for new, p in steps[key].items():
                is_over = states[new].ended or states[new].step == "take_stock"
                (ends if is_over else later)[new] += chance * p
        front = later
    return [(states[key], chance) for key, chance in ends.items()]


def by_brute_force(situation, start):
    """The chance of each unit's fate after the round."""
    fates = defaultdict(float)
    for state, chance in ends_of_the_round(situation, start):
        for id, why in state.away.items():
            fates[id, why] += chance
        for id, damage in state.damage.items():
            fates[id, "damaged"] += chance * (damage == DAMAGED)
        for id, sortie in state.sorties.items():
            fates[id, "pilot"] += chance * sortie.pilot_lost
    return fates


def fates_in(odds):
    units = odds.aircraft | odds.ships
    fates = {(id, fate): p for id, unit in units.items() for fate, p in vars(unit).items()}
    fates |= {(id, "pilot"): p for id, p in odds.pilots_lost.items()}
    return {key: p for key, p in fates.items() if key[1] not in ("survived", "undamaged")}


def small_carrier_round(rng):
    """One plane aboard each carrier, and now and then a plane from land or a second ship."""
    request = {"variant": rng.choice(["original", "replacement"]), "year": 1945}
    request["options"] = {"carrier_planes": rng.random() < 0.6}
    for side in ("axis", "allies"):
        deck = warship(f"{side}-cv", attack=rng.randint(0, 4), anti_air=rng.randint(0, 2))
        units = [deck | {"damaged": False}, bomber(f"{side}-cvp", type="CVP", carrier=deck["id"])]
        units[1] |= {"air_to_sea": rng.randint(1, 3), "role": rng.choice(["fighter", "bomber"])}
        if side == "axis" and rng.random() < 0.5:
            units.append(bomber("betty", 2, section=rng.choice([2, 4]), build_cost=1))
            units[-1]["kamikaze"] = rng.random() < 0.5
        if side == "allies" and rng.random() < 0.5:
            units.append(warship("boise", rng.choice([2, 4]), 2, damaged=rng.random() < 0.5))
        orders = {"surprise": rng.choice(["best", "keep", {"air_to_air": 1, "seize": True}])}
        orders["naval_air"] = rng.choice(["best", "always", "never"])
        request[side] = force(units) | {"orders": orders}
    return request | {"charts": "practice", "dice": "ask"}


@pytest.mark.parametrize("seed", range(8))
def test_a_round_matches_brute_force(seed, monkeypatch):
    monkeypatch.setattr(sea, "ROUND_EXACT_SECONDS", math.inf)
    position = LocalSea().position(small_carrier_round(random.Random(seed)))
    odds, truth = sea.next_round(*position), by_brute_force(*position)
    fates = fates_in(odds)
    assert odds.method == "exact"
    assert fates == pytest.approx({key: truth[key] for key in fates}, abs=1e-9)


def test_a_round_that_is_being_fought_keeps_what_has_happened():
    rng = random.Random(1)
    local, request = LocalSea(), small_carrier_round(rng)
    for side, role in (("axis", "bomber"), ("allies", "fighter")):
        request[side]["aircraft"][0]["role"] = role
        request[side]["orders"] = {"auto": True, "naval_air": "always", "combat_type": "keep"}
    view = local.open(request | {"answers": {f"round.1.{k}": v for k, v in rolls(1, 3).items()}})
    checked = 0
    while view["question"] and view["question"]["key"].startswith("round.1."):
        position = engagements.of_stored(local.session, Caller(), view["id"])
        fates, truth = fates_in(sea.next_round(*position)), by_brute_force(*position)
        assert fates == pytest.approx({key: truth[key] for key in fates}, abs=1e-9)
        dice = [rng.randint(1, 10) for _ in range(view["question"]["dice"])]
        view = local.answer(view, {view["question"]["key"]: dice})
        checked += 1
    assert checked > 1


@pytest.mark.parametrize("seed", range(12))
def test_from_any_question_the_exact_round_agrees_with_playing_on(seed, monkeypatch):
    local, rng = LocalSea(), random.Random(seed)
    request = random_engagement(rng) | {"charts": "practice", "dice": "ask"}
    for each in request["axis"]["ships"] + request["allies"]["ships"]:
        each.setdefault("attack", 0)
    view = local.open(request)
    position = local.position(request)
    for _ in range(2 * seed):
        if question := view["question"]:
            position = engagements.of_stored(local.session, Caller(), view["id"])
            view = local.answer(view, {question["key"]: random_answer(rng, question)})
    monkeypatch.setattr(sea, "ROUND_EXACT_SECONDS", math.inf)
    exact = sea.next_round(*position, 500)
    monkeypatch.setattr(sea, "ROUND_EXACT_SECONDS", -1)
    played = sea.next_round(*position, 500)
    assert fates_in(exact) == pytest.approx(fates_in(played), abs=played.error_bound + 1e-9)


def test_only_the_combats_that_are_too_big_are_sampled(monkeypatch):
    position = LocalSea().position(example("east-china-sea"))
    monkeypatch.setattr(sea, "ROUND_EXACT_SECONDS", math.inf)
    exact = sea.next_round(*position)
    monkeypatch.setattr(sea, "ROUND_EXACT_SECONDS", -1)
    rough, closer = sea.next_round(*position, 200), sea.next_round(*position, 800)
    assert (exact.method, rough.method, rough.samples) == ("exact", "sampled", 200)
    assert closer.error_bound == pytest.approx(rough.error_bound / 2, abs=1e-5)
    # Hoeffding's bound for 800 plays is 0.0576, and a round with no combat needs none of them.
    assert closer.error_bound < 0.0576 * (1 - exact.found["neither"])
    assert fates_in(closer) == pytest.approx(fates_in(exact), abs=closer.error_bound)


def test_the_odds_guess_neither_a_cell_nor_an_attack_factor(api):
    problem = refused(api.post("/v1/odds/engagement", json=engagement(TONE, BOISE)))
    assert {cell["chart"] for cell in problem["missing_cells"]} == {"surface"}
    request = engagement([ship("tone", section=4)], BOISE, charts="practice")
    refused(api.post("/v1/odds/engagement", json=request), saying="attack factor of tone")


def test_advice_is_given_on_the_round_that_is_being_fought(api):
    axis = [bomber("betty", section=4), bomber("far", section=0)]
    view = engage(api, axis, [warship("essex")], rolls(2, 2), charts="practice")
    path = f"/v1/engagements/{view['id']}"
    refused(api.post(f"{path}/advice"), 409)
    ok(api.put(f"{path}/answers/round.1.naval_air.axis", json={"value": True}))
    options = ok(api.post(f"{path}/advice"))["options"]
    assert sorted(option["kamikazes"] for option in options) == [[], ["betty"]]


def test_the_command_prints_the_next_round_and_the_whole(server, tmp_path):
    (file := tmp_path / "duel.json").write_text(json.dumps(DUEL))
    printed = cli("odds", "--procedure", "engagement", "--url", server.url, file).stdout
    assert "Who finds: axis: 40.0%, allies: 20.0%, both: 8.0%, neither: 48.0%." in printed
    assert "How it ends: no contact:" in printed
