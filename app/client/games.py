"""The calls about a game: its seats, its news and its counters."""

import json
import secrets
from collections.abc import Iterator
from functools import partial
from typing import Any

from .connection import Connection, Data, path_to, plain
from .plays import Plays
lazy from ..procedures.registry import Counters, Orders, Roster
lazy from ..procedures.wif.counters.counter import ListedUnit, LoadedCounters
lazy from ..referee.consent import is_throw
lazy from ..schemas.books import Proposal
lazy from ..schemas.games import (
    Game,
    GameRequest,
    NewGame,
    Proposals,
    Seat,
    TakenSeat,
    Teammates,
    Waiting,
)
lazy from ..schemas.history import Event, Events
lazy from ..schemas.notices import Notices
lazy from ..text.data import decoder

_game = partial(path_to, "games")


def _with_token(body: Data) -> Data:
    """So that a retry after a lost answer gets the same seat."""
    return {"token": secrets.token_hex(32), **body}


class GameCalls(Connection):
    def create_game(self, request: GameRequest | Data) -> NewGame:
        return self.call(NewGame, "POST", _game(), _with_token(plain(request)))

    def claim_seat(self, game: str, invitation: str) -> TakenSeat:
        body = _with_token({"invitation": invitation})
        return self.call(TakenSeat, "POST", _game(game, "seats"), body)

    def game(self, id: str) -> Game:
        return self.get(Game, _game(id))

    def name_host(self, game: str, host: str) -> Game:
        return self.call(Game, "PUT", _game(game, "host"), {"host": host})

    def dismiss_alerts(self, game: str) -> Game:
        return self.call(Game, "DELETE", _game(game, "alerts"))

    def export(self, game: str) -> Any:
        """As parsed JSON, since its digests cover the exact fields."""
        return self.json("GET", "games", game, "export")

    def orders(self, game: str) -> Orders:
        return self.get(Orders, _game(game, "orders"))

    def give_orders(self, game: str, orders: Orders | Data) -> Orders:
        return self.call(Orders, "PUT", _game(game, "orders"), orders)

    def waiting(self, game: str, etag: str = "", throw: bool = True) -> tuple[Waiting | None, str]:
        """What waits for me and its ETag; None if nothing has changed since that `etag`.

        It first throws any dice that wait for me, unless `throw` is false.
        """
        waiting, etag = self.waiting_as_json(game, etag, throw)
        return waiting and Waiting.model_validate(waiting), etag

    def waiting_as_json(self, game: str, etag: str = "", throw: bool = True) -> tuple[Any, str]:
        response = self.send("GET", _game(game, "waiting"), headers={"If-None-Match": etag})
        if response.status_code == 304:
            return None, response.headers["ETag"]
        waiting, thrown = response.json(), False
        for task in waiting["items"] if throw else ():
            if task["question"] and is_throw(key := task["question"]["key"]):
                Plays(self, task["collection"], json.loads).answer(task["combat"], key, True)
                thrown = True
        if thrown:
            return self.waiting_as_json(game, throw=False)
        return waiting, response.headers["ETag"]

    def events(self, game: str, after: int = 0, wait: float = 0) -> Events:
        return self.get(Events, _game(game, "events"), after=after, wait=wait)

    def follow(self, game: str, after: int = 0) -> Iterator[Event]:
        """Every event after that one, as it happens, for ever."""
        while True:
            page = self.events(game, after, wait=25)
            yield from page.items
            after = page.last

    def notices(self, game: str) -> Notices:
        return self.get(Notices, _game(game, "notices"))

    def set_notices(self, game: str, **where: str | None) -> Notices:
        """`where` is email, webhook and format."""
        return self.call(Notices, "PUT", _game(game, "notices"), where)

    def confirm_address(self, game: str, code: str) -> Notices:
        return self.call(Notices, "POST", _game(game, "notices", "confirmation"), {"code": code})

    def proposals(self, game: str) -> Proposals:
        return self.get(Proposals, _game(game, "proposals"))

    def judge(self, game: str, proposal: int, confirmed: bool, **beside: str) -> Proposal:
        """To reject a reading, give the right `value`, and `dice="again"` if you want that."""
        body = {"confirmed": confirmed, **beside}
        return self.call(Proposal, "PUT", _game(game, "proposals", proposal), body)

    def judge_all(self, game: str, ids: list[int], confirmed: bool) -> Proposals:
        body = {"confirmed": confirmed, "ids": ids}
        return self.call(Proposals, "PUT", _game(game, "proposals"), body)

    def counters(self, game: str) -> Counters:
        return self.get(Counters, _game(game, "counters"))

    def list_counters(self, game: str, units: Data | str | bytes) -> LoadedCounters:
        """Adds to my list, from plain data or a spreadsheet."""
        if isinstance(units, str | bytes):
            return self.upload(LoadedCounters, "PUT", _game(game, "counters"), units)
        return self.call(LoadedCounters, "PUT", _game(game, "counters"), units)

    def change_counter(self, game: str, unit: str, **values: Any) -> ListedUnit:
        response = self.send("PATCH", _game(game, "counters", unit), json=values)
        return decoder(ListedUnit)(response.content)

    def roster(self, game: str) -> Roster:
        return self.get(Roster, _game(game, "roster"))

    def replace_token(self, game: str, token: str) -> Seat:
        """This client stops working. Make another with the new token."""
        return self.call(Seat, "PUT", _game(game, "token"), {"token": token})

    def tokens(self, game: str) -> Teammates:
        return self.get(Teammates, _game(game, "tokens"))

    def issue_token(self, game: str, name: str, watch: bool = False) -> Seat:
        return self.call(Seat, "POST", _game(game, "tokens"), {"name": name, "watch": watch})

    def revoke_token(self, game: str, name: str) -> Teammates:
        return self.call(Teammates, "DELETE", _game(game, "tokens", name))
