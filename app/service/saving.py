"""Saving a play that has moved: sealing its record if it has ended, and telling its game."""

from functools import partial

from ..procedures.registry import SEATS
from ..referee.revisions import Correction
from ..schemas.plays import RECORD_FORMAT
from ..store.games import GameAsStored
from ..store.plays import Play, Ref, annotate, save_play
from ..store.session import Session
from . import records
from .callers import Caller
from .history import add_event, anchor


def save_moved(session: Session, caller: Caller, play: Play, new: bool = False) -> None:
    if new and play.game:
        what = (
            f"proposes a correction of {name_of(play).lower()}"
            if play.corrects
            else f"opens {name_of(play).lower()}"
        )
        label = f": {play.label}" if play.label else "."
        add_event(
            session,
            play.game,
            "combat.opened",
            f"{caller.called} {what}{label}",
            caller.side,
            about=play.ref,
        )
    if play.game and play.status == "complete":
        _carry_over(session, caller.side, play, play.game)
    _seal(session, play)
    save_play(session, play, new)
    tell_standing(session, caller.side, play)


def save_void(session: Session, side: str | None, play: Play) -> None:
    _seal(session, play)
    annotate(session, play)
    tell_standing(session, side, play)


def _carry_over(session: Session, side: str, play: Play, game: str) -> None:
    """Marks its results on its game's counters."""
    if play.counted_at is None:
        play.counted_at = anchor(session, game).events
    outcome = play.procedure.outcome_of(play.facts, play.state)
    changes = play.procedure.carry_over(
        play.facts, outcome, play.id, play.counted_at, GameAsStored(session, game)
    )
    _tell_of_counters(session, side, play, changes)


def take_back(
    session: Session, side: str, play: Play, correction: Correction | None = None
) -> None:
    """Its results no longer count for its game's counters."""
    if play.game:
        units, game = correction.units if correction else {}, GameAsStored(session, play.game)
        changes = play.procedure.take_back(play.facts, play.id, units, game)
        _tell_of_counters(session, side, play, changes, "With {} taken back")


def _tell_of_counters(
    session: Session, side: str, play: Play, changes: list[str], cause: str = "After {}"
) -> None:
    if play.game and changes:
        text = f"{cause.format(name_of(play).lower())}: {' '.join(changes)}"
        add_event(session, play.game, "counters.changed", text, side, about=play.ref)


def _seal(session: Session, play: Play) -> None:
    if play.status != "waiting":
        play.record_format = RECORD_FORMAT
        play.history = anchor(session, play.game) if play.game else None
        if play.corrects and play.accepted and not play.previous_digest:
            play.previous_digest = records.sealed(
                session, Ref(play.procedure, play.corrects)
            ).digest


def name_of(play: Play) -> str:
    revision = f", revision {play.revision}" if play.revision > 1 else ""
    return f"{play.procedure.noun.capitalize()} {play.number}{revision}"


def tell_standing(session: Session, side: str | None, play: Play) -> None:
    """Adds the event that says where it now stands."""
    if not play.game:
        return
    tell = partial(add_event, session, play.game, side=side, about=play.ref)
    if question := play.question:
        who = SEATS.player(question.side)
        text = f"{name_of(play)} waits for {who[0].lower()}{who[1:]}."
        tell("combat.waiting", text, waits_for=question.side)
        return
    digest = records.sealed(session, play.ref).digest
    if play.void is None:
        tell("combat.complete", f"{name_of(play)} is complete.", record=digest)
    elif not play.accepted and play.void.by != _proposer(play):
        tell("combat.declined", f"{name_of(play)} is declined: {play.void.reason}", record=digest)
    else:
        tell("combat.void", f"{name_of(play)} is void: {play.void.reason}", record=digest)


def _proposer(play: Play) -> str | None:
    """Whose force, or correction, was the last to be offered."""
    return play.brought_by if play.brought else play.opened_by
