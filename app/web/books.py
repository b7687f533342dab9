"""The chart book: a grid to type in, its files, and the check of the other seat's changes."""

import asyncio
import re
from functools import partial

from fastapi import Response
from pydantic import TypeAdapter

from ..api.books import change_book
from ..api.uploads import CSV
from ..charts.bands import read_band
from ..errors import Malformed, NotFound, Refusal
from ..procedures.registry import CHARTS
from ..schemas.books import BookRequest, CellRequest, Verdicts
from ..service import books, confirming, reviewing
from ..service.book_changes import Editor, Plan
from ..text.fields import parsed
from ..text.sheets import write_csv
from ..text.workbooks import XLSX
from .book_page import show_chart, typed_grid, without_unused
from .cells import places_in
from .page import Page, Pages

pages = Pages()
BOOK, CELL, VERDICTS = TypeAdapter(BookRequest), TypeAdapter(CellRequest), TypeAdapter(Verdicts)
ONE = "/charts/{id}/{chart}"
FIRST_CHART = next(iter(CHARTS))


@pages.post("/play/charts")
async def new_book(page: Page) -> Response:
    request = parsed(BOOK, {"name": page.fields.get("name", "")})
    book = await page.database.write(books.create, page.caller, request, page.idempotency)
    return page.go_to(f"/play/charts/{book.id}/{FIRST_CHART}")


@pages.post("/games/{game}/charts")
async def keep_for_next_game(page: Page) -> Response:
    """Like starting a game, it needs the server's key if there is one."""
    source = page.database.read(books.in_use, page.caller, None, None)
    request = BookRequest(name=source.name, copy_of=source.id, seat=page.caller.credential)
    book = await page.database.write(books.create, page.visitor(None), request, page.idempotency)
    return page.go_to(f"/?charts={book.id}")


@pages.anywhere("GET", "/charts")
async def open_book(page: Page) -> Response:
    query = page.query_params
    book = page.database.read(books.in_use, page.caller, query.get("book"), query.get("play"))
    chart = next((place.chart for place in places_in(query.get("cells", ""))), FIRST_CHART)
    return page.go_to(f"{page.base}/charts/{book.id}/{chart}?{page.url.query}".removesuffix("?"))


@pages.anywhere("GET", "/charts/{id}/file")
async def export_book(page: Page, id: str) -> Response:
    workbook = page.query_params.get("format") == "xlsx"
    file = await page.database.read_long(books.export_file, page.caller, id, workbook)
    return page.download(file, *(("charts.xlsx", XLSX) if workbook else ("charts.csv", CSV)))


def _known(chart: str) -> str:
    if chart not in CHARTS:
        raise NotFound(f"The charts are {', '.join(CHARTS)}.")
    return chart


@pages.anywhere("GET", ONE)
async def show(page: Page, id: str, chart: str) -> Response:
    return await show_chart(page, id, _known(chart))


def _plan(page: Page, chart: str, editor: Editor) -> Plan:
    form = page.fields
    if "paste" in form:
        pasted = form["paste"] if form["paste"].strip() else ""
        if bool(pasted) == ("file" in page.files):
            raise Malformed("Choose a file or paste the cells, and not both.")
        return editor.load_any(chart, page.files.get("file", pasted))
    if "clear" in form:
        column = CHARTS[chart].columns.read(form.get("columns", "")).sample
        row = read_band(form.get("rows", "")).sample
        shift = int(form["clear"]) if re.fullmatch(r"-?[0-9]{1,2}", form["clear"]) else None
        cell = {"column": column, "row": row, "shift": shift, "value": None}
        return editor.correct_cell(chart, parsed(CELL, cell))
    typed = write_csv(without_unused(typed_grid(page)), "\t")
    return editor.edit_grid(chart, form.get("shown", ""), typed)


@pages.anywhere("POST", ONE)
async def change(page: Page, id: str, chart: str) -> Response:
    if "more" in page.fields:
        return await show_chart(page, id, _known(chart))
    try:
        done = await change_book(page, id, partial(_plan, page, _known(chart)))
    except Refusal as fault:
        return await show_chart(page, id, _known(chart), fault)
    page.fields = {}
    return await show_chart(page, id, chart, done=done)


@pages.anywhere("GET", ONE + "/csv")
async def export(page: Page, id: str, chart: str) -> Response:
    text = await page.database.read_long(books.export, page.caller, id, _known(chart))
    return page.download(text, f"{chart}.csv", CSV)


@pages.get("/games/{game}/review")
async def review(page: Page) -> Response:
    return await _review(page)


async def _review(page: Page, fault: Refusal | None = None) -> Response:
    waiting = await page.database.read_long(reviewing.review, page.caller, page.game_id)
    return await asyncio.to_thread(page.render, "review", fault, review=waiting)


@pages.post("/games/{game}/review")
async def confirm_all(page: Page) -> Response:
    """Only those that were shown, since more may have come while he checked."""
    ids = [int(id) for id in re.findall(r"[0-9]{1,15}", page.fields.get("ids", ""))]
    try:
        verdicts = parsed(VERDICTS, {"confirmed": True, "ids": ids})
        await page.database.write_long(confirming.judge_all, page.caller, page.game_id, verdicts)
    except Refusal as fault:
        return await _review(page, fault)
    return page.go_to(page.base)
