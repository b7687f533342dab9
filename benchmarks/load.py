"""A small HTTP load generator, light enough to leave the server a core of its own."""

import asyncio
import json
import re
import statistics
import time
from itertools import cycle
from typing import NamedTuple

import uvloop

LENGTH = re.compile(rb"content-length: (\d+)", re.I)


class Result(NamedTuple):
    rate: float
    median: float
    worst: float
    errors: int


def request(method, path, body=None):
    content = b"" if body is None else json.dumps(body).encode()
    head = f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {len(content)}\r\n"
    return f"{head}Content-Type: application/json\r\n\r\n".encode() + content


def run(port, requests, connections, seconds):
    """Each connection sends the next request as soon as it has its answer."""
    queue, times, errors = cycle(requests), [], []

    async def connection(deadline):
        reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**24)
        while (began := time.perf_counter()) < deadline:
            writer.write(next(queue))
            head = await reader.readuntil(b"\r\n\r\n")
            await reader.readexactly(int(LENGTH.search(head)[1]))
            (times if head[9:10] == b"2" else errors).append(time.perf_counter() - began)
        writer.close()

    async def everything():
        deadline = time.perf_counter() + seconds
        jobs = (asyncio.wait_for(connection(deadline), seconds + 20) for _ in range(connections))
        errors.extend(filter(None, await asyncio.gather(*jobs, return_exceptions=True)))

    began = time.perf_counter()
    uvloop.run(everything())
    rate = len(times) / (time.perf_counter() - began)
    return Result(rate, statistics.median(times or [0]), max(times or [0]), len(errors))
