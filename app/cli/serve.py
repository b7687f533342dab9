"""wif-kamikaze serve"""

import gc
import os
import socket
import sys
from argparse import Namespace
from contextlib import suppress
lazy import resource

import uvicorn

from ..errors import Refusal
from ..hosts import is_loopback
from ..server import create_app, open_services
from ..service import books
from ..text.words import listed
from .shell import PYTHON

HOW_TO_MAKE_A_KEY = f'Make one with: {PYTHON} -c "import secrets; print(secrets.token_urlsafe(32))"'
# Seconds that requests have to finish at a stop. Docker kills a container after ten.
GRACE = 5
MOST_FILES = 8192


def allow_many_connections() -> None:
    """Each held poll is an open file, and the usual limit is 1,024 or less."""
    if sys.platform != "win32":
        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < (wanted := min(most, MOST_FILES) if most >= 0 else MOST_FILES):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def serve(options: Namespace) -> None:
    api_key = os.environ.get("WIF_KAMIKAZE_API_KEY", "").strip() or None
    names = frozenset(os.environ.get("WIF_KAMIKAZE_HOSTS", "").lower().replace(",", " ").split())
    local = is_loopback(options.host)
    if not api_key and (names or not local):
        raise Refusal(
            "Other machines could reach this server, so it needs an API key in the environment "
            f"variable WIF_KAMIKAZE_API_KEY. {HOW_TO_MAKE_A_KEY}"
        )
    services = open_services(options.database, api_key)
    if first_book := os.environ.get("WIF_KAMIKAZE_CHARTS", "").strip():
        services.first_book = services.database.read(books.checked_first_book, first_book)
    print(f"Database: {options.database.resolve()}", file=sys.stderr)
    settings = services.settings
    if settings.smtp and settings.mail_lacks:
        print(f"No mail goes out until you set {listed(settings.mail_lacks)}.", file=sys.stderr)
    names |= {settings.host} if api_key and settings.url else set()
    app = create_app(services, names if local else None)
    allow_many_connections()
    gc.collect()
    gc.freeze()
    # Combats too make few cycles, so the default collects far too often.
    gc.set_threshold(50_000)
    config = uvicorn.Config(
        app,
        host=options.host,
        port=options.port,
        ws="none",
        # It would cost a read a third of its time, and the journal is the record.
        access_log=False,
        # Left unsaid, it is taken from WEB_CONCURRENCY, which many hosts set.
        workers=1,
        # A proxy can be at any address. Nothing here uses a caller's address, and a false
        # scheme changes only the cookies and links of the caller who sent it.
        forwarded_allow_ips="*",
        timeout_graceful_shutdown=GRACE,
    )

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            services.bell.close()
            await super().shutdown(sockets)

    with suppress(KeyboardInterrupt):
        Server(config).run()
