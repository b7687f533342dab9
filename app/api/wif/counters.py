"""/v1/games/{id}/counters"""

import asyncio
from typing import Any

from fastapi import Response

from ...campaign import counters
from ...procedures.wif.counters.counter import Counters, ListedUnit, LoadedCounters
from ...procedures.wif.counters.requests import CounterChange, CounterList
from ...service.callers import as_seat
from ..call import JSON, Call, router
from ..description import schema_of
from ..uploads import SHEET_BODY

routes = router("Games")
LIST = "/v1/games/{id}/counters"
SHEET: dict[str, Any] = SHEET_BODY["requestBody"]
LIST_BODY = SHEET | {
    "description": f"JSON, with its header. Otherwise: {SHEET['description']}",
    "content": {JSON: {"schema": schema_of(CounterList)}} | SHEET["content"],
}


@routes.put(LIST, response_model=LoadedCounters, openapi_extra={"requestBody": LIST_BODY})
async def put_counters(call: Call, id: str) -> Response:
    """Adds to my side's list, and replaces the printed values of units with the same id."""
    caller, database = call.caller, call.database
    as_seat(caller, id)
    read = await asyncio.to_thread(counters.read_list, await call.body(), caller.side, call.is_json)
    loaded = await database.write_long(counters.load, caller, id, read.units)
    return call.reply(
        await database.read_long(counters.show_loaded, caller, id, loaded, read.warnings)
    )


@routes.get(LIST, response_model=Counters)
async def get_counters(call: Call, id: str) -> Response:
    """Both sides' lists."""
    return call.reply(await call.database.read_long(counters.show, call.caller, id))


@routes.patch(LIST + "/{unit:path}", response_model=ListedUnit)
async def patch_counter(call: Call, id: str, unit: str, request: CounterChange) -> Response:
    """Changes one of my units: its printed values, or its state after a repair."""
    return call.reply(await call.database.write(counters.change, call.caller, id, unit, request))
