"""Short ways to write engagements, random legal ones, and the service without HTTP."""

from msgspec import json

from tests import builders, random_play
from tests.builders import ok, ship
from wif_kamikaze.campaign import engagements
from wif_kamikaze.campaign.engagements import ENGAGEMENT
from wif_kamikaze.schemas.answers import read_answers
from wif_kamikaze.schemas.requests import EngagementRequest
from wif_kamikaze.service import answering, opening, records
from wif_kamikaze.service.callers import Caller
from wif_kamikaze.service.idempotency import Idempotency
from wif_kamikaze.store.plays import Ref


def warship(id, section=4, attack=0, **more):
    return ship(id, section=section, attack=attack, **more)


def force(units):
    return {kind: each for kind, each in builders.force(units).items() if kind != "ground_units"}


def engagement(axis, allies, *rounds, variant="original", **more):
    """With entered dice. Each of `rounds` holds that round's answers, without `round.N.`."""
    answers = {
        f"round.{n}.{key}": v for n, given in enumerate(rounds, 1) for key, v in given.items()
    }
    request = {"variant": variant, "year": 1945, "dice": "ask", "answers": answers}
    return request | {"axis": force(axis), "allies": force(allies), **more}


def rolls(axis, allies):
    return {"search.axis.roll": [axis], "search.allies.roll": [allies]}


STAY = {"abort.axis": False, "abort.allies": False}


def engage(api, *forces_and_rounds, **more):
    return ok(api.post("/v1/engagements", json=engagement(*forces_and_rounds, **more)), 201)


class LocalSea(random_play.Local):
    def open(self, request):
        posted = EngagementRequest.model_validate(request)
        return json.decode(
            opening.open_play(self.session, Caller(), ENGAGEMENT, posted, Idempotency())[1]
        )

    def answer(self, view, answers):
        given = read_answers(ENGAGEMENT.keys, answers, "")
        return json.decode(
            answering.answer(self.session, Caller(), Ref(ENGAGEMENT, view["id"]), given)
        )

    def record(self, view):
        return json.decode(records.record(self.session, Caller(), Ref(ENGAGEMENT, view["id"])).json)

    def position(self, request):
        return engagements.of_request(
            self.session, Caller(), EngagementRequest.model_validate(request)
        )


def random_engagement(rng):
    while (combat := random_play.random_combat(rng))["mission"] != "naval_air":
        pass
    request = {name: combat[name] for name in ("variant", "year", "active_side", "options")}
    request["weather"] = rng.choice(["fine"] * 5 + ["rain", "snow", "storm"])
    for side in ("axis", "allies"):
        ships, planes = combat[side]["ships"], combat[side]["aircraft"]
        for plane in planes:
            if "carrier" not in plane:
                plane |= {"section": rng.choice([0, 2, 4, 4]), "standing_by": rng.random() < 0.3}
            if rng.random() < 0.6:
                plane["search_bonus"] = rng.choice([0, 2, 2])
        if not ships and (request["weather"] == "storm" or all(p["standing_by"] for p in planes)):
            ships.append(ship(f"{side}-picket", outside=False))
        for each in ships:
            del each["outside"]
            each["section"] = rng.choice([0, 2, 4, 4, 4])
            if rng.random() < 0.3:
                each["convoy_points"] = rng.randint(1, 25)
            elif rng.random() < 0.9:
                each["attack"] = rng.randint(0, 9)
        request[side] = {"aircraft": planes, "ships": ships, "surprised": rng.random() < 0.1}
    return request


def random_answer(rng, question):
    legal, key = question["legal"], question["key"]
    if question.get("chart") == "surface":
        return rng.choice(["none", "A", "1D 1A", "X 2A", "2X 1D 3A"])
    if key.endswith(".factors"):
        return rng.randint(0, 20)
    if key.endswith(".sections"):
        return rng.sample(legal["any_of"], rng.randint(1, len(legal["any_of"])))
    if ".abort." in key:
        return rng.random() < 0.1
    if ".search." in key:
        return [rng.randint(1, 6)]
    return random_play.random_answer(rng, question)
