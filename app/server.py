"""The one place where the service is wired together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from fastapi import FastAPI, Response
from starlette.types import ASGIApp

from app import __version__
from app.api import books, combats, designations, games, odds
from app.api.call import OPEN, Call, Services, router
from app.api.description import ABOUT, describe
from app.api.gate import Gate
from app.api.problems import HANDLED, answer_error
from app.odds.worker import OddsWorker
from app.rules import RULES_VERSION
from app.schemas.replies import Health
from app.store.database import Database
from app.store.files import prepare
from app.store.tables import TokenRow
from app.web import site

health = router("Service")


@health.get("/healthz", response_model=Health, openapi_extra=OPEN)
async def healthz(call: Call) -> Response:
    """Answers while the database can be read."""
    call.database.read(lambda session: session.one(TokenRow, "id", id=""))
    return call.reply({"status": "ok", "version": __version__, "rules_version": RULES_VERSION})


def open_services(database: Path, api_key: str | None = None) -> Services:
    prepare(database)
    return Services(Database(database), OddsWorker(), api_key)


def create_app(services: Services, hosts: frozenset[str] | None = frozenset()) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        services.odds.start()
        yield
        # The commits come first, since long odds may outlast the patience of whoever stops us.
        await services.database.close()
        services.odds.stop()

    # The busiest routes come first, and straight into the app: an included router is matched
    # through a second layer on every request.
    modules = (combats, odds, games, books, designations)
    routes = [*module.routes.routes for module in modules]
    app = FastAPI(
        title="wif-kamikaze",
        version=__version__,
        description=ABOUT,
        routes=[*routes, *health.routes, *site.routes()],
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        exception_handlers=dict.fromkeys(HANDLED, answer_error),
        # The service makes no outbound calls, whatever the environment asks of FastAPI.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.services = services
    app.openapi = partial(describe, app)  # type: ignore[method-assign]
    return Gate(app, hosts)
