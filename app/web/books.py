"""The chart book, as a grid to type or paste into."""

import csv
import io

from fastapi import Response
from pydantic import TypeAdapter

from ..charts.grid import layout, write_grid
from ..errors import NotFound, Refusal
from ..procedures.registry import CHARTS
from ..schemas.books import BookRequest
from ..service import books, confirming, games
from ..service.callers import book_for
from ..text.fields import parsed
from .page import Page, Pages

pages = Pages()
BOOK = TypeAdapter(BookRequest)
Grid = list[list[str]]
ONE = "/charts/{id}/{chart}"
# Blank columns and rows for new bands; an empty chart gets at least this many of each.
SPARE, LEAST = 3, 9
FIRST_CHART = next(iter(CHARTS))


@pages.post("/play/charts")
async def new_book(page: Page) -> Response:
    request = parsed(BOOK, {"name": page.fields.get("name", "")})
    book = await page.database.write(books.create, page.caller, request, page.idempotency)
    return page.go_to(f"/play/charts/{book.id}/{FIRST_CHART}")


@pages.get("/games/{game}/charts")
async def game_book(page: Page) -> Response:
    book = page.database.read(games.show, page.caller, page.game_id).charts
    return page.go_to(f"{page.base}/charts/{book}/{FIRST_CHART}")


def _known(chart: str) -> str:
    if chart not in CHARTS:
        raise NotFound(f"The charts are {', '.join(CHARTS)}.")
    return chart


def _show(
    page: Page, id: str, chart: str, fault: Refusal | None = None, change: object = None
) -> Response:
    read = page.database.read
    book = read(book_for, page.caller, id).book
    typed = _typed(page)
    draft = read(books.draft_of, page.caller, id, chart)
    grid = typed or layout(CHARTS[chart], draft)
    if not (book.practice or (fault and typed)):
        width, height = (max(n + SPARE, LEAST) for n in (len(grid[0]), len(grid)))
        grid += [[] for _ in range(height - len(grid))]
        grid = [row + [""] * (width - len(row)) for row in grid]
    proposals = read(confirming.list_proposals, page.caller, page.game).items if page.game else []
    return page.render(
        "book",
        fault,
        book=read(books.show, page.caller, id),
        chart=chart,
        spec=CHARTS[chart],
        grid=grid,
        shown=page.fields.get("shown") or write_grid(CHARTS[chart], draft),
        change=change,
        pending=[p for p in proposals if p.status == "pending" and p.chart == chart],
    )


def _typed(page: Page) -> Grid:
    """The grid's fields are named by row and column from 1, as its faults are."""
    grid: Grid = []
    while f"/{len(grid) + 1}/1" in page.fields:
        grid.append([])
        while (name := f"/{len(grid)}/{len(grid[-1]) + 1}") in page.fields:
            grid[-1].append(page.fields[name])
    return grid


@pages.anywhere("GET", ONE)
async def show(page: Page, id: str, chart: str) -> Response:
    return _show(page, id, _known(chart))


@pages.anywhere("POST", ONE)
async def load(page: Page, id: str, chart: str) -> Response:
    if "more" in page.fields:
        return _show(page, id, _known(chart))
    typed = io.StringIO()
    csv.writer(typed, delimiter="\t").writerows(_typed(page))
    form, write, where = page.fields, page.database.write, (page.caller, id, _known(chart))
    try:
        if "paste" in form:
            change = await write(books.load_grid, *where, form["paste"])
        else:
            change = await write(books.edit_grid, *where, form.get("shown", ""), typed.getvalue())
    except Refusal as fault:
        return _show(page, id, _known(chart), fault)
    page.fields = {}
    return _show(page, id, chart, change=change)


@pages.anywhere("GET", ONE + "/csv")
async def export(page: Page, id: str, chart: str) -> Response:
    text = page.database.read(books.export, page.caller, id, _known(chart))
    return page.download(text, f"{chart}.csv", "text/csv")
