"""Chart books over HTTP."""

import random

import pytest

from tests.builders import bomber, combat, entry, example, ok, outcome, post, put, refused, ship
from tests.random_play import random_answer, random_combat
from wif_kamikaze.procedures.registry import CHARTS

RESULT = "strike.axis.result"


@pytest.fixture
def book(api):
    return ok(api.post("/v1/chart-books", json={"name": "Ours"}), 201)["id"]


def strike(book, factors=6, ships=3, answers=None):
    answers = {"kamikazes": [], **(answers or {})}
    return combat(
        [bomber("b", factors)], [ship("s", count=ships)], answers, charts=book, apply_hits=True
    )


def load(api, book, text, chart="air_to_sea"):
    return api.put(
        f"/v1/chart-books/{book}/{chart}", content=text, headers={"Content-Type": "text/csv"}
    )


def result(api, request):
    return post(api, request)["strikes"]["axis"]["result"]


def test_the_second_of_two_identical_combats_asks_for_no_cell(api, book):
    request = example("okinawa-replacement") | {"charts": book, "seed": "twice"}
    first, asked, rng = post(api, request), 0, random.Random(1)
    while question := first["question"]:
        first, asked = ok(put(api, first, question["key"], random_answer(rng, question))), asked + 1
    assert asked > 3
    assert outcome(post(api, request)) == outcome(first)


def test_a_reading_is_remembered_with_who_and_where_and_its_bands_serve_the_cell(api, book):
    first = post(api, strike(book))
    refused(put(api, first, RESULT, "X", columns="7-9"), saying="does not hold")
    ok(put(api, first, RESULT, "X", columns="5-7", rows="2 to 4", by="the Axis player"))
    assert [result(api, strike(book, *at)) for at in ((7, 2), (8, 2), (7, 5))] == ["1X", None, None]
    (cell,) = ok(api.get(f"/v1/chart-books/{book}"))["charts"]["air_to_sea"]["cells"]
    assert (cell["by"], cell["combat"], cell["columns"]) == (
        "the Axis player",
        first["id"],
        "5 to 7",
    )


def test_an_answer_sent_with_the_combat_wins_and_does_not_change_the_book(api, book):
    ok(load(api, book, ",1+\n1+,A"))
    sent = entry(post(api, strike(book, answers={RESULT: "2X"})), RESULT)
    assert (sent["value"], sent["book_value"], "the book says 1A" in sent["text"]) == (
        "2X",
        "1A",
        True,
    )
    assert result(api, strike(book)) == "1A"


def test_a_grid_keeps_what_was_learnt_outside_it_and_a_bad_one_changes_nothing(api, book):
    for factors in (6, 30):
        ok(put(api, post(api, strike(book, factors)), RESULT, "9X"))
    assert ok(load(api, book, ",1-9\n1+,A"))["changed"] == [
        "At column at 6, row at 3: 9X becomes 1A."
    ]
    before = api.get(f"/v1/chart-books/{book}/air_to_sea").text
    assert before.splitlines()[1:] == ["1 or more,1A,9X"]
    refused(load(api, book, ",1-9,9+\n1+,D,X"), saying="overlaps")
    refused(load(api, book, ",1-9"), saying="erase")
    refused(load(api, book, b"PK\x03\x04workbook"), saying="paste")
    assert api.get(f"/v1/chart-books/{book}/air_to_sea").text == before


def test_a_waiting_combat_goes_on_once_the_book_knows_its_cell(api, book):
    waiting = post(api, strike(book))
    ok(load(api, book, ",1+\n1+,none"))
    assert ok(api.patch(f"/v1/combats/{waiting['id']}/answers", json={}))["status"] == "complete"


def test_a_corrected_cell_lists_the_combats_that_used_it_and_they_keep_their_reading(api, book):
    ok(load(api, book, ",1-5,6+\n1+,A,D"))
    used, _ = post(api, strike(book, 6)), post(api, strike(book, 5))
    path = f"/v1/chart-books/{book}"
    ok(api.put(f"{path}/air_to_sea/cell", json={"column": 9, "row": 1, "value": "2d"}))
    (affected,) = ok(api.get(f"{path}/affected-combats"))["items"]
    assert (affected["id"], affected["cells"][0]["used"], affected["cells"][0]["now"]) == (
        used["id"],
        "1D",
        "2D",
    )
    assert ok(api.get(f"/v1/combats/{used['id']}")) == used
    assert result(api, strike(book)) == "2D"
    ok(api.put(f"{path}/air_to_sea/cell", json={"column": 9, "row": 1, "value": None}))
    assert result(api, strike(book)) is None


def test_coverage_holds_every_cell_that_play_needs(api, book):
    for seed in range(40):
        request = random_combat(random.Random(seed)) | {"seed": str(seed)}
        could = ok(api.post(f"/v1/chart-books/{book}/coverage", json=request))
        assert ok(api.post("/v1/chart-books/practice/coverage", json=request))["missing"] == []
        for side in ("axis", "allies"):
            request[side]["auto"] = True
        played = post(api, request | {"charts": "practice"})
        assert all(e["cell"] in could["missing"] for e in played["journal"] if "cell" in e), seed


def test_a_full_book_finishes_a_combat_in_one_request(api, book):
    for chart in CHARTS:
        ok(load(api, book, api.get(f"/v1/chart-books/practice/{chart}").text, chart))
    request = example("okinawa-original") | {"seed": "1"}
    assert outcome(post(api, request | {"charts": book})) == outcome(post(api, request))


def test_the_practice_book_is_read_only_used_only_when_named_and_always_flagged(api):
    refused(load(api, "practice", ",1+\n1+,A"), 403)
    assert result(api, strike(None)) is None
    done = post(api, strike("Practice"))
    paths = [f"/v1/combats/{done['id']}{part}" for part in ("", "/report", "/odds")]
    paths += [
        "/v1/chart-books/practice",
        "/v1/chart-books/practice/air_to_air",
        f"/play/combats/{done['id']}",
    ]
    assert all("not the game" in api.get(path).text for path in paths)
    refused(api.post("/v1/combats", json=strike("no-such-book")), saying="/charts")
