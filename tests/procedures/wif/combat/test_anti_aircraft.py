"""B4."""

import random
from itertools import product

import pytest

from tests.builders import bomber, combat, entry, ship
from wif_kamikaze.procedures.wif.combat.losses import Exposed, Losses
from wif_kamikaze.procedures.wif.combat.state import Sortie
from wif_kamikaze.referee.referee import is_legal

FIRE = "strike.axis.anti_aircraft."


def test_damaged_ships_fire_at_half_and_the_total_is_rounded_once(fight):
    fleet = [ship("a", anti_air=3, damaged=True), ship("b", anti_air=3, damaged=True)]
    fleet += [ship("c", anti_air=1, damaged=True), ship("d", anti_air=2)]
    question = fight(combat([bomber("x"), bomber("y")], fleet, {"kamikazes": []}))["question"]
    assert (question["chart"], question["column"], question["row"]) == ("anti_aircraft", 6, 2)


@pytest.mark.parametrize(
    ("cell", "dice", "points"), [("-1/3", [8, 1, 8], 1), ("highest 2 of 4", [2, 9, 1, 5], 14)]
)
def test_the_chart_says_which_dice_to_add(fight, cell, dice, points):
    answers = {"kamikazes": [], FIRE + "dice": cell, FIRE + "roll": dice}
    done = fight(combat([bomber("x")], [ship("s", anti_air=1)], answers))
    assert done["strikes"]["axis"]["anti_aircraft_points"] == points
    assert entry(done, FIRE + "roll")["side"] == "allies"


def legal_by_the_words(points, bombers):
    """Every legal answer, straight from B4.2 and B4.3."""
    everything = sum(b.price for b in bombers)
    for fates in product("-da", repeat=len(bombers)):
        destroy, abort = ([b for b, f in zip(bombers, fates, strict=True) if f == x] for x in "da")
        if len(abort) > 1 or (abort and (abort[0].price == 5 or points % 10 < 5)):
            continue
        spent = sum(b.price for b in destroy) + 5 * len(abort)
        if spent != points // 5 * 5 and not (
            len(destroy) == len(bombers) and everything < points // 5 * 5
        ):
            continue
        room = [
            0 if b in destroy else b.payload_if_aborted if b in abort else b.payload
            for b in bombers
        ]
        for taken in product(*(range(factors + 1) for factors in room)):
            if sum(taken) == min(points - spent, sum(room)):
                yield {
                    "destroy": [b.id for b in destroy],
                    "abort": [b.id for b in abort],
                    "reduce": {b.id: n for b, n in zip(bombers, taken, strict=True) if n},
                }


def test_the_legal_losses_are_exactly_those_of_the_rule():
    rng = random.Random(4)
    for _ in range(150):
        bombers = tuple(
            Exposed(
                id,
                rng.choice([5, 10]),
                factors := rng.randint(0, 3),
                1,
                Sortie(id),
                rng.choice([0, factors // 2]),
            )
            for id in "abc"[: rng.randint(1, 3)]
        )
        losses = Losses("key", "axis", rng.randint(1, 33), bombers)
        legal = list(legal_by_the_words(losses.points, bombers))
        assert legal
        assert losses.only() == (legal[0] if len(legal) == 1 else None)
        for fates, taken in product(
            product("-da", repeat=len(bombers)), product(range(4), repeat=len(bombers))
        ):
            answer = {
                "destroy": [b.id for b, fate in zip(bombers, fates, strict=True) if fate == "d"],
                "abort": [b.id for b, fate in zip(bombers, fates, strict=True) if fate == "a"],
                "reduce": {b.id: n for b, n in zip(bombers, taken, strict=True) if n},
            }
            assert is_legal(losses, answer) == (answer in legal)


def test_the_active_side_faces_the_guns_first_and_both_do_before_any_attack(fight):
    axis, allies = (
        [bomber("a"), ship("kaga", anti_air=1)],
        [bomber("b"), ship("hornet", anti_air=1)],
    )
    request = combat(axis, allies, {"kamikazes": []}, active_side="allies", apply_hits=True)
    assert fight(request)["question"]["key"] == "strike.allies.anti_aircraft.dice"
    request["answers"]["strike.allies.anti_aircraft.dice"] = "none"
    assert fight(request)["question"]["key"] == FIRE + "dice"
