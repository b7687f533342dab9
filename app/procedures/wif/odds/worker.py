"""Runs the odds in a process of their own, so that a long one stalls no other request."""

import asyncio
import gc
import multiprocessing
import os
import pkgutil
import signal
import sys
import threading
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from typing import Literal, overload

from ....errors import Busy, Unavailable
from ....text.data import Reply
from .models import Advice, Comparison, Odds

# One runs, and the others wait their turn.
MOST_AT_ONCE = 4
# Seconds. A job keeps to a much shorter budget by itself, unless it is stuck or starved.
HARD_LIMIT = 20.0
# A job whose caller has left may run this much longer, which costs less than a new process.
GRACE = 0.5
JOBS = {
    "odds": f"{__package__}.solver:odds",
    "advice": f"{__package__}.advice:advise",
    "variants": f"{__package__}.advice:compare_variants",
    "engagement": f"{__package__}.sea:whole",
    "next_round": f"{__package__}.sea:next_round",
}


def _run(job: str, *arguments: object) -> Reply:
    with suppress(MemoryError):
        # Found by name, so that only the process that computes loads NumPy.
        reply: Reply = pkgutil.resolve_name(JOBS[job])(*arguments)
        return reply
    # Raised out here, where the job's arrays have been freed.
    raise MemoryError


def _prepare() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    threading.Thread(target=_follow_the_server, daemon=True).start()
    # Ctrl+C reaches this process too. It is ignored, since the server does the stopping.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, signal.SIG_IGN)
    else:
        # Enough to let requests go first, and not so much that a busy machine starves it.
        os.nice(5)
    pkgutil.resolve_name(JOBS["advice"])
    gc.freeze()
    gc.set_threshold(50_000)


def _follow_the_server() -> None:
    """A killed server cannot stop its worker, so the worker watches it."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


class OddsWorker:
    """Until `start` it uses a thread, which is enough for a single command."""

    def __init__(self, limit: float = HARD_LIMIT) -> None:
        self._limit = limit
        self._turn = asyncio.Lock()
        self._pool: ProcessPoolExecutor | None = None
        self._jobs = 0

    def start(self) -> None:
        self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare)
        # The process starts with its first job; the first player should not wait for that.
        self._pool.submit(int)

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    @overload
    async def run(self, job: Literal["odds"], *arguments: object) -> Odds: ...
    @overload
    async def run(self, job: Literal["advice"], *arguments: object) -> Advice: ...
    @overload
    async def run(self, job: Literal["variants"], *arguments: object) -> Comparison: ...
    @overload
    async def run(self, job: str, *arguments: object) -> Reply: ...
    async def run(self, job: str, *arguments: object) -> Reply:
        if self._jobs >= MOST_AT_ONCE:
            raise Busy(f"{MOST_AT_ONCE} odds are already being computed. Try again shortly.")
        self._jobs += 1
        try:
            # Jobs wait here and not in the pool, so that stopping one leaves the others alone.
            async with self._turn:
                return await self._compute(job, arguments)
        finally:
            self._jobs -= 1

    async def _compute(self, job: str, arguments: tuple[object, ...]) -> Reply:
        try:
            return await self._unless_abandoned(job, arguments)
        except TimeoutError:
            cause = f"The odds were stopped after {self._limit:g} seconds."
        except MemoryError:
            cause = "The odds ran out of memory."
        except BrokenExecutor:
            cause = "The odds process stopped, perhaps for lack of memory, and has been restarted."
        self._restart()
        raise Unavailable(f"{cause} Try again, or with fewer units.")

    async def _unless_abandoned(self, job: str, arguments: tuple[object, ...]) -> Reply:
        work = asyncio.get_running_loop().run_in_executor(self._pool, _run, job, *arguments)
        try:
            if not (await asyncio.wait([work], timeout=self._limit))[0]:
                raise TimeoutError
            return work.result()
        except asyncio.CancelledError:
            if not (await asyncio.wait([work], timeout=GRACE))[0]:
                self._restart()
            raise
        finally:
            work.cancel()

    def _restart(self) -> None:
        if self._pool:
            self._pool.kill_workers()
            self.start()
