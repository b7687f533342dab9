"""/v1/combats"""

from typing import Annotated, Literal

from fastapi import Body, Query, Response

from app.api.call import Call, router, text_reply
from app.api.description import examples
from app.errors import Refusal, pointer_to
from app.schemas.answers import AnswerRequest, Answers, read_answer, read_answers
from app.schemas.base import SideName
from app.schemas.orders import Orders
from app.schemas.replies import Combat, CombatList, Record
from app.schemas.requests import CombatRequest, CorrectionRequest, VoidRequest
from app.service import combats, corrections, records, reports, views

routes = router("Combats")
ONE = "/v1/combats/{id}"
EXAMPLES = examples("bay-of-bengal", "okinawa-original", "okinawa-replacement")


@routes.post("/v1/combats", status_code=201, response_model=Combat)
async def open_combat(call: Call, request: Annotated[CombatRequest, EXAMPLES]) -> Response:
    """Opens a combat and runs it as far as it can go."""
    id, view = await call.database.write(combats.open_combat, call.caller, request, call.attempt)
    return call.reply(view, 201, at=f"/v1/combats/{id}")


@routes.get(ONE, response_model=Combat)
async def get_combat(call: Call, id: str) -> Response:
    """A combat as it stands."""
    return call.reply(call.database.read(views.show, call.caller, id))


@routes.get("/v1/combats", response_model=CombatList)
async def list_combats(
    call: Call,
    cursor: Annotated[str | None, Query(pattern=r"^[0-9]{1,15}$")] = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
    game: str | None = None,
) -> Response:
    """Newest first. A seat's token lists its game's combats; no other caller sees those."""
    before = int(cursor) if cursor else None
    return call.reply(call.database.read(views.listing, call.caller, game, before, limit))


@routes.put(ONE + "/answers/{key}", response_model=Combat)
async def put_answer(call: Call, id: str, key: str, answer: AnswerRequest) -> Response:
    """Answers the open question, or holds an answer for a later one."""
    given = {key: read_answer(key, answer, "", "/value")}
    return await _answer(call, id, given, pointer_to("answers", key), "/value")


@routes.patch(ONE + "/answers", response_model=Combat)
async def patch_answers(call: Call, id: str, answers: Annotated[Answers, Body()]) -> Response:
    """Several answers, all or none. With none, it looks again for the open cell in the book."""
    return await _answer(call, id, read_answers(answers, ""), "/answers", "")


async def _answer(
    call: Call, id: str, given: dict[str, AnswerRequest], was: str, now: str
) -> Response:
    """The service points at answers as they stand in a combat request; these bodies differ."""
    try:
        return call.reply(await call.database.write(combats.answer, call.caller, id, given))
    except Refusal as fault:
        if fault.pointer.startswith(was):
            fault.pointer = now + fault.pointer.removeprefix(was)
        raise


@routes.delete(ONE + "/answers/{key}", response_model=Combat)
async def delete_answer(call: Call, id: str, key: str) -> Response:
    """Takes back an answer that is held and not yet used."""
    return call.reply(await call.database.write(combats.withdraw_answer, call.caller, id, key))


@routes.get(ONE + "/orders/{side}", response_model=Orders)
async def get_combat_orders(call: Call, id: str, side: SideName) -> Response:
    """A side's standing orders for this combat."""
    return call.reply(call.database.read(combats.orders_of, call.caller, id, side))


@routes.put(ONE + "/orders/{side}", response_model=Combat)
async def put_combat_orders(call: Call, id: str, side: SideName, orders: Orders) -> Response:
    """Replaces a side's standing orders for this combat, and runs it on."""
    return call.reply(await call.database.write(combats.give_orders, call.caller, id, side, orders))


@routes.get(
    ONE + "/report", response_class=Response, responses=text_reply("text/plain", "text/markdown")
)
async def get_report(
    call: Call,
    id: str,
    since: Annotated[int, Query(ge=0, le=10**9, description="Only entries after this one.")] = 0,
    format: Literal["text", "markdown"] = "text",
) -> Response:
    """The journal and the losses by power, ready to paste into an email."""
    text = call.database.read(reports.report, call.caller, id, since, format == "markdown")
    return call.reply(text, media_type="text/plain" if format == "text" else "text/markdown")


@routes.get(ONE + "/next-round", response_model=CombatRequest)
async def get_next_round(call: Call, id: str) -> Response:
    """The survivors of a naval air round, as a request that can be posted as it is."""
    return call.reply(call.database.read(views.next_round, call.caller, id))


@routes.get(ONE + "/record", response_model=Record)
async def get_record(call: Call, id: str) -> Response:
    """Everything that `wif-kamikaze verify` needs to check a finished combat."""
    return call.reply(call.database.read(records.record, call.caller, id))


@routes.post(ONE + "/void", response_model=Combat)
async def void_combat(call: Call, id: str, request: VoidRequest | None = None) -> Response:
    """Voids a combat. Once a game's combat is accepted, both seats must ask."""
    request = request or VoidRequest()
    return call.reply(
        await call.database.write(combats.void, call.caller, id, request, call.attempt)
    )


@routes.delete(ONE + "/void", response_model=Combat)
async def refuse_void(call: Call, id: str) -> Response:
    """Refuses the other seat's request to void, or takes back your own."""
    return call.reply(await call.database.write(combats.keep, call.caller, id))


@routes.post(ONE + "/corrections", status_code=201, response_model=Combat)
async def correct_combat(call: Call, id: str, request: CorrectionRequest) -> Response:
    """Opens a linked revision that keeps the dice. In a game the other seat must accept it."""
    new, view = await call.database.write(
        corrections.correct, call.caller, id, request, call.attempt
    )
    return call.reply(view, 201, at=f"/v1/combats/{new}")
