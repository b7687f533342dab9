"""Long work stops when the caller who asked for it has left."""

import asyncio
from collections.abc import Awaitable

from fastapi import Request

from ..errors import Unavailable


async def _departure(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


async def while_connected[T](request: Request, work: Awaitable[T]) -> T:
    """Cancels the work if the connection closes first. Read the request's body before this."""
    working, leaving = asyncio.ensure_future(work), asyncio.create_task(_departure(request))
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise Unavailable("The connection closed before the answer was ready.")
        return working.result()
    finally:
        working.cancel()
        leaving.cancel()
