"""The dice's bytes, and what `verify` catches."""

import copy
import json
import re
from collections import Counter

import pytest

from tests.builders import Game, bomber, fighter, ok, put, ship
from tests.servers import ROOT, cli
from wif_kamikaze.documents import fingerprint
from wif_kamikaze.referee.dice import commitment_to, derive
from wif_kamikaze.service.verify import Mismatch, verify


@pytest.fixture(scope="module")
def record(server):
    game = Game(server, charts="practice").auto()
    axis = [fighter("zero"), bomber("kate", 9, kamikaze=True), bomber("val", 9)]
    while True:
        waiting = game.open(axis, [fighter("f", 3), ship("s", 5, 2, count=3)], nonce="a")
        done = ok(put(game.allies, waiting, "accept.allies", True, nonce="b"))
        if done["strikes"].get("axis", {}).get("factors"):
            return ok(game.axis.get(f"/v1/combats/{done['id']}/record"))


def leaves(node, path=()):
    if isinstance(node, dict | list):
        for name, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from leaves(child, (*path, name))
    else:
        yield path, node


def altered(record, path, value, new_digest=False):
    forged = copy.deepcopy(record)
    node = forged
    for name in path[:-1]:
        node = node[name]
    node[path[-1]] = value
    if new_digest:
        forged["digest"] = fingerprint({k: v for k, v in forged.items() if k != "digest"})
    return forged


def other(value):
    if isinstance(value, bool) or value is None:
        return not value
    return value % 10 + 1 if isinstance(value, int) else value + "0"


def test_any_one_change_is_rejected(record):
    assert verify(record, record["digest"].upper())
    for path, value in leaves(record):
        with pytest.raises(Mismatch):
            verify(altered(record, path, other(value)))


def test_a_changed_die_decision_cell_unit_or_outcome_is_rejected_even_with_a_new_digest(record):
    printed = {"id", "air_to_air", "air_to_sea", "defense", "anti_air"}
    for path, value in leaves(record):
        if path[0] in ("journal", "outcome", "dice") or (
            path[0] == "forces" and path[-1] in printed
        ):
            with pytest.raises(Mismatch):
                verify(altered(record, path, other(value), new_digest=True))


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
    for opener, accepter, key, dice in vectors:
        assert derive(seed, (opener.strip(), accepter.strip()), key, len(dice.split()), 10) == [
            int(d) for d in dice.split()
        ]


def test_the_faces_are_even():
    counts = Counter(
        die for n in range(5000) for die in derive("00" * 32, ("", ""), str(n), 40, 10)
    )
    assert sorted(counts) == list(range(1, 11))
    # The 99.9th percentile of chi-squared with 9 degrees of freedom; the modulo bias would give 80.
    assert sum((count - 20_000) ** 2 / 20_000 for count in counts.values()) < 27.9
