"""What waits for a seat, across its game."""

from functools import partial

from ..procedures.registry import SEATS
from ..referee.throws import host_in_words
from ..schemas.games import Task, Waiting
from ..store.games import GameAsStored
from ..store.plays import Ref, load_play, refs_where
from ..store.session import Row, Session
from ..store.tables import PlayRow, ProposalRow
from . import proposals, views
from .callers import WATCHER, Caller, admit
from .history import anchor

# Up to this many waiting plays are read in a few milliseconds.
FEW = 10


def is_long(session: Session, id: str) -> bool:
    return len(session.first(PlayRow, "seq", FEW + 1, game_id=id, status="waiting")) > FEW


def _plays_to_look_at(session: Session, caller: Caller, id: str) -> list[Row]:
    """Those that wait, and those that the other seat asks to void. Oldest first."""
    find = partial(session.all, PlayRow, "seq procedure summary", game_id=id)
    rows = find(status="waiting") + find(void_by=SEATS.other(caller.side))
    return [row for _, row in sorted({row["seq"]: row for row in rows}.items())]


def waiting(session: Session, caller: Caller, id: str) -> Waiting:
    admit(caller, id)
    if caller.side == WATCHER:
        return _with_news(GameAsStored(session, id), caller, [])
    game = GameAsStored(session, id)
    tasks = [Task(kind="alert", text=text) for text in game.rules.alerts.get(caller.side, ())]
    for side, host in game.rules.host_wishes.items():
        if side != caller.side:
            text = f"{SEATS.player(side)} asks you to agree to this: {host_in_words(host, SEATS)}"
            tasks.append(Task(kind="host", text=text))
    for row in _plays_to_look_at(session, caller, id):
        procedure, play = views.summary_in(row)
        about = partial(
            Task,
            collection=procedure.collection,
            combat=play.id,
            number=play.number,
            label=play.label,
        )
        question = None if play.proposed_correction else play.question
        if question and question.side in (caller.side, None):
            whole = load_play(session, Ref(procedure, play.id))
            question = views.question_for(caller, whole, game) or question
            tasks.append(about(kind="question", text=question.text, question=question))
        if (void := play.void_request) and void.by != caller.side:
            text = f"{SEATS.player(void.by)} asks to void it: {void.reason}"
            tasks.append(about(kind="void", text=text))
    for row in session.all(ProposalRow, proposals.COLUMNS, game_id=id, status="pending"):
        if (proposal := proposals.view(row)).by != caller.side:
            read_in = refs_where(session, id=proposal.combat or "")
            collection = read_in[0].procedure.collection if read_in else None
            tasks.append(
                Task(
                    kind="proposal",
                    text=proposal.text,
                    collection=collection,
                    combat=proposal.combat,
                    proposal=proposal,
                )
            )
    return _with_news(game, caller, tasks)


def _with_news(game: GameAsStored, caller: Caller, tasks: list[Task]) -> Waiting:
    last = anchor(game.session, game.id).events
    return Waiting(side=caller.side, commitment=game.rules.commitment, last_event=last, items=tasks)
