"""A job that is stuck, abandoned or short of memory."""

import asyncio
import resource

import httpx
import psutil
import pytest

from benchmarks.forces import carrier_battle
from tests.builders import example, ok, refused
from tests.random_play import Local
from tests.servers import Server
from wif_kamikaze.errors import Unavailable
from wif_kamikaze.procedures.wif.odds.worker import OddsWorker

SMALL, LONG = example("bay-of-bengal"), carrier_battle(8, 16, "replacement", 1)


def workers_of(pid):
    return {p for p in psutil.Process(pid).children() if "spawn_main" in str(p.cmdline())}


@pytest.fixture
def own(tmp_path):
    """A client of a server of the test's own, and that server's odds process."""
    with Server(tmp_path / "odds.db") as server, server.client() as api:
        ok(api.post("/v1/odds", json=SMALL))
        (process,) = workers_of(server.process.pid)
        yield api, process
    assert "Traceback" not in server.log.read_text()


def test_a_stuck_job_is_stopped_and_the_one_behind_it_is_answered():
    situation, others = Local().situation(SMALL), workers_of(None)
    worker = OddsWorker(limit=4)

    async def two_jobs():
        jobs = [worker.run("odds", situation) for _ in range(2)]
        return await asyncio.gather(*jobs, return_exceptions=True)

    worker.start()
    try:
        (process,) = workers_of(None) - others
        process.suspend()
        stuck, answered = asyncio.run(two_jobs())
    finally:
        worker.stop()
    assert isinstance(stuck, Unavailable)
    assert "stopped after 4 seconds" in stuck.detail
    assert answered.strikes["axis"].factors == {"22": 1}


def test_a_job_stops_when_its_caller_leaves(own):
    api, process = own
    with pytest.raises(httpx.ReadTimeout):
        api.post("/v1/odds", json=LONG, timeout=1)
    ok(api.post("/v1/odds", json=SMALL))
    assert process in psutil.wait_procs([process], timeout=10)[0]


def test_running_out_of_memory_is_a_clear_problem(own):
    api, process = own
    process.rlimit(resource.RLIMIT_AS, (process.memory_info().vms + 4_000_000,) * 2)
    refused(api.post("/v1/odds", json=carrier_battle(3, 6, "replacement", 1)), 503, "memory")
    assert ok(api.post("/v1/odds", json=carrier_battle(3, 6, "original", 1)))["ships"]
