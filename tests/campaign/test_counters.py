"""A game's list of counters, and how it follows the play."""

import pytest

from tests.builders import Game, kamikaze, ok, plane, post, put, refused, ship
from tests.make_fixture import FIXTURES
from wif_kamikaze.service.verify import verify

KATE = plane("kate", air_to_sea=4, tactical=2, build_cost=3, name="Kate")
ESSEX = ship("Essex", 5, 0, type="CV", attack=1)
IOWA = ship("iowa", 3, 0, type="BB", attack=9)


class Listed(Game):
    """Dice are entered, so that a test chooses each result."""

    def __init__(self, server, variant="original"):
        super().__init__(server, variant, dice="ask")
        self.counters = f"{self.path}/counters"
        ok(self.axis.put(self.counters, json={"aircraft": [KATE]}))
        ok(self.allies.put(self.counters, json={"ships": [ESSEX, IOWA]}))

    def unit(self, id):
        lists = ok(self.allies.get(self.counters))
        return (lists["axis"] | lists["allies"])[id]

    def standing(self, id):
        return self.unit(id)["state"], self.unit(id)["since"]

    def patch(self, seat, id, **values):
        return seat.patch(f"{self.counters}/{id}", json=values)

    def raid(self, target="essex", **more):
        return self.open({"aircraft": ["kate"]}, {"ships": [target]}, **more)

    def finish(self, combat, result="X", save=10):
        """A save of 10 holds, so an X damages; a 1 fails, so it sinks."""
        while question := combat["question"]:
            key, seat = question["key"], self.seat_of(question)
            value = {"chart": result, "roll": [save]}.get(
                question["kind"], question.get("suggested")
            )
            combat = ok(put(seat, combat, key, True if key.startswith("accept") else value))
            combat = ok(self.axis.get(f"/v1/combats/{combat['id']}"))
        return combat

    def seat_of(self, question):
        return self.allies if question["side"] == "allies" else self.axis

    def void(self, combat):
        for seat in (self.axis, self.allies):
            ok(seat.post(f"/v1/combats/{combat['id']}/void", json={"reason": "Wrong sea."}))

    def correct(self, combat, **correction):
        return ok(self.axis.post(f"/v1/combats/{combat['id']}/corrections", json=correction))

    def history(self):
        events = ok(self.allies.get(f"{self.path}/events"))["items"]
        return [event["text"] for event in events if event["type"] == "counters.changed"]

    def designate(self, *units, **more):
        request = {"game": self.id, "year": 1944, "units": list(units), **more}
        return self.axis.post("/v1/designations", json=request)


@pytest.fixture
def game(server):
    return Listed(server)


def save_key(combat):
    return next(entry["key"] for entry in combat["journal"] if "dice" in entry)


def test_put_adds_and_replaces_values_but_keeps_state_and_removes_nothing(game):
    ok(game.patch(game.allies, "ESSEX", state="damaged"))
    again = {"ships": [ship("essex", 4), ship("dd", 9, count=2)]}
    loaded = ok(game.allies.put(game.counters, json=again))
    assert (list(loaded["allies"]), loaded["added"], loaded["changed"]) == (
        ["Essex", "iowa", "dd-1", "dd-2"],
        2,
        1,
    )
    assert (game.unit("Essex")["defense"], game.standing("Essex")) == (4, ("damaged", None))
    assert "Essex is damaged (was ready)" in game.history()[-2]
    assert "defense 4 (was defense 5)" in game.history()[-1]
    ok(game.allies.put(game.counters, json=again))
    assert len(game.history()) == 4


@pytest.mark.parametrize(
    ("units", "saying"),
    [
        ({"ships": [ship("a"), ship("A")]}, "twice"),
        ({"ships": [ship("a", section=2)]}, "/ships/0/section"),
        ({"aircraft": [plane("a", role="fighter")]}, "/aircraft/0/role"),
        ({"ships": [ship(f"s{n}", count=500) for n in range(10)]}, "5,002"),
        ({"ships": [ship(f"s{n}", count=500) for n in range(11)]}, "at most 5,000"),
    ],
)
def test_a_bad_list_changes_nothing(game, units, saying):
    before = ok(game.allies.get(game.counters))
    refused(game.allies.put(game.counters, json=units), saying=saying)
    assert ok(game.allies.get(game.counters)) == before


