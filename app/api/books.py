"""/v1/chart-books"""

from fastapi import Response

from ..schemas.books import (
    AffectedCombats,
    Book,
    BookChange,
    BookList,
    BookRequest,
    CellRequest,
    ChartName,
)
from ..service import books
from .call import Call, router, text_reply
from .uploads import CSV, SHEET_BODY

routes = router("Chart books")
ONE = "/v1/chart-books/{id}"


@routes.post("/v1/chart-books", status_code=201, response_model=Book)
async def create_book(call: Call, request: BookRequest) -> Response:
    """An empty book, which learns each cell that its combats ask for."""
    view = await call.database.write(books.create, call.caller, request, call.idempotency)
    return call.reply(view, 201, at=f"/v1/chart-books/{view.id}")


@routes.get("/v1/chart-books", response_model=BookList)
async def list_books(call: Call) -> Response:
    """Newest first."""
    return call.reply(call.database.read(books.listing, call.caller))


@routes.get(ONE, response_model=Book)
async def get_book(call: Call, id: str) -> Response:
    """Which cells are known, who gave each and where, and likely slips."""
    return call.reply(call.database.read(books.show, call.caller, id))


@routes.get(ONE + "/affected-combats", response_model=AffectedCombats)
async def list_affected_combats(call: Call, id: str) -> Response:
    """The combats that used a cell which has since been corrected."""
    return call.reply(await call.database.read_long(books.affected_combats, call.caller, id))


@routes.get(ONE + "/{chart}", response_class=Response, responses=text_reply(CSV))
async def export_chart(call: Call, id: str, chart: ChartName) -> Response:
    """All that was loaded and learnt, as a grid that survives a spreadsheet."""
    return call.reply(call.database.read(books.export, call.caller, id, chart), media_type=CSV)


@routes.put(ONE + "/{chart}", response_model=BookChange, openapi_extra=SHEET_BODY)
async def load_chart(call: Call, id: str, chart: ChartName) -> Response:
    """Loads a grid: CSV, pasted cells or a workbook."""
    text = await call.body()
    return call.reply(await call.database.write(books.load_grid, call.caller, id, chart, text))


@routes.put(ONE + "/{chart}/cell", response_model=BookChange)
async def correct_cell(call: Call, id: str, chart: ChartName, cell: CellRequest) -> Response:
    """Gives, corrects or forgets one cell. Combats keep the readings that they used."""
    return call.reply(await call.database.write(books.correct_cell, call.caller, id, chart, cell))


@routes.get("/v1/chart-templates/{chart}", response_class=Response, responses=text_reply(CSV))
async def get_template(call: Call, chart: ChartName) -> Response:
    """An empty grid to fill in."""
    return call.reply(books.template(chart), media_type=CSV)
