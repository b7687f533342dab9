"""Random legal engagements, played to the end."""

import random
from collections import Counter

import pytest

from tests.random_sea import LocalSea, random_answer, random_engagement
from wif_kamikaze.service.verify import verify

OUTCOME = ("status", "ended", "rounds", "aircraft", "ships")


def play_out(local, rng, request):
    view, answers = local.open(request), {}
    while question := view["question"]:
        if question["kind"] == "decision" and not question["key"].endswith(".factors"):
            assert question["suggested"] is not None
        answers[question["key"]] = random_answer(rng, question)
        view = local.answer(view, {question["key"]: answers[question["key"]]})
    return view, answers


def check_the_end(request, view):
    planes = {p["id"]: p for side in ("axis", "allies") for p in request[side]["aircraft"]}
    assert view["status"] == "complete"
    assert (view["ended"] == "no_contact") == (not any(view["rounds"][-1]["found"].values()))
    for ship in view["ships"].values():
        assert ship["aborted"] or ship["fate"] != "damaged"
        assert not (ship["aborted"] and ship["fate"] == "destroyed")
    for id, plane in planes.items():
        fate = view["aircraft"][id]["fate"]
        if carrier := view["ships"].get(plane.get("carrier")):
            assert fate == "destroyed" or carrier["fate"] != "destroyed"
            assert fate == "destroyed" or (fate == "aborted") == carrier["aborted"]
        elif request["variant"] == "replacement" and plane.get("kamikaze"):
            flew = any(r["type"] == "naval_air" and id in r["included"] for r in view["rounds"])
            assert (fate == "destroyed") == flew
    gone = set()
    for fought in view["rounds"]:
        assert gone.isdisjoint(fought["included"])
        assert min(fought["surprise"].values()) == 0
        gone |= {id for id, harm in fought["harm"].items() if harm != "damaged"}


@pytest.mark.parametrize("seed", range(4))
def test_an_engagement_ends_alike_whole_or_question_by_question_and_verifies(seed):
    rng, local, seen = random.Random(seed), LocalSea(), Counter()
    for _ in range(40):
        request = random_engagement(rng) | {"dice": "ask"}
        view, answers = play_out(local, rng, request)
        check_the_end(request, view)
        verify(local.record(view))
        whole = local.open(request | {"answers": answers})
        assert [whole[name] for name in OUTCOME] == [view[name] for name in OUTCOME]
        assert whole["unused_answers"] == []
        seen.update([view["ended"], *(fought["type"] for fought in view["rounds"])])
    assert seen.keys() >= {"cleared", "aborted", "no_contact", "naval_air", "surface", "avoided"}


def test_an_engagement_on_auto_ends_and_verifies():
    rng, local = random.Random(9), LocalSea()
    for n in range(150):
        request = random_engagement(rng) | {"charts": "practice", "seed": str(n)}
        for side in ("axis", "allies"):
            request[side]["auto"] = True
            for ship in request[side]["ships"]:
                ship.setdefault("attack", 1)
        view = local.open(request)
        check_the_end(request, view)
        verify(local.record(view))
