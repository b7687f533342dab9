"""The one place where the service is wired together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from fastapi import FastAPI, Response
from starlette.types import ASGIApp

from .api import books, games, news, plays
from .api.call import OPEN, Call, Services, router
from .api.description import ABOUT, describe
from .api.gate import Gate
from .api.problems import HANDLED
from .api.wif import combats, counters, designations, engagements, odds, sheets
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
from .web import site
from .web.errors import answer_error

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


def create_app(services: Services, hosts: frozenset[str] | None = frozenset()) -> ASGIApp:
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

    # The busiest routes come first, and straight into the app: an included router is matched
    # through a second layer on every request.
    modules = (combats, engagements, odds, games, news, books, counters, designations, sheets)
    routers = [*map(plays.routes_of, PROCEDURES.values()), *(module.routes for module in modules)]
    routes = [*each.routes for each in routers]
    app = FastAPI(
        title="wif-kamikaze",
        version=VERSION,
        description=ABOUT,
        routes=[*routes, *health.routes, *site.routes()],
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        exception_handlers=dict.fromkeys(HANDLED, answer_error),
        # Only notices leave the service, whatever the environment asks of FastAPI.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.services = services
    app.openapi = partial(describe, app)  # type: ignore[method-assign]
    return Gate(app, hosts, keyless=not services.api_key)
