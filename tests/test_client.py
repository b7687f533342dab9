"""What the client sends again, how long it waits, and which way it goes."""

import inspect
import re
from annotationlib import Format
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import httpx
import pytest

from tests.servers import free_port
from wif_kamikaze.client import Client, ProblemError
from wif_kamikaze.client.connection import Connection
from wif_kamikaze.procedures.registry import PROCEDURES

UNSAFE = [
    ("PUT", "/v1/games/g/token"),
    ("DELETE", "/v1/games/g/tokens/mate"),
    ("DELETE", "/v1/combats/c/answers/kamikazes"),
    ("DELETE", "/v1/combats/c/void"),
    ("PUT", "/v1/combats/c/orders/axis"),
    ("PUT", "/v1/chart-books/b/air_to_air"),
    ("PUT", "/v1/chart-books/b/air_to_air/cell"),
]
SAFE = [
    ("GET", "/v1/combats/c"),
    ("POST", "/v1/combats"),
    ("PUT", "/v1/combats/c/answers/kamikazes"),
    ("PATCH", "/v1/combats/c/answers"),
    ("PUT", "/v1/games/g/orders"),
    ("PUT", "/v1/games/g/proposals/1"),
]
IN_DOUBT = [httpx.ReadTimeout("lost"), *map(httpx.Response, (502, 503, 504))]


def refusal(status, **headers):
    body = {"title": "No", "status": status, "detail": "Not now."}
    headers = {"Content-Type": "application/problem+json", **headers}
    return httpx.Response(status, json=body, headers=headers)


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    waits = []
    monkeypatch.setattr(
        "wif_kamikaze.client.connection.time", type("Clock", (), {"sleep": waits.append})
    )
    return waits


def client_meeting(*troubles):
    """A client that meets each trouble in turn, and then gets through."""
    left = list(troubles)

    def answer(_):
        trouble = left.pop(0) if left else httpx.Response(200)
        if isinstance(trouble, Exception):
            raise trouble
        return trouble

    return Client(transport=httpx.MockTransport(answer))


@pytest.mark.parametrize("call", UNSAFE, ids=" ".join)
def test_a_call_that_may_have_been_done_is_not_done_twice(call):
    for trouble in IN_DOUBT:
        with pytest.raises((httpx.ReadTimeout, ProblemError)):
            client_meeting(trouble).send(*call)


@pytest.mark.parametrize("call", SAFE, ids=" ".join)
def test_a_call_that_can_repeat_is_sent_again(call):
    for trouble in IN_DOUBT:
        assert client_meeting(trouble).send(*call).status_code == 200


def test_a_conditional_write_is_not_sent_again_to_fail_on_its_own_change():
    with pytest.raises(httpx.ReadTimeout):
        client_meeting(IN_DOUBT[0]).send(*SAFE[2], headers={"If-Match": '"a"'})


@pytest.mark.parametrize("call", UNSAFE, ids=" ".join)
def test_any_call_that_was_not_done_is_sent_again(call):
    client = client_meeting(httpx.ConnectError("refused"), refusal(503), refusal(429))
    assert client.send(*call).status_code == 200


def test_it_gives_up_after_three_retries(waits):
    with pytest.raises(ProblemError, match="Not now"):
        client_meeting(*[refusal(503)] * 4).send(*SAFE[0])
    assert [wait for wait in waits if wait] == [0.25, 0.75, 1.75]


@pytest.mark.parametrize(
    ("asked", "wait"),
    [
        ("7", 7),
        ("9" * 400, 30),
        ("Fri, 01 Jan 2100 00:00:00 GMT", 30),
        ("Fri Jan  1 00:00:00 2100", 30),
        ("Mon, 01 Jan 2001 00:00:00 GMT", 0.25),
        ("soon", 0.25),
    ],
    ids=lambda value: str(value)[:30],
)
def test_it_waits_as_long_as_it_is_asked_up_to_a_limit(waits, asked, wait):
    client_meeting(refusal(429, **{"Retry-After": asked})).send(*SAFE[0])
    assert sum(waits) == wait


def test_it_waits_until_a_date(waits):
    date = format_datetime(datetime.now(UTC) + timedelta(seconds=25), usegmt=True)
    client_meeting(refusal(503, **{"Retry-After": date})).send(*SAFE[0])
    assert 5 < sum(waits) <= 25


@pytest.fixture
def system_proxy(monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    return lambda url: monkeypatch.setenv("http_proxy", url)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_loopback_calls_pass_the_systems_proxy_by(server, system_proxy, host):
    system_proxy(f"http://127.0.0.1:{free_port()}")
    with Client(f"http://{host}:{server.port}") as client:
        assert client.send("GET", "/healthz").json()["status"] == "ok"


def test_other_calls_go_through_the_systems_proxy(server, system_proxy):
    # Our own server stands in for the proxy, and refuses the foreign name that reaches it.
    system_proxy(server.url)
    with Client("http://wif.invalid") as client, pytest.raises(ProblemError, match="Host header"):
        client.send("GET", "/healthz")


def test_every_endpoint_has_a_method(api):
    sent = set()

    def note(request):
        sent.add((request.method.lower(), request.url.path))
        raise LookupError

    client = Client(transport=httpx.MockTransport(note))
    for owner in (client, *map(client.plays, PROCEDURES)):
        for name, method in inspect.getmembers(owner, inspect.ismethod):
            if name.startswith("_") or method.__func__ in vars(Connection).values():
                continue
            needed = inspect.signature(method, annotation_format=Format.STRING).parameters.values()
            # Some take an id or a request. The wrong one fails before anything is sent.
            for stand_in in ("x", {}):
                with suppress(LookupError, AttributeError, ValueError):
                    arguments = [
                        stand_in if "Data" in str(p.annotation) else "x"
                        for p in needed
                        if p.default is p.empty and p.kind is not p.VAR_KEYWORD
                    ]
                    next(iter(method(*arguments)))
    paths = api.get("/openapi.json").json()["paths"]
    served = {(method, re.sub("{.*?}", "x", path)) for path in paths for method in paths[path]}
    assert served - sent == set()


def test_a_sheet_comes_back_as_units(server):
    with Client(server.url) as client:
        (ship,) = client.read_sheet("Name,Defense,AA\nEssex,5,4\n").ships
    assert (ship.id, ship.defense, ship.anti_air) == ("essex", 5, 4)
