"""A whole game in one file."""

from ..procedures.registry import CHARTS, Roster, roster_of
from ..schemas.games import GameExport
from ..store.games import GameAsStored
from ..store.plays import refs_where
from ..store.session import Session
from ..text.data import verbatim
from . import books, confirming, games, records, views
from .callers import Caller, admit


def roster(session: Session, caller: Caller, id: str) -> Roster:
    admit(caller, id)
    return roster_of(GameAsStored(session, id))


def export(session: Session, caller: Caller, id: str) -> GameExport:
    """All that both seats may see. A player can pass it on, so his own secrets stay out too."""
    game = games.show(session, caller, id).model_copy(update={"invitation": None})
    waiting, public = refs_where(session, game_id=id, status="waiting"), caller._replace(side="")
    finished = [ref for ref in refs_where(session, game_id=id) if ref not in waiting]
    return GameExport.model_construct(
        game=game,
        roster=roster(session, caller, id),
        charts={chart: books.export(session, caller, game.charts, chart) for chart in CHARTS},
        proposals=confirming.list_proposals(session, caller, id).items,
        records=[verbatim(records.record(session, caller, ref).json) for ref in finished],
        open_combats=[verbatim(views.show(session, public, ref)) for ref in waiting],
    )
