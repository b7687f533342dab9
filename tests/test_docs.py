"""The docs' examples run, nothing is undocumented, and imports run one way."""

import ast
import re
import shutil
import subprocess
import sys

import pytest

from app.errors import Refusal
from app.orders.staff import DEFAULTS
from app.rules.keys import FORMS
from app.schemas.orders import Orders
from app.schemas.requests import Aircraft, CombatRequest, Ship, Weights
from tests.builders import ok
from tests.servers import CLEAN, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
DOCS = {page.name: page.read_text() for page in PAGES}
LAYERS = (
    "__main__", "cli", "server", "client", "web", "api", "service", "force_sheet", "typed_answers", "schemas", "store",
    "odds", "orders", "referee", "rules", "charts", "steps", "sheets", "documents", "errors", "words", "__init__",
)  # fmt: skip


@pytest.mark.skipif(
    not (shutil.which("curl") and shutil.which("bash")), reason="it needs curl and bash"
)
def test_the_readmes_curl_examples_print_what_it_says(server):
    examples = re.findall(
        r"```sh\n((?:.*\n)+?)```\n\n```text\n((?:.*\n)+?)```",
        DOCS["README.md"][DOCS["README.md"].index("## A first") :],
    )
    assert len(examples) == 2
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
    assert set(re.findall(r"`((?:GET|PUT|POST|PATCH|DELETE) /\S+)`", DOCS["api.md"])) == endpoints
    for page, names in (
        (
            "api.md",
            [*FORMS, *CombatRequest.model_fields, *Aircraft.model_fields, *Ship.model_fields],
        ),
        ("odds.md", Weights.model_fields),
    ):
        assert [name for name in names if f"`{name}`" not in DOCS[page]] == []
    assert dict(re.findall(r"^\| `(\w+)` \|[^|]+\| `(\w+)`", DOCS["orders.md"], re.M)) == DEFAULTS
    assert set(Orders.model_fields) == {*DEFAULTS, "auto"}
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


def test_imports_point_one_way_and_the_rules_are_pure():
    for file in (ROOT / "app").rglob("*.py"):
        layer = file.relative_to(ROOT / "app").parts[0].removesuffix(".py")
        nodes = list(ast.walk(ast.parse(file.read_bytes())))
        modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
        modules += [
            alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names
        ]
        for top, _, rest in (module.partition(".") for module in modules):
            if top == "app":
                used = rest.partition(".")[0] or "__init__"
                assert LAYERS.index(used) >= LAYERS.index(layer), f"{file} imports {used}"
                assert layer != "referee" or used not in ("rules", "charts"), file
            elif layer == "rules":
                assert top in (
                    "msgspec",
                    "typing",
                    "collections",
                    "functools",
                    "itertools",
                    "math",
                    "re",
                ), file
