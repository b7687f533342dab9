"""The routes of every procedure, under /v1/COLLECTION."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Query, Response

from ..errors import Refusal, pointer_to
from ..procedures.registry import Orders
from ..referee.keys import Keys
from ..referee.models import Answers
from ..referee.procedure import Procedure
from ..schemas.answers import AnswerRequest, Given, read_answer, read_answers
from ..schemas.plays import CorrectionRequest, Listing, Record, VoidRequest
from ..service import (
    answering,
    corrections,
    forces,
    opening,
    orders,
    records,
    reports,
    views,
    voiding,
)
from ..store.plays import Ref
from ..text.fields import AnyCase
from .call import Call, router, text_reply
from .description import FROM_THE_LIST, examples

TEXT_OR_MARKDOWN = text_reply("text/plain", "text/markdown")


def routes_of(procedure: Procedure) -> APIRouter:
    routes = router(procedure.collection.replace("-", " ").capitalize())
    every, view = f"/v1/{procedure.collection}", procedure.view
    one, keys = every + "/{id}", procedure.keys
    # FastAPI reads these from the annotations below.
    posted: Any = Annotated[procedure.request, FROM_THE_LIST, examples(*procedure.examples)]
    correcting: Any = CorrectionRequest[procedure.printed_values]  # type: ignore[name-defined]
    side_name: Any = Annotated[Literal[*procedure.sides], AnyCase]

    def route(
        method: str, path: str, name: str, reply: Any = view, **more: Any
    ) -> Callable[..., Any]:
        """A name such as get_{} is filled in, so that each operation has its own id."""
        name = name.format(procedure.name)
        return routes.api_route(path, methods=[method], name=name, response_model=reply, **more)

    @route("POST", every, "open_{}", status_code=201)
    async def open_play(call: Call, request: posted) -> Response:
        """Opens one, and runs it as far as it can go."""
        id, view = await call.database.write(
            opening.open_play, call.caller, procedure, request, call.idempotency
        )
        return call.reply(view, 201, at=f"{every}/{id}")

    @route("GET", one, "get_{}")
    async def get_play(call: Call, id: str) -> Response:
        """One as it stands."""
        return call.reply(call.database.read(views.show, call.caller, Ref(procedure, id)))

    @route("GET", every, "list_{}s", Listing[procedure.summary])  # type: ignore[name-defined]
    async def list_plays(
        call: Call,
        cursor: Annotated[str | None, Query(pattern=r"^[0-9]{1,15}$")] = None,
        limit: Annotated[int, Query(ge=1, le=200)] = 50,
        game: str | None = None,
    ) -> Response:
        """Newest first. A seat's token lists those of its game; no other caller sees them."""
        before = int(cursor) if cursor else None
        return call.reply(
            call.database.read(views.listing, call.caller, procedure, game, before, limit)
        )

    about = f"Answers the open question, or holds an answer for a later one.\n\n{_described(keys)}"

    @route("PUT", one + "/answers/{key}", "put_{}_answer", description=about)
    async def put_answer(call: Call, id: str, key: str, answer: AnswerRequest) -> Response:
        given = {key: read_answer(keys, key, answer, "", "/value")}
        return await _answer(call, Ref(procedure, id), given, pointer_to("answers", key), "/value")

    @route("PATCH", one + "/answers", "patch_{}_answers")
    async def patch_answers(call: Call, id: str, answers: Annotated[Answers, Body()]) -> Response:
        """Several answers, all or none. With none, it looks again for the open cell in the book."""
        return await _answer(
            call, Ref(procedure, id), read_answers(keys, answers, ""), "/answers", ""
        )

    @route("DELETE", one + "/answers/{key}", "delete_{}_answer")
    async def delete_answer(call: Call, id: str, key: str) -> Response:
        """Takes back an answer that is held and not yet used."""
        ref = Ref(procedure, id)
        return call.reply(
            await call.database.write(answering.withdraw_answer, call.caller, ref, key)
        )

    if procedure.has_forces:

        @route("GET", one + "/request", "get_{}_request", procedure.request)
        async def get_request(call: Call, id: str) -> Response:
            """In a game, until it is accepted: what I posted, to edit and post again."""
            return call.reply(call.database.read(forces.as_sent, call.caller, Ref(procedure, id)))

    if procedure.takes_orders:

        @route("GET", one + "/orders/{side}", "get_{}_orders", Orders)
        async def get_orders(call: Call, id: str, side: side_name) -> Response:
            """A side's standing orders for this one."""
            ref = Ref(procedure, id)
            return call.reply(call.database.read(orders.play_orders, call.caller, ref, side))

        @route("PUT", one + "/orders/{side}", "put_{}_orders")
        async def put_orders(call: Call, id: str, side: side_name, given: Orders) -> Response:
            """Replaces a side's standing orders for this one, and runs it on."""
            arguments = (call.caller, Ref(procedure, id), side, given)
            return call.reply(await call.database.write(orders.give_play_orders, *arguments))

    @route(
        "GET",
        one + "/report",
        "get_{}_report",
        None,
        response_class=Response,
        responses=TEXT_OR_MARKDOWN,
    )
    async def get_report(
        call: Call,
        id: str,
        since: Annotated[
            int, Query(ge=0, le=10**9, description="Only entries after this one.")
        ] = 0,
        format: Literal["text", "markdown"] = "text",
    ) -> Response:
        """The journal and the results, ready to paste into an email."""
        ref, markdown = Ref(procedure, id), format == "markdown"
        text = call.database.read(reports.report, call.caller, ref, since, markdown)
        return call.reply(text, media_type="text/markdown" if markdown else "text/plain")

    @route("GET", one + "/record", "get_{}_record", Record)
    async def get_record(call: Call, id: str) -> Response:
        """Everything that `wif-kamikaze verify` needs to check a finished one."""
        return call.reply(call.database.read(records.record, call.caller, Ref(procedure, id)).json)

    @route("POST", one + "/void", "void_{}")
    async def void(call: Call, id: str, request: VoidRequest | None = None) -> Response:
        """Voids one. In a game, once it is accepted, both seats must ask."""
        arguments = (call.caller, Ref(procedure, id), request or VoidRequest(), call.idempotency)
        return call.reply(await call.database.write(voiding.void, *arguments))

    @route("DELETE", one + "/void", "keep_{}")
    async def keep(call: Call, id: str) -> Response:
        """Refuses the other seat's request to void, or takes back your own."""
        return call.reply(await call.database.write(voiding.keep, call.caller, Ref(procedure, id)))

    @route("POST", one + "/corrections", "correct_{}", status_code=201)
    async def correct(call: Call, id: str, request: correcting) -> Response:
        """Opens a linked revision that keeps the dice. In a game the other seat must accept it."""
        arguments = (call.caller, Ref(procedure, id), request, call.idempotency)
        new, view = await call.database.write_long(corrections.correct, *arguments)
        return call.reply(view, 201, at=f"{every}/{new}")

    return routes


def _described(keys: Keys) -> str:
    return "\n".join(
        f"- `{form.pattern}` ({form.shape.kind}): {form.words}" for form in keys.forms.values()
    )


async def _answer(call: Call, ref: Ref, given: Given, was: str, now: str) -> Response:
    """The service points at answers as they stand in an opening request. These bodies differ."""
    try:
        return call.reply(await call.database.write(answering.answer, call.caller, ref, given))
    except Refusal as fault:
        fault.move(was, now)
        raise
