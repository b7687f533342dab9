"""/v1/chart-books"""

from typing import Literal

from fastapi import Response

from ..schemas.books import (
    AffectedCombats,
    Book,
    BookChange,
    BookChanges,
    BookList,
    BookRequest,
    CellRequest,
    ChartName,
    Verdicts,
)
from ..schemas.games import Proposals
from ..service import book_changes, books, confirming
from ..service.book_changes import Planner
from ..text.workbooks import XLSX
from .call import Call, router, text_reply
from .uploads import CSV, FILE_REPLY, SHEET_BODY

routes = router("Chart books")
ONE = "/v1/chart-books/{id}"


async def change_book(call: Call, id: str, planner: Planner) -> BookChanges:
    draft = await call.database.read_long(book_changes.draft, call.caller, id, planner)
    return await call.database.write(book_changes.commit, call.caller, draft)


def _only(changes: BookChanges) -> BookChange:
    (change,) = changes.charts
    change.warnings[:0] = changes.warnings
    return change


@routes.post("/v1/chart-books", status_code=201, response_model=Book)
async def create_book(call: Call, request: BookRequest) -> Response:
    """An empty book or a copy of another. It learns each cell that its combats ask for."""
    view = await call.database.write(books.create, call.caller, request, call.idempotency)
    return call.reply(view, 201, at=f"/v1/chart-books/{view.id}")


@routes.get("/v1/chart-books", response_model=BookList)
async def list_books(call: Call) -> Response:
    """Newest first."""
    return call.reply(call.database.read(books.listing, call.caller))


@routes.get(ONE, response_model=Book)
async def get_book(call: Call, id: str) -> Response:
    """Which cells are known, who gave each and where, and likely slips."""
    return call.reply(await call.database.read_long(books.show, call.caller, id))


@routes.get(ONE + "/affected-combats", response_model=AffectedCombats)
async def list_affected_combats(call: Call, id: str) -> Response:
    """The combats that used a cell which has since been corrected."""
    return call.reply(await call.database.read_long(books.affected_combats, call.caller, id))


@routes.get(ONE + "/file", response_class=Response, responses=FILE_REPLY)
async def export_book(call: Call, id: str, format: Literal["csv", "xlsx"] = "csv") -> Response:
    """Every chart of the book in one file, with all that was loaded and learnt."""
    file = await call.database.read_long(books.export_file, call.caller, id, format == "xlsx")
    return call.reply(file, media_type=XLSX if format == "xlsx" else CSV)


@routes.put(ONE + "/file", response_model=BookChanges, openapi_extra=SHEET_BODY)
async def load_book(call: Call, id: str) -> Response:
    """Loads every chart in a book's file, or none of them."""
    data = await call.body()
    return call.reply(await change_book(call, id, lambda editor: editor.load_file(data)))


@routes.get(ONE + "/{chart}", response_class=Response, responses=text_reply(CSV))
async def export_chart(call: Call, id: str, chart: ChartName) -> Response:
    """All that was loaded and learnt, as a grid that survives a spreadsheet."""
    grid = await call.database.read_long(books.export, call.caller, id, chart)
    return call.reply(grid, media_type=CSV)


@routes.put(ONE + "/{chart}", response_model=BookChange, openapi_extra=SHEET_BODY)
async def load_chart(call: Call, id: str, chart: ChartName) -> Response:
    """Loads a grid: CSV, pasted cells or a workbook."""
    data = await call.body()
    changes = await change_book(call, id, lambda editor: editor.load_grid(chart, data))
    return call.reply(_only(changes))


@routes.put(ONE + "/{chart}/cell", response_model=BookChange)
async def correct_cell(call: Call, id: str, chart: ChartName, cell: CellRequest) -> Response:
    """Gives, corrects or forgets one cell. Combats keep the readings that they used."""
    changes = await change_book(call, id, lambda editor: editor.correct_cell(chart, cell))
    return call.reply(_only(changes))


@routes.get("/v1/chart-templates/{chart}", response_class=Response, responses=text_reply(CSV))
async def get_template(call: Call, chart: ChartName) -> Response:
    """An empty grid to fill in."""
    return call.reply(books.template(chart), media_type=CSV)


@routes.put("/v1/games/{id}/proposals", response_model=Proposals)
async def judge_proposals(call: Call, id: str, verdicts: Verdicts) -> Response:
    """Confirms or rejects many changes to a game's book, or none if one of them is refused."""
    return call.reply(
        await call.database.write_long(confirming.judge_all, call.caller, id, verdicts)
    )
