"""All the pages and static files."""

from fastapi import Response
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from app.api.call import OPEN
from app.web import books, combat, games, home, orders, roster, set_up
from app.web.page import HEADERS, Page, Pages

pages = Pages()


@pages.get("/docs", openapi_extra=OPEN)
async def docs(page: Page) -> Response:
    response = page.render("docs")
    # Swagger UI sets styles on its elements.
    policy = HEADERS["Content-Security-Policy"] + "; style-src 'self' 'unsafe-inline'"
    response.headers["Content-Security-Policy"] = policy
    return response


def routes() -> list[BaseRoute]:
    modules = (home, games, orders, roster, books, set_up, combat)
    return [
        *[*module.pages.routes for module in modules],
        *pages.routes,
        Mount("/static/swagger", StaticFiles(packages=[("fastapi_offline", "static")])),
        Mount("/static", StaticFiles(packages=[("app.web", "static")])),
    ]
