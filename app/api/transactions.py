"""The database as one request uses it."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Concatenate

from ..errors import InDoubt, Unavailable
from ..service.telling import store_notices
from ..store.database import Database
from ..store.session import Session


@dataclass
class Transactions:
    database: Database
    # Runs first in the request's write, and stops it by raising.
    precondition: Callable[[Session], Awaitable[None]] | None = None
    # Set for a GET that is made inside another request's write.
    within: Session | None = None
    stored: bool = False
    # Runs after a commit, with the ids of the games that have new events.
    committed: Callable[[set[str]], None] = lambda _: None

    def read[**P, R](
        self, work: Callable[Concatenate[Session, P], R], *a: P.args, **k: P.kwargs
    ) -> R:
        if self.within:
            return work(self.within, *a, **k)
        try:
            return self.database.read(work, *a, **k)
        except Unavailable as fault:
            raise self._as_it_stands(fault) from fault.__cause__

    async def read_long[**P, R](
        self, work: Callable[Concatenate[Session, P], R], *a: P.args, **k: P.kwargs
    ) -> R:
        if self.within:
            return work(self.within, *a, **k)
        try:
            return await self.database.read_long(work, *a, **k)
        except Unavailable as fault:
            raise self._as_it_stands(fault) from fault.__cause__

    async def write[**P, R](
        self, work: Callable[Concatenate[Session, P], R], *a: P.args, **k: P.kwargs
    ) -> R:
        return await self._write(lambda session: work(session, *a, **k), long=False)

    async def write_long[**P, R](
        self, work: Callable[Concatenate[Session, P], R], *a: P.args, **k: P.kwargs
    ) -> R:
        """For a write that grows with the data. It leaves the event loop, so reads go on."""
        return await self._write(lambda session: work(session, *a, **k), long=True)

    async def _write[R](self, work: Callable[[Session], R], long: bool) -> R:
        games: set[str] = set()

        def run(session: Session) -> R:
            result = work(session)
            if session.events:
                store_notices(session)
                games.update(game for game, _ in session.events)
            return result

        async def job(session: Session) -> R:
            if self.precondition and not self.stored:
                await self.precondition(session)
            return await asyncio.to_thread(run, session) if long else run(session)

        try:
            result = await self.database.transact(job)
        except Unavailable as fault:
            raise self._as_it_stands(fault) from fault.__cause__
        self.stored = True
        self.committed(games)
        return result

    def _as_it_stands(self, fault: Unavailable) -> Unavailable | InDoubt:
        """A 503 promises that nothing was stored, so none may follow a commit."""
        return InDoubt("The database failed part-way.") if self.stored else fault
