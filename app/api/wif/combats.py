"""The routes about combats that no other procedure has."""

from typing import Annotated

from fastapi import Response

from ...campaign import combats, odds
from ...procedures.wif.combat.reach import reach
from ...procedures.wif.requests import CombatRequest
from ...schemas.books import Coverage
from ...service import books
from ...service.callers import book_for
from ..call import Call, router
from ..description import FROM_THE_LIST

routes = router("Combats")


@routes.get("/v1/combats/{id}/next-round", response_model=CombatRequest)
async def get_next_round(call: Call, id: str) -> Response:
    """The survivors of a naval air round, as a request that can be posted as it is."""
    return call.reply(call.database.read(combats.next_round, call.caller, id))


@routes.post("/v1/chart-books/{id}/coverage", response_model=Coverage)
async def get_coverage(
    call: Call, id: str, request: Annotated[CombatRequest, FROM_THE_LIST]
) -> Response:
    """The cells that this combat could need, and which of them the book lacks."""
    book = call.database.read(book_for, call.caller, id).book
    battle = call.database.read(odds.of_request, call.caller, request).battle
    return call.reply(books.coverage(book, reach(battle)))
