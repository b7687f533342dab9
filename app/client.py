"""A typed client for the API. docs/client.md shows it in use."""

import re
import secrets
import time
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import partial
from itertools import islice
from typing import Any, Self, cast
from urllib.parse import quote

import httpx
from pydantic import BaseModel, ValidationError

from .hosts import is_loopback
from .procedures.registry import PROCEDURES
from .referee.consent import is_throw
from .referee.models import PlayRequest, PlayView
from .referee.procedure import Procedure
from .schemas import books, games, replies, requests
from .schemas.odds import Advice, Comparison, Odds
from .schemas.orders import Orders
from .schemas.plays import Listing
from .schemas.replies import Combat, Problem

# A request's model, or the same thing as plain data.
Data = Mapping[str, Any]
RETRIED = (429, 502, 503, 504)
LONGEST_WAIT = 30.0
# These fail before a byte of the request is sent.
UNSENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)
# The PUTs and PATCHes that do nothing more, and answer alike, the second time.
REPEATABLE = re.compile(r"/v1/([^/]+/[^/]+/answers(/.+)?|games/[^/]+/(orders|proposals(/\d+)?))$")


class ProblemError(Exception):
    """The service refused. `problem` holds its RFC 9457 details."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.detail)
        self.problem = problem


def _path(*parts: object) -> str:
    return "/v1/" + "/".join(quote(str(part), safe="") for part in parts)


def _plain(body: BaseModel | Data) -> Any:
    return body.model_dump(mode="json", exclude_unset=True) if isinstance(body, BaseModel) else body


def _can_repeat(request: httpx.Request) -> bool:
    """Whether it can be sent again even if it has been carried out."""
    if request.method in ("GET", "HEAD"):
        return True
    if "If-Match" in request.headers or "If-None-Match" in request.headers:
        # The second would be refused for the change that the first made.
        return False
    if request.method in ("PUT", "PATCH"):
        return bool(REPEATABLE.search(request.url.path))
    # A POST keeps its Idempotency-Key.
    return request.method == "POST"


def _stored_nothing(response: httpx.Response) -> bool:
    """The service's own 503 says so. A proxy's may follow a request that got through."""
    ours = response.headers.get("Content-Type") == "application/problem+json"
    return response.status_code == 429 or (response.status_code == 503 and ours)


def _asked_to_wait(response: httpx.Response) -> float:
    """Retry-After is seconds or a date."""
    text = response.headers.get("Retry-After", "")
    if text.isdecimal():
        return float(text)
    try:
        # Every HTTP date is in GMT, though the oldest form does not say so.
        until = parsedate_to_datetime(text).replace(tzinfo=UTC)
    except ValueError:
        return 0
    return (until - datetime.now(UTC)).total_seconds()


class Client:
    """A call is retried only if it was not carried out, or does no harm the second time."""

    def __init__(
        self,
        url: str = "http://127.0.0.1:8000",
        token: str | None = None,
        *,
        retries: int = 3,
        transport: httpx.BaseTransport | None = None,
    ) -> None:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        if transport is None and is_loopback(httpx.URL(url).host):
            # With a transport of its own, httpx leaves the system's proxy out.
            transport = httpx.HTTPTransport()
        self._http = httpx.Client(base_url=url, headers=headers, timeout=60, transport=transport)
        self._retries = retries
        combats: Plays[Combat] = self.plays("combat")
        self.open_combat, self.combat, self.combats = combats.open, combats.get, combats.all
        self.answer, self.answer_all = combats.answer, combats.answer_all
        self.report, self.record = combats.report, combats.record
        self.void, self.correct = combats.void, combats.correct

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def send(self, method: str, path: str, **options: Any) -> httpx.Response:
        """Any call of the API. `options` are those of httpx."""
        request = self._http.build_request(method, path, **options)
        if method == "POST":
            request.headers.setdefault("Idempotency-Key", secrets.token_urlsafe(24))
        response = self._persist(request)
        if response.is_success or response.status_code == 304:
            return response
        try:
            problem = Problem.model_validate_json(response.content)
        except ValidationError:
            status, title = response.status_code, response.reason_phrase
            detail = f"{request.url} answered {status} {title}. Is that the service's address?"
            problem = Problem(title=title, status=status, detail=detail)
        raise ProblemError(problem)

    def _persist(self, request: httpx.Request) -> httpx.Response:
        repeatable = _can_repeat(request)
        for attempt in range(1, self._retries + 1):
            wait = 0.25 * (2**attempt - 1)
            try:
                response = self._http.send(request)
            except httpx.TransportError as error:
                if not (repeatable or isinstance(error, UNSENT)):
                    raise
            else:
                harmless = repeatable or _stored_nothing(response)
                if not (response.status_code in RETRIED and harmless):
                    return response
                wait = max(wait, _asked_to_wait(response))
            time.sleep(min(wait, LONGEST_WAIT))
        return self._http.send(request)

    def get[M: BaseModel](self, model: type[M], path: str, **query: Any) -> M:
        return model.model_validate_json(self.send("GET", path, params=query).content)

    def call[M: BaseModel](
        self, model: type[M], method: str, path: str, body: BaseModel | Data
    ) -> M:
        return model.model_validate_json(self.send(method, path, json=_plain(body)).content)

    def plays(self, procedure: str) -> Plays[Any]:
        """The calls for one procedure, such as `roll`."""
        return Plays(self, PROCEDURES[procedure])

    def next_round(self, id: str) -> requests.CombatRequest:
        return self.get(requests.CombatRequest, _path("combats", id, "next-round"))

    def odds(self, request: requests.CombatRequest | Data) -> Odds:
        return self.call(Odds, "POST", _path("odds"), request)

    def combat_odds(self, id: str) -> Odds:
        return self.get(Odds, _path("combats", id, "odds"))

    def advice(self, request: requests.AdviceRequest | Data) -> Advice:
        return self.call(Advice, "POST", _path("odds", "advice"), request)

    def combat_advice(self, id: str, weights: requests.Weights | Data | None = None) -> Advice:
        return self.call(Advice, "POST", _path("combats", id, "advice"), weights or {})

    def compare_variants(self, request: requests.AdviceRequest | Data) -> Comparison:
        return self.call(Comparison, "POST", _path("odds", "variants"), request)

    def designate(self, request: requests.DesignationRequest | Data) -> replies.Designation:
        return self.call(replies.Designation, "POST", _path("designations"), request)

    def create_book(self, name: str) -> books.Book:
        return self.call(books.Book, "POST", _path("chart-books"), {"name": name})

    def list_books(self) -> books.BookList:
        return self.get(books.BookList, _path("chart-books"))

    def load_chart(self, book: str, chart: str, grid: str | bytes) -> books.BookChange:
        path, headers = _path("chart-books", book, chart), {"Content-Type": "text/csv"}
        response = self.send("PUT", path, content=grid, headers=headers)
        return books.BookChange.model_validate_json(response.content)

    def export_chart(self, book: str, chart: str) -> str:
        return self.send("GET", _path("chart-books", book, chart)).text

    def load_book(self, book: str, file: str | bytes) -> books.BookChanges:
        response = self.send("PUT", _path("chart-books", book, "file"), content=file)
        return books.BookChanges.model_validate_json(response.content)

    def export_book(self, book: str, format: str = "csv") -> bytes:
        path = _path("chart-books", book, "file")
        return self.send("GET", path, params={"format": format}).content

    def chart_template(self, chart: str) -> str:
        return self.send("GET", _path("chart-templates", chart)).text

    def create_game(self, request: games.GameRequest | Data) -> games.NewGame:
        """It brings a token, so that a retry gets the seat."""
        body = {"token": secrets.token_hex(32), **_plain(request)}
        return self.call(games.NewGame, "POST", _path("games"), body)

    def claim_seat(self, game: str, invitation: str) -> games.TakenSeat:
        body = {"invitation": invitation, "token": secrets.token_hex(32)}
        return self.call(games.TakenSeat, "POST", _path("games", game, "seats"), body)

    def game(self, id: str) -> games.Game:
        return self.get(games.Game, _path("games", id))

    def give_orders(self, game: str, orders: Orders | Data) -> Orders:
        return self.call(Orders, "PUT", _path("games", game, "orders"), orders)

    def waiting(
        self, game: str, etag: str = "", throw: bool = True
    ) -> tuple[games.Waiting | None, str]:
        """What waits for me and its ETag; None if nothing has changed since that `etag`.

        It first throws any dice that wait for me, unless `throw` is false.
        """
        response = self.send(
            "GET", _path("games", game, "waiting"), headers={"If-None-Match": etag}
        )
        changed = response.status_code != 304
        waiting = games.Waiting.model_validate_json(response.content) if changed else None
        throws = (
            [t for t in waiting.items if t.question and is_throw(t.question.key)] if waiting else []
        )
        if throw and throws:
            for task in throws:
                path = _path(
                    task.collection, task.combat, "answers", task.question and task.question.key
                )
                self.send("PUT", path, json={"value": True, "nonce": secrets.token_hex(16)})
            return self.waiting(game, throw=False)
        return waiting, response.headers["ETag"]

    def judge(self, game: str, proposal: int, confirmed: bool, **beside: str) -> books.Proposal:
        """To reject a reading, give the right `value`, and `dice="again"` if you want that."""
        path = _path("games", game, "proposals", proposal)
        return self.call(books.Proposal, "PUT", path, {"confirmed": confirmed, **beside})


class Plays[View: PlayView]:
    """The calls that every procedure has."""

    def __init__(self, client: Client, procedure: Procedure) -> None:
        self._client, self._view = client, cast(type[View], procedure.view)
        self._listing = Listing[procedure.summary]  # type: ignore[name-defined]
        self._path = partial(_path, procedure.collection)

    def open(self, request: PlayRequest | Data) -> View:
        """In a game it adds a random nonce, unless the request has one."""
        body = _plain(request)
        body = {"nonce": secrets.token_hex(16), **body} if body.get("game") else body
        return self._client.call(self._view, "POST", self._path(), body)

    def get(self, id: str) -> View:
        return self._client.get(self._view, self._path(id))

    def all(self) -> Iterator[Any]:
        """The summaries, newest first."""
        page = self._client.get(self._listing, self._path())
        yield from page.items
        while page.next:
            page = self._client.get(self._listing, self._path(), cursor=page.next)
            yield from page.items

    def answer(self, id: str, key: str, value: Any, **beside: Any) -> View:
        """`beside` is what may go beside the value: note, columns, rows, nonce and so on."""
        body = {"value": value, "nonce": secrets.token_hex(16), **beside}
        return self._client.call(self._view, "PUT", self._path(id, "answers", key), body)

    def answer_all(self, id: str, answers: Data) -> View:
        body = dict(answers)
        # One nonce serves the whole request, and it travels beside an answer.
        for key, given in islice(answers.items(), 1):
            beside = (
                given
                if isinstance(given, Mapping) and given.keys() & {"value", "text"}
                else {"value": given}
            )
            body[key] = {"nonce": secrets.token_hex(16), **beside}
        return self._client.call(self._view, "PATCH", self._path(id, "answers"), body)

    def report(self, id: str, since: int = 0, markdown: bool = False) -> str:
        query = {"since": since, "format": "markdown" if markdown else "text"}
        return self._client.send("GET", self._path(id, "report"), params=query).text

    def record(self, id: str) -> Any:
        """As parsed JSON, since its digest covers the exact fields."""
        return self._client.send("GET", self._path(id, "record")).json()

    def void(self, id: str, reason: str) -> View:
        return self._client.call(self._view, "POST", self._path(id, "void"), {"reason": reason})

    def correct(self, id: str, request: requests.CorrectionRequest | Data) -> View:
        body = {"nonce": secrets.token_hex(16), **_plain(request)}
        return self._client.call(self._view, "POST", self._path(id, "corrections"), body)
