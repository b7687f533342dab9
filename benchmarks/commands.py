"""How long commands take, side by side: python -m benchmarks.commands [OLDER_CHECKOUT]

With --url a command is compared with importing httpx, and without it, with the older checkout.
"""

import resource
import statistics
import subprocess
import sys
import tempfile
from itertools import count
from pathlib import Path

from tests.builders import Game
from tests.servers import CLEAN, ROOT, Server

RUNS = 7
COMBAT = "examples/okinawa-original.json"
DESIGNATION = "examples/designation.json"
# What no local command can beat, if it goes through the API.
LIBRARIES = "import gc; gc.disable(); import fastapi, httpx, sqlmodel; gc.freeze()"


def seconds(arguments, checkout, env):
    """Of processor time, which a busy machine changes less than it does the clock's."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=checkout,
        env=env | {"PYTHONPATH": str(checkout / "checkout")},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=True,
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare(name, *rivals):
    """They take turns. The first turn, which compiles the source, is not counted."""
    turns = [[run() for run in rivals] for _ in range(RUNS + 1)][1:]
    line = f"{name:22} {statistics.median(turn[0] for turn in turns):.2f} s"
    if rivals[1:]:
        theirs = statistics.median(turn[1] for turn in turns)
        line += f", {statistics.median(a / b for a, b in turns):.2f} x {theirs:.2f} s"
    print(line, flush=True)


def with_a_server(folder, env):
    with Server(folder / "served.db") as server:
        game = Game(server)
        seat = {"WIF_KAMIKAZE_TOKEN": game.seat["token"]}
        for name, argument, token in (
            ("resolve", COMBAT, {}),
            ("odds", COMBAT, {}),
            ("designate", DESIGNATION, {}),
            ("charts new", "Mine", {}),
            *((name, game.id, seat) for name in ("turn", "events", "orders", "counters", "export")),
        ):
            command = ["-m", "wif_kamikaze", *name.split(), argument, "--url", server.url]
            compare(
                f"{name} --url",
                lambda command=command, token=token: seconds(command, ROOT, env | token),
                lambda: seconds(["-c", "import httpx"], ROOT, env),
            )


def on_a_file(folder, env, checkouts):
    numbers = count()

    def local(checkout, *arguments):
        # Before it was renamed, the package was `app`.
        package = "wif_kamikaze" if (checkout / "checkout").is_dir() else "app"
        database = folder / f"{checkouts.index(checkout)}.db"
        return seconds(["-m", package, *arguments, "--database", database], checkout, env)

    for name, argument in (
        ("resolve", lambda: COMBAT),
        ("designate", lambda: DESIGNATION),
        ("charts new", lambda: "Mine"),
        ("backup", lambda: folder / f"copy-{next(numbers)}.db"),
    ):
        compare(
            name,
            *(lambda c=c, n=name, a=argument: local(c, *n.split(), a()) for c in checkouts),
        )
    compare(
        "the libraries alone",
        lambda: seconds(["-c", LIBRARIES], ROOT, env),
        *(lambda c=c: local(c, "resolve", COMBAT) for c in checkouts[1:]),
    )


def main(*older):
    with tempfile.TemporaryDirectory() as folder:
        # An installed package has its bytecode.
        env = CLEAN | {"PYTHONPYCACHEPREFIX": str(Path(folder, "bytecode"))}
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        with_a_server(Path(folder), env)
        on_a_file(Path(folder), env, [ROOT, *(Path(each).resolve() for each in older)])


if __name__ == "__main__":
    main(*sys.argv[1:])
