"""/v1/games"""

from typing import Annotated

from fastapi import Path, Response

from ..procedures.registry import Orders, Roster
from ..schemas.books import Proposal
from ..schemas.games import (
    Game,
    GameExport,
    GameRequest,
    HostRequest,
    NewGame,
    NewToken,
    Proposals,
    Seat,
    SeatRequest,
    TakenSeat,
    TeammateRequest,
    Teammates,
    Verdict,
    Waiting,
)
from ..service import confirming, export, games, orders, seats
from .call import OPEN, Call, router

routes = router("Games")
ONE = "/v1/games/{id}"


@routes.post("/v1/games", status_code=201, response_model=NewGame)
async def create_game(call: Call, request: GameRequest) -> Response:
    """Starts a game. Keep the token, and send your opponent the invitation."""
    if "charts" not in request.model_fields_set:
        request.charts = call.services.first_book
    view = await call.database.write(games.create, call.caller, request, call.idempotency)
    return call.reply(view, 201, at=f"/v1/games/{view.id}")


@routes.get(ONE, response_model=Game)
async def get_game(call: Call, id: str) -> Response:
    """The game, with the commitment to its next combat's dice."""
    return call.reply(call.database.read(games.show, call.caller, id))


@routes.post(ONE + "/seats", status_code=201, response_model=TakenSeat, openapi_extra=OPEN)
async def claim_seat(call: Call, id: str, request: SeatRequest) -> Response:
    """Claims the other seat. An invitation works once."""
    return call.reply(await call.database.write(seats.claim_seat, id, request), 201)


@routes.put(ONE + "/host", response_model=Game)
async def name_host(call: Call, id: str, request: HostRequest) -> Response:
    """Names who runs the server. It changes, for later combats, once both seats have said so."""
    return call.reply(await call.database.write(games.name_host, call.caller, id, request.host))


@routes.delete(ONE + "/alerts", response_model=Game)
async def dismiss_alerts(call: Call, id: str) -> Response:
    """Says that my seat has read its alerts."""
    return call.reply(await call.database.write(games.dismiss_alerts, call.caller, id))


@routes.get(ONE + "/orders", response_model=Orders)
async def get_orders(call: Call, id: str) -> Response:
    """My standing orders."""
    return call.reply(call.database.read(orders.game_orders, call.caller, id))


@routes.put(ONE + "/orders", response_model=Orders)
async def put_orders(call: Call, id: str, given: Orders) -> Response:
    """Replaces my standing orders. Combats that wait for what they cover go on at once."""
    return call.reply(
        await call.database.write_long(orders.give_game_orders, call.caller, id, given)
    )


@routes.get(ONE + "/waiting", response_model=Waiting)
async def get_waiting(call: Call, id: str) -> Response:
    """What waits for me. Poll it with If-None-Match."""
    return call.reply(await call.waiting_for(call.caller, id))


@routes.get(ONE + "/proposals", response_model=Proposals)
async def list_proposals(call: Call, id: str) -> Response:
    """Chart readings and other changes to the game's book."""
    return call.reply(await call.database.read_long(confirming.list_proposals, call.caller, id))


@routes.put(ONE + "/proposals/{proposal}", response_model=Proposal)
async def judge_proposal(
    call: Call, id: str, proposal: Annotated[int, Path(ge=1, le=10**15)], verdict: Verdict
) -> Response:
    """Confirms or rejects the other seat's change to the book."""
    judged = await call.database.write_long(confirming.judge, call.caller, id, proposal, verdict)
    return call.reply(judged)


@routes.get(ONE + "/roster", response_model=Roster)
async def get_roster(call: Call, id: str) -> Response:
    """The game's designations, and what became of each kamikaze."""
    return call.reply(call.database.read(export.roster, call.caller, id))


@routes.get(ONE + "/export", response_model=GameExport)
async def export_game(call: Call, id: str) -> Response:
    """The whole game, without anybody's secrets. `wif-kamikaze verify` checks it."""
    return call.reply(await call.database.read_long(export.export, call.caller, id))


@routes.put(ONE + "/token", response_model=Seat)
async def replace_token(call: Call, id: str, request: NewToken) -> Response:
    """Replaces the token that makes this call."""
    return call.reply(
        await call.database.write(seats.replace_token, call.caller, id, request.token)
    )


@routes.get(ONE + "/tokens", response_model=Teammates)
async def list_tokens(call: Call, id: str) -> Response:
    """The names of my seat's tokens."""
    return call.reply(call.database.read(seats.teammates, call.caller, id))


@routes.post(ONE + "/tokens", status_code=201, response_model=Seat)
async def issue_token(call: Call, id: str, request: TeammateRequest) -> Response:
    """Issues a token to a teammate, who then plays my seat too; or one that only watches."""
    seat = await call.database.write(seats.add_teammate, call.caller, id, request, call.idempotency)
    return call.reply(seat, 201)


@routes.delete(ONE + "/tokens/{name:path}", response_model=Teammates)
async def revoke_token(call: Call, id: str, name: str) -> Response:
    """Revokes a teammate's token."""
    return call.reply(await call.database.write(seats.revoke_teammate, call.caller, id, name))
