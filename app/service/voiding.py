"""Voiding a play. In a game, once it is accepted, that takes both seats."""

from ..errors import Conflict
from ..procedures.registry import SEATS
from ..referee.models import Voiding
from ..schemas.plays import VoidRequest
from ..store.plays import Ref, annotate
from ..store.session import Session
from ..text.words import folded
from . import corrections, records, views
from .callers import Caller, play_for
from .history import add_event
from .idempotency import Idempotency, once
from .running import check_not_frozen, make_void
from .saving import name_of, save_void, take_back


def void(
    session: Session, caller: Caller, ref: Ref, request: VoidRequest, sent: Idempotency
) -> bytes:
    once(session, sent, lambda: _void(session, caller, ref, request))
    return views.show(session, caller, ref)


def _void(session: Session, caller: Caller, ref: Ref, request: VoidRequest) -> str:
    play = play_for(session, caller, ref)
    if play.status == "void":
        return play.id
    check_not_frozen(play)
    if play.corrected_by:
        raise Conflict(f"This revision was corrected. Void {play.corrected_by} instead.")
    voiding, asked = (
        Voiding(caller.side or None, request.reason or "None given."),
        play.void_request,
    )
    # A browser changes the line breaks in what it sends back.
    theirs = folded(asked.reason) if asked and asked.by != caller.side else None
    if request.agree_to is not None and folded(request.agree_to) != theirs:
        noun = ref.procedure.noun
        raise Conflict(f"That request to void has lapsed or was taken back, so the {noun} stands.")
    by_both = bool(play.game) and play.accepted
    if play.game and by_both:
        if asked is None or asked.by == caller.side:
            play.void_request = voiding
            annotate(session, play)
            text = f"{caller.called} asks to void {name_of(play).lower()}: {voiding.reason}"
            other = SEATS.other(caller.side)
            add_event(
                session, play.game, "void.asked", text, caller.side, about=ref, waits_for=other
            )
            return play.id
        voiding = asked
    was = records.sealed(session, ref).digest if play.status == "complete" else None
    if was:
        take_back(session, caller.side, play)
    make_void(play, voiding, by_both, was)
    if play.corrects and not play.accepted:
        corrections.conclude(session, caller, play)
    save_void(session, caller.side, play)
    return play.id


def keep(session: Session, caller: Caller, ref: Ref) -> bytes:
    """Refuses, or takes back, a request to void."""
    play = play_for(session, caller, ref)
    if play.game and (asked := play.void_request):
        deed = "takes back his" if asked.by == caller.side else "refuses the"
        text = f"{caller.called} {deed} request to void {name_of(play).lower()}."
        add_event(session, play.game, "void.refused", text, caller.side, about=ref)
    play.void_request = None
    annotate(session, play)
    return views.show(session, caller, ref)
