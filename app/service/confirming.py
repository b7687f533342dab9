"""Confirming or rejecting the other seat's changes to a game's book."""

from ..errors import Conflict, Forbidden, Illegal, Malformed, not_found, pointer_to, pointing_at
from ..procedures.registry import CHARTS
from ..referee.journal import settled_in
from ..schemas.books import Proposal, Verdicts
from ..schemas.games import Proposals, Verdict
from ..schemas.plays import CorrectionRequest
from ..store import books
from ..store.games import StoredGame, save_game
from ..store.plays import Play, annotate, load_play, refs_where
from ..store.session import Session
from ..store.tables import ProposalRow
from . import corrections, proposals
from .callers import Caller, admit, game_for
from .history import add_event
from .proposals import StoredProposal
from .running import run_game_on
from .saving import name_of


def list_proposals(session: Session, caller: Caller, id: str) -> Proposals:
    admit(caller, id)
    rows = session.all(ProposalRow, proposals.COLUMNS, game_id=id)
    return Proposals(items=[proposals.view(row) for row in rows])


def judge(session: Session, caller: Caller, id: str, seq: int, verdict: Verdict) -> Proposal:
    judged = _judge(session, caller, id, seq, verdict)
    if verdict.confirmed:
        run_game_on(session, caller)
    return judged


def judge_all(session: Session, caller: Caller, id: str, verdicts: Verdicts) -> Proposals:
    """All or none, oldest first."""
    admit(caller, id)
    verdict, judged = Verdict(confirmed=verdicts.confirmed), []
    for seq in sorted(set(verdicts.ids)):
        with pointing_at(pointer_to("ids", verdicts.ids.index(seq))):
            judged.append(_judge(session, caller, id, seq, verdict))
    if verdict.confirmed:
        run_game_on(session, caller)
    return Proposals(items=judged)


def _judge(session: Session, caller: Caller, id: str, seq: int, verdict: Verdict) -> Proposal:
    """The author of a proposal can only withdraw it, and not while a play rests on it."""
    game, status = game_for(session, caller, id), "confirmed" if verdict.confirmed else "rejected"
    if (row := session.one(ProposalRow, proposals.COLUMNS, seq=seq, game_id=id)) is None:
        raise not_found("proposal")
    proposal = proposals.read(row)
    own, play = proposal.by == caller.side, _resting_on(session, proposal)
    if own and verdict.confirmed:
        raise Forbidden("The other seat must confirm this.")
    if own and play:
        raise Conflict(
            f"{name_of(play)} rests on this reading, so it stays until the other seat answers. "
            "If you misread it, post a correction."
        )
    if verdict.value is not None and (verdict.confirmed or not proposal.key):
        raise Malformed("A value goes only with the rejection of a reading.", pointer="/value")
    # A dispute can end in either way, so its reading can be judged again.
    disputed = bool(play and play.disputed and play.disputed.key == proposal.key)
    if row["status"] == "pending" or (disputed and (verdict.confirmed or verdict.value)):
        session.change(ProposalRow, seq, status=status)
        deed = "withdraws" if own else "confirms" if verdict.confirmed else "rejects"
        text = f"{caller.called} {deed} this: {proposals.view(row).text}"
        add_event(session, id, f"book.{status}", text, caller.side)
        if verdict.confirmed:
            _confirm(session, caller, game, proposal, play if disputed else None)
        elif play:
            _reject(session, caller, game, play, proposal, verdict)
    elif row["status"] != status:
        raise Conflict(f"This proposal is already {row['status']}.")
    return proposals.view(row).model_copy(update={"status": status})


def _resting_on(session: Session, proposal: StoredProposal) -> Play | None:
    """The latest revision of the play in which this was read, if it still uses the reading."""
    if not (proposal.combat and (reading := proposal.change.reading)):
        return None
    (ref,) = refs_where(session, id=proposal.combat)
    play = load_play(session, ref)
    while play.corrected_by:
        play = load_play(session, ref._replace(id=play.corrected_by))
    entry = settled_in(play.journal).get(proposal.key or "")
    return play if play.status != "void" and entry and entry.value == reading.value else None


def _confirm(
    session: Session,
    caller: Caller,
    game: StoredGame,
    proposal: StoredProposal,
    disputed: Play | None,
) -> None:
    try:
        books.apply(session, game.book, proposal.change)
    except Illegal as fault:
        raise Conflict(f"The book has changed since. {fault.detail}") from None
    if disputed:
        disputed.disputed = None
        annotate(session, disputed)
        text = f"{name_of(disputed)} is no longer disputed."
        add_event(session, game.id, "dispute.ended", text, caller.side, about=disputed.ref)


def _reject(
    session: Session,
    caller: Caller,
    game: StoredGame,
    play: Play,
    proposal: StoredProposal,
    verdict: Verdict,
) -> None:
    key = proposal.key or ""
    if verdict.value is None:
        dispute = corrections.dispute(session, play, caller.side, key, "He gives no other value.")
        annotate(session, play)
        game.alert(f"{name_of(play)} is disputed. {dispute.text} Check your chart.", proposal.by)
        save_game(session, game)
        return
    with pointing_at("/value"):
        value = CHARTS[proposal.change.chart].read(verdict.value)
    # With the same value, he has rejected only the bands that came with it.
    if value != settled_in(play.journal)[key].value:
        request = CorrectionRequest(reason="My chart says otherwise.", answers={key: value})
        corrections.propose(session, caller, play.ref, request, verdict.dice)
