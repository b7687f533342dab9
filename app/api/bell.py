"""Wakes the long polls that wait on a game. One that waits is just a future."""

import asyncio
from contextlib import suppress


class Bell:
    def __init__(self) -> None:
        self._waiting: dict[str, set[asyncio.Future[None]]] = {}
        self._ringing: set[asyncio.Task[None]] = set()
        self.closed = False

    async def wait(self, game: str, seconds: float) -> None:
        rung, waiting = asyncio.Future[None](), self._waiting.setdefault(game, set())
        waiting.add(rung)
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(rung, seconds)
        finally:
            waiting.discard(rung)
            if not waiting and self._waiting.get(game) is waiting:
                del self._waiting[game]

    def ring(self, game: str) -> None:
        if waiting := self._waiting.pop(game, None):
            self._ringing.add(task := asyncio.create_task(_wake(list(waiting))))
            task.add_done_callback(self._ringing.discard)

    def close(self) -> None:
        """At a stop, every poll is answered rather than cut off."""
        self.closed = True
        for game in list(self._waiting):
            self.ring(game)


async def _wake(waiting: list[asyncio.Future[None]]) -> None:
    """One at each turn of the loop, so that a thousand polls do not hold up the next move."""
    for rung in waiting:
        if not rung.done():
            rung.set_result(None)
            await asyncio.sleep(0)
