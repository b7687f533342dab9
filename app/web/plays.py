"""The routes of a play's pages, and answering or voiding it."""

from collections.abc import Awaitable, Callable

from fastapi import Response
from pydantic import TypeAdapter

from ..errors import Refusal
from ..referee.procedure import Procedure
from ..schemas.answers import read_answers
from ..schemas.plays import VoidRequest
from ..service import answering, voiding
from ..store.plays import Ref
from ..text.fields import parsed
from . import checking, fields, slips
from .cells import more_cells
from .page import Page, Pages
from .turn import show_play

VOID = TypeAdapter(VoidRequest)
Handler = Callable[[Page, Ref], Awaitable[Response]]


async def show(page: Page, ref: Ref) -> Response:
    return await show_play(page, ref)


async def answer(page: Page, ref: Ref) -> Response:
    form, keys = page.fields, ref.procedure.keys
    key = form.get("key", "")
    beside = {
        name: form[name] for name in ("columns", "rows", "note", "nonce", "dice") if form.get(name)
    }
    auto = {name: {"auto": True} for name in ("orders", "then") if name in form}
    try:
        more = {"more": cells} if (cells := more_cells(form)) else {}
        value = fields.answer_in(form, keys.shape(key))
        given = read_answers(keys, {key: {"value": value, **beside, **more, **auto}}, "")
        await page.database.write(answering.answer_question, page.caller, ref, given)
    except Refusal as fault:
        return await show_play(page, ref, fault)
    return page.go_to(page.path_of(ref))


async def void(page: Page, ref: Ref) -> Response:
    form = page.fields
    try:
        if "keep" in form:
            await page.database.write(voiding.keep, page.caller, ref)
        else:
            request = parsed(VOID, {"reason": form.get("why"), "agree_to": form.get("agree_to")})
            await page.database.write(voiding.void, page.caller, ref, request, page.idempotency)
    except Refusal as fault:
        return await show_play(page, ref, fault)
    return page.go_to(page.path_of(ref))


def pages_of(procedure: Procedure) -> Pages:
    pages = Pages()

    def route(method: str, path: str, handler: Handler) -> None:
        @pages.anywhere(method, f"/{procedure.collection}/{{id}}{path}")
        async def handled(page: Page, id: str) -> Response:
            return await handler(page, Ref(procedure, id))

    route("GET", "", show)
    route("GET", "/amend", slips.amend)
    route("GET", "/record", checking.download)
    route("GET", "/verify", checking.check_stored)
    route("POST", "/answer", answer)
    route("POST", "/void", void)
    route("POST", "/correct", slips.correct)
    return pages
