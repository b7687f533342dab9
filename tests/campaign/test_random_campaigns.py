"""Random combats and engagements in one game, with own forces, roles, corrections and voids."""

import os
import random

import pytest

from tests.builders import Game, ok
from tests.random_play import random_combat
from tests.random_sea import random_answer, random_engagement
from wif_kamikaze.service.verify import verify

GAMES = int(os.environ.get("WIF_RANDOM_GAMES", "8"))
STATES = ["undamaged", "damaged", "destroyed"]


def with_a_plan(rng, force):
    for plane in force["aircraft"]:
        if plane["type"] in ("FTR", "CVP") and not {"kamikaze", "deaths_head"} & set(plane):
            plane |= {"role": "fighter"} if rng.random() < 0.5 else {}
    rng.shuffle(force["aircraft"])
    return force | {"auto": rng.random() < 0.3}


def play_out(rng, seats, path, view, brought=None):
    while question := view["question"]:
        key, seat = question["key"], seats[question["side"] or "axis"]
        if key.endswith(f"line_up.{question['side']}"):
            twins = [
                e for e in view["journal"] if e.get("key", "").startswith(key.rpartition(".")[0])
            ]
            assert {entry["decided_by"] for entry in twins} <= {"only_choice"}
            question = ok(seat.get(f"{path}/{view['id']}"))["question"]
        if key.startswith(("forces.", "accept.", "throw.")):
            value = brought if key.startswith("forces.") else True
        else:
            value = random_answer(rng, question)
        view = ok(seat.put(f"{path}/{view['id']}/answers/{key}", json={"value": value}))
    return view


def fight(rng, game, variant):
    """The view of the revision that counts, or None if it was voided."""
    path, make = rng.choice(
        [("/v1/combats", random_combat), ("/v1/engagements", random_engagement)]
    )
    while (request := make(rng))["variant"] != variant or not request["options"]["carrier_planes"]:
        pass
    opener, other = rng.sample(["axis", "allies"], 2)
    seats, brought = {"axis": game.axis, "allies": game.allies}, None
    request |= {"game": game.id, opener: with_a_plan(rng, request[opener])}
    request["options"] = {"rain_halves_at_sea": True}
    if rng.random() < 0.6:
        brought = with_a_plan(rng, request.pop(other))
    view = play_out(rng, seats, path, ok(seats[opener].post(path, json=request)), brought)
    if view["ships"] and rng.random() < 0.4:
        slip = {"units": {rng.choice(list(view["ships"])): {"defense": rng.choice([0, 10])}}}
        revision = ok(seats[other].post(f"{path}/{view['id']}/corrections", json=slip))
        view = play_out(rng, seats, path, revision)
    if rng.random() < 0.2:
        for seat in seats.values():
            ok(seat.post(f"{path}/{view['id']}/void"))
        return None
    return view


@pytest.mark.parametrize("seed", range(GAMES))
def test_the_list_shows_the_worst_of_what_counts_and_the_export_verifies(server, seed):
    rng = random.Random(seed)
    variant, host = rng.choice(["original", "replacement"]), rng.choice(["axis", "neither"])
    game = Game(server, variant, host, charts="practice", **({"seed": "s"} if seed % 2 else {}))
    ships = [{"id": f"allies-ship-{n}", "defense": 5} for n in range(5)]
    ok(game.allies.put(f"{game.path}/counters", json={"ships": ships}))
    worst = dict.fromkeys((ship["id"] for ship in ships), 0)
    for view in filter(None, (fight(rng, game, variant) for _ in range(3))):
        for posted in view["forces"]["allies"]["ships"]:
            harm = STATES.index(view["ships"][id := posted["id"]]["fate"])
            if id in worst and harm > posted.get("damaged", False):
                worst[id] = max(worst[id], harm)
    listed = ok(game.axis.get(f"{game.path}/counters"))["allies"]
    states = ["ready", "damaged", "destroyed"]
    assert {id: states.index(listed[id]["state"]) for id in worst} == worst
    assert verify(ok(game.axis.get(f"{game.path}/export")))
