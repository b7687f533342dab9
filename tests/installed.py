"""Runs the main job on an installed copy, away from the checkout: python -m tests.installed COMMAND"""

import json
import re
import sys
import tempfile
from pathlib import Path

from tests.builders import example, ok, post
from tests.servers import Server
from tests.test_cases import CASES, test_worked_case


def check_pages(api, name):
    """A procedure's example, templates and static files must all be in the package."""
    filled = api.get(f"/play/new/{name}s", params={"example": name})
    assert example(name)["label"] in filled.text
    form = {"pasted": json.dumps(example(name))}
    page = api.post(f"/play/new/{name}s", data=form, follow_redirects=True).raise_for_status()
    files = re.findall(rf'"(/static/{name}s/[^"]+)"', page.text)
    assert files and all(api.get(file).status_code == 200 for file in files), name


def main(command):
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder, "wif.db")
        # Test servers are pointed at the checkout, which would hide the installed copy.
        serve = [*command, "serve", "--database", str(database)]
        server = Server(database, env={"PYTHONPATH": ""}, command=serve, cwd=folder)
        with server, server.client() as api:
            for case in CASES:
                test_worked_case(api, case)
            for name in ("banzai-charge", "marine-phase", "saipan-fire"):
                check_pages(api, name)
            combat = post(api, example("bay-of-bengal"))
            assert ok(api.post("/v1/odds", json=example("okinawa-original")))["method"] == "exact"
            for page in (
                "/",
                "/static/site.css",
                "/static/swagger/swagger-ui.css",
                "/play/new?example=bay-of-bengal",
            ):
                assert api.get(page).status_code == 200, page
        with server, server.client() as api:
            assert ok(api.get(f"/v1/combats/{combat['id']}")) == combat
    print(f"{command[-1]}: {len(CASES)} worked cases, the odds, the pages and a restart are right.")


if __name__ == "__main__":
    main(sys.argv[1:])
