"""Opening a play from a file, and the pages that follow."""

import html
import json

import pytest

from tests.builders import example, ok

NEW = "/play/new/banzai-charges"
CHARGE = example("banzai-charge")


@pytest.mark.parametrize(
    ("sent", "saying"),
    [
        (b"{", "not valid JSON"),
        (b"", "not valid JSON"),
        (b"[1]", "one JSON object"),
        (json.dumps(CHARGE | {"cost": "two"}).encode(), "Cost: Type a whole number."),
        (json.dumps(CHARGE).replace("N4", "N44").encode(), "Units, number 2, hex: N44 is off"),
    ],
)
def test_a_bad_file_is_explained_and_shown_for_mending(api, sent, saying):
    page = api.post(NEW, files={"upload": ("charge.json", sent)})
    assert page.status_code == 422 and saying in page.text
    assert f"{sent.decode()}</textarea>" in html.unescape(page.text)


def test_fields_supply_what_the_file_leaves_out(api):
    pasted = json.dumps({name: value for name, value in CHARGE.items() if name != "cost"})
    form = {"pasted": pasted, "/cost": "3", "/label": "Not this"}
    page = api.post(NEW, data=form, follow_redirects=True)
    assert "A hex takes 3 factors" in page.text and CHARGE["label"] in page.text


@pytest.mark.parametrize(
    ("name", "id", "answers"),
    [
        ("banzai-charge", "A", {"grain": ["O4", "P3", "Q4"]}),
        ("marine-phase", "gun", {}),
        ("marine-phase", "sappers", {"move.1": "done"}),
        ("saipan-fire", "bunker", {"fire.result": "1"}),
    ],
)
def test_an_id_stays_text(api, name, id, answers):
    posted = json.loads(json.dumps(example(name)).replace(f'"{id}"', json.dumps('"><u>x')))
    play = ok(api.post(f"/v1/{name}s", json=posted | {"answers": answers}))
    page = api.get(f"/play/{name}s/{play['id']}").text
    assert "&lt;u&gt;x" in page and "<u>" not in page


@pytest.mark.parametrize("query", ["spent=2&moves=0O3", "spent=0&moves=9O3&unit=x", "moves=%00"])
def test_an_old_or_garbled_address_starts_the_impulse_afresh(api, query):
    posted = CHARGE | {"answers": {"grain": ["O4", "P3", "Q4"]}}
    play = ok(api.post("/v1/banzai-charges", json=posted))
    page = api.get(f"/play/banzai-charges/{play['id']}?{query}").text
    assert "to move A." in page and "So far" not in page
