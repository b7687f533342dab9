"""Asking a question at the terminal, and reading an answer as a player would type it."""

import re
import sys
from typing import Any

from app.documents import read_json
from app.errors import Malformed
from app.rules.keys import parse_key
from app.schemas.replies import Question
from app.words import quoted

HINTS = {
    "yes_no": "yes or no",
    "units": "ids with commas between, or none",
    "line_up": "fighters a, b; bombers c, d",
    "losses": "destroy a, b; abort c; reduce d 2, e 1",
    "one_die": "the die, such as 7",
    "two_dice": "the dice, such as 7 4",
    "dice": "the dice, such as 8 1 8",
    "air_to_air": "such as DA, AX PX or none",
    "anti_aircraft": "such as -1/3, +2/4 or none",
    "air_to_sea": "such as 4X 1D 2A or none",
}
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
    """JSON, or the plain form that `HINTS` shows for this key."""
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


def describe(question: Question) -> str:
    hint = HINTS.get(parse_key(question.key).form.shape)
    choices = ", ".join(map(str, question.legal.get("choices", ())))
    return f"[{question.side or 'either side'}] {question.text}\n({hint or choices})"


def _line(prompt: str) -> str:
    # Prompts go to standard error, so that standard output is only the report.
    print(prompt, end="", file=sys.stderr, flush=True)
    return input()


def ask(question: Question, has_book: bool) -> tuple[Any, dict[str, str]]:
    """The value, and what goes beside it."""
    print(f"\n{describe(question)}", file=sys.stderr)
    while not (text := _line(f"{question.key}> ").strip()):
        pass
    bands = {}
    for name in ("columns", "rows") if question.kind == "chart" and has_book else ():
        if band := _line(f"Its printed band of {name}, or Enter to skip> ").strip():
            bands[name] = band
    return typed_value(question.key, text), bands
