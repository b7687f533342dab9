"""Random fires, with each outcome worked out afresh from the steps that were placed."""

import random
from collections import Counter
from fractions import Fraction

from tests.procedures.playing import Player
from tests.procedures.saipan.random_fires import random_answer, random_fire

COLUMNS = [*(Fraction(1, n) for n in (4, 3, 2)), *map(Fraction, range(1, 11))]


def strength(unit):
    return 1 if unit.get("disrupted") else unit["strength"] - unit.get("steps_lost", 0)


def lives(unit):
    if "steps_lost" in unit:
        return min(4, unit["strength"]) - unit["steps_lost"]
    return 2 if unit["kind"] == "hq" and not unit["disrupted"] else 1


def check_odds(request, play):
    fire = request["points"]["naval"] + sum(unit["support"] for unit in request["supporting"])
    for unit in request["firing"]:
        value = request["fort_multiplier"] if unit["kind"] == "fort" else unit["fire_value"]
        fire += strength(unit) * value
    target = sum(map(strength, request["targets"]))
    odds = max((c for c in COLUMNS if c <= Fraction(fire, target)), default=COLUMNS[0])
    assert (play["fire"], play["target"]) == (fire, target)
    assert play["odds"] == f"{odds.numerator}:{odds.denominator}"
    assert play["question"]["column"] == COLUMNS.index(odds) - 3


def check_losses(request, play):
    targets, cell = {unit["id"]: unit for unit in request["targets"]}, play["result"]
    placed = [e["value"] for e in play["journal"] if e.get("key", "").startswith("loss")]
    due = int("0" + "".join(filter(str.isdigit, cell)))
    due += "R" in cell and not request["can_retreat"]
    tanks = [id for id, unit in targets.items() if unit["kind"] == "tank"]
    if "*" in cell and request["firer"] == "japan" and tanks:
        due += 1
        assert placed[0] in tanks
    assert len(placed) == min(due, sum(map(lives, targets.values())))
    for id, unit in targets.items():
        now, lost = play["units"][id], placed.count(id)
        leaves = "R" in cell and request["can_retreat"] and unit["kind"] != "fort"
        if lost >= lives(unit):
            assert (lost, now["fate"], now["strength"]) == (lives(unit), "eliminated", 0)
            continue
        assert now == {
            "fate": "retreated" if leaves else "standing",
            "strength": 1 if lost and unit["kind"] == "hq" else strength(unit) - lost,
            "disrupted": unit["kind"] == "hq" and (unit["disrupted"] or lost > 0),
            "spent": leaves and unit["kind"] == "artillery",
        }
    felt = sum("steps_lost" in targets[id] for id in placed) if request["firer"] == "us" else 0
    assert play["resistance"] == max(0, request["resistance"] - 2 * felt)
    gone = all(play["units"][id]["fate"] == "eliminated" for id in targets)
    in_attack = (request["firer"], request["situation"]) == ("japan", "attack")
    assert play["reaction_check"] == (gone and in_attack)


def test_random_fires_add_up_and_verify():
    player, seen = Player("saipan_fire"), Counter()
    for seed in range(250):
        rng = random.Random(seed)
        request = random_fire(rng, rng.randint(1, 3)) | {"seed": str(seed)}
        play = player.open(request)
        check_odds(request, play)
        while play["question"]:
            play = player.answer(play, random_answer(rng, play))
        check_losses(request, play)
        assert all(play["units"][unit["id"]]["spent"] for unit in request["supporting"])
        player.check_finished(request, play, "fire")
        seen.update([play["odds"], play["reaction_check"]])
    assert all(seen[each] for each in ("1:4", "1:2", "1:1", "10:1", True))
