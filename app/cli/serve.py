"""wif-kamikaze serve"""

import gc
import os
import sys
from argparse import Namespace

import uvicorn

from app.api.gate import is_loopback
from app.errors import Refusal
from app.server import create_app, open_services

HOW_TO_MAKE_A_KEY = 'Make one with: python3 -c "import secrets; print(secrets.token_urlsafe(32))"'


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
    print(f"Database: {options.database.resolve()}", file=sys.stderr)
    app = create_app(services, names if local else None)
    gc.freeze()
    # No access log: it would cost a read a third of its time, and the journal is the record.
    uvicorn.run(app, host=options.host, port=options.port, access_log=False, ws="none")
