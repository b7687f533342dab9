"""A game's events, and its notices."""

import time
from typing import Annotated

from fastapi import Query, Response

from ..errors import Refusal
from ..schemas.history import Events
from ..schemas.notices import Confirmation, Notices, NoticesRequest
from ..service import history, notices
from .call import Call, router

routes = router("Games")
ONE = "/v1/games/{id}"


@routes.get(ONE + "/events", response_model=Events)
async def list_events(
    call: Call,
    id: str,
    after: Annotated[int, Query(ge=0, le=10**15)] = 0,
    wait: Annotated[float, Query(ge=0, le=30, description="Seconds to wait for an item.")] = 0,
) -> Response:
    """The game's history, oldest first. With `wait`, it is held until there is something new."""
    bell, until = call.services.bell, time.monotonic() + wait
    while True:
        events = call.database.read(history.events_after, call.caller, id, after)
        if events.items or bell.closed or (left := until - time.monotonic()) <= 0:
            return call.reply(events)
        await bell.wait(id, left)
        # The token may have been revoked meanwhile.
        call.identify(call.caller.credential)


@routes.get(ONE + "/notices", response_model=Notices)
async def get_notices(call: Call, id: str) -> Response:
    """Where my token's notices go, and the last failure."""
    return call.reply(call.database.read(notices.show, call.caller, id))


@routes.put(ONE + "/notices", response_model=Notices)
async def put_notices(call: Call, id: str, request: NoticesRequest) -> Response:
    """Says where to tell me of my turn. A new address is mailed a code to confirm."""
    settings = call.services.settings
    changed = await call.database.write(notices.change, call.caller, id, request, settings)
    call.services.courier.wake()
    return call.reply(changed)


@routes.post(ONE + "/notices/confirmation", response_model=Notices)
async def confirm_address(call: Call, id: str, request: Confirmation) -> Response:
    """Confirms my address with the code that was mailed to it."""
    result = await call.database.write(notices.confirm, call.caller, id, request.code)
    if isinstance(result, Refusal):
        raise result
    return call.reply(result)
