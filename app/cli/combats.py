"""wif-kamikaze resolve, odds and designate"""

import sys
from argparse import Namespace
from typing import Any

from ..client import Client, ProblemError
from ..errors import Malformed
from ..procedures.registry import FIRST, PROCEDURES
from ..procedures.wif.force_sheet import KINDS, read_forces
from ..procedures.wif.sides import SIDES
from ..referee.models import PlayView
from . import prompt, tables
from .connection import connect, progress, show_json
from .files import read_bytes, read_object
from .main import QUESTION
from .shell import command_line


def _request(options: Namespace) -> dict[str, Any] | None:
    """The combat in the file, with the units of any spreadsheets; None for a stored combat."""
    if options.combat:
        if options.axis or options.allies or options.charts:
            raise Malformed("A stored combat's forces and charts are fixed; give only --combat.")
        return None
    request = read_object(options.file) | ({"charts": options.charts} if options.charts else {})
    if not (options.axis or options.allies):
        return request
    try:
        forces = [request.setdefault(side, {}) for side in SIDES]
        taken = {unit["id"] for force in forces for kind in KINDS for unit in force.get(kind, ())}
    except AttributeError, KeyError, TypeError:
        raise Malformed(
            f"{options.file}: each side is an object, and each unit has an id."
        ) from None
    for force, sheets in zip(forces, (options.axis, options.allies), strict=True):
        for sheet in sheets:
            try:
                read = read_forces(read_bytes(sheet), taken)
            except Malformed as fault:
                raise Malformed(f"{sheet}: {fault.detail}") from None
            for kind, units in read.as_json().items():
                force[kind] = [*force.get(kind, ()), *units]
            for note in read.warnings:
                print(f"{sheet}: {note}", file=sys.stderr)
    return request


def resolve(options: Namespace) -> int:
    request = _request(options)
    keys = PROCEDURES[options.procedure].keys
    pairs = (answer.partition("=") for answer in options.answer)
    answers = {key: keys.shape(key).typed(text) for key, _, text in pairs}
    with connect(options) as client:
        plays = client.plays(options.procedure)
        if request is None:
            combat = plays.answer_all(options.combat, answers)
        else:
            if answers and isinstance(request.setdefault("answers", {}), dict):
                request["answers"] |= answers
            combat = plays.open(request)
        if sys.stdin.isatty() and not options.json:
            combat = _converse(client, options.procedure, combat)
        show_json(combat) if options.json else print(plays.report(combat.id), end="")
    if combat.question is None:
        return 0
    where = ["--url", options.url] if options.url else ["--database", str(options.database)]
    again = ["wif-kamikaze", "resolve", *where, "--combat", combat.id]
    if options.procedure != FIRST.name:
        again += ["--procedure", options.procedure]
    again += ["--answer", f"{combat.question.key}=VALUE"]
    asked = prompt.describe(keys, combat.question)
    print(f"\n{asked}\nGo on with: {command_line(again)}", file=sys.stderr)
    return QUESTION


def _converse(client: Client, procedure: str, combat: PlayView) -> PlayView:
    """Asks until the combat ends, the other seat must answer, or the player stops."""
    side, shown = client.game(combat.game).side if combat.game else None, 0
    while (question := combat.question) and (side is None or question.side in (side, None)):
        for entry in combat.journal[shown:]:
            print(f"{entry.n}.", *entry.text.split(), file=sys.stderr)
        shown = len(combat.journal)
        try:
            value, beside = prompt.ask(
                PROCEDURES[procedure].keys, question, has_book=combat.charts is not None
            )
            combat = client.plays(procedure).answer(combat.id, question.key, value, **beside)
        except (Malformed, ProblemError) as fault:
            print(fault, file=sys.stderr)
        except EOFError, KeyboardInterrupt:
            break
    return combat


def odds(options: Namespace) -> None:
    request = _request(options)
    if request is None and options.variants:
        raise Malformed("A stored combat has its variant. Compare the variants from a file.")
    with connect(options) as client, progress("Working out the odds"):
        if options.variants and request is not None:
            both = client.compare_variants(request)
            texts = [tables.advice_text(both.original), tables.advice_text(both.replacement)]
            answer: Any = both
            text = "\n\n".join([*texts, both.summary])
        elif options.advice:
            answer = (
                client.combat_advice(options.combat) if request is None else client.advice(request)
            )
            text = tables.advice_text(answer)
        else:
            if request is not None:
                request.pop("weights", None)
            answer = client.combat_odds(options.combat) if request is None else client.odds(request)
            text = tables.odds_text(answer)
    show_json(answer) if options.json else print(text)


def designate(options: Namespace) -> None:
    request = read_object(options.file)
    with connect(options) as client:
        designation = client.designate(request)
    lines = [f"{entry.n}. [{entry.rule}] {entry.text}" for entry in designation.journal]
    show_json(designation) if options.json else print(
        f"Designation {designation.id}", *lines, sep="\n"
    )
