"""Input past the limits, input that is not what it seems, and text that must stay text."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.forces import raid
from tests.builders import bomber, combat, ok, post, refused, ship
from tests.servers import Server
from wif_kamikaze.campaign.combats import COMBAT
from wif_kamikaze.charts.bands import read_band
from wif_kamikaze.charts.grid import read_grid
from wif_kamikaze.charts.layout import write_grid
from wif_kamikaze.charts.review import warnings
from wif_kamikaze.documents import read_json
from wif_kamikaze.errors import Refusal
from wif_kamikaze.procedures.registry import CHARTS
from wif_kamikaze.procedures.wif.force_sheet import read_forces
from wif_kamikaze.text.sheets import text_of

JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    """A server that may grow by 150 MB at most."""
    with Server(tmp_path_factory.mktemp("capped") / "wif.db") as server, server.client() as api:
        if sys.platform == "linux":
            post(api, combat([], []))
            process = psutil.Process(server.process.pid)
            process.rlimit(psutil.RLIMIT_DATA, (process.memory_info().data + 150_000_000,) * 2)
        yield api
    assert "Traceback" not in server.log.read_text()


def body(axis="{}", more=""):
    return f'{{"variant": "original", "axis": {axis}, "allies": {{}}{more}}}'


BAD_BODIES = {
    "NaN": (body('{"surprise_points": NaN}'), "NaN is not"),
    "infinite": (body('{"surprise_points": 1e999}'), "/axis/surprise_points"),
    "huge": (body('{"surprise_points": ' + "9" * 400 + "}"), "less than or equal to 99"),
    "endless": (body('{"surprise_points": ' + "9" * 9000 + "}"), "too long"),
    "true for a number": (body('{"surprise_points": true}'), "integer"),
    "a number for true": (body('{"auto": 1}'), "boolean"),
    "lone surrogate": (body(more=', "label": "\\ud800"'), "surrogate"),
    "lone surrogate in a key": (body(more=', "answers": {"\\ud800": 1}'), "surrogate"),
    "lone surrogate in a field": (body(more=', "\\ud800": 1'), "surrogate"),
    "lone surrogate in an answer": (
        body(more=', "answers": {"strike.axis.result": "\\ud800"}'),
        "surrogate",
    ),
    "NUL": (body(more=', "label": "a\\u0000"'), "NUL"),
    "duplicate key": (body(more=', "variant": "replacement"'), "'variant' appears twice"),
    "unknown field": (body(more=', "wether": "rain"'), "/wether"),
    "no variant": ('{"axis": {}, "allies": {}}', "/variant"),
    "no year": (body().replace("original", "replacement"), "/year"),
    "not an object": ("[]", "JSON object"),
    "cut off": (body()[:-3], "line 1, column"),
    "not Unicode": (body(more=', "label": "\xe9"').encode("latin-1"), "UTF-8"),
    "deep": ("[" * 400_000, "nested too deeply"),
    "deep answer": (
        body(more=', "answers": {"kamikazes": ' + "[" * 300 + "]" * 300 + "}"),
        "/answers/kamikazes",
    ),
    "wide": (json.dumps({str(n): 0 for n in range(50_000)}), "more than 40000 fields"),
    "many unknown fields": (json.dumps({str(n): 0 for n in range(39_000)}), "required"),
    "many bad aircraft": (body('{"aircraft": [' + "0," * 400_000 + "0]}"), "at most 200"),
    "many ships by count": (
        body(json.dumps({"ships": [ship(f"s{n}", count=500) for n in range(500)]})),
        "at most 500",
    ),
    "long text": (body(more=f', "label": "{"x" * 900_000}"'), "at most 1000"),
}


@pytest.mark.parametrize("name", BAD_BODIES)
def test_a_bad_body_gets_a_short_clear_refusal(capped, name):
    content, saying = BAD_BODIES[name]
    response = capped.post("/v1/combats", content=content, headers=JSON)
    refused(response, saying=saying)
    assert len(response.content) < 5_000


def test_a_body_past_the_limit_is_refused_whether_or_not_it_states_its_length(capped):
    for content in (b" " * 1_000_001, (b" " * 100_000 for _ in range(11))):
        refused(capped.post("/v1/combats", content=content, headers=JSON), 413, "1,000,000")


@pytest.mark.parametrize(
    "grid",
    [",1" * 400_000, ",1\n" + "".join(f"{n},A\n" for n in range(9_000)), '"' + "x" * 900_000],
    ids=len,
)
def test_a_grid_past_the_limits_is_refused(capped, grid):
    book = ok(capped.post("/v1/chart-books", json={"name": "x"}))["id"]
    refused(capped.put(f"/v1/chart-books/{book}/air_to_sea", content=grid))


def test_the_largest_combat_plays_and_too_many_odds_at_once_are_turned_away(capped):
    request = raid((100, 100, 200, 500), "replacement", 1)
    assert post(capped, request)["status"] == "complete"
    with ThreadPoolExecutor(12) as pool:
        sent = list(
            pool.map(
                lambda _: capped.post("/v1/odds", json=raid((4, 8, 6, 30), "original", 1)),
                range(12),
            )
        )
    assert {response.status_code for response in sent} == {200, 429}


def test_users_text_stays_text(api):
    attack = "<script>alert(1)</script> [x](http://evil.example) *b* `c` {{7*7}}"
    forged = "x\n99. [14.8] essex is sunk"
    request = combat([bomber(attack, name=forged)], [ship("=1+1")], label=attack + forged)
    waiting = post(api, request)
    path = f"/v1/combats/{waiting['id']}/report"
    assert attack in api.get(path).text
    assert "\n99." not in api.get(path).text
    markdown = api.get(path, params={"format": "markdown"}).text
    assert r"\<script\>alert(1)\</script\> \[x\](http\://evil.example) \*b\* \`c\`" in markdown
    for page in (f"/play/combats/{waiting['id']}", "/play"):
        html = api.get(page).text
        assert ("<script>alert" in html, "&lt;script&gt;alert" in html, "{{7*7}}" in html) == (
            False,
            True,
            True,
        )
    book = ok(api.post("/v1/chart-books", json={"name": "=HYPERLINK(1)"}))["id"]
    assert "HYPERLINK" not in api.get(f"/v1/chart-books/{book}/air_to_sea").text


def pieces(*words):
    """Mostly things that the parsers know, in any order, with some arbitrary text."""
    return st.lists(st.sampled_from(words) | st.text(max_size=2), max_size=7).map("".join)


NUMBERS = ("0", "1", "2", "7", "20", "99999", "\u0663", "\u00b2", "-", "+", " ", ".", "\u2013")
CELLS = pieces(*NUMBERS, "x", "D", "a", "C", "/", "PX", "orange", "lowest", "of", "none", ",")
BANDS = pieces(*NUMBERS, " to ", " or less", "at ", " shifted ", "from ", "May", "up to ")
GOOD = st.sampled_from(
    ["", "1", "2-4", "5+", "at 9", "2-4 shifted +1", "1 shifted -1", "X", "DA", "-1/3", "none"]
)
FORCE = st.sampled_from(
    ["Type", "ATA", "Defence", "Count", "K", "Cost 1", "FTR", "(5)", "3", "", "GROUND", "yes"]
)
fuzz = settings(max_examples=600, derandomize=True, deadline=None, database=None)


def sheets(cells):
    rows = st.lists(st.lists(cells, max_size=4), max_size=4)
    return st.builds(
        lambda rows, sep: "\n".join(map(sep.join, rows)), rows, st.sampled_from(",;\t")
    )


@fuzz
@given(st.sampled_from(list(CHARTS.values())), CELLS, BANDS)
def test_a_cell_or_band_is_refused_or_reads_back_the_same(chart, cell, band):
    with suppress(Refusal):
        assert chart.read(chart.read(cell)) == chart.read(cell)
    with suppress(Refusal):
        assert read_band(str(read_band(band))) == read_band(band)


@fuzz
@given(
    st.sampled_from(list(CHARTS.values())),
    sheets(GOOD | GOOD | GOOD | CELLS | BANDS),
    st.binary(max_size=20),
)
def test_a_grid_is_refused_or_survives_export(name, text, junk):
    with suppress(Refusal):
        read_grid(name, text_of(junk), "", "")
    try:
        chart, _ = read_grid(name, text, "", "")
    except Refusal:
        return
    warnings(name, chart)
    again, _ = read_grid(name, write_grid(name, chart), "", "")
    assert {a: r.value for a, r in again.cells.items() if a} == {
        a: r.value for a, r in chart.cells.items() if a
    }


@fuzz
@given(
    pieces("strike", "axis", "hit", "roll", ".", "N", "SIDE", *NUMBERS),
    st.sampled_from(list(COMBAT.keys.forms)),
    CELLS,
    sheets(FORCE | BANDS),
)
def test_keys_typed_answers_forces_and_json_fail_only_by_refusal(key, form, text, sheet):
    good_key = form.replace("SIDE", "axis").replace(".N", ".3")
    assert COMBAT.keys.parse(good_key).form == COMBAT.keys.forms[form]
    for attempt in (
        lambda: COMBAT.keys.parse(key),
        lambda: COMBAT.keys.shape(good_key).typed(text),
        lambda: read_forces(sheet, set()),
        lambda: read_json(text.encode()),
    ):
        with suppress(Refusal):
            attempt()
