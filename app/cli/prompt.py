"""Asking a question at the terminal."""

import sys
from typing import Any

from ..referee.journal import Question
from ..referee.keys import Keys


def describe(keys: Keys, question: Question) -> str:
    hint = keys.shape(question.key).hint
    choices = ", ".join(map(str, question.legal.get("choices", ())))
    return f"[{question.side or 'either side'}] {question.text}\n({hint or choices})"


def _line(prompt: str) -> str:
    # Prompts go to standard error, so that standard output is only the report.
    print(prompt, end="", file=sys.stderr, flush=True)
    return input()


def ask(keys: Keys, question: Question, has_book: bool) -> tuple[Any, dict[str, str]]:
    """The value, and what goes beside it."""
    print(f"\n{describe(keys, question)}", file=sys.stderr)
    while not (text := _line(f"{question.key}> ").strip()):
        pass
    bands = {}
    for name in ("columns", "rows") if question.kind == "chart" and has_book else ():
        if band := _line(f"Its printed band of {name}, or Enter to skip> ").strip():
            bands[name] = band
    return keys.shape(question.key).typed(text), bands
