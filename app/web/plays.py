"""A play's page: its board, the open question, the journal and the report."""

from collections.abc import Awaitable, Callable
from typing import get_args

from fastapi import Response
from msgspec import json
from pydantic import TypeAdapter

from ..errors import Malformed, Refusal
from ..referee.consent import is_games_own
from ..referee.journal import settled_in
from ..referee.procedure import Procedure
from ..schemas.answers import read_answers
from ..schemas.plays import CorrectionRequest, VoidRequest
from ..service import answering, corrections, orders, readings, records, reports, views, voiding
from ..service.callers import WATCHER
from ..service.verify import Mismatch, verify
from ..store.plays import Ref
from ..text.fields import parsed
from .cells import more_cells
from .page import Page, Pages

CORRECTABLE = ("reading", "book", "entered", "correction", "player", "standing_order", "auto")
VOID = TypeAdapter(VoidRequest)


def _show(page: Page, ref: Ref, fault: Refusal | None = None) -> Response:
    read, procedure = page.database.read, ref.procedure
    view = read(views.view_of, page.caller, ref)
    question = None if view.proposed_correction else view.question
    mine = (
        question
        if question
        and page.caller.side != WATCHER
        and (not page.game or question.side in (None, page.caller.side))
        else None
    )
    return page.render(
        "play",
        fault,
        procedure=procedure,
        play=view,
        here=f"{page.base}/{procedure.collection}/{ref.id}",
        cautions=reports.cautions(procedure, view),
        report=read(reports.report, page.caller, ref),
        asked=procedure.keys.parse(mine.key).form if mine else None,
        preset=read(orders.preset, page.caller, ref) if mine else None,
        window=mine and mine.kind == "chart" and read(readings.around_question, page.caller, ref),
        correctable=[
            entry
            for entry in view.journal
            if entry.origin in CORRECTABLE and not is_games_own(entry.key or "")
        ],
        chooses_dice=mine and read(corrections.acceptor_chooses_dice, page.caller, ref),
    )


async def show(page: Page, ref: Ref) -> Response:
    return _show(page, ref)


async def answer(page: Page, ref: Ref) -> str:
    form, keys = page.fields, ref.procedure.keys
    key = form.get("key", "")
    beside = {
        name: form[name] for name in ("columns", "rows", "note", "nonce", "dice") if form.get(name)
    }
    more = {"more": cells} if (cells := more_cells(form)) else {}
    auto = {"orders": {"auto": True}} if "auto" in form else {}
    given = read_answers(
        keys, {key: {"value": keys.shape(key).filled_in(form), **beside, **more, **auto}}, ""
    )
    await page.database.write(answering.answer_question, page.caller, ref, given)
    return f"{ref.id}#now"


async def void(page: Page, ref: Ref) -> str:
    form = page.fields
    if "keep" in form:
        await page.database.write(voiding.keep, page.caller, ref)
    else:
        request = parsed(VOID, {"reason": form.get("why"), "agree_to": form.get("agree_to")})
        await page.database.write(voiding.void, page.caller, ref, request, page.idempotency)
    return ref.id


async def amend(page: Page, ref: Ref) -> Response:
    """Asks a settled question again, with its own widget."""
    read, key = page.database.read, page.query_params.get("key", "")
    question = read(corrections.question_behind, page.caller, ref, key)
    view = read(views.view_of, page.caller, ref)
    return page.render(
        "amend",
        procedure=ref.procedure,
        play=view,
        here=f"{page.base}/{ref.procedure.collection}/{ref.id}",
        entry=(entry := settled_in(view.journal)[key]),
        preset=entry.answer,
        q=question,
        asked=ref.procedure.keys.parse(key).form,
    )


async def correct(page: Page, ref: Ref) -> str:
    form, printed = page.fields, ref.procedure.printed_values
    typed: dict[str, object] = {"reason": form.get("reason"), "nonce": form.get("nonce") or None}
    if key := form.get("wrong"):
        typed["answers"] = {key: ref.procedure.keys.shape(key).filled_in(form)}
    elif (unit := form.get("counter")) and (name := form.get("factor")) in printed.model_fields:
        value, is_mark = (
            page.number("right"),
            bool in get_args(printed.model_fields[name].annotation),
        )
        typed["units"] = {unit: {name: bool(value) if is_mark else value}}
    else:
        raise Malformed("Pick the reading or the counter that was wrong.")
    request = parsed(TypeAdapter(CorrectionRequest[printed]), typed)  # type: ignore[valid-type]
    new, _ = await page.database.write(
        corrections.correct, page.caller, ref, request, page.idempotency
    )
    return new


async def record(page: Page, ref: Ref) -> Response:
    sealed = page.database.read(records.record, page.caller, ref)
    return page.download(sealed.json, f"{ref.procedure.name}-{ref.id}.json")


async def check(page: Page, ref: Ref) -> Response:
    sealed = page.database.read(records.record, page.caller, ref)
    try:
        holds, findings = True, verify(json.decode(sealed.json), sealed.digest)[:-2]
    except Mismatch as mismatch:
        holds, findings = False, [str(mismatch)]
    return page.render(
        "verified", procedure=ref.procedure, id=ref.id, holds=holds, findings=findings
    )


def pages_of(procedure: Procedure) -> Pages:
    pages, every = Pages(), f"/{procedure.collection}"

    def get(path: str, handler: Callable[[Page, Ref], Awaitable[Response]]) -> None:
        @pages.anywhere("GET", every + "/{id}" + path)
        async def shown(page: Page, id: str) -> Response:
            return await handler(page, Ref(procedure, id))

    def post(path: str, handler: Callable[[Page, Ref], Awaitable[str]]) -> None:
        """The handler gives the id to go on to. After a refusal the play is shown again."""

        @pages.anywhere("POST", every + "/{id}" + path)
        async def posted(page: Page, id: str) -> Response:
            try:
                return page.go_to(f"{page.base}{every}/{await handler(page, Ref(procedure, id))}")
            except Refusal as fault:
                return _show(page, Ref(procedure, id), fault)

    get("", show)
    get("/amend", amend)
    get("/record", record)
    get("/verify", check)
    post("/answer", answer)
    post("/void", void)
    post("/correct", correct)
    return pages
