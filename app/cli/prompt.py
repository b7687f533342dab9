"""Asking a play's questions at the terminal. A play is plain JSON here."""

import sys
from typing import Any

from ..client import Plays, ProblemError
from ..text.prose import printable
from ..text.words import spelt
lazy from ..procedures.registry import COLLECTIONS
lazy from ..referee.consent import is_throw


def describe(collection: str, question: Any) -> str:
    hint = COLLECTIONS[collection].keys.shape(question["key"]).hint
    choices = ", ".join(map(str, question["legal"].get("choices", ())))
    return (
        f"[{question['side'] or 'either side'}] {printable(question['text'])}\n({hint or choices})"
    )


def say(text: str) -> None:
    # Prompts go to standard error, so that standard output is only the report.
    print(text, file=sys.stderr)


def line(prompt: str) -> str:
    print(prompt, end="", file=sys.stderr, flush=True)
    return input().strip()


def agrees(question: str) -> bool:
    while (typed := line(f"{printable(question)} [y/n] ").lower()[:1]) not in ("y", "n"):
        pass
    return typed == "y"


def _ask(collection: str, question: Any, has_book: bool) -> dict[str, Any]:
    """The answer, and what goes beside it."""
    say(f"\n{describe(collection, question)}")
    if (suggested := question.get("suggested")) is not None:
        say(f"Enter alone answers {printable(spelt(suggested))}.")
    while not (text := line(f"{question['key']}> ")):
        if suggested is not None:
            return {"value": suggested}
    answer = {"text": text}
    for name in ("columns", "rows") if question["kind"] == "chart" and has_book else ():
        if band := line(f"Its printed band of {name}, or Enter to skip> "):
            answer[name] = band
    return answer


def converse(plays: Plays[Any], collection: str, play: Any, side: str | None) -> Any:
    """Asks until the play ends, the other seat must answer, or the player stops."""
    shown = 0
    while (question := play["question"]) and (side is None or question["side"] in (side, None)):
        if not play["journal"]:
            say(plays.report(play["id"]))
        for entry in play["journal"][shown:]:
            say(f"{entry['n']}. {printable(entry['text'])}")
        shown, key = len(play["journal"]), question["key"]
        try:
            asked = (
                {"value": True}
                if is_throw(key)
                else _ask(collection, question, bool(play["charts"]))
            )
            play = plays.answer(play["id"], key, **asked)
        except ProblemError as fault:
            if fault.problem.status != 422:
                raise
            say(str(fault))
        except EOFError, KeyboardInterrupt:
            break
    return play
