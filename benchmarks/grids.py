"""How long other requests wait while a game's three largest charts are proposed and confirmed.

python -m benchmarks.grids
"""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.builders import Game, ok
from tests.servers import Server


def largest(name, cell):
    lines = [["Chart", name], ["", *map(str, range(1, 251))]]
    rows = range(2, 21) if name == "air_to_air" else range(1, 21)
    return "".join(
        ",".join(line) + "\n" for line in lines + [[str(n), *[cell] * 250] for n in rows]
    )


def book(air, guns, hits):
    return largest("air_to_air", air) + largest("anti_aircraft", guns) + largest("air_to_sea", hits)


def longest_wait(server, name, work):
    """Of a read that is sent again and again while the work is done."""
    with ThreadPoolExecutor(1) as pool, server.client() as other:
        began, waits, running = time.perf_counter(), [], pool.submit(work)
        while not running.done():
            sent = time.perf_counter()
            other.get("/healthz")
            waits.append(time.perf_counter() - sent)
            time.sleep(0.002)
        assert running.result().is_success, running.result().text
    took = time.perf_counter() - began
    print(f"{name}: {took * 1000:.0f} ms; others waited at most {max(waits) * 1000:.0f} ms")


def measure(server, game, text):
    file, proposals = f"/v1/chart-books/{game.book}/file", f"{game.path}/proposals"
    longest_wait(server, "propose", lambda: game.axis.put(file, content=text))
    longest_wait(server, "waiting", lambda: game.allies.get(f"{game.path}/waiting"))
    longest_wait(server, "marked up", lambda: game.allies.get(f"/games/{game.id}/review"))
    ids = [p["id"] for p in ok(game.allies.get(proposals))["items"] if p["status"] == "pending"]
    verdict = {"confirmed": True, "ids": ids}
    longest_wait(server, "confirm", lambda: game.allies.put(proposals, json=verdict))
    longest_wait(server, "workbook", lambda: game.axis.get(f"{file}?format=xlsx"))


def main():
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder) / "wif.db") as server:
        game = Game(server)
        game.allies.post(f"/games/{game.id}/seat", data={"secret": game.seat["token"]})
        for cells in (("DX", "+1/2", "1A"), ("AX", "+1/3", "2A")):
            measure(server, game, book(*cells))


if __name__ == "__main__":
    main()
