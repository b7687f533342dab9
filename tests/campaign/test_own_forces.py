"""Each side brings its own force, and neither sees the other's line-up first."""

import json

import pytest

from tests.builders import Game, force, ok, plane, post, put, refused, ship
from wif_kamikaze.service.verify import verify

ZEKES = [plane(id, "FTR", 6, air_to_sea=2) for id in ("zeke-a", "zeke-b", "zeke-c")]
HELLCATS = [plane(id, "FTR", 7, air_to_sea=2) for id in ("cat-a", "cat-b")]
FLEET = force([*HELLCATS, ship("essex", 5, 2), ship("iowa", 3, 3)])
CATS = {"fighters": ["cat-b"], "bombers": ["cat-a"]}


@pytest.fixture
def game(server):
    return Game(server, charts="practice")


def alone(game, axis=ZEKES, path="/v1/combats", **more):
    return ok(game.axis.post(path, json={"game": game.id, "axis": force(axis), **more}), 201)


def with_roles(planes, *roles):
    return [each | {"role": role} for each, role in zip(planes, roles, strict=True)]


def verified(game, combat):
    record = ok(game.axis.get(f"/v1/combats/{combat['id']}/record"))
    return verify(record, record["digest"]) and verify(ok(game.axis.get(f"{game.path}/export")))


@pytest.mark.parametrize("host", ["neither", "axis", "allies"])
def test_the_other_seat_brings_its_force_and_the_opener_accepts(server, host):
    game = Game(server, host=host, charts="practice")
    orders = {"enemy_ships": ["iowa"]}
    combat = alone(game, force(ZEKES) | {"auto": True, "orders": orders})
    assert combat["question"]["key"] == "forces.allies"
    assert "zeke-a FTR, air-to-air 6" in game.allies.get(f"/v1/combats/{combat['id']}/report").text
    refused(game.axis.get(f"/v1/combats/{combat['id']}/odds"), 409)
    refused(put(game.axis, combat, "forces.allies", FLEET), 403)
    refused(put(game.axis, combat, "accept.axis", True), 403)

    fleet = FLEET | {"auto": True, "orders": {"own_ships": ["essex"]}}
    brought = ok(put(game.allies, combat, "forces.allies", fleet, nonce="his"))
    assert (brought["question"]["key"], list(brought["ships"])) == (
        "accept.axis",
        ["essex", "iowa"],
    )
    assert ok(put(game.allies, combat, "forces.allies", fleet)) == brought
    refused(put(game.allies, combat, "forces.allies", FLEET), 409)
    combat = ok(put(game.axis, combat, "accept.axis", True))
    if host == "axis":
        combat = ok(put(game.allies, combat, "throw.1", True))
    assert combat["status"] == "complete"
    assert "own_ships" not in game.axis.get(f"{game.path}/export").text
    assert verified(game, combat)

    correction = {"units": {"iowa": {"anti_air": 4}}}
    revision = ok(game.axis.post(f"/v1/combats/{combat['id']}/corrections", json=correction))
    assert revision["question"]["key"] == "accept.allies"


def test_a_bad_force_is_refused_in_its_own_place_and_changes_nothing(game):
    combat = alone(game)
    for value, pointer in (
        ({"ships": ["wasp"]}, "/value/ships/0"),
        ({"ships": [ship("a", -1)]}, "/value/ships/0/defense"),
        ({"ships": [ship("zeke-a")]}, "/value/ships/0/id"),
        ({"orders": {"own_ships": ["wasp"]}}, "/value/orders/own_ships/0"),
        (True, "/value"),
    ):
        problem = refused(put(game.allies, combat, "forces.allies", value))
        assert problem["errors"][0]["pointer"] == pointer
    assert ok(game.axis.get(f"/v1/combats/{combat['id']}")) == combat


def test_an_engagement_takes_a_force_too(game):
    combat = alone(game, {"aircraft": [ZEKES[0] | {"section": 2}]}, "/v1/engagements")
    path = f"/v1/engagements/{combat['id']}/answers"
    refused(game.allies.patch(path, json={"forces.allies": {}}), saying="No Allied unit is present")
    fleet = {"ships": [ship("iowa", section=4)], "auto": True}
    assert ok(game.allies.patch(path, json={"forces.allies": fleet}))["question"]["side"] == "axis"
    ok(game.axis.patch(path, json={"accept.axis": {"value": True, "orders": {"auto": True}}}))
    assert verify(ok(game.axis.get(f"/v1/engagements/{combat['id']}/record")))


