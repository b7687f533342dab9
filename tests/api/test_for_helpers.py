"""What a helper program relies on: words for answers, and problems that it can tell apart."""

import re

from tests.builders import bomber, combat, entry, ok, put, refused, ship
from tests.servers import ROOT
from wif_kamikaze.api.kinds import KINDS

FIRE = "strike.axis.anti_aircraft."
RAID = [bomber("kate", 5), bomber("val")], [ship("essex", anti_air=9)]


def test_an_answer_can_be_words(api, fight):
    waiting = fight(combat(*RAID, {"kamikazes": {"text": "none"}, FIRE + "points": {"text": "13"}}))
    path = f"/v1/combats/{waiting['id']}/answers/{FIRE}losses"
    refused(api.put(path, json={"text": "sink them all"}), saying="/text")
    for both_or_neither in ({}, {"text": "destroy val", "value": {}}):
        refused(api.put(path, json=both_or_neither), saying="either a value")
    done = ok(api.put(path, json={"text": "destroy VAL; reduce kate 3"}))
    assert entry(done, FIRE + "losses")["value"]["reduce"] == {"kate": 3}


def test_problems_of_one_status_have_types_that_tell_them_apart(api, fight):
    waiting = fight(combat(*RAID, {"kamikazes": []}))
    problems = {
        "already-settled": put(api, waiting, "kamikazes", ["kate"]),
        "step-passed": put(api, waiting, "air_to_air.1.axis.break_off", True),
        "not-ended": api.get(f"/v1/combats/{waiting['id']}/record"),
        "missing-cells": api.get(f"/v1/combats/{waiting['id']}/odds"),
        "malformed": api.get("/v1/combats", params={"limt": 5}),
        "not-found": api.get("/v1/nothing"),
    }
    for kind, answer in problems.items():
        assert answer.json()["type"] == f"/problems/{kind}"
        assert f"“{kind}”" in api.get(answer.json()["type"]).text
    assert "limit" in problems["malformed"].json()["detail"]


def test_every_kind_of_problem_is_explained():
    source = "".join(file.read_text() for file in (ROOT / "app").rglob("*.py"))
    raised = set(re.findall(r'kind="(\w+-[\w-]+)"', source))
    raised |= set(re.findall(r'kind = "(.*)"', (ROOT / "app/errors.py").read_text()))
    assert len(raised) > 15
    assert raised <= KINDS.keys()
    documented = (ROOT / "docs/api.md").read_text().partition("## Errors")[2]
    assert [kind for kind in KINDS if f"`{kind}`" not in documented] == []


def test_every_type_of_event_is_documented():
    source = "".join(file.read_text() for file in (ROOT / "app").rglob("*.py"))
    types = set(re.findall(r'(?:add_event|tell)\([^"]*(?:""[^"]*)?"([a-z]+\.[a-z]+)"', source))
    assert len(types) > 20
    documented = (ROOT / "docs/notices.md").read_text()
    assert [type for type in types if f"`{type}`" not in documented] == []
