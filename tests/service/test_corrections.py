import pytest

from tests.builders import (
    Game,
    bomber,
    combat,
    dice_of,
    entry,
    fighter,
    ok,
    plane,
    post,
    put,
    refused,
    ship,
)
from wif_kamikaze.service.verify import verify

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
    assert record["previous"] == record["earlier"][0]["digest"] == digest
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


@pytest.mark.parametrize("key", [RESULT, "strike.allies.result"])
def test_a_corrected_cell_is_mended_wherever_it_was_used(server, key):
    game = Game(server).auto()
    both = game.accepted(
        [bomber("kate"), ship("akagi")], [plane("avenger", air_to_sea=4), ship("essex")]
    )
    proposed = ok(correct(game.allies, ok(put(game.axis, both, RESULT, "1A")), answers={key: "1D"}))
    assert all(
        f"strike.{side}.result" in proposed["question"]["text"] for side in ("axis", "allies")
    )
    new = ok(put(game.axis, proposed, "accept.axis", True))
    assert [strike["result"] for strike in new["strikes"].values()] == ["1D", "1D"]
    assert verify(get(game.axis, new, "/record"))


def test_a_corrected_cell_with_wide_bands_steers_none_of_the_later_fight(server):
    game = Game(server, dice="ask")
    ok(game.axis.put(f"{game.path}/orders", json={"auto": True, "break_off": "never"}))
    ok(game.allies.put(f"{game.path}/orders", json={"auto": True, "break_off": "never"}))
    fight = game.accepted([fighter("zero", 5)], [fighter("hellcat", 5)])
    ok(put(game.allies, fight, "air_to_air.1.allies.roll", [1, 2]))
    wide = {"columns": "-9 to 9", "rows": "2 to 20"}
    ok(put(game.axis, fight, "air_to_air.1.allies.result", "DC", **wide))
    ok(put(game.axis, fight, "air_to_air.1.axis.roll", [9, 9]))
    proposed = ok(correct(game.axis, fight, answers={"air_to_air.1.allies.result": "DA"}))
    new = ok(put(game.allies, proposed, "accept.allies", True))
    assert [fate["fate"] for fate in new["aircraft"].values()] == ["aborted", "aborted"]
    assert verify(get(game.axis, new, "/record"))


def test_a_cell_first_needed_after_the_correction_gets_the_corrected_value(api):
    book = ok(api.post("/v1/chart-books", json={"name": "Ours"}))["id"]
    ahead = {f"air_to_air.{n}.{side}.roll": [5, n] for n in (1, 2) for side in ("axis", "allies")}
    ahead |= {f"air_to_air.1.{side}.break_off": False for side in ("axis", "allies")}
    old = post(api, combat([fighter("zero", 5)], [fighter("f", 5)], ahead, charts=book))
    ok(put(api, old, "air_to_air.1.allies.result", "DX", columns="-9 to 9", rows="2 to 20"))
    new = ok(correct(api, old, answers={"air_to_air.1.allies.result": "none"}))
    assert [e["value"] for e in new["journal"] if "cell" in e] == ["none"] * 4


def test_without_a_book_two_readings_of_one_cell_are_corrected_together(api):
    forces = [bomber("kate"), ship("akagi")], [bomber("avenger"), ship("essex")]
    old = post(api, combat(*forces, {"kamikazes": [], RESULT: "A", "strike.allies.result": "A"}))
    new = ok(correct(api, old, answers={RESULT: "D"}))
    assert [strike["result"] for strike in new["strikes"].values()] == ["1D", "1D"]
