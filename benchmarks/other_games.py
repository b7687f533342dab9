"""Time and memory of the three procedures from other games: python -m benchmarks.other_games

Each play is a random legal one, answered a question at a time through the service and an SQLite
database in memory. Times are CPU time.
"""

import random
import statistics
import time
import tracemalloc

from tests.procedures.banzai import random_charges
from tests.procedures.henderson import random_phases
from tests.procedures.playing import Player
from tests.procedures.saipan import random_fires
from wif_kamikaze.procedures.banzai import models as banzai
from wif_kamikaze.procedures.henderson import models as henderson
from wif_kamikaze.procedures.saipan import models as saipan

PLAYS = 10
# By procedure: its random request, its random answer, and the usual and the largest size.
GAMES = {
    "banzai_charge": (
        random_charges.random_charge,
        random_charges.random_answer,
        (5, 3),
        (banzai.MOST_UNITS, banzai.MOST_UNITS),
    ),
    "marine_phase": (
        random_phases.random_phase,
        random_phases.random_answer,
        (15, 15, 10, 4),
        (
            henderson.MOST_POSITIONS,
            henderson.MOST_MARINES,
            henderson.MOST_JAPANESE,
            henderson.MOST_ACTIONS,
        ),
    ),
    "saipan_fire": (
        random_fires.random_fire,
        random_fires.random_answer,
        (3,),
        (saipan.MOST_UNITS,),
    ),
}


def requests_of(name, size, seed, cost):
    """Plays one to its end. Gives the cost of each request."""
    make, answer, *_ = GAMES[name]
    rng, player = random.Random(seed), Player(name)
    play, first = cost(player.open, make(rng, *size) | {"seed": str(seed)})
    costs = [first]
    while play["question"]:
        play, next_cost = cost(player.answer, play, answer(rng, play))
        costs.append(next_cost)
    return costs


def milliseconds(call, *arguments):
    began = time.process_time()
    return call(*arguments), 1000 * (time.process_time() - began)


def megabytes(call, *arguments):
    tracemalloc.start()
    result = call(*arguments), tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    return result


if __name__ == "__main__":
    for name, (*_, usual, largest) in GAMES.items():
        requests_of(name, usual, 0, milliseconds)
        sizes = {"usual": usual, "10 x usual": [10 * n for n in usual], "largest": largest}
        for title, size in sizes.items():
            times = [
                t for seed in range(PLAYS) for t in requests_of(name, size, seed, milliseconds)
            ]
            peak = max(requests_of(name, size, 0, megabytes))
            print(
                f"{name:13} {title:10} {statistics.median(times):6.1f} ms a request, "
                f"{max(times):6.1f} at worst, {peak:5.2f} MB"
            )
