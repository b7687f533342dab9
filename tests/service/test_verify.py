"""The dice's bytes, and what `verify` catches."""

import json
import random
import re
from collections import Counter

import pytest

from tests.builders import Game, bomber, fighter, ok, put, ship
from tests.forging import altered, at, doctored, leaves, other, resealed
from tests.servers import ROOT, cli
from wif_kamikaze.referee.dice import agreed, commitment_to, derive, thrown
from wif_kamikaze.service.verify import Mismatch, verify


@pytest.fixture(scope="module")
def record(server):
    game = Game(server, host="axis", charts="practice").auto()
    axis = [fighter("zero"), bomber("kate", 9, kamikaze=True), bomber("val", 9)]
    while True:
        waiting = game.open(axis, [fighter("f", 3), ship("s", 5, 2, count=3)], nonce="a")
        done = ok(put(game.allies, waiting, "accept.allies", True, nonce="b"))
        if done["strikes"].get("axis", {}).get("factors"):
            return ok(game.axis.get(f"/v1/combats/{done['id']}/record"))


def test_any_one_change_is_rejected(record):
    assert verify(record, record["digest"].upper())
    for path, value in leaves(record):
        with pytest.raises(Mismatch):
            verify(altered(record, path, other(value)))


def test_nothing_can_be_changed_dropped_added_or_swapped(record):
    rng = random.Random(1)
    for _ in range(400):
        forged, deed = doctored(rng, record)
        for attempt in (forged, resealed(forged)):
            if attempt != record:
                with pytest.raises(Mismatch):
                    verify(attempt, record["digest"])
                    pytest.fail(f"{deed} passed")


def test_a_record_cannot_pose_as_an_export(record):
    false = altered(record, ("outcome", "strikes", "axis", "factors"), 99)
    export = {"records": [record], "open_combats": [], "game": {"id": record["game"], "combats": 1}}
    with pytest.raises(Mismatch):
        verify(false | export, record["digest"])


@pytest.mark.parametrize("event", ["set_aside", "void", "throw", "new_seed", "other"])
def test_an_invented_event_is_rejected(record, event):
    for place in range(len(record["journal"]) + 1):
        journal = list(record["journal"])
        journal.insert(place, {"rule": "fair play", "text": "Iowa is sunk.", "event": event})
        forged = resealed(record | {"journal": [e | {"n": n} for n, e in enumerate(journal, 1)]})
        with pytest.raises(Mismatch):
            verify(forged, forged["digest"])


def test_a_changed_die_decision_cell_unit_or_outcome_is_rejected_even_with_a_new_digest(record):
    printed = {"id", "air_to_air", "air_to_sea", "defense", "anti_air"}
    for path, value in leaves(record):
        # Nothing but the digest holds a time, or a nonce that makes no die.
        idle = path[-1] == "at" or (path[-1] == "nonce" and "event" not in at(record, path[:-1]))
        replayed = path[0] in ("journal", "outcome", "dice") and not idle
        if replayed or (path[0] == "forces" and path[-1] in printed):
            with pytest.raises(Mismatch):
                verify(altered(record, path, other(value), new_digest=True))
                pytest.fail(f"{path} passed")


def test_a_forged_die_is_named_and_cannot_be_passed_off_as_entered(record):
    n, entry = next((n, entry) for n, entry in enumerate(record["journal"]) if "dice" in entry)
    forged = altered(record, ("journal", n, "dice", 0), other(entry["dice"][0]))
    with pytest.raises(Mismatch, match=f"Entry {n + 1} .{entry['key']}"):
        verify(forged)
    with pytest.raises(Mismatch, match="entered dice"):
        verify(altered(forged, ("journal", n, "source"), "entered", new_digest=True))


def test_points_cannot_stand_in_for_the_servers_dice(record):
    points = {"n": 1, "rule": "", "text": "", "key": "strike.axis.anti_aircraft.points", "value": 0}
    with pytest.raises(Mismatch, match="entered dice"):
        verify(altered(record, ("journal", 0), points, new_digest=True))


def test_the_digest_in_a_mail_catches_what_replay_cannot(record):
    relabelled = altered(record, ("label",), "another battle", new_digest=True)
    assert verify(relabelled)
    with pytest.raises(Mismatch, match="not the one given"):
        verify(relabelled, record["digest"])


def test_a_rules_version_that_cannot_be_replayed_does_not_pass(record):
    for version in ("0", "1 "):
        with pytest.raises(Mismatch, match="Use the release that made it"):
            verify(altered(record, ("rules_version",), version, new_digest=True))


def test_other_wording_passes_only_with_the_mailed_digest(record):
    reworded = altered(record, ("journal", 1, "text"), "In other words.", new_digest=True)
    assert "not all of the wording" in " ".join(verify(reworded, reworded["digest"]))
    with pytest.raises(Mismatch, match="pass --digest"):
        verify(reworded)


def test_the_command_exits_0_or_1(record, tmp_path):
    file = tmp_path / "record.json"
    file.write_text(json.dumps(record, indent=2), "utf-16")
    assert cli("verify", file, "--digest", record["digest"]).returncode == 0
    for bad in (json.dumps(altered(record, ("status",), "void")), "{}", "[", '{"records": 1}'):
        done = cli("verify", "-", input=bad)
        assert (done.returncode, "Traceback" in done.stderr) == (1, False)


def test_the_documented_vectors():
    text = (ROOT / "docs/verifying.md").read_text()
    seed = bytes(range(32)).hex()
    vectors = re.findall(r"^\| `(.*)` \| `(.*)` \| `(\S+)` \| ([\d ]+) \|$", text, re.M)
    assert len(vectors) == 3
    assert seed in text and commitment_to(seed) in text
    starts = [(agreed(a.strip(), b.strip()), key, 10, dice) for a, b, key, dice in vectors]
    throws = re.findall(r"^\| `([^`]*)` \| `(\S+)` \| (\d+) \| ([\d ]+) \|$", text, re.M)
    assert len(throws) == 3
    starts += [(thrown(nonce), key, int(sides), dice) for nonce, key, sides, dice in throws]
    for start, key, sides, dice in starts:
        assert derive(seed, start, key, len(dice.split()), sides) == [*map(int, dice.split())]


def test_the_faces_are_even():
    counts = Counter(die for n in range(5000) for die in derive("00" * 32, "", str(n), 40, 10))
    assert sorted(counts) == list(range(1, 11))
    # The 99.9th percentile of chi-squared with 9 degrees of freedom; the modulo bias would give 80.
    assert sum((count - 20_000) ** 2 / 20_000 for count in counts.values()) < 27.9
