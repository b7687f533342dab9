"""Empties the outbox. A notice leaves it only once it has gone, so a crash loses none."""

import asyncio
import logging
import time
from contextlib import suppress

from ..errors import Refusal
from ..schemas.notices import Failure
from ..settings import Settings
from ..store.database import Database
from ..store.ids import now
from ..store.notices import (
    Letter,
    Notice,
    Subscriber,
    find_subscriber,
    read_notice,
    save_subscriber,
)
from ..store.session import Session
from ..store.tables import OutboxRow
from ..text.data import encode
from .failure import Gone, Undelivered
lazy from . import mail, webhooks

LONGEST_WAIT = 3600
GIVE_UP_AFTER = 5 * 24 * 3600
# Seconds between looks at the outbox, for retries and for what other processes put there.
ROUND = 1

log = logging.getLogger(__name__)


def _due(session: Session) -> dict[str, str]:
    """The oldest notice that is due in each lane."""
    rows = session.all(OutboxRow, "id lane", due_below=time.time())
    return {row["lane"]: row["id"] for row in reversed(rows)}


def _load(session: Session, id: str) -> tuple[Notice, Subscriber] | None:
    """None if it is no longer wanted where it was to go."""
    row = session.one(OutboxRow, "document", id=id)
    notice = read_notice(row["document"]) if row else None
    if notice and (own := find_subscriber(session, notice.subscriber)):
        return (notice, own) if notice.content.to in (own.email, own.webhook) else None
    return None


def _settle(session: Session, id: str, failure: Undelivered | None) -> None:
    if failure and (found := _load(session, id)):
        notice, own = found
        by_mail = isinstance(notice.content, Letter)
        own.failure = Failure(now(), "email" if by_mail else "webhook", str(failure))
        if isinstance(failure, Gone):
            own.webhook = None
        save_subscriber(session, own)
        if not isinstance(failure, Gone) and time.time() < notice.made + GIVE_UP_AFTER:
            wait = min(max(2 ** min(notice.tries, 12), failure.retry_after), LONGEST_WAIT)
            notice.tries += 1
            session.change(OutboxRow, id, due=time.time() + wait, document=encode(notice))
            return
    session.remove(OutboxRow, id)


class Courier:
    def __init__(self, database: Database, settings: Settings) -> None:
        self.database, self.settings = database, settings
        self._woken = asyncio.Event()
        # By lane, so that a slow address holds up only its own notices.
        self._under_way: dict[str, asyncio.Task[None]] = {}

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        """Until it is cancelled."""
        if not (self.settings.smtp or self.settings.webhook_hosts):
            return
        async with asyncio.TaskGroup() as tasks:
            while True:
                self._woken.clear()
                with suppress(Refusal):
                    for lane, id in self.database.read(_due).items():
                        if lane not in self._under_way:
                            self._under_way[lane] = tasks.create_task(self._deliver(lane, id))
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._woken.wait(), ROUND)

    async def _deliver(self, lane: str, id: str) -> None:
        failure = await self._attempt(id)

        async def settle(session: Session) -> None:
            _settle(session, id, failure)

        # While the database cannot be written, only this is tried again, and not the sending.
        while True:
            with suppress(Refusal):
                await self.database.transact(settle)
                break
            await asyncio.sleep(ROUND)
        del self._under_way[lane]
        self.wake()

    async def _attempt(self, id: str) -> Undelivered | None:
        try:
            if found := self.database.read(_load, id):
                await self._send(id, *found)
        except Undelivered as failure:
            return failure
        except Exception:
            log.exception("A notice could not be sent.")
            return Undelivered("The service failed, and its log has the cause.")
        return None

    async def _send(self, id: str, notice: Notice, own: Subscriber) -> None:
        settings, content = self.settings, notice.content
        if isinstance(content, Letter):
            stop = f"{settings.url}/unsubscribe/{own.id}" if content.link else ""
            await mail.send(settings, mail.compose(settings, id, content, stop))
        else:
            await webhooks.send(settings, id, own, content)
