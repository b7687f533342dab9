"""Voiding a play. In a game, once it is accepted, that takes both seats."""

from ..errors import Conflict
from ..referee.models import Voiding
from ..schemas.plays import VoidRequest
from ..store.plays import Ref, annotate
from ..store.session import Session
from ..text.words import folded
from . import corrections, records, views
from .callers import Caller, play_for
from .idempotency import Idempotency, once
from .running import check_not_frozen, make_void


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
    accepted, remark = play.accepted, ""
    if play.game and accepted:
        if asked is None or asked.by == caller.side:
            play.void_request = voiding
            annotate(session, play)
            return play.id
        voiding, remark = asked, ", by both seats' agreement"
    if play.status == "complete":
        digest = records.record(session, caller, ref).digest
        remark += f"; as complete, its record's digest was {digest}"
    make_void(play, voiding, remark)
    annotate(session, play)
    if play.corrects and not accepted:
        corrections.conclude(session, play)
    return play.id


def keep(session: Session, caller: Caller, ref: Ref) -> bytes:
    """Refuses, or takes back, a request to void."""
    play = play_for(session, caller, ref)
    play.void_request = None
    annotate(session, play)
    return views.show(session, caller, ref)
