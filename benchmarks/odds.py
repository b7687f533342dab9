"""How fast the odds are, from cold: python -m benchmarks.odds [FIRST_SEED]"""

import gc
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import icepool
import psutil

from benchmarks.forces import LARGE, USUAL, carrier_battle, raid
from tests.builders import ok
from tests.random_play import Local
from tests.servers import Server
from wif_kamikaze.procedures.registry import practice
from wif_kamikaze.procedures.wif.charts import AIR_TO_AIR, air_result, dice_pool, hits_of
from wif_kamikaze.procedures.wif.odds import dice
from wif_kamikaze.procedures.wif.odds.advice import advise
from wif_kamikaze.procedures.wif.odds.solver import odds, sample
from wif_kamikaze.procedures.wif.units import rounded
from wif_kamikaze.schemas.requests import Weights
from wif_kamikaze.text.data import decoder, encode

VARIANTS = ("original", "replacement")


def timed(work, request, *more):
    """Seconds of processor time and the answer, with nothing left over from the last run."""
    situation = Local().situation(request)
    situation = decoder(type(situation))(encode(situation))
    for cached in (dice.totals, air_result, dice_pool, hits_of):
        cached.cache_clear()
    began = time.process_time()
    answer = work(situation, *more)
    return time.process_time() - began, answer


def report(name, runs):
    seconds = [each for each, _ in runs]
    # Advice is only as exact as its roughest option.
    answers = [max(getattr(a, "options", [a]), key=lambda each: each.error_bound) for _, a in runs]
    exact = sum(answer.method == "exact" for answer in answers)
    bound = max(answer.error_bound for answer in answers)
    print(
        f"{name:48} median {statistics.median(seconds):6.3f} s, worst {max(seconds):6.3f} s, "
        f"{exact} of {len(runs)} exact, error bound {bound:.4f}"
    )


def fight_in_icepool(request, rounds=20):
    """The air-to-air phase alone, under the default orders. Gives the bombers cleared.

    Its state is only the two lines and the bombers cleared, and each roll is reduced to its effect
    first: both are in icepool's favour.
    """
    book, twice = practice(), request["variant"] == "replacement"
    planes = {p["id"]: p for side in ("axis", "allies") for p in request[side]["aircraft"]}

    @cache
    def shot(column):
        return (2 @ icepool.d10).map(lambda roll: book.find(AIR_TO_AIR, column, roll).value[:2])

    def strength(line):
        return 10 * planes[line[0]]["air_to_air"] + sum(planes[p]["air_to_air"] for p in line[1:])

    def load(bomber):
        plane = planes[bomber[0]]
        return plane["build_cost"] * (2 - bomber[1]) if twice else plane["air_to_sea"]

    def one_round(escorts, bombers, fighters, cleared):
        if not fighters or not (escorts or bombers):
            return escorts, bombers, fighters, cleared
        gap = strength(escorts or (bombers[0][0],)) - strength(fighters)
        ours = shot(rounded(gap, 10)) if escorts or not twice else icepool.Die(["no"])

        def apply(theirs, ours, escorts=escorts, bombers=bombers, cleared=cleared):
            left = fighters[1:] if ours[1] in "XA" else fighters
            if theirs[1] == "C" and bombers:
                chosen = (max if theirs[0] == "D" else min)(bombers, key=load)
                bombers, cleared = tuple(b for b in bombers if b != chosen), (*cleared, chosen)
            elif theirs[1] in "XA" and escorts and (theirs[0] == "D" or not bombers):
                escorts = escorts[1:]
            elif theirs[1] in "XA":
                flips = twice and theirs[1] == "A" and not bombers[0][1]
                bombers = (((bombers[0][0], 1),) if flips else ()) + bombers[1:]
            if not left:
                bombers, cleared = (), cleared + bombers
            return escorts, bombers, left, tuple(sorted(cleared))

        return icepool.map(apply, shot(rounded(-gap, 10)), ours, star=False)

    axis = request["axis"]["aircraft"]
    state = (
        tuple(p["id"] for p in axis if p["type"] == "FTR"),
        tuple((p["id"], 0) for p in axis if p["type"] != "FTR"),
        tuple(p["id"] for p in request["allies"]["aircraft"]),
        (),
    )
    return (
        icepool.Die([state])
        .map(one_round, star=True, repeat=rounds)
        .map(lambda end: end[3], star=False)
    )


