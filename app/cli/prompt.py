"""Asking a question at the terminal."""

import sys
from typing import Any

from app.rules.keys import parse_key
from app.schemas.replies import Question
from app.typed_answers import typed_value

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
