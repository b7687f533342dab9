"""A play's page: what has happened, the open question, and what to do next."""

from typing import Any

from fastapi import Response

from ..errors import Refusal
from ..referee.consent import is_games_own
from ..referee.journal import Question
from ..referee.keys import run_of
from ..referee.models import PlayView
from ..service import corrections, games, history, orders, readings, reports, views
from ..service.callers import play_for
from ..store.notices import subscribers
from ..store.plays import Ref
from ..store.session import Session
from . import news, slips
from .page import Page


def _question_for(page: Page, view: PlayView) -> Question | None:
    """The open question, if this visitor may answer it."""
    if not view.question or view.proposed_correction or page.watching:
        return None
    return (
        view.question if not page.game or view.question.side in (None, page.caller.side) else None
    )


def _asking(session: Session, page: Page, ref: Ref, question: Question) -> dict[str, Any]:
    """What the question's widget needs."""
    key, seat = question.key, (session, page.caller, ref)
    decides = question.kind == "decision" and not is_games_own(key)
    return {
        "asked": ref.procedure.keys.parse(key).form,
        "preset": orders.preset(*seat),
        "window": question.kind == "chart" and readings.around_question(*seat),
        "chooses_dice": corrections.acceptor_chooses_dice(*seat),
        "run": run_of(key) if decides and ref.procedure.takes_orders and run_of(key) != key else "",
    }


def _in_its_game(session: Session, page: Page, ref: Ref) -> dict[str, Any]:
    seat = (session, page.caller, page.game_id)
    others = [each for each in subscribers(session, page.game_id) if each.side != page.caller.side]
    return {
        "game": games.show(*seat),
        "last_event": next(
            (e for e in history.events_before(*seat, None) if e.combat == ref.id), None
        ),
        "opponent_is_told": any(each.webhook or (each.email and each.confirmed) for each in others),
    }


def _context(session: Session, page: Page, ref: Ref, view: PlayView) -> dict[str, Any]:
    question, stored = _question_for(page, view), play_for(session, page.caller, ref)
    return {
        "procedure": ref.procedure,
        "play": view,
        "state": stored.state,
        "here": page.path_of(ref),
        "report": reports.report(session, page.caller, ref),
        "correction": stored.correction,
        "changes": slips.changes(session, page, stored),
        "correctable": slips.correctable(view) if stored.accepted else None,
        "accepted": stored.accepted,
        "opened_by": stored.opened_by,
        "told": lambda entry: news.sentence(page, view, entry),
        **(_asking(session, page, ref, question) if question else {"asked": None}),
        **(_in_its_game(session, page, ref) if page.game else {"game": None}),
    }


async def show_play(page: Page, ref: Ref, fault: Refusal | None = None) -> Response:
    view = page.database.read(views.view_of, page.caller, ref)
    if view.proposed_correction and not (fault or "as_it_was" in page.query_params):
        # Nothing can move until the correction is answered, so that is the turn.
        return page.go_to(page.path_of(ref._replace(id=view.proposed_correction)))
    visits = news.Visits(page)
    latest = news.news(page, view, visits.visit(view))
    context = page.database.read(_context, page, ref, view)
    if page.game and not context["asked"]:
        tasks = (await page.waiting_for(page.caller, page.game)).items
        context["tasks"] = [task for task in tasks if task.proposal or task.combat != ref.id]
    return visits.keep(page.render("play", fault, latest=latest, **context))
