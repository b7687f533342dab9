"""A chart reading that a combat rests on, and corrections that one seat tries to block."""

import pytest

from tests.builders import Game, bomber, dice_of, ok, put, refused, ship
from wif_kamikaze.service.verify import verify

RAID, RESULT = ([bomber("kate")], [ship("s", count=9)]), "strike.axis.result"


@pytest.fixture
def invented(server):
    game = Game(server).auto()
    combat = ok(put(game.axis, game.accepted(*RAID), RESULT, "9A"))
    (task,) = game.waiting(game.allies)
    return game, combat, f"{game.path}/proposals/{task['proposal']['id']}"


def fresh(seat, id):
    return ok(seat.get(f"/v1/combats/{id}"))


def correct(seat, combat, value):
    body = {"answers": {RESULT: value}}
    return seat.post(f"/v1/combats/{combat['id']}/corrections", json=body)


def test_its_author_cannot_withdraw_it(invented):
    game, _, proposal = invented
    refused(game.axis.put(proposal, json={"confirmed": False}), 409, "rests on this reading")
    assert len(game.waiting(game.allies)) == 1


@pytest.mark.parametrize("dice", ["stand", "again"])
def test_rejecting_it_opens_the_correction_and_chooses_the_later_dice(invented, dice):
    game, old, proposal = invented
    ok(game.allies.put(proposal, json={"confirmed": False, "value": "8a", "dice": dice}))
    (task,) = game.waiting(game.axis)
    refused(put(game.axis, {"id": task["combat"]}, "accept.axis", True, dice="stand"))
    new = ok(put(game.axis, {"id": task["combat"]}, "accept.axis", True))
    assert (new["strikes"]["axis"]["result"], len(dice_of(new))) == ("8A", 8)
    assert {bool(e.get("carried")) for e in new["journal"] if "dice" in e} == {dice == "stand"}
    assert dice == "again" or dice_of(new).items() < dice_of(old).items()
    assert verify(ok(game.axis.get(f"{game.path}/export")))


def test_if_the_reader_declines_the_combat_is_disputed_until_they_agree(invented):
    game, old, proposal = invented
    ok(game.allies.put(proposal, json={"confirmed": False, "value": "1A"}))
    ok(put(game.axis, {"id": game.waiting(game.axis)[0]["combat"]}, "accept.axis", False))
    assert fresh(game.axis, old["id"])["disputed"]["by"] == "allies"
    assert "is disputed" in game.axis.get(f"/v1/combats/{old['id']}/report").text
    assert "is disputed" in " ".join(verify(ok(game.axis.get(f"{game.path}/export"))))
    ok(game.allies.put(proposal, json={"confirmed": True}))
    assert fresh(game.axis, old["id"])["disputed"] is None


def test_a_bare_rejection_marks_the_combat_and_tells_the_reader(invented):
    game, old, proposal = invented
    ok(game.allies.put(proposal, json={"confirmed": False}))
    (task,) = game.waiting(game.axis)
    assert (task["kind"], "rejects the reading 9A" in task["text"]) == ("alert", True)
    assert fresh(game.axis, old["id"])["disputed"]
    ok(game.axis.delete(f"{game.path}/alerts"))
    assert game.waiting(game.axis) == []


def test_declined_proposals_use_up_no_revisions(invented):
    game, old, _ = invented
    for _ in range(21):
        ok(put(game.allies, ok(correct(game.axis, old, "9X")), "accept.allies", False))
    true = ok(put(game.axis, ok(correct(game.allies, old, "1A")), "accept.axis", True))
    assert true["strikes"]["axis"]["result"] == "1A"


def test_an_export_holds_each_revision_once(invented):
    game, combat, _ = invented
    for value in ("8A", "9A") * 4:
        combat = ok(put(game.allies, ok(correct(game.axis, combat, value)), "accept.allies", True))
    export = game.axis.get(f"{game.path}/export")
    assert export.text.count('"journal"') == 9
    assert verify(export.json())
    assert verify(ok(game.axis.get(f"/v1/combats/{combat['id']}/record")))
