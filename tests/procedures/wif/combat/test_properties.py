"""Random legal combats, played by random legal answers."""

import random

import pytest

from tests.builders import outcome
from tests.random_play import Local, random_answer, random_combat
from wif_kamikaze.schemas.replies import Combat
from wif_kamikaze.service.verify import verify


@pytest.mark.parametrize("batch", range(4))
def test_combats_end_agree_whole_and_stepwise_keep_every_unit_and_verify(batch):
    local = Local()
    for seed in range(100 * batch, 100 * batch + 100):
        rng = random.Random(seed)
        request = random_combat(rng) | rng.choice([{"dice": "ask"}, {"seed": str(seed)}])
        combat, answers = local.open(request), {}
        while question := combat["question"]:
            assert len(answers) < 400, seed
            answers[question["key"]] = random_answer(rng, question)
            combat = local.answer(combat, {question["key"]: answers[question["key"]]})
            assert_every_unit_is_in_one_place(request, combat)

        if "seed" in request:
            # A result sent ahead without its roll would skip that roll.
            answers |= {
                e["key"]: e["dice"]
                for e in combat["journal"]
                if "dice" in e and "air_to" in e["key"]
            }
        whole = local.open(request | {"answers": answers})
        assert outcome(whole) == outcome(combat), seed
        assert whole["unused_answers"] == []
        if "seed" not in request:
            assert whole["journal"] == combat["journal"], seed
        assert all(plane["fate"] for plane in combat["aircraft"].values())
        assert Combat.model_validate(combat).model_dump(mode="json") == combat
        assert verify(local.record(combat)), seed


def assert_every_unit_is_in_one_place(request, combat):
    for kind in ("aircraft", "ships", "ground_units"):
        assert sorted(combat[kind]) == sorted(
            u["id"] for side in ("axis", "allies") for u in request[side][kind]
        )
    placed = [
        plane
        for lines in combat["lines"].values()
        for line in lines.values()
        for plane in line
        if plane not in combat["ships"]
    ]
    placed += [id for id, plane in combat["aircraft"].items() if plane["fate"] == "destroyed"]
    assert len(placed) == len(set(placed))
    if not (combat["question"] or {"key": ""})["key"].startswith("line_up"):
        assert set(placed) == set(combat["aircraft"])


def test_auto_finishes_any_combat_in_one_request_and_never_declares():
    local = Local()
    for seed in range(300):
        request = random_combat(random.Random(seed), planes=8) | {
            "charts": "practice",
            "seed": str(seed),
        }
        request["axis"]["auto"] = request["allies"]["auto"] = True
        combat = local.open(request)
        assert combat["status"] == "complete", seed
        if request["variant"] == "original":
            assert not any(plane["kamikaze"] for plane in combat["aircraft"].values())
        # The replay checks that each automatic choice was legal.
        assert verify(local.record(combat)), seed
