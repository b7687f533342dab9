"""wif-kamikaze charts"""

import sys
from argparse import Namespace

from ..client.connection import FILE, Data
from ..errors import Malformed
from ..text.words import counted
from .connection import connect, show_json
from .files import read_bytes


def new(options: Namespace) -> None:
    with connect(options) as client:
        book = client.json("POST", "chart-books", json={"name": options.name})
    show_json(book) if options.json else print(book["id"])


def listing(options: Namespace) -> None:
    with connect(options) as client:
        books = client.json("GET", "chart-books")
    if options.json:
        show_json(books)
        return
    for book in books["items"]:
        print(book["id"], *book["name"].split())


def load(options: Namespace) -> None:
    data, path = read_bytes(options.file), ("chart-books", options.book, options.chart or "file")
    with connect(options) as client:
        done = client.json("PUT", *path, content=data, headers=FILE)
    if options.json:
        show_json(done)
    elif options.chart:
        _tell("The chart", done)
    else:
        for change in done["charts"]:
            _tell(f"The {change['chart']} chart", change)
        for line in done["warnings"] + ([] if done["charts"] else ["Nothing changes."]):
            print(line)


def _tell(chart: str, change: Data) -> None:
    waits = " once the other seat confirms it" if change["proposal"] else ""
    print(f"{chart} has {counted(change['known'], 'known cell')}{waits}.")
    for line in change["changed"] + change["warnings"]:
        print(line)


def export(options: Namespace) -> None:
    if options.chart and options.xlsx:
        raise Malformed("A workbook holds the whole book. Leave out the chart, or --xlsx.")
    with connect(options) as client:
        if options.chart:
            data = client.export_chart(options.book, options.chart).encode()
        else:
            data = client.export_book(options.book, "xlsx" if options.xlsx else "csv")
    if options.xlsx:
        with options.xlsx.open("xb") as file:
            file.write(data)
    else:
        sys.stdout.buffer.write(data)


def template(options: Namespace) -> None:
    with connect(options) as client:
        sys.stdout.buffer.write(client.chart_template(options.chart).encode())
