"""The service's sentences as a player should read them: with no field name, key or hash."""

import json
import re
from functools import cache

from ..errors import Refusal
from ..procedures.registry import PROCEDURES
from ..referee.keys import Form
from ..text.words import counted, listed

# These refusals tell a program what to send next, which is no help to a player.
BY_KIND = {
    "already-settled": "That has been answered already. If the answer was wrong, correct the slip.",
    "step-passed": "That question is no longer open. This is where things stand now.",
    "correction-pending": "A correction is proposed, and must be settled first.",
    "commitment-changed": "Another combat was opened while you set this one up. Send it again.",
    "missing-cells": "The odds need chart cells that the book does not know yet.",
    "not-ended": "There is nothing to verify until it is over.",
    "not-set-up": "The player who runs this server has not turned that on.",
    "unauthorized": "That link does not work. It may have been replaced, or cut short in a mail.",
}
REWORDED = {
    r"set options\.rain_halves_at_sea to true or false": "choose yes or no",
    r"It must be a valid integer": "Type a whole number",
    r"greater than or equal to": "at least",
    r"less than or equal to": "at most",
    r"\b(?:String|List) should have": "It must have",
    r" after validation": "",
    r"\b[Pp]ost a correction": "correct the slip",
    r"\b(?:Correct|Void|Take the survivors of) [0-9a-f]{24}\b[^.]*": "Go to the correction",
    r" with that id": " at this address",
    r"\b([Tt]he) id\b": r"\1 name",
    r"Check the name, list it, or give it in full, with its": "List it, or type in its",
    r"\bIds are\b": "Names are",
    r"\bthat token has\b": "your link has",
    r"\bA watch token\b": "A watcher",
    r"\bA token of this seat\b": "A teammate",
    r"\btokens\b": "links",
    r"Post (?:its|the) forces to /v1\S* instead": "Ask on the page that sets a combat up",
}
MARKS = re.compile(r", with token [0-9a-f]{12}| The new token is [0-9a-f]{12}\.")
HASH = re.compile(r"\b[0-9a-f]{12,}\b")
NAME = re.compile(r"\b[a-z]+(?:_[a-z]+)+\b")
HYPHENATED = ("air_to_air", "air_to_sea", "anti_air", "anti_aircraft")


def name_in_words(name: object) -> str:
    return str(name).replace("_", "-" if name in HYPHENATED else " ")


@cache
def _field_names() -> frozenset[str]:
    schemas = [procedure.request.model_json_schema() for procedure in PROCEDURES.values()]
    return frozenset(NAME.findall(json.dumps(schemas)))


def plain(sentence: str) -> str:
    for pattern, words in REWORDED.items():
        sentence = re.sub(pattern, words, sentence)
    for procedure in PROCEDURES.values():
        sentence = procedure.keys.without_keys(sentence)
    return NAME.sub(lambda n: name_in_words(n[0]) if n[0] in _field_names() else n[0], sentence)


def mistakes_in(fault: Refusal) -> dict[str, str]:
    """What is wrong, by the pointer of the field that it is about."""
    if fault.kind in BY_KIND:
        return {fault.pointer: BY_KIND[fault.kind]}
    faults = fault.more.get("errors") or [vars(fault)]
    return {each["pointer"]: plain(each["detail"]) for each in faults}


def as_asked(question: str) -> str:
    """A page draws a chart's bands round the cell, so it need not say how to send them."""
    return question.partition(" If you also give the cell's")[0]


def without_marks(event: str) -> str:
    """The marks that tell one link from another stay in the export, for checking."""
    return MARKS.sub("", event)


def finding(sentence: str) -> str:
    """One of the verifier's. The command prints the hashes."""
    sentence = re.sub(r"^The digest is \w+\.$| Nonces drawn for him: \d+\.", "", sentence)
    sentence = re.sub(
        r"by token [^.]+", lambda by: f"with {counted(len(HASH.findall(by[0])), 'link')}", sentence
    )
    sentence = re.sub(r"[Pp]ass (your mail's digest with )?--digest", "Give its digest", sentence)
    return plain(HASH.sub(lambda whole: f"{whole[0][:6]}…", sentence))


def value_in_words(value: object, form: Form | None = None) -> str:
    """An answer, or a counter's printed value."""
    match value:
        case bool():
            buttons = form.buttons if form and form.buttons[1:] else ("no", "yes")
            return buttons[value].lower()
        case list():
            return listed(map(value_in_words, value))
        case dict():
            parts = [f"{name} {value_in_words(part)}" for name, part in value.items() if part]
            return "; ".join(parts) or "none"
        case None:
            return "not given"
    return name_in_words(value) if value in _field_names() else str(value)