def test_a_list_comes_from_a_sheet_and_may_be_larger_than_any_other_request(game):
    sheet = (FIXTURES / "sheets/counters.xlsx").read_bytes()
    assert ok(game.axis.put(game.counters, content=sheet))["added"] > 0
    ships = [ship(f"s{n}", name="x" * 200, type="BB", build_cost=2, attack=1) for n in range(4998)]
    assert len(ok(game.allies.put(game.counters, json={"ships": ships}))["allies"]) == 5000
    refused(game.allies.put(game.counters, content=b"x" * 5_000_001), 413)


def test_only_its_owner_changes_a_counter_and_only_to_what_its_kind_can_be(game, api):
    refused(game.patch(game.axis, "essex", state="destroyed"), 403)
    refused(game.patch(game.axis, "nobody", state="destroyed"), 404)
    refused(game.patch(game.axis, "kate", state="damaged"), saying="only a ship")
    refused(game.patch(game.axis, "kate", defense=4), saying="/defense")
    refused(game.patch(game.allies, "essex", defense=None), saying="required")
    refused(api.get(game.counters), 401)
    assert ok(game.patch(game.axis, "kate", air_to_sea=5))["air_to_sea"] == 5


def test_a_combat_takes_units_by_id_and_stores_their_values(game):
    ok(game.patch(game.allies, "essex", state="damaged"))
    combat = game.open({"aircraft": ["KATE"]}, {"ships": ["essex", {"id": "iowa", "anti_air": 2}]})
    ok(game.patch(game.allies, "essex", defense=1))
    forces = ok(game.axis.get(f"/v1/combats/{combat['id']}"))["forces"]
    assert forces["axis"]["aircraft"] == [KATE | {"power": "japan"}]
    assert forces["allies"]["ships"] == [
        {"id": "Essex", "defense": 5, "type": "CV", "damaged": True},
        {"id": "iowa", "defense": 3, "type": "BB", "anti_air": 2},
    ]
    assert combat["question"]["warnings"] == [
        "iowa is posted with anti-air 2, but listed with anti-air 0."
    ]


def test_the_odds_and_an_engagement_take_listed_units_too(server):
    game = Game(server, charts="practice")
    ok(game.axis.put(f"{game.path}/counters", json={"aircraft": [KATE]}))
    ok(game.allies.put(f"{game.path}/counters", json={"ships": [IOWA]}))
    by_id = game.request({"aircraft": ["kate"]}, {"ships": ["iowa"]})
    in_full = game.request([KATE], [{k: v for k, v in IOWA.items() if k != "attack"}])
    for path in ("/v1/odds", "/v1/odds/advice", f"/v1/chart-books/{game.book}/coverage"):
        assert ok(game.axis.post(path, json=by_id)) == ok(game.axis.post(path, json=in_full))
    at_sea = game.request(
        {"aircraft": [{"id": "kate", "section": 1}]}, {"ships": [{"id": "iowa", "section": 3}]}
    )
    (iowa,) = ok(game.axis.post("/v1/engagements", json=at_sea))["forces"]["allies"]["ships"]
    assert (iowa["attack"], iowa["section"]) == (9, 3)


def test_an_unlisted_or_destroyed_unit_is_refused_by_id_and_pointed_out_in_full(game):
    ok(game.patch(game.allies, "iowa", state="destroyed"))
    for target, kind in (("wasp", "unlisted-unit"), ({"id": "iowa"}, "destroyed-unit")):
        request = game.request({"aircraft": ["kate"]}, {"ships": ["essex", target]})
        problem = refused(game.axis.post("/v1/combats", json=request))
        assert problem["type"] == f"/problems/{kind}"
        assert problem["errors"][0]["pointer"] == "/allies/ships/1"
    refused(
        game.axis.post("/v1/combats", json=game.request({"ships": ["kate"]}, [])),
        saying="an aircraft",
    )
    ships = [ship("iowa", 3, type="BB"), ship("wasp"), ship("essex", damaged=True)]
    assert game.open([KATE], ships)["question"]["warnings"] == [
        "iowa is listed as destroyed.",
        "wasp is not listed among the Allied counters.",
        "essex is listed as ready, but posted as damaged.",
    ]


def test_damage_carries_on_and_a_void_undoes_just_its_own(game):
    first = game.finish(game.raid())
    assert game.standing("Essex") == ("damaged", first["id"])
    second = game.finish(game.raid(), save=1)
    assert second["forces"]["allies"]["ships"][0]["damaged"]
    assert game.standing("Essex") == ("destroyed", second["id"])
    game.void(second)
    assert game.standing("Essex") == ("damaged", first["id"])
    game.void(first)
    assert game.standing("Essex") == ("ready", None)
    assert game.history()[-1] == "With combat 1 taken back: Essex is ready (was damaged)."
    assert verify(ok(game.axis.get(f"{game.path}/export")))