@pytest.mark.parametrize("declining", ["allies", "axis"])
def test_a_declined_combat_verifies_and_its_opener_can_post_it_again(game, declining):
    combat = alone(game, force(ZEKES) | {"auto": True}, label="Leyte", nonce="mine")
    ok(put(game.allies, combat, "forces.allies", declining == "axis" and FLEET))
    if declining == "axis":
        ok(put(game.axis, combat, "accept.axis", False))
    assert ok(game.axis.get(f"{game.path}/events"))["items"][-1]["type"] == "combat.declined"
    assert verified(game, combat)
    refused(game.allies.get(f"/v1/combats/{combat['id']}/request"), 403)
    request = ok(game.axis.get(f"/v1/combats/{combat['id']}/request"))
    assert request == {"game": game.id, "axis": force(ZEKES) | {"auto": True}, "label": "Leyte"}
    assert post(game.axis, request)["number"] == 2


def seen_by_the_allies(server, axis, answers):
    """All that the Allied seat can read while it is asked to line up, without ids and times."""
    game = Game(server, charts="practice", seed="same")
    combat = game.accepted(axis, FLEET, answers=answers)
    assert combat["question"]["key"] == "line_up.allies"
    path = f"/v1/combats/{combat['id']}"
    seen = [game.allies.get(path + part).text for part in ("", "/report", "/odds")]
    seen.append(json.dumps(ok(game.allies.get(f"{game.path}/export"))["open_combats"]))
    times = {combat["created_at"], *(entry["at"] for entry in combat["journal"])}
    for varying in (combat["id"], game.id, game.book, *times):
        seen = [text.replace(varying, "") for text in seen]
    return game, combat, seen


def test_nothing_tells_roles_or_order_until_both_have_lined_up(server):
    plans = [
        (with_roles(ZEKES, "fighter", "fighter", "bomber"), {}),
        (with_roles(ZEKES[::-1], "bomber", "bomber", "fighter"), {}),
        (ZEKES, {"line_up.axis": {"fighters": [], "bombers": ["zeke-b", "zeke-c", "zeke-a"]}}),
    ]
    played = [seen_by_the_allies(server, *plan) for plan in plans]
    assert played[0][2] == played[1][2] == played[2][2]
    bombers = []
    for game, combat, _ in played:
        refused(put(game.allies, combat, "line_up.allies", {"fighters": [], "bombers": []}))
        combat = ok(put(game.allies, combat, "line_up.allies", CATS))
        lines = {entry.get("key"): entry.get("value") for entry in combat["journal"]}
        bombers.append(lines["line_up.axis"]["bombers"])
        game.auto()
        assert verified(game, combat)
    assert bombers == [["zeke-c"], ["zeke-c", "zeke-b"], ["zeke-b", "zeke-c", "zeke-a"]]


def test_a_seat_is_held_to_its_own_roles_and_can_repeat_its_sealed_answer(game):
    combat = game.accepted([ZEKES[1] | {"role": "bomber"}, ZEKES[0]], FLEET)
    path = f"/v1/combats/{combat['id']}"
    assert combat["question"]["legal"]["roles"]["zeke-b"] == ["fighter", "bomber"]
    assert ok(game.axis.get(path))["question"]["legal"]["roles"]["zeke-b"] == ["bomber"]
    refused(put(game.axis, combat, "line_up.axis", {"fighters": ["zeke-b"], "bombers": ["zeke-a"]}))
    lines = {"fighters": ["zeke-a"], "bombers": ["zeke-b"]}
    sealed = ok(put(game.axis, combat, "line_up.axis", lines))
    assert (sealed["question"]["side"], sealed["entries"]) == ("allies", combat["entries"])
    assert ok(game.axis.get(f"{game.path}/events"))["items"][-1]["waits_for"] == "allies"
    assert ok(put(game.axis, combat, "line_up.axis", lines)) == sealed
    refused(put(game.allies, combat, "line_up.axis", lines), 403)
    for seat in (game.allies, game.axis):
        void = ok(seat.post(f"{path}/void"))
    assert "line_up.axis" not in json.dumps(void)
    assert verified(game, void)


def test_a_seats_own_odds_know_its_roles(game):
    def odds(seat, role):
        combat = game.open(with_roles(ZEKES[:1], role), [ship("essex", 9)])
        return ok(seat.get(f"/v1/combats/{combat['id']}/odds"))["ships"]

    assert odds(game.axis, "fighter") != odds(game.axis, "bomber")
    assert odds(game.allies, "fighter") == odds(game.allies, "bomber")
