"""All the pages and static files."""

from fastapi import Response
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from ..api.call import OPEN
from ..api.kinds import KINDS
from ..errors import NotFound
from ..procedures.registry import PROCEDURES
from . import books, checking, games, home, notices, opening, plays
from .page import HEADERS, HERE, PROCEDURE_FILES, Page, Pages
from .wif import counters, designating, engagements, odds, orders
from .wif.set_up import opening as fights
from .wif.set_up import own_force

pages = Pages()


@pages.get("/docs", openapi_extra=OPEN)
async def docs(page: Page) -> Response:
    response = page.render("docs")
    # Swagger UI sets styles on its elements.
    policy = HEADERS["Content-Security-Policy"] + "; style-src 'self' 'unsafe-inline'"
    response.headers["Content-Security-Policy"] = policy
    return response


@pages.get("/problems/{kind}", openapi_extra=OPEN)
async def problem(page: Page, kind: str) -> Response:
    if kind not in KINDS:
        raise NotFound("There is no such kind of problem.")
    return page.render("problem", kind=kind, kinds=KINDS)


def routes() -> list[BaseRoute]:
    wif = (orders, counters, designating, fights, own_force, odds, engagements)
    modules = (home, games, checking, notices, books, *wif)
    return [
        *[*module.pages.routes for module in modules],
        *[*opening.pages_of(each).routes for each in PROCEDURES.values() if not each.set_up_page],
        *[*plays.pages_of(each).routes for each in PROCEDURES.values()],
        *pages.routes,
        Mount("/static/swagger", StaticFiles(packages=[("fastapi_offline", "static")])),
        *[
            Mount(
                f"/static/{each.collection}", StaticFiles(directory=PROCEDURE_FILES / each.static)
            )
            for each in PROCEDURES.values()
            if each.static
        ],
        Mount("/static", StaticFiles(directory=HERE / "static")),
    ]
