"""/v1/odds"""

from collections.abc import Awaitable
from typing import Annotated

from fastapi import Response

from ...campaign import odds as forecasts
from ...procedures.wif.odds.models import Advice, Comparison, Odds
from ...procedures.wif.requests import AdviceRequest, CombatRequest, Weights
from ...text.data import Reply
from ..call import Call, router
from ..description import FROM_THE_LIST, examples
from ..leaving import while_connected

routes = router("Odds")
EXAMPLES = examples("okinawa-original", "okinawa-replacement")
ForAdvice = Annotated[AdviceRequest, FROM_THE_LIST, examples("advice")]


async def _answer(call: Call, work: Awaitable[Reply]) -> Response:
    return call.reply(await while_connected(call, work))


@routes.post("/v1/odds", response_model=Odds)
async def odds(call: Call, request: Annotated[CombatRequest, FROM_THE_LIST, EXAMPLES]) -> Response:
    """Each unit's chance of each fate. Nothing is stored."""
    situation = call.database.read(forecasts.of_request, call.caller, request)
    return await _answer(call, call.services.odds.run("odds", situation))


@routes.post("/v1/odds/advice", response_model=Advice)
async def advice(call: Call, posted: ForAdvice) -> Response:
    """Should these planes fly as kamikazes? Ranks the declarations or designations."""
    request = call.database.read(forecasts.read, call.caller, AdviceRequest, posted)
    situation = call.database.read(forecasts.of_request, call.caller, request)
    return await _answer(call, forecasts.advise(call.services.odds, situation, request.weights))


@routes.post("/v1/odds/variants", response_model=Comparison)
async def compare_variants(call: Call, posted: ForAdvice) -> Response:
    """The advice under both variants, for one force."""
    request = call.database.read(forecasts.read, call.caller, AdviceRequest, posted)
    request.variant = "replacement"
    situation = call.database.read(forecasts.of_request, call.caller, request)
    comparing = forecasts.compare_variants(call.services.odds, situation, request.weights)
    return await _answer(call, comparing)


@routes.get("/v1/combats/{id}/odds", response_model=Odds)
async def combat_odds(call: Call, id: str) -> Response:
    """The odds of a stored combat from where it stands."""
    situation = call.database.read(forecasts.of_combat, call.caller, id)
    return await _answer(call, call.services.odds.run("odds", situation))


@routes.post("/v1/combats/{id}/advice", response_model=Advice)
async def combat_advice(call: Call, id: str, weights: Weights | None = None) -> Response:
    """Ranks the declarations that are still open to Japan. Nothing is stored."""
    situation = call.database.read(forecasts.before_declaration, call.caller, id)
    return await _answer(
        call, forecasts.advise(call.services.odds, situation, weights or Weights())
    )
