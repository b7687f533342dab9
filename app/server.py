"""The one place where the service is wired together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from importlib import import_module
from pathlib import Path

from fastapi import FastAPI, Response
from starlette.routing import BaseRoute
from starlette.types import ASGIApp

from .api import plays, problems
from .api.call import OPEN, Call, Services, router
from .api.description import ABOUT, describe
from .api.gate import Gate
from .notify.courier import Courier
from .procedures.registry import FIRST, PROCEDURES
from .procedures.wif.odds.worker import OddsWorker
from .schemas.service import Health
from .service.upkeep import upkeep
from .settings import Settings
from .store.database import Database
from .store.files import alone, prepare
from .store.tables import TokenRow
from .version import VERSION
lazy from .web import errors, site

# The API's modules, the busiest first, each with the words that follow /v1/ in its paths.
MODULES = {
    "wif.combats": ("combats", "chart-books"),
    "wif.engagements": ("engagements", "odds"),
    "wif.odds": ("combats", "odds"),
    "games": ("games",),
    "news": ("games",),
    "books": ("chart-books", "chart-templates", "games"),
    "wif.counters": ("games",),
    "wif.designations": ("designations",),
    "wif.sheets": ("force-sheets",),
}

health = router("Service")


@health.get("/healthz", response_model=Health, openapi_extra=OPEN)
async def healthz(call: Call) -> Response:
    """Answers while the database can be read."""
    call.database.read(lambda session: session.one(TokenRow, "id", id=""))
    return call.reply(Health(status="ok", version=VERSION, rules_version=FIRST.rules_version))


def open_services(path: Path, api_key: str | None = None) -> Services:
    settings = Settings.from_environment()
    prepare(path)
    with alone(path) as session:
        upkeep(session)
    database = Database(path)
    return Services(database, OddsWorker(), api_key, settings, Courier(database, settings))


def api_routes(only: str | None = None) -> list[BaseRoute]:
    routers = [plays.routes_of(p) for p in PROCEDURES.values() if only in (None, p.collection)]
    for name, collections in MODULES.items():
        if only in (None, *collections):
            routers.append(import_module(f".api.{name}", __package__).routes)
    return [*each.routes for each in (*routers, health)]


def create_app(
    services: Services, hosts: frozenset[str] | None = frozenset(), only: str | None = None
) -> ASGIApp:
    """With `only`, it serves what is under /v1/ONLY and no pages, and is far quicker to build."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        services.odds.start()
        courier = asyncio.create_task(services.courier.run())
        yield
        courier.cancel()
        await asyncio.wait([courier])
        # The commits come first, since long odds may outlast the patience of whoever stops us.
        await services.database.close()
        services.odds.stop()

    answer_error = problems.answer_error if only else errors.answer_error
    app = FastAPI(
        title="wif-kamikaze",
        version=VERSION,
        description=ABOUT,
        # Straight into the app: an included router is matched through a second layer each time.
        routes=api_routes(only) + ([] if only else site.routes()),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        exception_handlers=dict.fromkeys(problems.HANDLED, answer_error),
        # Only notices leave the service, whatever the environment asks of FastAPI.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.services = services
    app.openapi = partial(describe, app)  # type: ignore[method-assign]
    return Gate(app, hosts, keyless=not services.api_key)
