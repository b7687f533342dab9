"""Storing and reading combats under load: python -m benchmarks.service [SECONDS]"""

import statistics
import sys
import tempfile
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil

from benchmarks import load
from benchmarks.forces import LARGE, USUAL, carrier_battle, raid
from tests.builders import ok
from tests.servers import Server

ROUNDS = 3
POSTS = [
    load.request("POST", "/v1/combats", raid(USUAL, variant, seed))
    for seed in range(50)
    for variant in ("original", "replacement")
]


def reads_of(server):
    with server.client() as api:
        made = [
            ok(api.post("/v1/combats", json=raid(USUAL, "original", seed))) for seed in range(100)
        ]
    return [load.request("GET", f"/v1/combats/{combat['id']}") for combat in made]


def side_by_side(servers, seconds):
    """The servers take turns, so that a slow moment of the machine falls on all alike."""
    reads = {name: reads_of(server) for name, server in servers.items()}
    for what, requests in (("store", dict.fromkeys(servers, POSTS)), ("read", reads)):
        results = {name: [] for name in servers}
        for _ in range(ROUNDS):
            for name, server in servers.items():
                results[name].append(load.run(server.port, requests[name], 32, seconds))
        rates = {name: statistics.median(r.rate for r in runs) for name, runs in results.items()}
        for name, rate in rates.items():
            errors = sum(result.errors for result in results[name])
            print(
                f"{what:5} {name:10} {rate:6.0f} a second, {errors} errors; ours is {rates['ours'] / rate:.2f} x"
            )
    return reads["ours"]


@contextmanager
def meanwhile(work):
    done = threading.Event()

    def repeat():
        while not done.is_set():
            work(done)

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def under_stress(server, reads, seconds):
    family = psutil.Process(server.process.pid)
    peaks = {"server": 0, "with its helpers": 0}

    def weigh(done):
        # Proportional size, so that libraries which the processes share count once.
        sizes = [p.memory_full_info().pss / 1e6 for p in (family, *family.children())]
        peaks.update(
            zip(peaks, map(max, peaks.values(), (sizes[0], sum(sizes)), strict=True), strict=True)
        )
        done.wait(0.25)

    def ask_for_odds(done):
        for request in (raid(LARGE, "replacement", 1), carrier_battle(3, 5, "replacement", 1)):
            ok(api.post("/v1/odds", json=request))

    quiet = load.run(server.port, reads, 4, seconds).median
    with server.client() as api, meanwhile(ask_for_odds):
        busy = load.run(server.port, reads, 4, seconds).median
    print(
        f"median read {1000 * quiet:.2f} ms, and {1000 * busy:.2f} ms during odds ({busy / quiet:.2f} x)"
    )
    with server.client() as api, meanwhile(weigh), meanwhile(ask_for_odds):
        crowd = load.run(
            server.port,
            [r for pair in zip(POSTS, reads, strict=True) for r in pair],
            256,
            3 * seconds,
        )
    print(
        f"256 connections, during odds: {crowd.rate:.0f} a second, slowest {crowd.worst:.2f} s, {crowd.errors} errors"
    )
    print("peak memory:", ", ".join(f"{name} {size:.0f} MB" for name, size in peaks.items()))


def main(seconds=4):
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        servers = {"ours": stack.enter_context(Server(Path(folder, "ours.db")))}
        for kind in ("tutorial", "untyped", "no-storage"):
            database = Path(folder, f"{kind}.db")
            command = [sys.executable, "-m", "benchmarks.rivals", kind, str(database)]
            servers[kind] = stack.enter_context(Server(database, command=command))
        under_stress(servers["ours"], side_by_side(servers, seconds), seconds)


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
