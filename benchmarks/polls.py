"""A move's time while 1,000 long polls are held: python -m benchmarks.polls"""

import socket
import statistics
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil

from tests.builders import Game, ok
from tests.servers import Server
from wif_kamikaze.cli.serve import allow_many_connections

POLLS, MOVES, WAKINGS = 1000, 300, 15


@contextmanager
def held(server, game):
    """Polls that wait for the game's next event."""
    last = ok(game.axis.get(f"{game.path}/waiting"))["last_event"]
    request = (
        f"GET {game.path}/events?after={last}&wait=30 HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        f"Authorization: Bearer {game.seat['token']}\r\n\r\n"
    )
    with ExitStack() as stack:
        address = "127.0.0.1", server.port
        polls = [stack.enter_context(socket.create_connection(address)) for _ in range(POLLS)]
        for poll in polls:
            poll.sendall(request.encode())
        process = psutil.Process(server.process.pid)
        while process.cpu_percent(0.2) > 5:
            pass
        yield polls


def move(game):
    began = time.perf_counter()
    ok(game.axis.post("/v1/rolls", json={"game": game.id, "label": "x", "roll": "2d10"}))
    return time.perf_counter() - began


def check_woken(polls):
    assert all(poll.recv(65536).startswith(b"HTTP/1.1 200") for poll in polls)


def compare(what, pairs):
    idle, busy = (1000 * statistics.median(times) for times in zip(*pairs, strict=True))
    print(f"{what}: {idle:.1f} ms with no polls, {busy:.1f} ms with them, {busy / idle:.2f} x")


def usage(server):
    process = psutil.Process(server.process.pid)
    files = sum(file.path.endswith(".db") for file in process.open_files())
    megabytes = process.memory_info().rss / 1e6
    return f"{process.num_threads()} threads, {files} database connections, {megabytes:.0f} MB"


def main(folder):
    """Two servers take turns, so that a slow moment of the machine falls on both alike."""
    with Server(folder / "idle.db") as idle, Server(folder / "busy.db") as busy:
        quiet, other, watched = Game(idle), Game(busy), Game(busy)
        with held(busy, watched) as polls:
            compare("A move in another game", [(move(quiet), move(other)) for _ in range(MOVES)])
            print(f"With no polls: {usage(idle)}. With them: {usage(busy)}.")
            move(watched)
            check_woken(polls)
        waking, following, spans = [], [], []
        for _ in range(WAKINGS):
            with held(busy, watched) as polls:
                alone, began = (move(quiet), move(quiet)), time.perf_counter()
                waking.append((alone[0], move(watched)))
                following.append((alone[1], move(watched)))
                check_woken(polls)
                spans.append(time.perf_counter() - began)
        compare("The move that wakes them all", waking)
        compare("The next move, while they are answered", following)
        print(f"All are answered in {1000 * statistics.median(spans):.0f} ms.")


if __name__ == "__main__":
    allow_many_connections()
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
