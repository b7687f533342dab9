"""The odds of an engagement."""

from typing import Annotated

from fastapi import Query, Response

from ...campaign import engagements, odds
from ...procedures.wif.engagement.requests import EngagementRequest
from ...procedures.wif.odds.models import Advice
from ...procedures.wif.odds.sea_models import EngagementOdds, RoundOdds
from ...procedures.wif.requests import Weights
from ..call import Call, router
from ..description import FROM_THE_LIST, examples
from ..leaving import while_connected

routes = router("Odds")
Posted = Annotated[EngagementRequest, FROM_THE_LIST, examples("east-china-sea")]
Plays = Annotated[
    int | None,
    Query(ge=1, le=100_000, description="For a round that is sampled. The default is 2,000."),
]


@routes.post("/v1/odds/engagement", response_model=EngagementOdds)
async def whole_engagement_odds(call: Call, request: Posted) -> Response:
    """How an engagement would end, and each unit's fate. Nothing is stored."""
    position = call.database.read(engagements.of_request, call.caller, request)
    return call.reply(await while_connected(call, engagements.whole(call.services.odds, position)))


@routes.post("/v1/odds/engagement/next-round", response_model=RoundOdds)
async def first_round_odds(call: Call, request: Posted, plays: Plays = None) -> Response:
    """The search, the surprise and the losses of an engagement's first round. Nothing is stored."""
    position = call.database.read(engagements.of_request, call.caller, request)
    return call.reply(
        await while_connected(call, engagements.next_round(call.services.odds, position, plays))
    )


@routes.get("/v1/engagements/{id}/odds", response_model=EngagementOdds)
async def engagement_odds(call: Call, id: str) -> Response:
    """The odds of a stored engagement, from where it stands to the end."""
    position = call.database.read(engagements.of_stored, call.caller, id)
    return call.reply(await while_connected(call, engagements.whole(call.services.odds, position)))


@routes.get("/v1/engagements/{id}/odds/next-round", response_model=RoundOdds)
async def next_round_odds(call: Call, id: str, plays: Plays = None) -> Response:
    """For the decision to stay: the search, the surprise and the losses of one more round."""
    position = call.database.read(engagements.of_stored, call.caller, id)
    return call.reply(
        await while_connected(call, engagements.next_round(call.services.odds, position, plays))
    )


@routes.post("/v1/engagements/{id}/advice", response_model=Advice)
async def engagement_advice(call: Call, id: str, weights: Weights | None = None) -> Response:
    """Ranks the declarations that are open to Japan in this round. Nothing is stored."""
    situation = call.database.read(engagements.before_declaration, call.caller, id)
    return call.reply(
        await while_connected(
            call, odds.advise(call.services.odds, situation, weights or Weights())
        )
    )
