"""Allow, If-Match and If-None-Match."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.builders import Game, bomber, combat, ok, post, refused, ship


@pytest.fixture
def path(api):
    return f"/v1/combats/{post(api, combat([bomber('kate')], [ship('essex')]))['id']}"


def tag(api, path):
    return api.get(path).headers["ETag"]


def test_a_405_names_every_method_of_its_path(api):
    paths = ok(api.get("/openapi.json"))["paths"] | {"/static/x.css": ["get"]}
    for template, operations in paths.items():
        path, methods = re.sub(r"{\w+}", "x", template), {name.upper() for name in operations}
        response = api.options(path)
        refused(response, 405)
        if "GET" in methods:
            methods.add("HEAD")
            assert api.head(path).status_code != 405, path
        assert set(response.headers["Allow"].split(", ")) == methods, path


@pytest.mark.parametrize(
    ("method", "part", "body"),
    [
        ("PUT", "/answers/kamikazes", {"value": []}),
        ("PATCH", "/answers", {"kamikazes": []}),
        ("POST", "/void", {"reason": "A slip."}),
        ("DELETE", "/answers/strike.axis.anti_aircraft.dice", None),
    ],
)
def test_a_write_to_a_combat_that_has_changed_is_refused(api, path, method, part, body):
    stale = tag(api, path)
    ok(api.put(f"{path}/answers/strike.axis.anti_aircraft.dice", json={"value": "+2/2"}))
    current = tag(api, path)
    assert current != stale
    for wrong in (stale, f"W/{current}", current.strip('"')):
        refused(api.request(method, path + part, json=body, headers={"If-Match": wrong}), 412)
    assert tag(api, path) == current
    ok(api.request(method, path + part, json=body, headers={"If-Match": f"{stale}, {current}"}))


def test_of_writes_that_hold_the_same_etag_only_one_is_stored(server):
    game = Game(server)
    path = f"{game.path}/orders"
    headers = {"If-Match": tag(game.axis, path)}
    with ThreadPoolExecutor(8) as pool:
        sent = pool.map(
            lambda _: game.axis.put(path, json={"auto": True}, headers=headers), range(8)
        )
        assert sorted(response.status_code for response in sent) == [200] + [412] * 7


def test_a_cell_is_checked_against_its_chart(api):
    book = ok(api.post("/v1/chart-books", json={"name": "x"}))["id"]
    path, cell = f"/v1/chart-books/{book}/air_to_sea", {"column": 4, "row": 1, "value": "1A"}
    headers = {"If-Match": tag(api, path)}
    ok(api.put(f"{path}/cell", json=cell, headers=headers))
    refused(api.put(f"{path}/cell", json=cell | {"value": "1D"}, headers=headers), 412)


def test_a_star_asks_whether_the_thing_exists(api, path):
    refused(api.post(f"{path}/void", headers={"If-None-Match": "*"}), 412)
    ok(api.post(f"{path}/void", headers={"If-Match": "*"}))
    refused(api.post("/v1/combats/none/void", headers={"If-Match": "*"}), 404)
    game = {"name": "x", "variant": "original", "side": "axis"}
    refused(api.post("/v1/games", json=game, headers={"If-Match": "*"}), 412)


def test_an_etag_tells_a_stranger_nothing(server, api):
    game = Game(server)
    for guess in (tag(game.axis, f"{game.path}/orders"), '"other"'):
        refused(api.put(f"{game.path}/orders", json={}, headers={"If-Match": guess}), 401)


def test_a_get_reads_its_conditions_as_lists(api, path):
    current = tag(api, path)
    for lines in (["*"], [f'"a", W/{current}'], ['"a"', current]):
        response = api.get(path, headers=[("If-None-Match", line) for line in lines])
        assert response.status_code == 304, lines
    ok(api.get(path, headers={"If-None-Match": '"a"', "If-Match": current}))
    refused(api.get(path, headers={"If-Match": '"a"'}), 412)
