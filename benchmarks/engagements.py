"""What an engagement and its odds cost as they grow: python -m benchmarks.engagements [FIRST_SEED]"""

import statistics
import sys
import time
import tracemalloc

from benchmarks.fleets import carrier_forces
from benchmarks.forces import USUAL, carrier_battle, raid
from tests.random_play import Local
from tests.random_sea import LocalSea
from wif_kamikaze.campaign.engagements import ENGAGEMENT
from wif_kamikaze.procedures.wif.odds import sea
from wif_kamikaze.procedures.wif.odds.solver import odds

AUTO = {"auto": True}


def on_auto(request, seed, orders=AUTO):
    for side in ("axis", "allies"):
        request[side]["orders"] = orders
    return request | {"charts": "practice", "seed": str(seed)}


def endless(rounds):
    """The convoys make every search succeed, and nobody has anything to fire."""
    request = {"variant": "original"}
    for side in ("axis", "allies"):
        convoy = {"id": side, "defense": 10, "section": 4, "convoy_points": 5, "count": 12}
        request[side] = {"ships": [convoy]}
    return on_auto(request, 0, AUTO | {"abort": {"round": rounds}})


def seconds(work, *arguments):
    began = time.process_time()
    answer = work(*arguments)
    return time.process_time() - began, answer


def per_entry(name, requests):
    """From the request to the stored view. A step writes about one entry of the journal."""
    local, times, memory = LocalSea(), [], []
    for request in requests:
        spent, view = seconds(local.open, request)
        tracemalloc.start()
        local.open(request)
        memory.append(tracemalloc.get_traced_memory()[1] / view["entries"])
        tracemalloc.stop()
        times.append(spent / view["entries"])
    print(
        f"{name:24} {1e6 * statistics.median(times):5.0f} us and {statistics.median(memory) / 1000:4.1f} kB an entry"
    )


def one_answer(rounds):
    """A request that ends the engagement, after it has been stored for so many rounds."""
    local, request, times = LocalSea(), endless(100), []
    request["axis"]["orders"] = {"auto": True, "abort": "ask"}
    request["allies"]["orders"] = {"auto": True, "abort": "never"}
    request["answers"] = {f"round.{n}.abort.axis": False for n in range(1, rounds)}
    for _ in range(9):
        view = local.open(request)
        times.append(seconds(local.answer, view, {view["question"]["key"]: True})[0])
    print(f"An answer in round {rounds:3}      {1000 * statistics.median(times):5.1f} ms")


def main(first_seed=1):
    per_entry("Warming up", [endless(5)])
    for times in (1, 3, 10):
        # Both searches succeed, so that there is a combat to measure.
        found = {"answers": {f"round.1.search.{side}.roll": [1] for side in ENGAGEMENT.sides}}
        per_entry(
            f"{times} x the usual forces",
            [on_auto(carrier_forces(n, times=times), n) | found for n in range(9)],
        )
    for rounds in (3, 10, 100):
        per_entry(f"{rounds} rounds", [endless(rounds)] * 9)
        one_answer(rounds)
    for variant in ("original", "replacement"):
        runs = {"usual combat": [], "carrier combat": [], "next round": []}
        for seed in range(first_seed, first_seed + 7):
            runs["usual combat"].append(
                seconds(odds, Local().situation(raid(USUAL, variant, seed)))
            )
            runs["carrier combat"].append(
                seconds(odds, Local().situation(carrier_battle(2, 4, variant, seed)))
            )
            position = LocalSea().position(on_auto(carrier_forces(seed, variant), seed))
            runs["next round"].append(seconds(sea.next_round, *position))
        thrice = on_auto(carrier_forces(first_seed, variant, 3), first_seed)
        runs["3 x, next round"] = [seconds(sea.next_round, *LocalSea().position(thrice))]
        runs["whole engagement"] = [seconds(sea.whole, *position)]
        for name, each in runs.items():
            spent, bound = (
                statistics.median(s for s, _ in each),
                max(o.error_bound for _, o in each),
            )
            print(
                f"Odds, {variant:12} {name:17} {1000 * spent:6.0f} ms, within {100 * bound:.1f} points"
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
