"""What a player reads off a chart when a play asks for one of its cells."""

from msgspec.structs import replace

from ..charts.chart import Reading
from ..charts.spec import ChartSpec
from ..charts.window import Window, window
from ..errors import Conflict, pointing_at
from ..procedures.registry import CHARTS
from ..referee.journal import Question
from ..schemas.answers import AnswerRequest, OtherCell, band_in, bands_in
from ..store import books
from ..store.books import Change
from ..store.ids import now
from ..store.plays import Play, Ref
from ..store.session import Session
from . import proposals
from .callers import Caller, play_for
from .proposals import StoredProposal
from .running import book_in_use


def around_question(session: Session, caller: Caller, ref: Ref) -> Window | None:
    """The grid around the cell that is asked, if there is a book to keep what is read."""
    play = play_for(session, caller, ref)
    if not (play.book and play.question and play.question.kind == "chart"):
        return None
    place = play.question.place
    chart = CHARTS[place.chart].framed(book_in_use(session, play).chart(place.chart))
    asked = chart.address(*place.at)
    return window(CHARTS[place.chart], chart, asked) if asked else None


def _beside(spec: ChartSpec, asked: Reading, cell: OtherCell, at: str) -> Reading:
    with pointing_at(f"{at}/value"):
        reading = replace(asked, value=spec.read(cell.value))
    if rows := band_in(cell.rows, f"{at}/rows"):
        reading = replace(reading, row=rows.sample, rows=rows)
    if cell.columns is not None:
        with pointing_at(f"{at}/columns"):
            columns = spec.columns.read(cell.columns)
        reading = replace(reading, column=columns.sample, columns=columns, shift=0)
    return reading


def remember(
    session: Session, caller: Caller, play: Play, asked: Question, answer: AnswerRequest
) -> None:
    """A reading given to the open question goes to the book; in a game, once it is confirmed."""
    spec, (column, row, shift) = CHARTS[asked.place.chart], asked.place.at
    bands = bands_in(spec, column, answer.columns, answer.rows)
    who = caller.signature(answer.by)
    reading = Reading(column, row, answer.value, shift, *bands, who, now(), "combat", play.id)
    more = [_beside(spec, reading, cell, f"/more/{n}") for n, cell in enumerate(answer.more or ())]
    book, proposed = book_in_use(session, play), []
    # The book may have learnt it after the question was asked.
    if not (known := book.find(spec, column, row, shift)):
        change = Change(spec.name, "learn", reading)
        with pointing_at("/columns" if answer.columns else "/rows"):
            book = change.applied_to(book)
        proposed.append(StoredProposal(caller.side, change, play.id, asked.key))
    elif play.game and known.value != answer.value:
        raise Conflict(f"The book says {known.value}, and nobody overrules a known cell alone.")
    if more:
        with pointing_at("/more"):
            book = book.with_chart(spec.name, book.chart(spec.name).learning(*more))
            fill = Change(spec.name, "fill", readings=tuple(more))
            proposed.append(proposals.worded(caller.side, fill, play.id))
    if play.game:
        for proposal in proposed:
            proposals.propose(session, play.game, proposal, play.number)
    elif play.book and proposed:
        books.save(session, play.book, book)
