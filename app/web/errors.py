"""Errors that no page caught: a page for a browser, and problem details for a program."""

from urllib.parse import quote

from fastapi import Request, Response
from starlette.exceptions import HTTPException

from ..api import problems
from ..errors import InDoubt, Malformed, NotFound, Refusal, TooLarge
from .page import STRAY, Page


async def answer_error(request: Request, error: Exception) -> Response:
    page, path = Page(request.scope), request.scope["path"]
    if path.startswith("/v1/") or "text/html" not in request.headers.get("accept", ""):
        return await problems.answer_error(request, error)
    fault: Refusal = InDoubt("Something went wrong on the server.")
    if isinstance(error, HTTPException):
        if request.method == "GET" and (better := _meant(path, error.status_code)):
            return page.go_to(quote(better))
        fault = {
            404: NotFound("There is no page at this address. A mail may have cut the link short."),
            413: TooLarge("That is too much to send at once. Try a smaller file."),
        }.get(error.status_code, Malformed("That form could not be read. Go back, and try again."))
    return page.render("refused", fault)


def _meant(path: str, status: int) -> str | None:
    """A form's own address leads to the page that has the form."""
    meant = path.rpartition("/")[0] if status == 405 else path.rstrip(STRAY + "/")
    # Two slashes would name another host.
    return None if meant == path else "/" + meant.lstrip("/")
