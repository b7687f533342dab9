"""/v1/force-sheets"""

import asyncio
from typing import Annotated

from fastapi import Query, Response

from ...errors import Malformed
from ...procedures.wif.force_sheet import AT_SEA, ForceSheet, read_counter_list, read_forces
from ...procedures.wif.sides import SideName
from ..call import Call, router
from ..uploads import SHEET_BODY

routes = router("Combats")


@routes.post("/v1/force-sheets", response_model=ForceSheet, openapi_extra=SHEET_BODY)
async def read_force_sheet(
    call: Call,
    side: Annotated[SideName | None, Query(description="Read this side's counter list.")] = None,
    engagement: Annotated[bool, Query(description="Read an engagement's columns too.")] = False,
) -> Response:
    """Turns a sheet into units, with its warnings. Nothing is stored."""
    if side and engagement:
        raise Malformed("A counter list has no place in an engagement. Leave out one of the two.")
    data = await call.body()
    if side:
        return call.reply(await asyncio.to_thread(read_counter_list, data, side))
    wanted = tuple(AT_SEA) if engagement else ()
    return call.reply(await asyncio.to_thread(read_forces, data, set(), wanted))
