"""A client for a command: of a server, or of the same application run in this process.

Most commands read its answers as plain JSON, since loading the models takes longer than the rest.
"""

import json
import os
import sys
import threading
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import httpx
lazy from anyio.from_thread import BlockingPortal, start_blocking_portal
lazy from pydantic import BaseModel

from ..client import Client, ProblemError
from ..client.connection import Data, plain
from ..errors import Refusal
lazy from ..api.call import Services
lazy from ..server import create_app, open_services


class _InProcess(httpx.BaseTransport):
    """Builds only the part of the API that each call needs."""

    def __init__(self, services: Services, portal: BlockingPortal) -> None:
        self.portal, self.app_for = portal, cache(lambda only: create_app(services, only=only))

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        collection = request.url.path.removeprefix("/v1/").partition("/")[0]
        transport = httpx.ASGITransport(self.app_for(collection))
        response = self.portal.call(transport.handle_async_request, request)
        content = self.portal.call(response.aread)
        return httpx.Response(response.status_code, headers=response.headers, content=content)


@contextmanager
def _local(options: Namespace) -> Iterator[httpx.BaseTransport]:
    services = open_services(options.database)
    with start_blocking_portal() as portal:
        try:
            yield _InProcess(services, portal)
        finally:
            portal.call(services.database.close)


@contextmanager
def connect(options: Namespace) -> Iterator[Client]:
    token = os.environ.get("WIF_KAMIKAZE_TOKEN", "").strip()
    try:
        if options.url:
            with Client(options.url, token) as client:
                yield client
        else:
            with _local(options) as transport, Client(token=token, transport=transport) as client:
                yield client
    except ProblemError as error:
        if options.json:
            show_json(error.problem)
        faults = [f"\n  {e.pointer}: {e.detail}" for e in error.problem.errors or ()]
        unsaid = [line for line in faults if line.partition(": ")[2] not in str(error)]
        raise Refusal(str(error) + "".join(unsaid)) from None
    except (httpx.TransportError, httpx.InvalidURL) as error:
        raise Refusal(f"Cannot reach {options.url}: {error}") from None
    except UnicodeEncodeError:
        raise Refusal("The input holds a lone surrogate, which is not a character.") from None
    except ValueError as error:
        raise Refusal(str(error)) from None


def show_json(answer: BaseModel | Data) -> None:
    print(json.dumps(plain(answer), indent=2, ensure_ascii=False))


@contextmanager
def progress(what: str) -> Iterator[None]:
    """Counts the seconds on standard error, once the work has taken one."""
    began, done = time.monotonic(), threading.Event()
    terminal = sys.stderr.isatty()

    def tick() -> None:
        while not done.wait(1):
            line = f"{what}... {time.monotonic() - began:.0f} s"
            print(line, end="\r" if terminal else "\n", file=sys.stderr, flush=True)

    thread = threading.Thread(target=tick, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
        if terminal:
            print(" " * (len(what) + 12), end="\r", file=sys.stderr)
