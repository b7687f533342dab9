"""A two-year game beside a new one, and how long its largest requests hold the others up.

    python -m benchmarks.two_years [PLAYS]

Each game has a server of its own, and the two take turns.
"""

import json
import statistics
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

from tests.builders import Game, ok, put
from tests.servers import Server
from wif_kamikaze.service.verify import verify
from wif_kamikaze.text.sheets import write_csv
from wif_kamikaze.web import site

from .counters import lists
from .grids import longest_wait

SAMPLES = 25
WHOLE = ("export", "counters", "roster", "proposals", "affected-combats")


class Campaign(Game):
    """It has a counter and ten events for each play."""

    def __init__(self, server, plays):
        super().__init__(server, "replacement", charts="practice")
        self.auto()
        self.units, self.turns, self.ended = plays // 2, count(), {}
        for side, rows in lists(self.units).items():
            ok(getattr(self, side).put(f"{self.path}/counters", content=write_csv(rows)))
        self.browser = server.client()
        self.browser.post(f"/games/{self.id}/seat", data={"secret": self.made["token"]})
        for n in range(plays):
            (self.combat, self.combat, self.engagement, self.roll)[n % 4]()
            if n % 40 == 0:
                self.designate()
        while ok(self.axis.get(f"{self.path}/waiting"))["last_event"] < 10 * plays:
            for _ in range(20):
                self.patch()

    def forces(self, **place):
        """Units given in full, so that no loss stops the next play."""
        first = next(self.turns) * 7
        numbers = [(first + n) % self.units for n in range(12)]
        planes = [{"id": f"plane-{n}", "type": "NAV", **place} for n in numbers[:6]]
        ships = [{"id": f"ship-{n}", "defense": 0, **place} for n in numbers]
        return {"aircraft": planes}, {"ships": ships}

    def combat(self):
        self.ended["combats"] = self.accepted(*self.forces())["id"]

    def engagement(self):
        opened = ok(self.axis.post("/v1/engagements", json=self.request(*self.forces(section=3))))
        path = f"/v1/engagements/{opened['id']}/answers/accept.allies"
        assert ok(self.allies.put(path, json={"value": True}))["status"] == "complete"
        self.ended["engagements"] = opened["id"]

    def roll(self):
        request = {"game": self.id, "label": "Weather", "roll": "1d10"}
        self.ended["rolls"] = ok(self.axis.post("/v1/rolls", json=request))["id"]

    def designate(self):
        unit = {"id": f"k{next(self.turns)}", "type": "LND", "build_cost": 3, "location": "map"}
        request = {"game": self.id, "year": 1944, "units": [unit]}
        ok(self.axis.post("/v1/designations", json=request))

    def patch(self):
        n = next(self.turns)
        ok(self.allies.patch(f"{self.path}/counters/ship-{n % self.units}", json={"name": f"n{n}"}))

    def orders(self):
        ok(self.axis.put(f"{self.path}/orders", json={"auto": True}))

    def correct_and_void(self):
        path = f"/v1/combats/{self.accepted(*self.forces())['id']}/corrections"
        unit = ok(self.axis.get(path.removesuffix("/corrections")))["forces"]["allies"]["ships"][0]
        revision = ok(self.axis.post(path, json={"units": {unit["id"]: {"anti_air": 1}}}))
        ok(put(self.allies, revision, "accept.allies", True))
        for seat in (self.axis, self.allies):
            ok(seat.post(f"/v1/combats/{revision['id']}/void"))

    def get(self, template):
        collection = next((name for name in self.ended if f"/{name}/" in template), None)
        id = self.ended[collection] if collection else self.book if "book" in template else self.id
        path = template.format(id=id, game=self.id, side="axis", chart="air_to_sea", book=self.book)
        return (self.axis if path.startswith("/v1") else self.browser).get(path)


def readable(game):
    """Each endpoint and page that a seat can read in this game."""
    paths = ok(game.axis.get("/openapi.json"))["paths"]
    templates = [path for path, methods in paths.items() if "get" in methods]
    templates += [route.path for route in site.routes() if "GET" in getattr(route, "methods", ())]
    for template in dict.fromkeys(templates):
        try:
            if not any(w in template for w in ("odds", "advice")) and game.get(template).is_success:
                yield template
        except KeyError:
            continue


def side_by_side(games, call, samples=SAMPLES):
    times = [[], []]
    for _ in range(samples):
        for game, taken in zip(games, times, strict=True):
            began = time.perf_counter()
            call(game)
            taken.append(time.perf_counter() - began)
    return [1000 * statistics.median(taken) for taken in times]


def compare(games):
    calls = {template: lambda game, t=template: game.get(t) for template in readable(games[0])}
    for name in (
        "combat",
        "engagement",
        "roll",
        "designate",
        "patch",
        "orders",
        "correct_and_void",
    ):
        calls[name] = getattr(Campaign, name)
    rows = [
        (name, *side_by_side(games, call, 3 if name.endswith(WHOLE) else SAMPLES))
        for name, call in calls.items()
    ]
    for name, new, old in sorted(rows, key=lambda row: row[1] / row[2]):
        print(f"{name:52}{new:8.1f} ms{old:9.1f} ms{old / new:7.2f} x")
    for game in games:
        export = json.loads(game.get("/v1/games/{id}/export").content)
        began = time.perf_counter()
        verify(export)
        each = 1000 * (time.perf_counter() - began) / len(export["records"])
        print(f"verify: {len(export['records'])} records, {each:.1f} ms each")


def stalls(server, game):
    longest_wait(server, "export", lambda: game.get("/v1/games/{id}/export"))
    longest_wait(server, "counters", lambda: game.get("/v1/games/{id}/counters"))
    sheet, path = write_csv(lists(4000)["allies"]), f"{game.path}/counters"
    longest_wait(server, "4,000 counters", lambda: game.allies.put(path, content=sheet))
    for opened in range(1, 501):
        axis, allies = game.forces()
        axis["aircraft"][0] |= {"kamikaze": True}
        game.open(axis, allies)
        if opened in (50, 500):
            name = f"/waiting with {opened} open"
            longest_wait(server, name, lambda: game.allies.get(f"{game.path}/waiting"))
    longest_wait(
        server, "orders with 500 open", lambda: game.allies.put(f"{game.path}/orders", json={})
    )


def main(plays):
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "new.db")) as new,
        Server(Path(folder, "old.db")) as old,
    ):
        # Enough for a full page of each list, so that both games give answers of one size.
        games = [Campaign(new, 200), Campaign(old, plays)]
        compare(games)
        stalls(old, games[1])


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
