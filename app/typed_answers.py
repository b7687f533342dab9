"""An answer as a player types it, at a terminal or in a page."""

import re
from typing import Any

from app.documents import read_json
from app.errors import Malformed
from app.rules.keys import parse_key
from app.words import quoted

YES_NO = {"y": True, "yes": True, "true": True, "n": False, "no": False, "false": False}


def _ids(text: str) -> list[str]:
    return (
        [] if text.strip().lower() == "none" else [p.strip() for p in text.split(",") if p.strip()]
    )


def _number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,4}", text):
        raise Malformed(f"{quoted(text)} is not a whole number.")
    return int(text)


def typed_value(key: str, text: str) -> Any:
    """JSON, or the plain form of this key's shape: `yes`, `7 4`, `destroy a; reduce b 2`."""
    shape, text = parse_key(key).form.shape, text.strip()
    if text.startswith(("[", "{", '"')):
        return read_json(text.encode(errors="replace"))
    if shape == "yes_no":
        return YES_NO.get(text.lower(), text)
    if shape == "count":
        return _number(text)
    if shape in ("one_die", "two_dice", "dice"):
        return [_number(die) for die in text.replace(",", " ").split()]
    if shape in ("line_up", "losses"):
        parts = (part.strip().partition(" ") for part in text.split(";") if part.strip())
        value: dict[str, Any] = {word.lower().rstrip(":"): _ids(rest) for word, _, rest in parts}
        if "reduce" in value:
            pairs = (item.rpartition(" ") for item in value["reduce"])
            value["reduce"] = {plane: _number(points) for plane, _, points in pairs}
        return value
    return _ids(text) if shape == "units" else text
