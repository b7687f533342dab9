"""Reading what a command was given."""

import sys
from pathlib import Path
from typing import Any

from ..documents import MOST_BYTES, read_json
from ..errors import Malformed


def read_bytes(name: str, most: int = MOST_BYTES) -> bytes:
    """`-` is standard input."""
    if name == "-":
        data = sys.stdin.buffer.read(most + 1)
    else:
        with Path(name).open("rb") as file:
            data = file.read(most + 1)
    if len(data) > most:
        raise Malformed(f"{name} has more than {most:,} bytes.")
    return data


def read_object(name: str, most: int = MOST_BYTES) -> dict[str, Any]:
    data = read_bytes(name, most)
    try:
        # The server counts a request's fields; a game's export can have any number.
        document = read_json(data, most_fields=most)
    except Malformed as fault:
        raise Malformed(f"{name}: {fault.detail}") from None
    if not isinstance(document, dict):
        raise Malformed(f"{name} must hold one JSON object.")
    return document
