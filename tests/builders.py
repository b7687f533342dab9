"""Short ways to write requests, and to play them."""

import json

from wif_kamikaze.documents import example  # noqa: F401 - the tests take it from here


def plane(id, type="NAV", air_to_air=3, **more):
    return {"id": id, "type": type, "air_to_air": air_to_air, **more}


def bomber(id, factors=4, type="NAV", **more):
    return plane(id, type, air_to_sea=factors, role="bomber", **more)


def fighter(id, rating=7, **more):
    return plane(id, "FTR", rating, **more)


def kamikaze(id, cost=3, type="LND", **more):
    return plane(id, type, build_cost=cost, kamikaze=True, **more)


def ship(id, defense=5, anti_air=0, **more):
    return {"id": id, "defense": defense, "anti_air": anti_air, **more}


def force(units):
    if isinstance(units, dict):
        return units
    return {
        "aircraft": [unit for unit in units if "air_to_air" in unit],
        "ships": [unit for unit in units if "defense" in unit],
        "ground_units": [unit for unit in units if not {"air_to_air", "defense"} & set(unit)],
    }


def combat(axis, allies, answers=None, variant="original", **more):
    """Entered dice and no hits, unless `more` says otherwise."""
    return {
        "variant": variant,
        "year": 1945,
        "dice": "ask",
        "apply_hits": False,
        "axis": force(axis),
        "allies": force(allies),
        "answers": answers or {},
        **more,
    }


def ok(response, status=None):
    assert response.status_code in ([status] if status else [200, 201]), response.text
    return response.json()


def refused(response, status=422, saying=""):
    assert response.status_code == status, response.text
    assert response.headers["content-type"] == "application/problem+json"
    problem = response.json()
    assert problem["status"] == status
    assert saying in json.dumps(problem, ensure_ascii=False)
    assert status != 422 or problem["errors"]
    return problem


def post(api, request):
    return ok(api.post("/v1/combats", json=request), 201)


def put(api, combat, key, value, **beside):
    return api.put(f"/v1/combats/{combat['id']}/answers/{key}", json={"value": value, **beside})


def air(*results, side="allies"):
    """One side's results, round by round, with nobody breaking off between them."""
    answers = {}
    for n, result in enumerate(results, 1):
        answers[f"air_to_air.{n}.{side}.result"] = result
        if n < len(results):
            answers |= {f"air_to_air.{n}.{each}.break_off": False for each in ("axis", "allies")}
    return answers


def entry(combat, key):
    return next(e for e in combat["journal"] if e.get("key") == key and "event" not in e)


def dice_of(combat):
    return {e["key"]: e["dice"] for e in combat["journal"] if "dice" in e}


def outcome(combat):
    return {
        name: combat[name] for name in ("status", "aircraft", "ships", "ground_units", "strikes")
    }


class Game:
    """A game with both seats taken. Unless a `host` is given, nothing waits for a throw."""

    def __init__(self, server, variant="original", host="neither", **more):
        with server.client() as anyone:
            request = {"name": "Pacific", "variant": variant, "side": "axis", "host": host, **more}
            self.made = ok(anyone.post("/v1/games", json=request), 201)
            self.id, self.book = self.made["id"], self.made["charts"]
            self.path = f"/v1/games/{self.id}"
            invitation = {"invitation": self.made["invitation"]}
            self.seat = ok(anyone.post(f"{self.path}/seats", json=invitation), 201)
        self.axis = server.client(self.made["token"])
        self.allies = server.client(self.seat["token"])

    def request(self, axis, allies, **more):
        return {"game": self.id, "year": 1945, "axis": force(axis), "allies": force(allies), **more}

    def open(self, axis, allies, **more):
        return post(self.axis, self.request(axis, allies, **more))

    def accepted(self, axis, allies, **more):
        return ok(put(self.allies, self.open(axis, allies, **more), "accept.allies", True))

    def auto(self):
        for seat in (self.axis, self.allies):
            ok(seat.put(f"{self.path}/orders", json={"auto": True}))
        return self

    def waiting(self, seat):
        return ok(seat.get(f"{self.path}/waiting"))["items"]
