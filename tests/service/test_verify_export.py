"""What a game's export proves, with the newest digest in a player's mail."""

import random

import pytest

from tests.builders import Game, bomber, ok, put, ship
from tests.forging import doctored, resealed
from wif_kamikaze.documents import fingerprint
from wif_kamikaze.service.verify import Mismatch, verify

RAID, RESULT = ([bomber("kate")], [ship("essex")]), "strike.axis.result"


@pytest.fixture(scope="module")
def export(server):
    """A corrected combat, a voided one, a declined one, an open one, and last of all a roll."""
    game = Game(server).auto()
    first = ok(put(game.axis, game.accepted(*RAID), RESULT, "X"))
    fix = {"reason": "misread", "answers": {RESULT: "A"}}
    proposed = ok(game.allies.post(f"/v1/combats/{first['id']}/corrections", json=fix))
    ok(put(game.axis, proposed, "accept.axis", True))
    second = game.accepted(*RAID)
    for seat in (game.axis, game.allies):
        ok(seat.post(f"/v1/combats/{second['id']}/void", json={"reason": "wrong sea"}))
    ok(put(game.allies, game.open(*RAID), "accept.allies", False))
    game.open(*RAID)
    ok(game.axis.post("/v1/rolls", json={"game": game.id, "label": "Weather", "roll": "1d10"}))
    return ok(game.axis.get(f"{game.path}/export"))


def newest(export):
    return export["records"][-1]["digest"]


def rechained(export, events):
    """With the hashes that a forger would work out for this history."""
    previous, chain = export["game"]["id"], []
    for n, event in enumerate(events, 1):
        previous = fingerprint(event | {"n": n, "hash": previous})
        chain.append(event | {"n": n, "hash": previous})
    return resealed(export | {"events": chain})


def test_the_newest_digest_proves_every_record_before_it(export):
    assert "proves 5 of the 5 records" in verify(export, newest(export))[-1]
    assert rechained(export, export["events"]) == export


def test_an_agreed_correction_cannot_be_left_out(export):
    old, new, *later = export["records"]
    without = export | {"records": [old, *later]}
    events = [
        e for e in export["events"] if e["combat"] != new["id"] and "correct" not in e["type"]
    ]
    for forged in (without, resealed(without), rechained(without, events)):
        with pytest.raises(Mismatch):
            verify(forged, newest(export))


def test_a_finished_combat_cannot_be_given_as_open(export):
    *before, declined, roll = export["records"]
    as_open = export["open_combats"][0] | {"id": declined["id"], "number": declined["number"]}
    moved = export | {
        "records": [*before, roll],
        "open_combats": [*export["open_combats"], as_open],
    }
    events = [e for e in export["events"] if e["record"] != declined["digest"]]
    for forged in (resealed(moved), rechained(moved, events)):
        with pytest.raises(Mismatch):
            verify(forged, newest(export))


def test_a_digest_that_no_longer_counts_is_named_so(export):
    with pytest.raises(Mismatch, match="later corrected"):
        verify(export, export["records"][0]["digest"])
    voided = export["records"][2]["id"]
    was = next(e["record"] for e in export["events"] if e["combat"] == voided and e["record"])
    with pytest.raises(Mismatch, match="later voided"):
        verify(export, was)


def test_an_export_cannot_shed_its_history(export):
    first_format = {
        k: v for k, v in export.items() if k not in ("format", "counters", "events", "checksum")
    }
    with pytest.raises(Mismatch, match="history is missing"):
        verify(first_format, newest(export))


def test_nothing_can_be_changed_dropped_added_or_swapped(export):
    rng = random.Random(2)
    for _ in range(100):
        forged, deed = doctored(rng, export)
        with pytest.raises(Mismatch):
            verify(forged, newest(export))
            pytest.fail(f"{deed} passed")


@pytest.mark.parametrize("part", ["records", "events"])
def test_a_new_checksum_does_not_hide_a_change_to_what_was_played(export, part):
    rng = random.Random(3)
    for _ in range(120):
        forged, deed = doctored(rng, export, under=(part,))
        with pytest.raises(Mismatch):
            verify(resealed(forged), newest(export))
            pytest.fail(f"{deed} passed")
