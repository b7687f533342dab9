"""wif-kamikaze resolve, odds and designate"""

import json
import sys
from argparse import Namespace
from typing import Any

from ..client import Plays
from ..errors import Malformed
from .connection import connect, progress, show_json
from .files import read_bytes, read_object
from .main import QUESTION
lazy from ..procedures.registry import PROCEDURES
lazy from ..procedures.wif.force_sheet import AT_SEA, KINDS, read_forces
lazy from ..procedures.wif.sides import SIDES
lazy from . import prompt, sea_odds, tables
lazy from .shell import command_line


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
    wanted = tuple(AT_SEA) if options.procedure == "engagement" else ()
    for force, sheets in zip(forces, (options.axis, options.allies), strict=True):
        for sheet in sheets:
            try:
                read = read_forces(read_bytes(sheet), taken, wanted)
            except Malformed as fault:
                raise Malformed(f"{sheet}: {fault.detail}") from None
            for kind, units in read.as_json().items():
                force |= {kind: [*force.get(kind, ()), *units]} if units else {}
            for note in read.warnings:
                print(f"{sheet}: {note}", file=sys.stderr)
    return request


def resolve(options: Namespace) -> int:
    request = _request(options)
    collection = PROCEDURES[options.procedure].collection if options.procedure else "combats"
    pairs = (answer.partition("=") for answer in options.answer)
    answers = {key: {"text": text} for key, _, text in pairs}
    with connect(options) as client:
        plays = Plays(client, collection, json.loads)
        if request is None:
            play = plays.answer_all(options.combat, answers)
        else:
            if answers and isinstance(request.setdefault("answers", {}), dict):
                request["answers"] |= answers
            play = plays.open(request)
        if play["question"] and sys.stdin.isatty() and not options.json:
            side = client.game(play["game"]).side if play["game"] else None
            play = prompt.converse(plays, collection, play, side)
        show_json(play) if options.json else print(plays.report(play["id"]), end="")
    if play["question"] is None:
        return 0
    where = ["--url", options.url] if options.url else ["--database", str(options.database)]
    again = ["wif-kamikaze", "resolve", *where, "--combat", play["id"]]
    again += ["--procedure", options.procedure] if options.procedure else []
    again += ["--answer", f"{play['question']['key']}=VALUE"]
    asked = prompt.describe(collection, play["question"])
    print(f"\n{asked}\nGo on with: {command_line(again)}", file=sys.stderr)
    return QUESTION


def odds(options: Namespace) -> None:
    request = _request(options)
    if request is None and options.variants:
        raise Malformed("A stored combat has its variant. Compare the variants from a file.")
    with connect(options) as client, progress("Working out the odds"):
        if options.procedure == "engagement":
            answer: Any
            answer, text = sea_odds.work_out(client, options, request or options.combat)
        elif options.variants and request is not None:
            both = client.compare_variants(request)
            texts = [tables.advice_text(both.original), tables.advice_text(both.replacement)]
            answer = both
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
        designation = client.json("POST", "designations", json=request)
    lines = [f"{each['n']}. [{each['rule']}] {each['text']}" for each in designation["journal"]]
    show_json(designation) if options.json else print(
        f"Designation {designation['id']}", *lines, sep="\n"
    )
