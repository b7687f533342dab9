"""What the page of one chart shows."""

import asyncio
from contextlib import suppress
from itertools import zip_longest

from fastapi import Response

from ..charts.grid import read_heading
from ..charts.layout import axes_of, layout, write_grid
from ..errors import Malformed, Refusal
from ..procedures.registry import CHARTS
from ..schemas.books import BookChanges
from ..service import book_changes, books, confirming
from ..service.callers import book_for
from ..store.session import Session
from .cells import places_in
from .page import Page

Grid = list[list[str]]
# Blank columns and rows for new bands; an empty chart gets at least this many of each.
SPARE, LEAST = 3, 9


def typed_grid(page: Page) -> Grid:
    """The grid's fields are named by row and column from 1, as its faults are."""
    grid: Grid = []
    while f"/{len(grid) + 1}/1" in page.fields:
        grid.append([])
        while (name := f"/{len(grid)}/{len(grid[-1]) + 1}") in page.fields:
            grid[-1].append(page.fields[name])
    return grid


def without_unused(grid: Grid) -> Grid:
    """Blanks each lone heading that has no cell, so that a band typed near it may cover it."""

    def used(line: list[str]) -> list[str]:
        with suppress(Malformed):
            if not any(map(str.strip, line[1:])) and not read_heading(line[0])[0].printed:
                return [""] * len(line)
        return line

    for _ in ("rows", "columns"):
        grid = [list(line) for line in zip_longest(*map(used, grid), fillvalue="")]
    return grid


def way_back(page: Page) -> str | None:
    """Only to a page beside this one."""
    back = page.query_params.get("back", "")
    return back if back.startswith(f"{page.base}/") else None


def _context(session: Session, page: Page, id: str, chart: str, keep: bool) -> dict[str, object]:
    stored = book_for(session, page.caller, id)
    book, spec = stored.book, books.spec_in(stored, chart)
    draft = book_changes.as_last_saved(session, page.caller, id, chart)
    places = places_in(page.query_params.get("cells", ""))
    lacking = [place for place in places if not book.find(CHARTS[place.chart], *place.at)]
    cells = {spec.framed(draft).address(*place.at) for place in lacking if place.chart == chart}
    wanted = {cell for cell in cells if cell and cell not in draft.cells}
    columns, rows = axes_of(spec, draft, wanted)
    typed = typed_grid(page)
    grid = typed or layout(spec, draft, wanted)
    if not (book.practice or (keep and typed)):
        width, height = (max(n + SPARE, LEAST) for n in (len(grid[0]), len(grid)))
        grid += [[] for _ in range(height - len(grid))]
        grid = [row + [""] * (width - len(row)) for row in grid]
    listed = confirming.list_proposals(session, page.caller, page.game).items if page.game else []
    return {
        "book": books.show(session, page.caller, id),
        "chart": chart,
        "specs": CHARTS,
        "grid": grid,
        "shown": page.fields.get("shown") or write_grid(spec, draft),
        "pending": [proposal for proposal in listed if proposal.status == "pending"],
        "wanted": {
            f"/{rows.index(c.rows) + 2}/{columns.index((c.columns, c.shift)) + 2}" for c in wanted
        },
        "lacking": {place.chart for place in lacking},
        "back": way_back(page),
    }


async def show_chart(
    page: Page, id: str, chart: str, fault: Refusal | None = None, done: BookChanges | None = None
) -> Response:
    context = await page.database.read_long(_context, page, id, chart, bool(fault))
    return await asyncio.to_thread(page.render, "book", fault, done=done, **context)
