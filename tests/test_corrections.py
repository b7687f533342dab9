import pytest

from app.service.verify import verify
from tests.builders import Game, bomber, combat, dice_of, entry, ok, post, put, refused, ship

FIRE, RESULT = "strike.axis.anti_aircraft.", "strike.axis.result"
RAID = [bomber("kate"), bomber("val")], [ship("essex"), ship("cruiser", count=5)]


def correct(seat, combat, **body):
    return seat.post(f"/v1/combats/{combat['id']}/corrections", json={"reason": "misread", **body})


def get(seat, combat, part=""):
    return ok(seat.get(f"/v1/combats/{combat['id']}{part}"))


@pytest.fixture
def misread(server):
    game = Game(server).auto()
    return game, ok(put(game.axis, game.accepted(*RAID), RESULT, "2A"))


def test_both_versions_stay_shown_dice_stand_and_new_ones_are_freshly_committed(misread):
    game, old = misread
    digest, commitment = (
        get(game.axis, old, "/record")["digest"],
        ok(game.axis.get(game.path))["commitment"],
    )
    proposed = ok(correct(game.allies, old, answers={RESULT: "4A"}), 201)
    assert (proposed["question"]["key"], proposed["number"], proposed["revision"]) == (
        "accept.axis",
        1,
        2,
    )
    refused(put(game.allies, proposed, "accept.axis", True), 403)
    assert get(game.axis, old)["corrected_by"] is None

    new = ok(put(game.axis, proposed, "accept.axis", True))
    assert dice_of(old).items() < dice_of(new).items()
    assert new["dice"]["commitment"] == commitment != old["dice"]["commitment"]
    assert entry(new, "strike.axis.hit.1.target")["carried"]
    assert (get(game.axis, old)["corrected_by"], get(game.axis, old)["journal"]) == (
        new["id"],
        old["journal"],
    )
    record = get(game.axis, new, "/record")
    assert verify(record)
    assert record["previous"]["digest"] == digest
    assert game.accepted(*RAID)["strikes"]["axis"]["result"] == "4A"
    assert new["unconfirmed_readings"] == []


def test_a_declined_correction_changes_nothing(misread):
    game, old = misread
    proposed = ok(correct(game.axis, old, answers={RESULT: "9X"}))
    refused(correct(game.axis, old, answers={RESULT: "8X"}), 409)
    declined = ok(put(game.allies, proposed, "accept.allies", False))
    assert get(game.axis, old) == old
    assert verify(get(game.axis, declined, "/record"))
    assert ok(correct(game.axis, old, answers={RESULT: "3A"}))["revision"] == 3


def test_the_servers_dice_cannot_be_corrected_nor_can_an_illegal_answer_be_put_in(misread):
    game, old = misread
    refused(correct(game.axis, old, answers={"strike.axis.hit.1.roll": [10]}), 403)
    refused(
        correct(game.axis, old, answers={"strike.axis.hit.1.target": "yamato"}),
        saying="not a legal",
    )
    refused(
        correct(game.axis, old, answers={"strike.axis.hit.9.target": "essex"}),
        saying="not a settled",
    )
    refused(correct(game.axis, old, answers={RESULT: "2A"}), saying="corrects nothing")
    refused(correct(game.axis, old, units={"essex": {"air_to_sea": 1}}), saying="/units/essex")


def test_a_die_stays_shown_through_a_revision_that_does_not_use_it(api):
    answers = {"kamikazes": [], FIRE + "dice": "-1/4"}
    first = post(api, combat(RAID[0], [ship("s", anti_air=1)], answers, dice="server"))
    second = ok(correct(api, first, answers={FIRE + "dice": "-1/2"}))
    third = ok(correct(api, second, answers={FIRE + "dice": "-1/6"}))
    dice = [dice_of(revision)[FIRE + "roll"] for revision in (first, second, third)]
    assert (dice[1], dice[2][:4], len(dice[2])) == (dice[0][:2], dice[0], 6)
    ok(api.post(f"/v1/combats/{third['id']}/void"))
    assert verify(get(api, third, "/record"))


def test_a_corrected_counter_asks_again_only_what_no_longer_fits(api):
    answers = {
        "kamikazes": ["kate"],
        RESULT: "X",
        "strike.axis.hit.1.target": "essex",
        "strike.axis.hit.1.roll": [6],
    }
    old = post(api, combat(*RAID, answers, apply_hits=True))
    tougher = ok(correct(api, old, units={"essex": {"defense": 6}}))
    assert (old["ships"]["essex"]["fate"], tougher["ships"]["essex"]["fate"]) == (
        "damaged",
        "destroyed",
    )
    stronger = ok(correct(api, tougher, units={"kate": {"air_to_sea": 5}}))
    assert (stronger["question"]["key"], stronger["question"]["column"]) == (RESULT, 14)
    assert verify(get(api, ok(put(api, stronger, RESULT, "D")), "/record"))
