"""Engagements between two seats, on a real server."""

import json

from tests.builders import Game, bomber, entry, example, kamikaze, ok, refused
from tests.random_sea import force, warship
from tests.servers import cli
from wif_kamikaze.client import Client

# The convoys are so large that every search succeeds, and the dice cannot sink all these ships.
JAPAN = force(
    [
        warship("maru", attack=1, convoy_points=60, count=15),
        kamikaze("ohka", section=4, standing_by=True),
    ]
)
AMERICA = force([warship("liberty", attack=1, convoy_points=60, count=15)])


def test_two_clients_fight_three_rounds_in_1945_and_the_record_verifies(server, tmp_path):
    game = Game(server, "replacement", host="axis", charts="practice")
    tokens = {"axis": game.made["token"], "allies": game.seat["token"]}
    wanted = {
        "accept.allies": True,
        "round.1.fly_in.axis": [],
        "round.2.fly_in.axis": ["ohka"],
        "round.2.naval_air.axis": True,
        "round.3.abort.axis": True,
    }
    orders = {"auto": True, "combat_type": "keep", "fly_in": "ask", "naval_air": "ask"}
    orders["surprise"] = "keep"
    with Client(server.url, tokens["axis"]) as japan, Client(server.url, tokens["allies"]) as usa:
        seats = {"axis": japan.plays("engagement"), "allies": usa.plays("engagement")}
        japan.give_orders(game.id, orders | {"abort": "ask"})
        usa.give_orders(game.id, orders | {"abort": "never"})
        view = seats["axis"].open({"game": game.id, "year": 1945, "axis": JAPAN, "allies": AMERICA})
        while question := view.question:
            value = wanted.get(question.key, question.key.startswith("throw."))
            view = seats[question.side].answer(view.id, question.key, value)
        record = seats["allies"].record(view.id)
        digest = seats["axis"].report(view.id).split("Record digest: ")[1].split()[0]
    assert [fought.type for fought in view.rounds] == ["surface", "naval_air", "surface"]
    assert view.rounds[1].strikes["axis"].factors == 6
    assert (view.ended, view.aircraft["ohka"].fate) == ("aborted", "destroyed")
    (file := tmp_path / "record.json").write_text(json.dumps(record))
    assert cli("verify", file, "--digest", digest).returncode == 0
    record["outcome"]["rounds"][0]["type"] = "avoided"
    file.write_text(json.dumps(record))
    assert cli("verify", file).returncode == 1


def test_on_auto_it_takes_the_hosts_request_and_the_guests(server):
    game, posted = Game(server, host="axis", charts="practice").auto(), example("east-china-sea")
    del posted["charts"], posted["allies"]["auto"]
    view = ok(game.axis.post("/v1/engagements", json=posted | {"game": game.id}))
    path = f"/v1/engagements/{view['id']}/answers/accept.allies"
    assert ok(game.allies.put(path, json={"value": True}))["status"] == "complete"


def test_a_held_answer_counts_only_if_its_sender_turns_out_to_own_the_question(server):
    game = Game(server, dice="ask")
    sides = {"axis": force([bomber("betty", section=4)]), "allies": force([warship("essex")])}
    view = ok(game.axis.post("/v1/engagements", json={"game": game.id, **sides}))
    path = f"/v1/engagements/{view['id']}/answers"
    mine = {"round.1.search.axis.roll": [9], "round.1.surprise": "avoid"}
    ok(game.axis.patch(path, json=mine))
    refused(game.axis.put(f"{path}/round.1.abort.allies", json={"value": True}), 403)
    view = ok(
        game.allies.patch(path, json={"accept.allies": True, "round.1.search.allies.roll": [1]})
    )
    assert (view["question"]["key"], view["question"]["side"]) == ("round.1.surprise", "allies")
    view = ok(game.allies.put(f"{path}/round.1.surprise", json={"value": "keep"}))
    assert entry(view, "round.1.surprise")["value"] == "keep"


def test_the_command_takes_sections_and_attack_factors_from_sheets(server, tmp_path):
    request = {"variant": "original", "dice": "ask", "allies": force([warship("boise")])}
    (file := tmp_path / "fight.json").write_text(json.dumps(request))
    (sheet := tmp_path / "fleet.csv").write_text(
        "Name,Type,Defence,AA,Attack,Section\nTone,CA,6,1,3,2\n"
    )
    done = cli("resolve", "--procedure", "engagement", "--url", server.url, "--axis", sheet, file)
    assert "defense 6, anti-air 1, attack 3, in section 2" in done.stdout, done.stderr
