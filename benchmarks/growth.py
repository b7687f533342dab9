"""How time grows with what is stored, and with the forces: python -m benchmarks.growth [COMBATS]"""

import random
import sqlite3
import statistics
import sys
import tempfile
import time
import tracemalloc
from contextlib import ExitStack, closing
from pathlib import Path

from benchmarks.forces import USUAL, raid
from tests.builders import ok
from tests.random_play import Local
from tests.servers import Server
from wif_kamikaze.campaign.combats import COMBAT
from wif_kamikaze.schemas.requests import CombatRequest
from wif_kamikaze.service.callers import Caller
from wif_kamikaze.service.idempotency import Idempotency
from wif_kamikaze.service.opening import open_play
from wif_kamikaze.store.files import prepare
from wif_kamikaze.store.session import Session

SAMPLES = 90


def fill(path, count):
    """Real combats, each waiting for one decision. Gives their ids."""
    prepare(path)
    requests = [raid(USUAL, "original", seed) for seed in range(20)]
    for request in requests:
        request["axis"]["orders"] = {"line_up": "ask"}
    posted = [CombatRequest.model_validate(request) for request in requests]
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.row_factory = sqlite3.Row
        session = Session(connection)
        return [
            open_play(session, Caller(), COMBAT, posted[n % 20], Idempotency())[0]
            for n in range(count)
        ]


def with_what_is_stored(count):
    line_up = {"fighters": ["axis-f0", "axis-f1"], "bombers": [f"axis-b{n}" for n in range(4)]}
    calls = {
        "read": lambda api, id, _: api.get(f"/v1/combats/{id}"),
        "list": lambda api, _, size: api.get(
            "/v1/combats", params={"cursor": random.randint(51, size)}
        ),
        "answer": lambda api, id, _: api.put(
            f"/v1/combats/{id}/answers/line_up.axis", json={"value": line_up}
        ),
    }
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        ids, apis = {}, {}
        for size in (100, count):
            path = Path(folder, f"{size}.db")
            ids[size] = random.sample(fill(path, size), SAMPLES)
            apis[size] = stack.enter_context(stack.enter_context(Server(path)).client())
        for name, call in calls.items():
            times = {size: [] for size in apis}
            for n in range(SAMPLES):
                for size, api in apis.items():
                    began = time.perf_counter()
                    response = call(api, ids[size][n], size)
                    times[size].append(time.perf_counter() - began)
                    ok(response)
            few, many = (1000 * statistics.median(each) for each in times.values())
            print(
                f"{name:6} {few:.2f} ms with 100, {many:.2f} ms with {count:,} ({many / few:.2f} x)"
            )


def with_the_forces():
    local = Local()
    for times in (1, 2, 5, 10):
        requests = [
            raid([times * n for n in USUAL], "replacement", seed) | {"seed": str(seed)}
            for seed in range(40)
        ]
        began = time.perf_counter()
        entries = statistics.mean(local.open(request)["entries"] for request in requests)
        seconds = (time.perf_counter() - began) / len(requests)
        peaks = []
        for request in requests:
            tracemalloc.start()
            local.open(request)
            peaks.append(tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
        print(
            f"{times:2} x usual: {1000 * seconds:5.1f} ms, {statistics.mean(peaks) / 1e6:.2f} MB, {entries:.0f} entries"
        )


if __name__ == "__main__":
    with_the_forces()
    with_what_is_stored(int(sys.argv[1]) if sys.argv[1:] else 100_000)
