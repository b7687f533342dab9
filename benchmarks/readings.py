"""Counts the stops for chart readings in two battles, from an empty book.

    python -m benchmarks.readings

The player's printed charts are the practice ones. He fills in the question's form on the real
page: only its framed cell, that cell's column, or every column that it offers.
"""

import html
import re
import statistics
import tempfile
from pathlib import Path

from tests.builders import ok
from tests.servers import Server
from wif_kamikaze.charts.bands import FAR, read_band
from wif_kamikaze.procedures.registry import practice

from .forces import carrier_battle

WAYS = ("cell", "column", "columns")
ROUNDS, SEEDS = 3, range(100, 120)


def _bands(form, axis, printed, value):
    """The printed band that belongs at each place of an axis. Types those that are asked for."""
    own, bands = int(form[f"{axis}.asked"]), {}
    places = {int(n) for name in form for n in re.findall(rf"^{axis}(\d+)", name)} | {own}
    bands[own] = printed.band_of(value)
    for step in (1, -1):
        n, last = own + step, bands[own]
        while n in places:
            edge = last.high if step > 0 else last.low
            known = form.get(f"{axis}{n}.known")
            last = printed.band_of(read_band(known).sample if known else edge + step)
            if not last.printed or abs(edge) == FAR:
                break
            bands[n], n = last, n + step
    for n, band in bands.items():
        if (name := axis if n == own else f"{axis}{n}") in form:
            form[name] = str(band)
    return own, bands


def filled_in(page, question, way):
    """The question's form as the player sends it, and how many cells he typed."""
    card = page[page.index('id="question"') :].partition("</form>")[0]
    fields = re.findall(r'<input[^>]* name="([^"]+)" value="([^"]*)"', card)
    form = {name: html.unescape(value) for name, value in fields}
    chart, column, row = practice().chart(question["chart"]), question["column"], question["row"]
    form["value"], typed = chart.value(column, row, question.get("shift") or 0), 1
    if way == "cell":
        return form, typed
    own, columns = _bands(form, "columns", chart.across, column)
    for r, down in _bands(form, "rows", chart.down, row)[1].items():
        for c, across in columns.items():
            if form.get(f"cell{c}.{r}") == "" and (c == own or way == "columns"):
                form[f"cell{c}.{r}"], typed = chart.value(across.sample, down.sample), typed + 1
    if way == "column":
        form = {name: text for name, text in form.items() if not re.fullmatch(r"columns\d+", name)}
    return form, typed


def battle(client, book, seed, way):
    """The stops, and the cells typed, in three rounds between two carrier fleets."""
    request, stops, cells = carrier_battle(3, 6, "original", seed), 0, 0
    for n in range(ROUNDS):
        opened = client.post("/v1/combats", json=request | {"charts": book, "seed": f"{seed} {n}"})
        id = ok(opened)["id"]
        while question := ok(client.get(f"/v1/combats/{id}"))["question"]:
            form, typed = filled_in(client.get(f"/play/combats/{id}").text, question, way)
            assert client.post(f"/play/combats/{id}/answer", data=form).status_code == 303, form
            stops, cells = stops + 1, cells + typed
        request = ok(client.get(f"/v1/combats/{id}/next-round"))
        for side in ("axis", "allies"):
            request[side]["auto"] = True
        if not (request["axis"].get("aircraft") or request["allies"].get("aircraft")):
            break
    return stops, cells


def two_battles(client, seed, way):
    book = ok(client.post("/v1/chart-books", json={"name": "Empty"}))["id"]
    return *battle(client, book, seed, way), *battle(client, book, seed + 1000, way)


def main():
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder) / "wif.db") as server:
        for way in WAYS:
            with server.client() as client:
                runs = [two_battles(client, seed, way) for seed in SEEDS]
            told = [f"{statistics.median(n):g} (at most {max(n)})" for n in zip(*runs, strict=True)]
            print("{}: {} stops and {} cells; then {} stops and {} cells".format(way, *told))


if __name__ == "__main__":
    main()
