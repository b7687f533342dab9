"""What waits for a seat, across its game."""

from functools import partial

from ..procedures.registry import SEATS
from ..referee.throws import host_in_words
from ..schemas.games import Task, Waiting
from ..store.games import GameAsStored
from ..store.plays import Ref, load_play
from ..store.session import Session
from ..store.tables import PlayRow, ProposalRow
from . import proposals, views
from .callers import WATCHER, Caller, admit
from .history import anchor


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
    # A proposal names its play, but not the collection that it is in.
    collections = {}
    for row in session.all(PlayRow, "procedure summary", game_id=id):
        procedure, play = views.summary_in(row)
        collections[play.id] = procedure.collection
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
            collection = collections.get(proposal.combat or "")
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
