"""Reading plays. What was stored is given back; only a seat's own part is added."""

from itertools import islice

from msgspec.structs import replace

from ..procedures.registry import PROCEDURES
from ..referee.consent import is_acceptance
from ..referee.journal import Question, settled_in
from ..referee.models import PlaySummary, PlayView
from ..referee.procedure import GameSoFar, Procedure
from ..schemas.plays import Listing
from ..store.games import GameAsStored
from ..store.plays import Play, Ref, load_play, row_of, seat_part
from ..store.session import Row, Session
from ..store.tables import PlayRow
from ..text.data import encode, members, verbatim
from . import proposals
from .callers import Caller, admit, row_for


def show(session: Session, caller: Caller, ref: Ref) -> bytes:
    """As JSON."""
    view: bytes = row_for(session, caller, ref, "view")["view"]
    return encode(members(view) | _for_seat(session, caller, ref)) if caller.game else view


def view_of(session: Session, caller: Caller, ref: Ref) -> PlayView:
    view = ref.procedure.view.model_validate_json(row_for(session, caller, ref, "view")["view"])
    return view.model_copy(update=_for_seat(session, caller, ref)) if caller.game else view


def _for_seat(session: Session, caller: Caller, ref: Ref) -> dict[str, object]:
    """The fields of the view that are worked out for each reading."""
    play = load_play(session, ref)
    question = question_for(caller, play, GameAsStored(session, caller.game or ""))
    return vars(seat_part(play, caller.side, _unconfirmed(session, play))) | {"question": question}


def question_for(caller: Caller, play: Play, game: GameSoFar) -> Question | None:
    """The open question. An acceptance says where the play differs from what the game knows."""
    if play.own_question and play.own_question.side == caller.side:
        return play.own_question
    if not ((question := play.question) and is_acceptance(question.key)):
        return question
    # The list already shows the results of the revision that a correction would replace.
    warnings = [] if play.corrects else play.procedure.warnings(play.facts, play.number or 0, game)
    return replace(question, text=" ".join([question.text, *warnings]), warnings=warnings)


def _unconfirmed(session: Session, play: Play) -> list[str]:
    values = {key: entry.value for key, entry in settled_in(play.journal).items()}
    keys = set()
    for row in proposals.of_play(session, play):
        proposal = proposals.read(row)
        key, reading = proposal.key or "", proposal.change.reading
        if row["status"] != "confirmed" and reading and values.get(key) == reading.value:
            keys.add(key)
    return sorted(keys)


def number_of(session: Session, ref: Ref) -> int | None:
    return PlaySummary.model_validate_json(row_of(session, ref, "summary")["summary"]).number


def _page(
    session: Session, caller: Caller, before: int | None, limit: int, **where: object
) -> tuple[list[Row], str | None]:
    where |= {"seq_below": before} if before else {}
    rows = session.each(PlayRow, "seq procedure summary", game_id=caller.game, **where)
    page = list(islice(rows, limit + 1))
    return page[:limit], str(page[limit - 1]["seq"]) if page[limit:] else None


def listing(
    session: Session,
    caller: Caller,
    procedure: Procedure,
    game: str | None,
    before: int | None,
    limit: int,
) -> Listing:
    admit(caller, game or caller.game)
    rows, cursor = _page(session, caller, before, limit, procedure=procedure.name)
    return Listing.model_construct(items=[verbatim(row["summary"]) for row in rows], next=cursor)


def summary_in(row: Row) -> tuple[Procedure, PlaySummary]:
    procedure = PROCEDURES[row["procedure"]]
    return procedure, procedure.summary.model_validate_json(row["summary"])


def everything(
    session: Session, caller: Caller, before: int | None, limit: int
) -> Listing[tuple[Procedure, PlaySummary]]:
    """The plays of every procedure together, newest first."""
    rows, cursor = _page(session, caller, before, limit)
    return Listing.model_construct(items=list(map(summary_in, rows)), next=cursor)
