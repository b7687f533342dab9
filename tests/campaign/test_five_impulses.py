"""Five impulses of one game in which no printed value is sent twice, and then a second game."""

import json

from tests.builders import Game, ok
from wif_kamikaze.procedures.registry import practice
from wif_kamikaze.procedures.wif.counters.counter import VALUES
from wif_kamikaze.service.verify import verify

SHEETS = {
    "axis": "Type,Name,ATA,ATS,TAC,Cost\nLND,Betty,3,4,2,3\nLND,Peggy,4,4,3,4\nFTR,Zeke,6,1,1,2\n"
    "NAV,Emily,3,2,1,3\nNAV,Mavis,2,3,1,3\n",
    "allies": "Name,Class,Defense,AA,Attack\nEssex,CV,0,0,1\nIowa,BB,1,0,9\nWasp,CV,1,0,1\n",
}


class Players(Game):
    """They read what they are asked off the practice charts, and keep all that they send."""

    def __init__(self, server, **more):
        super().__init__(server, "replacement", seed="five impulses", **more)
        self.seats, self.sent, self.read = {"axis": self.axis, "allies": self.allies}, [], []
        for side, sheet in SHEETS.items():
            ok(self.seats[side].put(f"{self.path}/counters", content=sheet))
        self.auto()

    def send(self, side, method, path, body):
        self.sent.append(body)
        return ok(self.seats[side].request(method, path, json=body))

    def fight(self, axis, allies, collection="combats"):
        request = {"game": self.id, "year": 1945, "axis": {"aircraft": axis}}
        opened = self.send("axis", "POST", f"/v1/{collection}", request)
        return self.play(collection, opened, {"ships": allies})

    def play(self, collection, view, force=None):
        while question := view["question"]:
            value = force if question["key"] == "forces.allies" else True
            assert not question.get("warnings")
            if question["kind"] == "chart":
                cell = question["column"], question["row"], question.get("shift") or 0
                self.read.append((question["chart"], *cell))
                value = practice().chart(question["chart"]).value(*cell)
            path = f"/v1/{collection}/{view['id']}/answers/{question['key']}"
            view = self.send(question["side"] or "axis", "PUT", path, {"value": value})
        if ids := [task["proposal"]["id"] for task in self.waiting(self.allies)]:
            self.send("allies", "PUT", f"{self.path}/proposals", {"confirmed": True, "ids": ids})
        assert view["status"] == "complete"
        return view

    def designate(self, id, **more):
        units = [{"id": id, "location": "home_city"}]
        request = {"game": self.id, "year": 1944, "units": units, **more}
        return self.send("axis", "POST", "/v1/designations", request)

    def states(self, side):
        units = ok(self.axis.get(f"{self.path}/counters"))[side]
        return {id: unit["state"] for id, unit in units.items()}


def test_five_impulses_and_a_second_game(server):
    game = Players(server)
    first = game.fight(["emily", "mavis"], ["essex"])
    assert game.states("allies")["essex"] == first["ships"]["essex"]["fate"] == "damaged"

    assert game.designate("betty", pilot_track=2)["pilot_track"] == 3
    second = game.fight(["betty"], ["iowa"])
    assert (second["strikes"]["axis"]["factors"], game.states("axis")["betty"]) == (6, "destroyed")

    game.send("allies", "PATCH", f"{game.path}/counters/essex", {"state": "ready"})
    third = game.fight(["emily", "mavis"], ["essex"])
    assert "damaged" not in third["forces"]["allies"]["ships"][0]
    assert game.states("allies")["essex"] == "damaged"
    correction = {"reason": "Wrong row.", "answers": {"strike.axis.result": "none"}}
    path = f"/v1/combats/{third['id']}/corrections"
    game.play("combats", game.send("allies", "POST", path, correction))
    assert game.states("allies")["essex"] == "ready"

    assert game.designate("peggy")["pilot_track"] == 4
    game.fight(["peggy", "zeke"], ["wasp", "essex"])
    game.fight([{"id": "emily", "section": 4}], [{"id": "essex", "section": 4}], "engagements")

    assert not [name for name in VALUES if f'"{name}":' in json.dumps(game.sent)]
    assert len(game.read) == len(set(game.read)) > 0
    assert verify(ok(game.allies.get(f"{game.path}/export")))

    file = game.axis.get(f"/v1/chart-books/{game.book}/file", params={"format": "xlsx"}).content
    with server.client() as host:
        book = ok(host.post("/v1/chart-books", json={"name": "Ours"}))["id"]
        ok(host.put(f"/v1/chart-books/{book}/file", content=file))
    again = Players(server, charts=book)
    assert set(again.states("axis").values()) == {"ready"}
    assert again.fight(["betty"], ["iowa"])["strikes"]["axis"]["factors"] == 4
    again.read.clear()
    again.fight(["emily", "mavis"], ["essex"])
    assert again.read == []
