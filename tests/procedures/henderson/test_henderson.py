"""Reading a Marine phase, its chances, and its answers in words."""

import json
from itertools import product

import pytest

from tests.builders import example, ok, refused
from tests.servers import cli

LINE = example("marine-phase")
PATH = "/v1/marine-phases"


def changed(name, **values):
    return LINE | {name: [LINE[name][0] | values, *LINE[name][1:]]}


@pytest.mark.parametrize(
    ("posted", "pointer"),
    [
        (LINE | {"difficulty": None}, "/difficulty"),
        (LINE | {"actions": None}, "/actions"),
        (LINE | {"moves": 7}, "/moves"),
        (LINE | {"marines": LINE["marines"] * 51}, "/marines"),
        (changed("positions", links=["moon"]), "/positions/0/links/0"),
        (changed("positions", links=["reserves"]), "/positions/0/links/0"),
        (changed("positions", id="wire"), "/positions/2/id"),
        (changed("marines", position="trail"), "/marines/0/position"),
        (changed("marines", id="Comms", officer=True), "/marines/0/id"),
        (changed("japanese", position="wire"), "/japanese/0/position"),
        (changed("japanese", id="gun"), "/japanese/0/id"),
        (LINE | {"answers": {"move.1": "stop"}}, "/answers/move.1"),
        (LINE | {"answers": {"move.1": {"counter": "gun"}}}, "/answers/move.1/to"),
    ],
)
def test_a_bad_phase_is_refused(api, posted, pointer):
    assert refused(api.post(PATH, json=posted))["errors"][0]["pointer"] == pointer


def test_names_are_read_in_any_case(api):
    posted = changed("marines", position="RIDGE", weapon="Machine Gun") | {
        "comms": ["Henderson Field", " Lunga"],
        "answers": {"move.1": {"counter": "GUN", "to": "Wire", "using": "Comms"}, "move.2": "Done"},
    }
    phase = ok(api.post(PATH, json=posted))
    assert (phase["marines"]["gun"]["position"], phase["question"]["key"]) == ("wire", "action.1")


def test_the_given_number_of_moves_wins_over_the_difficulty(api):
    assert "Moves left: 5." in ok(api.post(PATH, json=LINE | {"moves": 5}))["question"]["text"]


def test_the_chances_are_those_of_every_throw_counted(api):
    answers = {"move.1": {"counter": "gun", "to": "wire"}, "move.2": "done"}
    question = ok(api.post(PATH, json=LINE | {"answers": answers}))["question"]
    throws, gun = list(product(range(1, 7), repeat=3)), question["legal"]["actions"]["gun"]
    assert gun["run_dry"] == sum(1 in throw for throw in throws) / 216
    assert gun["kill"] == {
        id: sum(max(throw) >= defense for throw in throws) / 216
        for id, defense in (("scout", 5), ("squad", 4))
    }
    assert "gun on scout (kill 70%, run dry 42%)" in question["text"]


def test_a_refusal_gives_its_rule_and_what_is_legal(api):
    attack = {"counter": "rifleman", "action": "attack", "target": "scout"}
    posted = LINE | {"answers": {"move.1": "done", "action.1": attack}}
    problem = refused(api.post(PATH, json=posted), saying="It can attack squad")
    assert problem["rule"] == "M5"


def test_entered_dice_must_fit_the_attack(api):
    attack = {"counter": "gun", "action": "attack", "target": "sappers"}
    posted = LINE | {"dice": "ask", "answers": {"move.1": "done", "action.1": attack}}
    here = f"{PATH}/{ok(api.post(PATH, json=posted))['id']}/answers"
    refused(api.put(f"{here}/move.2", json={"value": "done"}), 409)
    for dice in ([6, 6], [7, 1, 1]):
        refused(api.put(f"{here}/action.1.roll", json={"value": dice}))
    phase = ok(api.put(f"{here}/action.1.roll", json={"value": [1, 3, 2]}))
    assert phase["japanese"]["sappers"]["fate"] == "destroyed"
    assert phase["marines"]["gun"]["out_of_ammo"]


def test_the_command_line_takes_answers_in_words(server):
    answers = [
        "move.1=gun to wire using comms",
        "move.2=done",
        "action.1=corporal reload using major",
        "action.2=gun attack scout",
        "action.2.roll=5 2 2",
        "action.3=done",
    ]
    done = cli(
        *("resolve", "examples/marine-phase.json", "--procedure", "marine_phase", "--json"),
        *("--url", server.url, *(f"--answer={answer}" for answer in answers)),
    )
    phase = json.loads(done.stdout)
    assert (done.returncode, phase["supply"]) == (0, 0)
    assert phase["japanese"]["scout"]["fate"] == "destroyed"
