"""A whole game in one file."""

from ..procedures.registry import GAME_CHARTS, Roster, counters_of, roster_of
from ..schemas.games import GameExport
from ..schemas.plays import RECORD_FORMAT
from ..store.games import GameAsStored
from ..store.plays import refs_where
from ..store.session import Session
from ..store.tables import EventRow
from ..text.data import verbatim
from . import books, confirming, games, records, views
from .callers import Caller, admit
from .verify.export import checksum_of


def roster(session: Session, caller: Caller, id: str) -> Roster:
    admit(caller, id)
    return roster_of(GameAsStored(session, id))


def export(session: Session, caller: Caller, id: str) -> GameExport:
    """All that both seats may see. A player can pass it on, so his own secrets stay out too."""
    game = games.show(session, caller, id).model_copy(update={"invitation": None})
    waiting, public = refs_where(session, game_id=id, status="waiting"), caller._replace(side="")
    open_ids = {ref.id for ref in waiting}
    finished = [ref for ref in refs_where(session, game_id=id) if ref.id not in open_ids]
    whole = GameExport.model_construct(
        format=RECORD_FORMAT,
        game=game,
        roster=roster(session, caller, id),
        counters=counters_of(GameAsStored(session, id)),
        charts={chart: books.export(session, caller, game.charts, chart) for chart in GAME_CHARTS},
        proposals=confirming.list_proposals(session, caller, id).items,
        records=[verbatim(records.sealed(session, ref).json) for ref in finished],
        open_combats=[verbatim(views.show(session, public, ref)) for ref in waiting],
        events=[verbatim(row["document"]) for row in session.all(EventRow, "document", game_id=id)],
        checksum="",
    )
    whole.checksum = checksum_of(vars(whole))
    return whole
