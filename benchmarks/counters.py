"""Times loading a list of 5,000 counters, and a combat with that list and with one of 50.

python -m benchmarks.counters
"""

import statistics
import tempfile
import time
from pathlib import Path

from tests.builders import Game, ok, put
from tests.servers import Server
from wif_kamikaze.text.sheets import write_csv
from wif_kamikaze.text.workbooks import write_workbook

COMBATS = 60


def lists(count):
    planes = [["NAV", f"Plane {n}", "3", "1", "1", "2"] for n in range(count)]
    ships = [[f"Ship {n}", "CA", "0", "0"] for n in range(count)]
    return {
        "axis": [["Type", "Name", "ATA", "ATS", "TAC", "Cost"], *planes],
        "allies": [["Name", "Class", "Defense", "AA"], *ships],
    }


def timed(call, *arguments, **more):
    start = time.perf_counter()
    ok(call(*arguments, **more))
    return time.perf_counter() - start


def load(game, count, write):
    return max(
        timed(getattr(game, side).put, f"{game.path}/counters", content=write(rows))
        for side, rows in lists(count).items()
    )


def combat(game):
    """Voided afterwards, so that no unit is used up."""
    start = time.perf_counter()
    planes, ships = [f"plane-{n}" for n in range(6)], [f"ship-{n}" for n in range(12)]
    opened = game.open({"aircraft": planes}, {"ships": ships})
    assert ok(put(game.allies, opened, "accept.allies", True))["status"] == "complete"
    seconds = time.perf_counter() - start
    for seat in (game.axis, game.allies):
        ok(seat.post(f"/v1/combats/{opened['id']}/void"))
    return seconds


def main():
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder) / "wif.db") as server:
        small, large, other = (Game(server, charts="practice").auto() for _ in range(3))
        load(small, 50, write_csv)
        print(f"5,000 units as CSV: {load(large, 5000, write_csv):.2f} s")
        print(f"The same file again: {load(large, 5000, write_csv):.2f} s")
        print(
            f"As a workbook: {load(other, 5000, lambda rows: write_workbook({'List': rows})):.2f} s"
        )
        print(f"Reading both lists: {timed(large.axis.get, f'{large.path}/counters'):.2f} s")
        times = [(combat(small), combat(large)) for _ in range(COMBATS)]
        for count, seconds in zip(("50", "5,000"), zip(*times, strict=True), strict=True):
            print(f"A combat with {count} units a side: {1000 * statistics.median(seconds):.1f} ms")


if __name__ == "__main__":
    main()
