"""The report: the journal and the results, ready to paste into an email."""

import re

from ..procedures.registry import SEATS
from ..referee.models import PlaySummary, PlayView
from ..referee.procedure import Procedure, Section
from ..referee.running import TEST_GAME
from ..referee.throws import host_in_words
from ..store.plays import Ref
from ..store.session import Session
from ..text.words import listed
from . import records, views
from .callers import Caller

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&!@$]|:(?=//)|(?<=www)\.")


def report(
    session: Session, caller: Caller, ref: Ref, since: int = 0, markdown: bool = False
) -> str:
    procedure, view = ref.procedure, views.view_of(session, caller, ref)
    standing = f"Status: {view.status}. Id {view.id}, rules version {view.rules_version}."
    steps = [f"{entry.n}. [{entry.rule}] {entry.text}" for entry in view.journal[since:]]
    journal = (f"Journal after entry {since}" if since else "Journal", steps or ["Nothing new."])
    results = [] if view.status == "void" else procedure.results(view)
    sections: list[Section] = [
        (title_of(procedure, view), [standing, *_hosting(view), *cautions(procedure, view)])
    ]
    sections += [*results, journal] if procedure.results_first else [journal, *results]
    if question := view.question:
        who = procedure.sides.player(question.side)
        sections.append(("Waiting", [f"{who} must answer {question.key}.", question.text]))
    proof = [f"Dice commitment: {view.dice.commitment}"] if view.dice.commitment else []
    if view.status != "waiting":
        proof += [f"Dice seed: {view.dice.seed}"] if proof else []
        proof.append(f"Record digest: {records.sealed(session, ref).digest}")
    sections.append(("Proof", proof))
    return "\n".join(_render(section, markdown) for section in sections if section[1])


def _hosting(view: PlayView) -> list[str]:
    return [host_in_words(view.host, SEATS)] if view.game else []


def _render(section: Section, markdown: bool) -> str:
    # One line stays one line, so that a unit's name cannot forge an entry.
    heading, *lines = (" ".join(line.split()) for line in (section[0], *section[1]))
    if not markdown:
        return "\n".join([heading, "-" * min(len(heading), 72), *lines, ""])
    heading, *lines = (_MARKUP.sub(r"\\\g<0>", line) for line in (heading, *lines))
    bullets = [line if re.match(r"\d+\. ", line) else f"- {line}" for line in lines]
    return "\n".join([f"## {heading}", "", *bullets, ""])


def title_of(procedure: Procedure, play: PlaySummary) -> str:
    name = f"{procedure.noun.capitalize()} {play.number}" if play.number else procedure.title(play)
    name += f", revision {play.revision}" if play.revision > 1 else ""
    return f"{name}: {play.label}" if play.label else name


def cautions(procedure: Procedure, view: PlayView) -> list[str]:
    """What a reader must know before he trusts the result."""
    lines = [view.notice] if view.notice else []
    if view.game and view.dice.source == "seed":
        lines.append(TEST_GAME)
    if view.disputed:
        lines.append(f"This {procedure.noun} is disputed. {view.disputed.text}")
    if view.void:
        lines.append(
            f"This {procedure.noun} is void and does not count. Reason: {view.void.reason}"
        )
    if asked := view.void_request:
        lines.append(f"{SEATS.player(asked.by)} asks to void it. Reason: {asked.reason}")
    if view.corrected_by:
        lines.append(f"This revision no longer counts: {view.corrected_by} corrects it.")
    if view.proposed_correction:
        lines.append(f"A correction is proposed as {view.proposed_correction}.")
    if view.unconfirmed_readings:
        lines.append(
            f"It rests on unconfirmed chart readings: {listed(view.unconfirmed_readings)}."
        )
    return lines
