"""What goes with a decision: a suggestion, and orders for the rest of its run."""

from tests.builders import Game, bomber, combat, entry, ok, put, refused, ship

FLEET = [ship("essex", type="CV"), ship("iowa"), ship("fiji")]


def test_one_answer_settles_the_rest_of_a_strike_and_no_other_strike(api, fight):
    answers = {"kamikazes": [], "strike.axis.result": "5A", "strike.allies.result": "A"}
    axis, allies = [bomber("kate"), ship("yamato"), ship("oi")], [bomber("avenger"), *FLEET]
    now = fight(combat(axis, allies, answers, apply_hits=True, dice="server", seed="1"))
    assert (now["question"]["key"], now["question"]["suggested"]) == (
        "strike.axis.hit.1.target",
        "essex",
    )
    now = ok(put(api, now, "strike.axis.hit.1.target", "iowa", then={"auto": True}))
    now = ok(put(api, now, "strike.axis.hit.2.target", "fiji", then={"own_ships": "weakest"}))
    assert entry(now, "strike.axis.hit.3.target")["value"] == "essex"
    assert now["question"]["key"] == "strike.allies.hit.1.target"
    now = ok(put(api, now, "strike.allies.hit.1.target", "oi"))
    assert now["status"] == "complete"


def test_then_is_refused_where_there_is_no_run_or_it_names_no_unit(api, fight):
    now = fight(combat([bomber("kate")], FLEET, {"strike.axis.result": "2A"}, apply_hits=True))
    refused(put(api, now, "kamikazes", [], then={"auto": True}), saying="then does not go")
    now = ok(put(api, now, "kamikazes", []))
    refused(
        put(api, now, now["question"]["key"], "iowa", then={"enemy_ships": ["hood"]}), saying="hood"
    )


def test_a_suggestion_never_uses_the_seats_own_orders(server):
    game = Game(server)
    ok(game.axis.put(f"{game.path}/orders", json={"declare": "ask", "enemy_ships": ["fiji"]}))
    opened = game.open([bomber("kate")], FLEET)
    assert opened["question"]["suggested"] is None
    assert ok(put(game.allies, opened, "accept.allies", True))["question"]["suggested"] == []
