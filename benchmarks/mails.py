"""How many mails an engagement takes: python -m benchmarks.mails [HOW_MANY]

Two seats play on a real server, and the host opens. A mail is counted each time the turn passes,
and one for the result. A player who is asked gives the suggested answer.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks.fleets import carrier_forces
from tests.builders import Game, ok
from tests.servers import COMMAND, Server
from wif_kamikaze.procedures.wif.orders.deputy import DEFAULTS

# A test game needs no throws, so it would count too few. This server's own secrets are seeded.
SEEDED = (
    "import random, runpy, secrets; rng = random.Random(0); "
    "secrets.token_hex = lambda n=32: rng.randbytes(n).hex(); "
    "runpy.run_module('wif_kamikaze', run_name='__main__')"
)
# How a player who gives no standing orders says to go on, when a fight or an attack first asks him.
IN_THE_AIR = ("lose", "hit", "clear_own", "clear_enemy", "break_off", "surprise")
IN_THE_ATTACK = ("anti_aircraft", "enemy_ships", "own_ships", "surprise")
RUNS = {
    "air_to_air": IN_THE_AIR,
    "kamikazes": IN_THE_ATTACK,
    "strike": IN_THE_ATTACK,
    "surface": IN_THE_ATTACK,
}


def singly(view):
    question = view["question"]
    return {question["key"]: True if question["suggested"] is None else question["suggested"]}


def in_runs(view):
    """All that a player can settle in one visit. It never reaches beyond the round."""
    ((key, value),) = singly(view).items()
    then = {name: DEFAULTS[name] for part in key.split(".")[2:] for name in RUNS.get(part, ())}
    return {key: {"value": value, "then": then} if then else value}


WAYS = {
    "No orders, one answer at a time (the old way)": ({}, singly),
    "No orders, one answer for each run": ({}, in_runs),
    "Both careful, one answer at a time": ({"preset": "careful"}, singly),
    "Both careful, one answer for each run": ({"preset": "careful"}, in_runs),
    "Both on auto": ({"auto": True}, singly),
}


def mails_for(game, request, answering):
    """The mails, and the finished engagement."""
    view = ok(game.axis.post("/v1/engagements", json=request | {"game": game.id}))
    mails, at_the_table = 1, "axis"
    while question := view["question"]:
        side = question["side"]
        mails, at_the_table = mails + (side != at_the_table), side
        path = f"/v1/engagements/{view['id']}/answers"
        view = ok(getattr(game, side).patch(path, json=answering(view)))
    return mails, view


def choices_in(view):
    own = (e for e in view["journal"] if e.get("key", "").startswith("round."))
    return sum(entry.get("decided_by") == "player" for entry in own)


def main(count):
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "mails.db"
        command = [COMMAND[0], "-c", SEEDED, "serve", "--database", str(database)]
        with Server(database, command=command) as server:
            print(
                "Medians: mails (and the mean), mails with 3 rounds or more, choices made by hand"
            )
            for variant in ("original", "replacement"):
                for name, (orders, answering) in WAYS.items():
                    game = Game(server, variant, host="axis", charts="practice")
                    for seat in (game.axis, game.allies):
                        ok(seat.put(f"{game.path}/orders", json=orders))
                    played = [
                        mails_for(game, carrier_forces(n, variant), answering) for n in range(count)
                    ]
                    mails = [each for each, _ in played]
                    long = [
                        each
                        for each, view in played
                        if sum(bool(r["type"]) for r in view["rounds"]) >= 3
                    ]
                    print(
                        f"{variant:12} {name:47} {statistics.median(mails):5g} ({statistics.mean(mails):4.1f})"
                        f" {statistics.median(long or [0]):5g} of {len(long):3}"
                        f" {statistics.median(choices_in(view) for _, view in played):5g}"
                    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 61)
