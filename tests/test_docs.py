"""The docs' examples run, nothing is undocumented, and imports run one way."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.builders import ok
from tests.servers import CLEAN, ROOT
from wif_kamikaze.errors import Refusal
from wif_kamikaze.procedures.registry import PROCEDURES
from wif_kamikaze.procedures.wif.orders.at_sea import SeaDeputy
from wif_kamikaze.procedures.wif.orders.models import CONDITIONS
from wif_kamikaze.schemas.orders import Orders
from wif_kamikaze.schemas.requests import Aircraft, CombatRequest, Ship, Weights

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
DOCS = {page.name: page.read_text() for page in PAGES}


@pytest.mark.skipif(
    not (shutil.which("curl") and shutil.which("bash")), reason="it needs curl and bash"
)
def test_the_readmes_curl_examples_print_what_it_says(server):
    examples = re.findall(
        r"```sh\n((?:.*\n)+?)```\n\n```text\n((?:.*\n)+?)```",
        DOCS["README.md"][DOCS["README.md"].index("## A first") :],
    )
    assert len(examples) == 3
    for script, shown in examples:
        script = script.replace("localhost:8000", f"localhost:{server.port}").replace(
            "python3", sys.executable
        )
        done = subprocess.run(
            ["bash", "-euc", script],
            cwd=ROOT,
            env=CLEAN | {"no_proxy": "*"},
            capture_output=True,
            text=True,
            check=True,
        )
        for line in shown.splitlines():
            assert line == "..." or line in done.stdout


def test_the_clients_example_runs(server, capsys):
    (code,) = re.findall(r"```python\n(.*?)```", DOCS["client.md"], re.S)
    exec(code.replace("http://127.0.0.1:8000", server.url))
    assert capsys.readouterr().out == "4X 1D 2A\n409\n"


def test_every_endpoint_key_field_order_error_and_setting_is_documented(api):
    paths = ok(api.get("/openapi.json"))["paths"]
    endpoints = {
        f"{method.upper()} {path}" for path, methods in paths.items() for method in methods
    }
    listed = re.findall(r"`((?:GET|PUT|POST|PATCH|DELETE) /[^`?\s]+)`", "".join(DOCS.values()))
    documented = {
        endpoint.replace("COLLECTION", each.collection)
        for endpoint in listed
        for each in PROCEDURES.values()
        if each.takes_orders or "COLLECTION/{id}/orders" not in endpoint
    }
    assert documented == endpoints
    forms = [form for each in PROCEDURES.values() for form in each.keys.forms]
    # An engagement's page says once that a combat's keys follow `round.N.`.
    forms = [
        f
        for f in forms
        if f.removeprefix("round.N.") not in PROCEDURES["combat"].keys.forms
        or not f.startswith("round.")
    ]
    assert [form for form in forms if f"`{form}`" not in "".join(DOCS.values())] == []
    for page, names in (
        (
            "api.md",
            [
                *CombatRequest.model_fields,
                *Aircraft.model_fields,
                *Ship.model_fields,
            ],
        ),
        ("odds.md", Weights.model_fields),
    ):
        assert [name for name in names if f"`{name}`" not in DOCS[page]] == []
    assert (
        dict(re.findall(r"^\| `(\w+)` \|[^|]+\| `(\w+)`", DOCS["orders.md"], re.M))
        == SeaDeputy.defaults
    )
    assert [name for name in CONDITIONS if f"`{name}`" not in DOCS["orders.md"]] == []
    assert set(Orders.model_fields) == {*SeaDeputy.defaults, "auto", "preset", "ask_when"}
    assert all(
        str(error.status) in DOCS["api.md"].partition("## Errors")[2]
        for error in Refusal.__subclasses__()
    )
    source = "".join(file.read_text() for file in (ROOT / "app").rglob("*.py"))
    assert set(re.findall(r"WIF_KAMIKAZE_\w+", source)) == set(
        re.findall(r"WIF_KAMIKAZE_\w+", "".join(DOCS.values()))
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#]+)", DOCS[page.name])
    assert [link for link in links if not (page.parent / link).exists()] == []
