"""The odds of the next round, and of a whole engagement."""

import json

import pytest

from tests.builders import bomber, example, ok, refused, ship
from tests.random_sea import LocalSea, engage, engagement, force, rolls, warship
from tests.servers import cli
from wif_kamikaze.procedures.wif.odds import sea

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


def test_a_large_round_is_sampled_with_a_bound_that_more_plays_narrow(api):
    usual, closer = (
        ok(api.post(f"/v1/odds/engagement/next-round{query}", json=example("east-china-sea")))
        for query in ("", "?plays=600")
    )
    assert (usual["method"], usual["samples"]) == ("sampled", 300)
    assert 0 < closer["error_bound"] < usual["error_bound"]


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
