"""Units are named in any letter case, and a name that matches nothing is never passed over."""

import pytest

from tests.builders import Game, bomber, combat, entry, example, ok, plane, put, refused, ship

KATES = [bomber("kate-1"), bomber("kate-2", name="Tomonaga")]
FLEET = [ship("essex", type="CV"), ship("r38", name="Victorious"), ship("dd", count=2)]
HIT = {"kamikazes": [], "strike.axis.result": "X"}


def ordering(orders, answers=None):
    return combat(
        {"aircraft": KATES, "auto": True, "orders": orders}, FLEET, answers, apply_hits=True
    )


@pytest.mark.parametrize(("name", "id"), [("Kate-1", "kate-1"), (" TOMONAGA ", "kate-2")])
def test_an_order_declares_by_id_or_name_in_any_case(fight, name, id):
    assert entry(fight(ordering({"declare": [name]})), "kamikazes")["value"] == [id]


@pytest.mark.parametrize(
    ("name", "id"),
    [("victorious", "r38"), ("R38", "r38"), ("DD", "dd-1"), ("Least valuable", "r38")],
)
def test_an_order_picks_a_ship_by_id_name_count_or_word(fight, name, id):
    waiting = fight(ordering({"enemy_ships": [name]}, HIT))
    assert entry(waiting, "strike.axis.hit.1.target")["value"] == id


def test_an_exact_match_wins_and_a_tie_is_refused(api, fight):
    twins = [bomber("Kate"), bomber("kate")]
    done = fight(combat({"aircraft": twins, "orders": {"declare": ["Kate"]}}, FLEET))
    assert entry(done, "kamikazes")["value"] == ["Kate"]
    unclear = combat({"aircraft": twins, "orders": {"declare": ["KATE"]}}, FLEET)
    refused(api.post("/v1/combats", json=unclear), saying="KATE")


@pytest.mark.parametrize(
    "orders",
    [{"declare": ["kate-9"]}, {"enemy_ships": ["essex", "Victorius"]}, {"own_ships": ["essex"]}],
)
def test_a_name_in_a_combats_orders_that_matches_nothing_is_refused(api, fight, orders):
    ((order, names),) = orders.items()
    pointer = f"/{order}/{len(names) - 1}"
    for path in ("/v1/combats", "/v1/odds"):
        refused(api.post(path, json=ordering(orders)), saying=f"/axis/orders{pointer}")
    waiting = fight(combat(KATES, FLEET))
    refused(api.put(f"/v1/combats/{waiting['id']}/orders/axis", json=orders), saying=pointer)


def test_orders_beside_an_acceptance_are_checked_too(server):
    game = Game(server)
    accept = put(
        game.allies, game.open(KATES, FLEET), "accept.allies", True, orders={"own_ships": ["x"]}
    )
    refused(accept, saying="/orders/own_ships/0")


@pytest.mark.parametrize(
    ("orders", "key"),
    [({"declare": ["judy"]}, "kamikazes"), ({"enemy_ships": ["iowa"]}, "strike.axis.hit.1.target")],
)
def test_a_games_list_that_matches_nothing_asks_even_on_auto(server, orders, key):
    game = Game(server, charts="practice").auto()
    ok(game.axis.put(f"{game.path}/orders", json={"auto": True, **orders}))
    assert game.accepted(KATES, FLEET)["question"]["key"] == key


def test_a_kamikaze_mark_adds_to_the_order_and_does_not_contradict_it(api, fight):
    marked = [bomber("kate-1", kamikaze=True), bomber("kate-2")]
    done = fight(combat({"aircraft": marked, "orders": {"declare": ["Kate-2"]}}, FLEET))
    assert entry(done, "kamikazes")["value"] == ["kate-1", "kate-2"]
    both = combat({"aircraft": marked, "orders": {"declare": "none"}}, FLEET)
    refused(api.post("/v1/combats", json=both), saying="/axis/orders/declare")


def test_answers_name_units_in_any_case(api, fight):
    request = example("bay-of-bengal")
    request["answers"] |= {
        "line_up.axis": {"fighters": ["ZERO"], "bombers": ["Val", "kate-3", "Kate-2", "kate-1"]},
        "kamikazes": ["KATE-3", "kate-1", "Kate-2"],
        "strike.axis.anti_aircraft.losses": {"destroy": ["Val"], "reduce": {"Kate-1": 3}},
    }
    done = fight(request)
    assert done["strikes"]["axis"]["factors"] == 22
    assert entry(done, "kamikazes")["value"] == ["kate-1", "kate-2", "kate-3"]
    assert ok(put(api, done, "kamikazes", ["Kate-1", "kate-2", "kate-3"])) == done
    refused(put(api, fight(combat(KATES, FLEET)), "kamikazes", ["kate-1", "KATE-1"]), saying="once")


def test_carriers_corrections_and_weights_name_units_in_any_case(api, fight):
    axis = [plane("val", "CVP", air_to_sea=3, role="bomber", carrier="Akagi"), ship("akagi")]
    request = combat(axis, FLEET, HIT | {"strike.axis.hit.1.target": "Essex"}, apply_hits=True)
    waiting = fight(request)
    assert waiting["forces"]["axis"]["aircraft"][0]["carrier"] == "akagi"
    fix = {"units": {"ESSEX": {"defense": 2}}, "answers": {"strike.axis.hit.1.target": "R38"}}
    revision = ok(api.post(f"/v1/combats/{waiting['id']}/corrections", json=fix))
    assert revision["forces"]["allies"]["ships"][0]["defense"] == 2
    assert entry(revision, "strike.axis.hit.1.target")["value"] == "r38"
    weighed = request | {"answers": {}, "charts": "practice", "weights": {"units": {"Essex": 9}}}
    assert ok(api.post("/v1/odds/advice", json=weighed))["weights"]["units"] == {"essex": 9}


def test_the_next_round_keeps_the_orders_that_still_apply(api, fight):
    answers = {"strike.axis.result": "X", "strike.axis.hit.1.roll": [1]}
    done = fight(ordering({"declare": "none", "enemy_ships": ["essex", "Victorious"]}, answers))
    request = ok(api.get(f"/v1/combats/{done['id']}/next-round"))
    assert request["axis"]["orders"] == {"declare": "none", "enemy_ships": ["Victorious"]}
    assert fight(request)["status"] == "waiting"
