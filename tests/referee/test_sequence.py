"""One written order gives both the next step and which questions have passed."""

import random
from itertools import pairwise

import pytest
from msgspec import convert

from tests.random_play import Local, random_answer, random_combat
from wif_kamikaze.campaign.combats import COMBAT
from wif_kamikaze.charts.book import Found
from wif_kamikaze.documents import example
from wif_kamikaze.procedures.wif.requests import CombatRequest
from wif_kamikaze.procedures.wif.units import Battle
from wif_kamikaze.referee.dice import derive
from wif_kamikaze.referee.prefixed import Prefixed
from wif_kamikaze.referee.referee import Answer, Referee, Sheet, Sources
from wif_kamikaze.referee.sequence import DONE
from wif_kamikaze.schemas.answers import read_answers


def test_every_question_comes_after_those_before_it_in_the_journal():
    rng, local, pairs = random.Random(11), Local(), 0
    for _ in range(60):
        combat = local.open(random_combat(rng) | {"dice": "ask"})
        while question := combat["question"]:
            combat = local.answer(combat, {question["key"]: random_answer(rng, question)})
        battle = convert(combat["forces"], Battle)
        keys = [entry["key"] for entry in combat["journal"] if "key" in entry]
        for earlier, later in pairwise(keys):
            pairs += 1
            assert COMBAT.has_passed(battle, earlier, later, ()), (earlier, later)
            assert not COMBAT.has_passed(battle, later, earlier, ())
    assert pairs > 500


def test_a_prefixed_table_runs_a_combats_steps_under_other_keys():
    request = CombatRequest.model_validate(example("bay-of-bengal"))
    battle, _ = COMBAT.set_up(request, None)
    given = read_answers(COMBAT.keys, request.answers, "")
    held = {f"round.2.{key}": Answer(answer.value) for key, answer in given.items()}
    sources = Sources(lambda _: None, lambda cell: Found("4X 1D 2A", "book"), None, "entered")
    referee, state = Referee([], Sheet({"": dict(held)}), sources, {}), COMBAT.start(battle)
    while state.step != DONE:
        state = COMBAT.sequence.advance(battle, state, Prefixed(referee, "round.2."))
    assert COMBAT.outcome_of(battle, state).strikes["axis"].factors == 22
    assert held.keys() <= referee.settled.keys()
    assert all(key.startswith("round.2.") for key in referee.settled)


@pytest.mark.parametrize("sides", [2, 6, 100, 256, 1000])
def test_dice_have_any_number_of_sides(sides):
    dice = derive("00" * 32, ("", ""), "roll", 30 * sides, sides)
    assert set(dice) == set(range(1, sides + 1))
