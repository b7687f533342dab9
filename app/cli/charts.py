"""wif-kamikaze charts"""

import sys
from argparse import Namespace

from ..text.words import counted
from .connection import connect, show_json
from .files import read_bytes


def new(options: Namespace) -> None:
    with connect(options) as client:
        book = client.create_book(options.name)
    show_json(book) if options.json else print(book.id)


def listing(options: Namespace) -> None:
    with connect(options) as client:
        books = client.list_books()
    if options.json:
        show_json(books)
        return
    for book in books.items:
        print(book.id, *book.name.split())


def load(options: Namespace) -> None:
    grid = read_bytes(options.file)
    with connect(options) as client:
        change = client.load_chart(options.book, options.chart, grid)
    if options.json:
        show_json(change)
        return
    waits = " once the other seat confirms it" if change.proposal else ""
    print(f"The chart has {counted(change.known, 'known cell')}{waits}.")
    for line in change.changed + change.warnings:
        print(line)


def export(options: Namespace) -> None:
    with connect(options) as client:
        sys.stdout.buffer.write(client.export_chart(options.book, options.chart).encode())


def template(options: Namespace) -> None:
    with connect(options) as client:
        sys.stdout.buffer.write(client.chart_template(options.chart).encode())