def test_a_correction_changes_the_list_once_it_is_agreed_and_a_later_repair_stands(game):
    sunk = game.finish(game.raid(), save=1)
    revision = game.correct(sunk, answers={save_key(sunk): [10]})
    assert game.standing("Essex") == ("destroyed", sunk["id"])
    damaged = game.finish(revision)
    assert game.standing("Essex") == ("damaged", damaged["id"])
    ok(game.patch(game.allies, "essex", state="ready"))
    game.finish(game.correct(damaged, units={"kate": {"air_to_sea": 5}}))
    assert (game.standing("Essex"), game.unit("kate")["air_to_sea"]) == (("ready", None), 5)


def test_of_two_combats_that_are_open_at_once_the_worse_result_stands(game):
    first, second = game.raid(), game.raid()
    game.finish(first, save=1)
    game.finish(second)
    assert game.standing("Essex") == ("destroyed", first["id"])


def test_a_unit_given_in_full_joins_the_list_when_its_combat_is_finished(game):
    combat = game.open([KATE], [ship("wasp", 6)])
    assert "wasp" not in ok(game.axis.get(game.counters))["allies"]
    game.finish(combat)
    assert (game.unit("wasp")["defense"], game.standing("wasp")) == (6, ("damaged", combat["id"]))


def test_a_list_that_only_combats_made_adds_nothing_to_a_unit_given_in_full(server):
    game = Game(server, charts="practice").auto()
    game.accepted([KATE], [ship("wasp", 1, 1)])
    (wasp,) = game.open([KATE], [{"id": "wasp", "defense": 1}])["forces"]["allies"]["ships"]
    assert wasp == {"id": "wasp", "defense": 1}


def test_a_designation_names_listed_units_and_the_pilot_track_carries_on(server):
    game = Listed(server, "replacement")
    home = {"location": "home_city"}
    first = ok(game.designate({"id": "KATE", **home}, pilot_track=2))
    assert (list(first["units"]), first["pilot_track"]) == (["kate"], 3)
    assert ok(game.designate(plane("zero", "FTR", **home)))["pilot_track"] == 4
    assert ok(game.designate(plane("val", **home), pilot_track=0))["pilot_track"] == 1
    refused(game.designate({"id": "Kate", **home}), saying="already")
    refused(game.designate({"id": "judy", **home}), saying="not listed")

    wrong = post(game.axis, game.request([kamikaze("KATE", 4, "NAV")], {"ships": ["iowa"]}))
    assert wrong["question"]["warnings"] == [
        "KATE is posted with build cost 4, but listed with build cost 3."
    ]
    spent = game.finish(game.raid())
    assert spent["strikes"]["axis"]["factors"] == 6
    assert game.standing("kate") == ("destroyed", spent["id"])
    assert not ok(game.patch(game.axis, "kate", state="ready"))["kamikaze"]


def test_an_overrun_or_a_designation_that_was_a_slip_is_taken_back(server):
    game = Listed(server, "replacement")
    made = ok(game.designate({"id": "kate", "location": "map"}))
    events = f"/v1/designations/{made['id']}/units/kate/events"
    ok(game.axis.post(events, json={"event": "overrun"}))
    assert (game.unit("kate")["state"], game.unit("kate")["cause"]) == ("destroyed", "overrun")
    assert ok(game.patch(game.axis, "kate", state="ready"))["kamikaze"]
    assert ok(game.axis.get(f"{game.path}/roster"))["units"]["kate"]["status"] == "on_map"
    assert not ok(game.patch(game.axis, "kate", kamikaze=False))["kamikaze"]
    refused(game.axis.post(events, json={"event": "overrun"}), saying="taken back")


def test_a_kamikaze_on_the_ground_is_taken_from_the_list_and_lost_there(server):
    game = Listed(server, "replacement")
    ok(game.designate({"id": "kate", "location": "map"}))
    request = game.request(
        {"ground_units": ["kate"]},
        [plane("b25", "LND", tactical=9)],
        mission="ground_strike",
        active_side="allies",
    )
    strike = game.finish(post(game.allies, request), save=1)
    assert game.standing("kate") == ("destroyed", strike["id"])
