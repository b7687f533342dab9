"""Random legal charges, held against plane geometry at every impulse."""

import random
from collections import Counter

from tests.procedures.banzai.random_charges import (
    CENTRES,
    centre,
    degrees_off,
    hexes_between,
    near,
    random_answer,
    random_charge,
)
from tests.procedures.playing import Player


def range_of(play, hex):
    first, middle, last = map(centre, play["grain"])
    line = [start + n * (last - first) for n in range(-20, 20) for start in (first, middle)]
    return min(hexes_between(CENTRES[hex], at) for at in line)


def broken_rule(request, play, id, hex):
    unit, angle = play["units"][id], degrees_off(play, id, hex)
    enemy = any(enemy["hex"] == hex for enemy in request["enemies"])
    if angle > (120 if enemy else 60):
        return "A25.23"
    if any(hexes_between(CENTRES[left], CENTRES[hex]) < 2 for left in unit["left"]):
        return "A25.2322"
    if unit["range_counter"] and range_of(play, hex) > unit["range"]:
        return "A25.2321"
    return "A25.23" if play["spent"] + request["costs"].get(hex, request["cost"]) > 8 else None


def legal_hexes(request, play):
    hexes = {
        id: sorted(h for h in near(unit["hex"], 1, 1) if not broken_rule(request, play, id, h))
        for id, unit in play["units"].items()
        if unit["fate"] in ("charging", "stopped")
    }
    return {id: each for id, each in hexes.items() if each}


def check_impulse(request, before, moves, after):
    costs = [request["costs"].get(move["to"], request["cost"]) for move in moves]
    assert after["spent"] == before["spent"] + max(costs) <= 8
    for move in moves:
        was, now = (play["units"][move["unit"]] for play in (before, after))
        assert (now["hex"], now["left"]) == (move["to"], [*was["left"], was["hex"]])
        assert now["range"] == range_of(after, now["hex"])
        keeps = was["range_counter"] and now["range"] == was["range"]
        assert now["range_counter"] == (now["range"] > was["range"] or keeps)
        fights = any(enemy["hex"] == now["hex"] for enemy in request["enemies"])
        assert now["fate"] == ("close_combat" if fights else "charging")


def test_random_charges_follow_the_geometry_and_verify():
    player, refusals = Player("banzai_charge"), Counter()
    for seed in range(60):
        rng = random.Random(seed)
        request = random_charge(rng)
        play = player.open(request)
        while question := play["question"]:
            answer = random_answer(rng, play)
            if moving := question["key"].endswith("moves"):
                assert question["legal"]["hexes"] == legal_hexes(request, play), seed
                id = answer[0]["unit"]
                for hex in near(play["units"][id]["hex"], 1, 1):
                    if rule := broken_rule(request, play, id, hex):
                        assert player.refusal(play, [{"unit": id, "to": hex}]).rule == rule, seed
                        refusals[rule] += 1
            before, play = play, player.answer(play, answer)
            if moving:
                check_impulse(request, before, answer, play)
        assert legal_hexes(request, play) == {}, seed
        assert all(unit["lax"] == (unit["fate"] != "lost") for unit in play["units"].values())
        player.check_finished(request, play, "spent")
    assert refusals.keys() == {"A25.23", "A25.2321", "A25.2322"}
