"""Random games through the API and the pages, with stray answers, corrections and voids."""

import os
import random

import pytest

from tests.builders import Game, ok, put
from tests.random_play import random_answer, random_combat
from tests.web.test_pages import browser
from wif_kamikaze.service.verify import verify

GAMES = int(os.environ.get("WIF_RANDOM_GAMES", "8"))
STRAY = {
    "air_to_air.2.axis.target": "axis-0",
    "air_to_air.1.allies.target": "axis-1",
    "strike.axis.hit.2.target": "allies-ship-0",
    "strike.allies.hit.1.target": "axis-ship-1",
    "strike.axis.anti_aircraft.losses": {"destroy": ["axis-0"]},
    "strike.axis.anti_aircraft.points": 7,
    "strike.axis.anti_aircraft.roll": [3, 9],
    "strike.axis.shift": 2,
    "strike.axis.hit.2.seize": True,
    "kamikazes": ["axis-2"],
}


def tolerated(response):
    assert response.status_code in (200, 201, 403, 409, 422), response.text
    return response


def slip(rng, combat):
    readings = [entry for entry in combat["journal"] if "cell" in entry]
    if readings and rng.random() < 0.7:
        entry = rng.choice(readings)
        question = {"kind": "chart", "legal": {}, **entry["cell"]}
        return {"answers": {entry["key"]: random_answer(rng, question)}}
    return {"units": {rng.choice(list(combat["aircraft"])): {"air_to_air": rng.randint(0, 9)}}}


@pytest.mark.parametrize("seed", range(GAMES))
def test_whatever_the_seats_do_every_page_shows_and_the_export_verifies(server, seed):
    rng = random.Random(seed)
    request = random_combat(rng, planes=4, ships=3)
    settings = {"options": request["options"], "dice": rng.choice(["server", "ask"])}
    settings["host"] = rng.choice(["axis", "allies", "neither"])
    game = Game(server, request["variant"], **settings)
    seats = {"axis": game.axis, "allies": game.allies}
    pages = [browser(server, game, seat["token"]) for seat in (game.made, game.seat)]
    combat = ok(game.axis.post("/v1/combats", json=request | {"game": game.id}))
    corrections = 0
    for _ in range(300):
        path, anyone = f"/v1/combats/{combat['id']}", rng.choice(list(seats.values()))
        assert rng.choice(pages).get(f"/games/{game.id}/combats/{combat['id']}").status_code == 200
        if combat["proposed_correction"]:
            combat = ok(anyone.get(f"/v1/combats/{combat['proposed_correction']}"))
            continue
        question, chance = combat["question"], rng.random()
        if corrections < 3 and (chance < 0.04 or not question):
            corrections += 1
            proposed = tolerated(anyone.post(f"{path}/corrections", json=slip(rng, combat)))
            path = proposed.headers.get("Location", path)
        elif not question:
            break
        elif chance < 0.2:
            tolerated(put(anyone, combat, *rng.choice(list(STRAY.items()))))
        elif chance < 0.21:
            tolerated(anyone.post(f"{path}/void"))
        elif chance < 0.3:
            for task in game.waiting(anyone):
                if task["proposal"]:
                    verdict = {"confirmed": rng.random() < 0.7}
                    if not verdict["confirmed"] and rng.random() < 0.5:
                        verdict |= {"value": "none", "dice": rng.choice(["stand", "again"])}
                    tolerated(
                        anyone.put(f"{game.path}/proposals/{task['proposal']['id']}", json=verdict)
                    )
        else:
            accepts = question["key"].startswith("accept.")
            value = (
                (combat["revision"] == 1 or rng.random() < 0.8)
                if accepts
                else random_answer(rng, question)
            )
            ok(put(seats.get(question["side"], anyone), combat, question["key"], value))
        combat = ok(anyone.get(path))
        if (
            combat["status"] == "void"
            and combat["corrects"]
            and not ok(anyone.get(f"{path}/record"))["previous"]
        ):
            combat = ok(anyone.get(f"/v1/combats/{combat['corrects']}"))
    assert verify(ok(game.axis.get(f"{game.path}/export")))
    for part in ("", "/charts", "/counters", f"/combats/{combat['id']}/odds"):
        assert pages[0].get(f"/games/{game.id}{part}").status_code in (200, 409, 422)
