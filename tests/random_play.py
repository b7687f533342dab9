"""Random legal combats and answers, and the service without HTTP."""

import sqlite3

from msgspec import json
from sqlalchemy import create_engine
from sqlmodel import SQLModel

from wif_kamikaze.campaign import odds
from wif_kamikaze.campaign.combats import COMBAT
from wif_kamikaze.schemas.answers import read_answers
from wif_kamikaze.schemas.requests import CombatRequest
from wif_kamikaze.service import answering, opening, records
from wif_kamikaze.service.callers import Caller
from wif_kamikaze.service.idempotency import Idempotency
from wif_kamikaze.store.plays import Ref
from wif_kamikaze.store.session import Session

AIR_RESULTS = ["none", "DX", "AX", "DA", "AA", "DC", "AC", "AX PX", "DX orange"]


class Local:
    def __init__(self):
        connection = sqlite3.connect(":memory:")
        SQLModel.metadata.create_all(create_engine("sqlite://", creator=lambda: connection))
        connection.row_factory = sqlite3.Row
        self.session = Session(connection)

    def open(self, request):
        posted = CombatRequest.model_validate(request)
        return json.decode(
            opening.open_play(self.session, Caller(), COMBAT, posted, Idempotency())[1]
        )

    def answer(self, combat, answers):
        given = read_answers(COMBAT.keys, answers, "")
        return json.decode(
            answering.answer(self.session, Caller(), Ref(COMBAT, combat["id"]), given)
        )

    def record(self, combat):
        return json.decode(records.record(self.session, Caller(), Ref(COMBAT, combat["id"])).json)

    def situation(self, request):
        return odds.of_request(self.session, Caller(), CombatRequest.model_validate(request))


def random_combat(rng, planes=5, ships=5):
    variant = rng.choice(["original", "replacement"])
    mission = rng.choice(["naval_air"] * 4 + ["port_attack", "ground_strike", "ground_support"])
    active, carrier_planes = rng.choice(["axis", "axis", "allies"]), rng.random() < 0.7
    request = {
        "variant": variant,
        "year": 1945,
        "mission": mission,
        "active_side": active,
        "weather": rng.choice(["fine", "fine", "rain"]),
        "terrain": rng.choice(["clear", "jungle"]),
        "land_factors": rng.randint(0, 12),
        "options": {
            "carrier_planes": carrier_planes,
            "pilots": rng.random() < 0.9,
            "backup_fighters": rng.choice(["tenth", "one"]),
            "rain_halves_at_sea": rng.random() < 0.5,
        },
    }
    both_support = mission == "ground_support" and rng.random() < 0.5
    if both_support:
        request["defending_land_factors"] = rng.randint(0, 12)
    for side in ("axis", "allies"):
        fleet = [
            {
                "id": f"{side}-ship-{n}",
                "defense": rng.randint(0, 10),
                "anti_air": rng.randint(0, 9),
                "damaged": rng.random() < 0.2,
                "build_cost": rng.randint(1, 8),
                "outside": mission == "port_attack" and rng.random() < 0.3,
            }
            for n in range(rng.randint(0, ships))
        ]
        decks = [ship["id"] for ship in fleet if not ship["damaged"]]
        may_bomb = mission == "naval_air" or side == active or both_support
        request[side] = {
            "aircraft": [
                _random_plane(rng, f"{side}-{n}", variant, may_bomb, decks, carrier_planes)
                for n in range(rng.randint(side == active, planes))
            ],
            "ships": fleet,
            "flak": 0 if mission == "naval_air" else rng.choice([0, 3, 9]),
            "ground_units": [
                {"id": f"{side}-corps-{n}", "kamikaze": rng.random() < 0.3}
                for n in range(rng.randint(0, 2))
            ],
        }
    if rng.random() < 0.4:
        request[rng.choice(["axis", "allies"])]["surprise_points"] = rng.randint(1, 9)
    return request


def _random_plane(rng, id, variant, may_bomb, decks, carrier_planes):
    types = ["FTR"] + ["CVP", "CVP"] * bool(decks or carrier_planes) + ["NAV", "LND"] * may_bomb
    plane = {
        "id": id,
        "type": rng.choice(types),
        "air_to_air": rng.randint(0, 9),
        "build_cost": rng.randint(0, 4),
        "bracketed": rng.random() < 0.1,
    }
    if plane["type"] in ("NAV", "LND") or rng.random() < 0.5:
        plane |= {"air_to_sea": rng.randint(1, 6), "tactical": rng.randint(1, 6)}
    if plane["type"] == "CVP" and decks and (rng.random() < 0.8 or not carrier_planes):
        plane["carrier"] = rng.choice(decks)
    if may_bomb and id.startswith("axis"):
        if rng.random() < 0.1:
            plane["deaths_head"] = rng.choice(["black", "white"])
        elif variant == "replacement" and rng.random() < 0.5:
            plane |= {"kamikaze": True, "face_down": rng.random() < 0.2}
    return plane


def random_answer(rng, question):
    legal = question["legal"]
    if question["kind"] == "roll":
        shown = legal.get("begin_with", [])
        return shown + [rng.randint(1, 10) for _ in range(question["dice"] - len(shown))]
    if question["kind"] == "chart":
        cells = {
            "air_to_air": AIR_RESULTS,
            "anti_aircraft": ["none", "-1/3", "+1/2", "+2/4", "+3/3"],
            "air_to_sea": ["none", "A", "X 2A", "2X 1D 3A", "5X 4D"],
        }
        return rng.choice(cells[question["chart"]])
    if question["key"].endswith("break_off"):
        return rng.random() < 0.1
    if "choices" in legal:
        return rng.choice(legal["choices"])
    if "any_of" in legal:
        return [plane for plane in legal["any_of"] if rng.random() < 0.5]
    if "roles" in legal:
        lines = {"fighters": [], "bombers": []}
        for plane in rng.sample(list(legal["roles"]), len(legal["roles"])):
            lines[rng.choice(legal["roles"][plane]) + "s"].append(plane)
        return lines
    return _random_losses(rng, legal)


def _random_losses(rng, legal):
    """Built only from what the question says is legal."""
    bombers = legal["bombers"]
    while True:
        left, destroy, abort = legal["spend"], [], []
        for id in rng.sample(list(bombers), len(bombers)):
            if bombers[id]["abort"] and not abort and left >= 5 and rng.random() < 0.5:
                abort, left = [id], left - 5
            elif bombers[id]["destroy"] <= left:
                destroy, left = [*destroy, id], left - bombers[id]["destroy"]
        if not left:
            break
    factors = [
        id
        for id, bomber in bombers.items()
        if id not in destroy
        for _ in range(bomber["factors_if_aborted" if id in abort else "factors"])
    ]
    lost = rng.sample(factors, min(legal["reduce"], len(factors)))
    return {"destroy": destroy, "abort": abort, "reduce": {id: lost.count(id) for id in lost}}
