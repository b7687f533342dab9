"""The calls that every procedure has."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any

lazy from pydantic import BaseModel

from .connection import Connection, Data, path_to, plain
lazy from ..procedures.registry import PROCEDURES, Orders
lazy from ..schemas.plays import Listing


def _with_nonce(body: Data) -> Data:
    return {"nonce": secrets.token_hex(16), **body}


class Plays[View]:
    """`read` makes a view of an answer's bytes."""

    def __init__(self, client: Connection, collection: str, read: Callable[[bytes], View]) -> None:
        self._client, self._collection, self._read = client, collection, read
        self._path = partial(path_to, collection)

    def _call(self, method: str, *path: str, body: Data | None = None) -> View:
        return self._read(self._client.send(method, self._path(*path), json=body).content)

    def open(self, request: BaseModel | Data) -> View:
        """In a game it adds a random nonce, unless the request has one."""
        body = plain(request)
        return self._call("POST", body=_with_nonce(body) if body.get("game") else body)

    def get(self, id: str) -> View:
        return self._call("GET", id)

    def all(self) -> Iterator[Any]:
        """The summaries, newest first."""
        (procedure,) = (p for p in PROCEDURES.values() if p.collection == self._collection)
        listing = Listing[procedure.summary]  # type: ignore[name-defined]
        page = self._client.get(listing, self._path())
        yield from page.items
        while page.next:
            page = self._client.get(listing, self._path(), cursor=page.next)
            yield from page.items

    def answer(self, id: str, key: str, value: Any = None, **beside: Any) -> View:
        """`beside` is `text` in place of the value, and note, columns, rows, nonce and so on."""
        body = beside if value is None else {"value": value, **beside}
        return self._call("PUT", id, "answers", key, body=_with_nonce(body))

    def answer_all(self, id: str, answers: Data) -> View:
        body = dict(answers)
        # One nonce serves the whole request, and it travels beside an answer.
        for key, given in islice(answers.items(), 1):
            wrapped = isinstance(given, Mapping) and given.keys() & {"value", "text"}
            body[key] = _with_nonce(given if wrapped else {"value": given})
        return self._call("PATCH", id, "answers", body=body)

    def withdraw(self, id: str, key: str) -> View:
        """Takes back a held answer."""
        return self._call("DELETE", id, "answers", key)

    def orders(self, id: str, side: str) -> Orders:
        return self._client.get(Orders, self._path(id, "orders", side))

    def give_orders(self, id: str, side: str, orders: Orders | Data) -> View:
        return self._call("PUT", id, "orders", side, body=plain(orders))

    def report(self, id: str, since: int = 0, markdown: bool = False) -> str:
        query = {"since": since, "format": "markdown" if markdown else "text"}
        return self._client.send("GET", self._path(id, "report"), params=query).text

    def record(self, id: str) -> Any:
        """As parsed JSON, since its digest covers the exact fields."""
        return self._client.json("GET", self._collection, id, "record")

    def request(self, id: str) -> Any:
        """As I posted it, to edit and post again if it was declined."""
        return self._client.json("GET", self._collection, id, "request")

    def void(self, id: str, reason: str) -> View:
        return self._call("POST", id, "void", body={"reason": reason})

    def agree_to_void(self, id: str, reason: str) -> View:
        """`reason` is the other seat's."""
        return self._call("POST", id, "void", body={"agree_to": reason})

    def keep(self, id: str) -> View:
        """Refuses, or takes back, a request to void."""
        return self._call("DELETE", id, "void")

    def correct(self, id: str, request: BaseModel | Data) -> View:
        return self._call("POST", id, "corrections", body=_with_nonce(plain(request)))
