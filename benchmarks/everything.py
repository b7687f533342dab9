"""Every endpoint, page and command, on a small and a large input: python -m benchmarks.everything"""

import json
import secrets
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from benchmarks.counters import lists
from benchmarks.fleets import carrier_forces
from benchmarks.forces import USUAL, raid
from tests.builders import Game, example
from tests.servers import Server, cli
from wif_kamikaze.text.sheets import write_csv

# A combat's forces, an engagement's as a multiple of the usual, the bands each way of a chart, and
# the game's combats and counters.
SIZES = {"small": (USUAL, 1, 8, 3, 50), "large": ((100, 100, 200, 500), 10, 70, 300, 4700)}


def exercise(server, folder, forces, fleets, bands, played, counters, note):
    def call(client, method, template, body=None, **ids):
        path = template.format(**(known | ids))
        content = (
            {"content": body}
            if isinstance(body, str)
            else {"json" if "/v1/" in path else "data": body}
        )
        best = None
        for _ in range(3 if method == "GET" and "odds" not in path and "advice" not in path else 1):
            began = time.perf_counter()
            response = client.request(method, path, **content)
            best = min(best or 99, time.perf_counter() - began)
        assert response.status_code < 400, (path, response.text[:300])
        note(f"{method} {template}", best)
        return (
            response.json()
            if response.headers.get("content-type") == "application/json"
            else response.text
        )

    def command(name, *arguments, token=None):
        began = time.perf_counter()
        done = cli(*name.split(), *arguments, env={"WIF_KAMIKAZE_TOKEN": token} if token else None)
        assert done.returncode == 0, done.stderr
        note(f"wif-kamikaze {name}", time.perf_counter() - began)

    api, known = server.client(), {"chart": "air_to_sea"}
    request = raid(forces, "original", 5)
    pausing = request | {"axis": request["axis"] | {"orders": {"line_up": "ask"}}}
    units = [
        {"id": f"u{n}", "type": "NAV", "location": "map"} for n in range(forces[0] + forces[1])
    ]
    grid = "\n".join(
        ",".join([str(r or ""), *(f"{c}A" if r else str(c) for c in range(1, bands + 1))])
        for r in range(bands + 1)
    )

    known["id"] = call(api, "POST", "/v1/combats", request)["id"]
    for part in ("", "/report", "/next-round", "/orders/axis"):
        call(api, "GET", "/v1/combats/{id}" + part)
    record = call(api, "GET", "/v1/combats/{id}/record")
    for page in (
        "/play/combats/{id}",
        "/play/combats/{id}/verify",
        "/play/new?after={id}",
        "/play",
        "/",
        "/docs",
    ):
        call(api, "GET", page)
    revision = call(
        api, "POST", "/v1/combats/{id}/corrections", {"units": {"allies-s0": {"defense": 9}}}
    )
    call(api, "POST", "/v1/combats/{id}/void", id=revision["id"])
    waiting = call(api, "POST", "/v1/combats", pausing)
    known["id"] = waiting["id"]
    call(api, "PUT", "/v1/combats/{id}/answers/kamikazes", {"value": []})
    call(api, "DELETE", "/v1/combats/{id}/answers/kamikazes")
    call(api, "GET", "/v1/combats/{id}/odds")
    call(api, "POST", "/v1/combats/{id}/advice")
    call(api, "GET", "/play/combats/{id}/advice")
    call(api, "PATCH", "/v1/combats/{id}/answers", {})
    call(api, "PUT", "/v1/combats/{id}/orders/axis", {"auto": True})
    for path in ("/v1/odds", "/v1/odds/advice", "/v1/odds/variants"):
        call(api, "POST", path, request)
    known["designation"] = call(api, "POST", "/v1/designations", {"year": 1944, "units": units})[
        "id"
    ]
    call(api, "GET", "/v1/designations/{designation}")
    call(api, "POST", "/v1/designations/{designation}/units/u0/events", {"event": "overrun"})

    known["book"] = call(api, "POST", "/v1/chart-books", {"name": "x"})["id"]
    call(api, "PUT", "/v1/chart-books/{book}/{chart}", grid)
    call(api, "PUT", "/v1/chart-books/{book}/{chart}/cell", {"column": 1, "row": 1, "value": "X"})
    call(api, "POST", "/v1/chart-books/{book}/coverage", request)
    for path in ("", "/{book}", "/{book}/{chart}", "/{book}/affected-combats"):
        call(api, "GET", "/v1/chart-books" + path)
    for path in (
        "/v1/combats",
        "/v1/chart-templates/{chart}",
        "/play/charts/{book}/{chart}",
        "/openapi.json",
        "/healthz",
    ):
        call(api, "GET", path)

    file = call(api, "GET", "/v1/chart-books/{book}/file")
    call(api, "PUT", "/v1/chart-books/{book}/file", file)
    call(api, "GET", "/v1/chart-books/{book}/file?format=xlsx")

    at_sea = carrier_forces(5, times=fleets) | {"charts": "practice", "seed": "5"}
    at_sea["answers"] = {f"round.1.search.{side}.roll": [1] for side in ("axis", "allies")}
    at_sea["axis"]["orders"], at_sea["allies"]["auto"] = {"auto": True, "abort": "ask"}, True
    known["sea"] = call(api, "POST", "/v1/engagements", at_sea)["id"]
    for part in ("", "/report", "/odds/next-round", "/odds"):
        call(api, "GET", "/v1/engagements/{sea}" + part)
    call(api, "GET", "/play/engagements/{sea}")
    call(api, "PUT", "/v1/engagements/{sea}/orders/axis", {"auto": True})
    call(api, "GET", "/v1/engagements/{sea}/record")
    for name in ("banzai-charge", "marine-phase", "saipan-fire"):
        opened = call(api, "POST", f"/v1/{name}s", example(name))
        call(api, "GET", f"/play/{name}s/{{id}}", id=opened["id"])

    game = Game(server, "replacement", charts="practice").auto()
    known["game"], sheet = game.id, write_csv(lists(counters)["allies"])
    call(api, "POST", "/v1/force-sheets?side=allies", sheet)
    call(game.allies, "PUT", "/v1/games/{game}/counters", sheet)
    call(game.axis, "PUT", "/v1/games/{game}/counters", write_csv(lists(counters)["axis"]))
    call(game.allies, "PATCH", "/v1/games/{game}/counters/ship-0", {"state": "damaged"})
    call(game.axis, "POST", "/v1/rolls", {"game": game.id, "label": "Weather", "roll": "2d10"})
    usual = raid(USUAL, "replacement", 5)
    call(game.axis, "POST", "/v1/designations", {"game": game.id, "year": 1944, "units": units})
    for _ in range(played):
        game.accepted(usual["axis"], usual["allies"] | {"auto": False})
    game.open(usual["axis"], usual["allies"] | {"auto": False})
    for part in ("", "/waiting", "/orders", "/proposals", "/roster", "/tokens", "/export"):
        call(game.allies, "GET", "/v1/games/{game}" + part)
    for part in ("/counters", "/events", "/notices"):
        call(game.allies, "GET", "/v1/games/{game}" + part)
    call(game.axis, "PUT", "/v1/games/{game}/orders", {"auto": True})
    call(api, "POST", "/games/{game}/seat", {"secret": game.made["token"]})
    for part in ("", "/new", "/orders", "/counters", "/team"):
        call(api, "GET", "/games/{game}" + part)
    call(game.axis, "POST", "/v1/games/{game}/tokens", {"name": "mate"})
    call(game.axis, "DELETE", "/v1/games/{game}/tokens/mate")
    call(game.axis, "PUT", "/v1/games/{game}/token", {"token": secrets.token_hex(20)})
    made = call(
        api,
        "POST",
        "/v1/games",
        {"name": "x", "variant": "original", "side": "axis", "charts": known["book"]},
    )
    call(api, "POST", "/v1/games/{game}/seats", {"invitation": made["invitation"]}, game=made["id"])
    seat = server.client(made["token"])
    proposal = call(seat, "PUT", "/v1/chart-books/{book}/{chart}", grid, book=made["charts"])[
        "proposal"
    ]
    call(
        seat,
        "PUT",
        "/v1/games/{game}/proposals/{n}",
        {"confirmed": False},
        game=made["id"],
        n=proposal["id"],
    )

    files = {
        "combat": request,
        "record": record,
        "designation": example("designation") | {"units": units},
    }
    for name, document in files.items():
        Path(folder, name).write_text(json.dumps(document))
    Path(folder, "grid").write_text(grid)
    local = ["--database", server.database]
    command("resolve", Path(folder, "combat"), *local)
    command("resolve --url", server.url, Path(folder, "combat"))
    command("odds", Path(folder, "combat"), *local)
    command("designate", Path(folder, "designation"), *local)
    command("charts import", known["book"], "air_to_sea", Path(folder, "grid"), *local)
    command("charts export", known["book"], "air_to_sea", *local)
    command("verify", Path(folder, "record"))
    for name in ("events", "counters", "export"):
        command(name, game.id, "--url", server.url, token=game.seat["token"])
    command("backup", Path(folder, "copy.db"), *local)


def main():
    times = defaultdict(dict)
    for size, settings in SIZES.items():
        with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "wif.db")) as server:
            exercise(
                server,
                folder,
                *settings,
                lambda name, seconds, size=size: times[name].update({size: seconds}),
            )
    print(f"{'milliseconds':58}{'small':>8}{'large':>8}")
    for name, each in sorted(times.items(), key=lambda item: -item[1]["large"]):
        print(f"{name:58}{1000 * each['small']:8.0f}{1000 * each['large']:8.0f}")


if __name__ == "__main__":
    sys.exit(main())