def side_by_side(variant, seed):
    request = raid(USUAL, variant, seed)
    ours = statistics.median(timed(odds, request)[0] for _ in range(5))
    began = time.process_time()
    cleared = fight_in_icepool(request)
    theirs = time.process_time() - began
    sampling, _ = timed(sample, request, float("inf"), 40_000)
    # With no guns, a strike has 0 factors just when no bomber was cleared.
    unarmed = request | {"answers": {"strike.axis.anti_aircraft.points": 0}}
    none_cleared = timed(odds, unarmed)[1].strikes["axis"].factors["0"]
    assert abs(float(cleared.probability(())) - none_cleared) < 0.002, (
        "icepool models another fight"
    )
    print(
        f"usual, {variant:12} ours {1000 * ours:.0f} ms; icepool {theirs:.2f} s ({theirs / ours:.0f} x); "
        f"40,000 plays {sampling:.1f} s ({sampling / ours:.0f} x)"
    )


def fleet_battles(variant, seed):
    surprised = carrier_battle(3, 6, variant, seed)
    surprised["axis"]["surprise_points"] = 6
    built_in = {"options": {"carrier_planes": False}}
    return {
        **{f"{n} + {2 * n} a side": carrier_battle(n, 2 * n, variant, seed) for n in (2, 3, 4)},
        "3 + 6 with surprise": surprised,
        "2 + 4 built-in groups": carrier_battle(2, 4, variant, seed) | built_in,
    }


def peak_memory(seed):
    """Of a real server and its odds process, as proportional set size, through the hardest jobs."""
    requests = [*fleet_battles("replacement", seed).values()]
    requests += [
        carrier_battle(5, 10, "replacement", seed),
        raid((6, 12, 8, 30), "replacement", seed),
    ]
    peak = 0
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "odds.db")) as server,
        server.client() as api,
        ThreadPoolExecutor() as threads,
    ):
        parent = psutil.Process(server.process.pid)
        for path in ("/v1/odds", "/v1/odds/advice"):
            for request in requests:
                asking = threads.submit(api.post, path, json=request)
                while not asking.done():
                    peak = max(
                        peak, sum(p.memory_full_info().pss for p in (parent, *parent.children()))
                    )
                    time.sleep(0.03)
                ok(asking.result())
    print(f"peak memory of the server with its odds process: {peak / 1e6:.0f} MB")


def main(first_seed=1):
    gc.freeze()
    gc.set_threshold(50_000)  # As in the server's odds process.
    seeds = range(first_seed, first_seed + 7)
    for variant in VARIANTS:
        report(f"usual, {variant}", [timed(odds, raid(USUAL, variant, seed)) for seed in seeds])
        report(f"large, {variant}", [timed(odds, raid(LARGE, variant, seed)) for seed in seeds])
        battles = [fleet_battles(variant, seed) for seed in seeds[:5]]
        for name in battles[0]:
            report(f"carriers, {name}, {variant}", [timed(odds, each[name]) for each in battles])
        weights = Weights()
        for name, size in (("unopposed", (0, 8, 0, 30)), ("large", LARGE)):
            runs = [timed(advise, raid(size, variant, seed), weights) for seed in seeds[:5]]
            report(f"advice for 8, {name}, {variant}", runs)
    for variant in VARIANTS:
        side_by_side(variant, first_seed)
    peak_memory(first_seed)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
