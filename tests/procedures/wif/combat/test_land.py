"""Support for the defender, ships outside a port, and guns on land."""

import pytest

from tests.builders import Game, bomber, combat, entry, fighter, kamikaze, ok, plane, refused, ship
from wif_kamikaze.service.verify import verify

FIRE = "strike.axis.anti_aircraft."
SALLY, MITCHELL = plane("sally", "LND", tactical=4), plane("mitchell", "LND", tactical=5)
HARBOUR = [ship("moored", anti_air=1, count=3), ship("carrier", anti_air=4, count=3, outside=True)]


def test_a_side_bombs_in_support_only_if_it_has_land_factors_to_support(api, fight):
    request = combat([SALLY], [MITCHELL], mission="ground_support")
    refused(api.post("/v1/combats", json=request), saying="defending_land_factors")
    refused(api.post("/v1/combats", json=request | {"land_factors": 9}), saying="mitchell")
    refused(api.post("/v1/combats", json=request | {"defending_land_factors": 9}), saying="sally")
    done = fight(request | {"land_factors": 2, "defending_land_factors": 9, "terrain": "jungle"})
    assert [done["strikes"][side]["factors"] for side in ("axis", "allies")] == [2, 3]


def test_ships_outside_the_port_are_not_counted_picked_or_heard(fight):
    answers = {"kamikazes": [], FIRE + "dice": "none", "strike.axis.result": "X"}
    waiting = fight(combat([bomber("b")], HARBOUR, answers, mission="port_attack", apply_hits=True))
    assert (
        waiting["strikes"]["axis"]["targets"]
        == entry(waiting, "strike.axis.result")["cell"]["row"]
        == 3
    )
    assert entry(waiting, FIRE + "dice")["cell"]["column"] == 3
    assert waiting["question"]["legal"]["choices"] == ["moored-1", "moored-2", "moored-3"]


def test_spare_hits_are_lost_and_an_empty_port_is_not_struck(fight):
    outside, port = ship("carrier", outside=True), {"mission": "port_attack", "apply_hits": True}
    answers = {"kamikazes": [], "strike.axis.result": "2X", "strike.axis.hit.1.roll": [1]}
    done = fight(combat([bomber("b")], [outside, ship("moored")], answers, **port))
    assert (done["status"], done["ships"]["carrier"]["fate"]) == ("complete", "undamaged")
    empty = fight(combat([bomber("b")], {"ships": [outside], "flak": 5}, **port))
    assert (empty["status"], empty["strikes"]) == ("complete", {})


def test_flak_adds_to_the_ships_in_port_and_fires_alone_on_land(fight):
    allies = {"ships": [ship("s", anti_air=3, damaged=True)], "flak": 4}
    in_port = fight(combat([bomber("b")], allies, {"kamikazes": []}, mission="port_attack"))
    on_land = fight(combat([SALLY], allies, mission="ground_support", land_factors=9))
    assert [each["question"]["column"] for each in (in_port, on_land)] == [6, 4]


@pytest.mark.parametrize(
    ("allies", "pointer"),
    [({"flak": 1}, "/allies/flak"), ({"ships": [ship("a", count=2), *HARBOUR]}, "carrier-1")],
)
def test_there_is_no_flak_and_no_outside_at_sea(api, allies, pointer):
    refused(api.post("/v1/combats", json=combat([bomber("b")], allies)), saying=pointer)


def test_flak_fires_with_a_games_dice_and_the_record_verifies(server):
    game = Game(server, "replacement", charts="practice").auto()
    beach = {"aircraft": [kamikaze("oscar")], "flak": 9}
    landing = {"aircraft": [MITCHELL], "flak": 9}
    support = {"mission": "ground_support", "land_factors": 9, "defending_land_factors": 9}
    done = game.accepted(beach, landing, active_side="allies", **support)
    assert all(strike["anti_aircraft_points"] for strike in done["strikes"].values())
    assert list(done["strikes"]) == ["allies", "axis"]
    assert verify(ok(game.axis.get(f"/v1/combats/{done['id']}/record")))


def test_the_odds_and_the_coverage_follow(api):
    request = combat(
        [SALLY], {"flak": 2, "ground_units": [{"id": "corps"}]}, mission="ground_strike"
    )
    book = ok(api.post("/v1/chart-books", json={"name": "Empty"}))["id"]
    missing = ok(api.post(f"/v1/chart-books/{book}/coverage", json=request))["missing"]
    assert missing == [{"chart": "anti_aircraft", "column": 2, "row": 1, "shift": 0}]

    # One die of points leaves 3, 2 or 1 factors on a 1, 2 or 3, and otherwise none.
    request |= {"answers": {FIRE + "dice": "+1/1"}, "apply_hits": True}
    odds = ok(api.post("/v1/odds", json=request))
    assert odds["ground_units"]["corps"]["face_down"] == pytest.approx(0.06)

    raid = combat([bomber("b", 30)], [fighter("f", 1), *HARBOUR], mission="port_attack")
    ships = ok(api.post("/v1/odds", json=raid | {"charts": "practice", "apply_hits": True}))[
        "ships"
    ]
    assert ships["carrier-1"]["undamaged"] == 1 > ships["moored-1"]["undamaged"]


def test_the_best_use_of_surprise_on_land_is_against_the_flak(fight):
    axis = {"aircraft": [SALLY], "surprise_points": 4, "auto": True}
    waiting = fight(combat(axis, {"flak": 3}, mission="ground_support", land_factors=9))
    assert waiting["question"]["shift"] == -2
