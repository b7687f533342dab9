"""The rules of a charge that the worked cases leave out."""

import json

import pytest

from tests.builders import example, ok, refused
from tests.procedures.playing import Player
from tests.servers import cli

ARTICLE = example("banzai-charge")
PATH = "/v1/banzai-charges"


@pytest.fixture(scope="module")
def player():
    return Player("banzai_charge")


def charge(units, enemies, **more):
    """Units a, b, c and enemies z, y, x, by their hexes. All lead and see z."""
    return {
        "units": [
            {"id": id, "hex": hex, "leader": True, "sees_target": True}
            for id, hex in zip("abc", units.split(), strict=False)
        ],
        "enemies": [{"id": id, "hex": h} for id, h in zip("zyx", enemies.split(), strict=False)],
        "target": "z",
        "cost": 1,
        **more,
    }


def moves(text):
    return [{"unit": move[0], "to": move[1:]} for move in text.split()]


def down_column_e(player, units, enemies, **more):
    return player.open(charge(units, enemies, answers={"grain": ["E3", "E4", "E5"]}, **more))


@pytest.mark.parametrize(
    ("posted", "pointer"),
    [
        (charge("A0", "C3"), "/units/0/hex"),
        (charge("A1", "B11"), "/enemies/0/hex"),
        (charge("HH3", "GG3"), "/units/0/hex"),
        (charge("AB3", "AA3"), "/units/0/hex"),
        (charge("37A1", "38C3"), "/enemies/0/hex"),
        (charge("A1 C3", "C3"), "/units/1/hex"),
        (charge("A1", "J1"), "/units"),
        (charge("A1", "C3", target="a"), "/target"),
        (charge("A1", "C3", costs={"B1": 2, "b1": 3}), "/costs/b1"),
        (charge("A1", "C3", costs={"C0": 2}), "/costs/C0"),
        (charge("A1", "C3", cost=0), "/cost"),
        (ARTICLE | {"units": ARTICLE["units"][:3]}, "/units"),
        (ARTICLE | {"units": ARTICLE["units"] * 2}, "/units/5/id"),
        (ARTICLE | {"units": ARTICLE["units"] * 41}, "/units"),
    ],
)
def test_a_charge_that_cannot_be_declared_is_refused(api, posted, pointer):
    assert refused(api.post(PATH, json=posted))["errors"][0]["pointer"] == pointer


def test_a_lone_legal_grain_is_not_asked_and_eight_hexes_are_near_enough(player):
    play = player.open(charge("A1", "I1"))
    assert play["question"]["legal"]["choices"] == [["G1", "H0", "I1"], ["G1", "H1", "I1"]]
    play = player.open(charge("E1", "E5"))
    assert (play["grain"], play["question"]["key"]) == (["E3", "E4", "E5"], "impulse.1.moves")


def test_only_a_unit_that_sees_from_near_enough_sets_the_grain(player):
    request = charge("E1 C4 N9", "E5")
    request["units"][1]["sees_target"] = False
    assert player.open(request)["grain"] == ["E3", "E4", "E5"]


def test_a_grain_may_come_from_off_the_board(player):
    play = player.open(charge("A5", "B5"))
    assert play["question"]["legal"]["choices"] == [
        ["-A4", "A5", "B5"],
        ["-A5", "A5", "B5"],
        ["A4", "A5", "B5"],
    ]
    play = player.answer(play, ["-a4", "a5", "b5"])
    assert play["question"]["legal"]["hexes"] == {"a": ["A6", "B4", "B5"]}


def test_a_side_hex_is_open_only_with_an_enemy_in_it_and_is_never_forced(player):
    play = down_column_e(player, "E2", "E5 F1")
    assert play["question"]["legal"]["hexes"] == {"a": ["D2", "E3", "F1", "F2"]}
    assert "side hex" in player.refusal(play, moves("aD1")).detail
    assert player.answer(play, moves("aE3"))["units"]["a"]["fate"] == "charging"


def test_a_friend_who_is_lost_no_longer_spares_the_next_unit_its_entry(player):
    def second_impulse(losses):
        play = player.answer(down_column_e(player, "E4 E3", "E5"), moves("aE5 bE4"))
        return player.answer(play, losses)

    assert player.answer(second_impulse([]), moves("bF4"))["units"]["b"]["hex"] == "F4"
    refusal = player.refusal(second_impulse(["a"]), moves("bF4"))
    assert (refusal.rule, refusal.detail.endswith("It can enter E5.")) == ("A25.233", True)


def test_a_hex_that_costs_too_much_is_neither_entered_nor_forced(player):
    play = down_column_e(player, "E4", "E5", costs={"E5": 9, "D4": 8})
    assert play["question"]["legal"]["hexes"] == {"a": ["D4", "F4"]}
    play = player.answer(player.answer(play, moves("aD4")), [])
    assert (play["status"], play["spent"], play["units"]["a"]["fate"]) == ("complete", 8, "stopped")


@pytest.mark.parametrize("tried", ["", "aE2", "aE2 aE3 bE3", "aE2 bE3 zE6", "aE3 bE3", "aE0 bE3"])
def test_each_unit_moves_exactly_one_hex(player, tried):
    assert player.refusal(down_column_e(player, "E1 E2", "E5"), moves(tried)).rule == "A25.23"


def test_only_a_unit_that_just_moved_is_lost_and_the_defender_is_told_to_fire(player):
    play = player.answer(down_column_e(player, "E4 E1", "E5"), moves("aE5 bE2"))
    assert [e["text"] for e in play["journal"] if e["rule"] == "A8.312"] == [
        "The defender in E5 must fire at once."
    ]
    play = player.answer(player.answer(play, []), moves("bE3"))
    assert play["question"]["side"] == "defender"
    assert "a did not move" in player.refusal(play, ["a"]).detail


def test_hexes_in_answers_have_one_spelling_and_one_board(api):
    here = f"{PATH}/{ok(api.post(PATH, json=ARTICLE))['id']}/answers/grain"
    refused(api.put(here, json={"value": ["38O4", "P3", "Q4"]}), saying="both 37 and 38")
    for spelling in (["37o4", " p3", "37Q4"], ["O4", "P3", "Q4"]):
        assert ok(api.put(here, json={"value": spelling}))["grain"] == ["O4", "P3", "Q4"]


def test_the_command_line_takes_moves_in_words(server):
    done = cli(
        *("resolve", "examples/banzai-charge.json", "--procedure", "banzai_charge", "--json"),
        *("--url", server.url, "--answer", "grain=O4/P3/Q4"),
        *("--answer", "impulse.1.moves=a to o3, B O4, C to O5, Leader O5, D O7"),
    )
    play = json.loads(done.stdout)
    assert (play["units"]["A"]["hex"], play["question"]["key"]) == ("O3", "impulse.1.losses")
