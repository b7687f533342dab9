"""Runs the main job on an installed copy, away from the checkout: python -m tests.installed COMMAND"""

import sys
import tempfile
from pathlib import Path

from tests.builders import example, ok, post
from tests.servers import Server
from tests.test_cases import CASES, test_worked_case


def main(command):
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder, "wif.db")
        server = Server(
            database, command=[command, "serve", "--database", str(database)], cwd=folder
        )
        with server, server.client() as api:
            for case in CASES:
                test_worked_case(api, case)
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
    print(f"{command}: {len(CASES)} worked cases, the odds, the pages and a restart are right.")


if __name__ == "__main__":
    main(sys.argv[1])
