"""The report: the journal and the results, ready to paste into an email."""

from ..procedures.registry import SEATS
from ..referee.models import PlaySummary, PlayView
from ..referee.procedure import Procedure, Section
from ..referee.referee import NO_SOURCES, Referee, Sheet
from ..referee.running import TEST_GAME
from ..referee.throws import host_in_words
from ..store.plays import Ref
from ..store.session import Session
from ..text.prose import rendered
from ..text.words import listed
from . import records, views
from .callers import Caller


def report(
    session: Session, caller: Caller, ref: Ref, since: int = 0, markdown: bool = False
) -> str:
    parts = sections(session, ref, views.view_of(session, caller, ref), since)
    return "\n".join(rendered(section, markdown) for section in parts)


def sections(session: Session, ref: Ref, view: PlayView, since: int) -> list[Section]:
    procedure = ref.procedure
    standing = f"Status: {view.status}. Id {view.id}, rules version {view.rules_version}."
    plain = procedure.keys.without_keys
    steps = [f"{entry.n}. [{entry.rule}] {plain(entry.text)}" for entry in view.journal[since:]]
    journal = (f"Journal after entry {since}" if since else "Journal", steps or ["Nothing new."])
    results = [] if view.status == "void" else procedure.results(view)
    if view.question and not view.journal:
        # The journal starts once both forces are there, and this one is to be accepted first.
        table = Referee([], Sheet(), NO_SOURCES, {})
        procedure.introduce(view.forces, table)
        journal, results = ("As posted", [entry.text for entry in table.journal]), []
    parts: list[Section] = [
        (title_of(procedure, view), [standing, *_hosting(view), *cautions(procedure, view)])
    ]
    parts += [*results, journal] if procedure.results_first else [journal, *results]
    if question := view.question:
        who = procedure.sides.player(question.side)
        parts.append(("Waiting", [f"{who} must answer this.", plain(question.text)]))
    proof = [f"Dice commitment: {view.dice.commitment}"] if view.dice.commitment else []
    if view.status != "waiting":
        proof += [f"Dice seed: {view.dice.seed}"] if proof else []
        proof.append(f"Record digest: {records.sealed(session, ref).digest}")
    parts.append(("Proof", proof))
    return [section for section in parts if section[1]]


def _hosting(view: PlayView) -> list[str]:
    return [host_in_words(view.host, SEATS)] if view.game else []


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
    if view.void and view.is_dropped:
        stands = f"The {procedure.noun} stands as it was."
        lines.append(f"This correction is dropped. {stands} Reason: {view.void.reason}")
    elif view.void:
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
        entries = sorted(e.n for e in view.journal if e.key in view.unconfirmed_readings)
        lines.append(f"It rests on unconfirmed chart readings: see entry {listed(entries)}.")
    return lines
