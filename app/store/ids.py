"""Ids and times."""

import secrets
import time


def new_id() -> str:
    """It starts with the time, so that new rows go at the end of an index."""
    return f"{int(time.time()):09x}{secrets.token_hex(6)}"


def time_of(seconds: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def now() -> str:
    return time_of(time.time())
