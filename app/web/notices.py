"""Choosing where to be told, stopping the mail, and signing in through it."""

from fastapi import Response
from pydantic import TypeAdapter

from ..api.call import OPEN
from ..errors import Refusal
from ..schemas.notices import NoticesRequest
from ..service import notices, recovery
from ..store.notices import subscribers
from ..text.fields import parsed
from .home import secret_in
from .page import SEAT_COOKIE, STRAY, Page, Pages

pages = Pages()
NOTICES = TypeAdapter(NoticesRequest)


def _show(page: Page, fault: Refusal | None = None, secret: str | None = None) -> Response:
    own = page.database.read(notices.show, page.caller, page.game_id)
    everyone = page.database.read(subscribers, page.game_id)
    mailed = any(each.side == page.caller.side and each.confirmed for each in everyone)
    settings = page.services.settings
    return page.render("notices", fault, own=own, mailed=mailed, secret=secret, settings=settings)


@pages.get("/games/{game}/notices")
async def show(page: Page) -> Response:
    return _show(page)


@pages.post("/games/{game}/notices")
async def change(page: Page) -> Response:
    form, write, seat = page.fields, page.database.write, (page.caller, page.game_id)
    try:
        if "code" in form:
            result = await write(notices.confirm, *seat, form["code"])
        else:
            given = {
                name: form[name].strip() or None
                for name in NoticesRequest.model_fields
                if name in form
            }
            result = await write(
                notices.change, *seat, parsed(NOTICES, given), page.services.settings
            )
    except Refusal as fault:
        result = fault
    if isinstance(result, Refusal):
        return _show(page, result)
    if result.secret and "webhook" in form:
        return _show(page, secret=result.secret)
    return page.go_to(f"{page.base}/notices")


# Opening the link only shows a button, since mail scanners open links.
@pages.get("/unsubscribe/{id}", openapi_extra=OPEN)
async def offer_to_stop(page: Page, id: str) -> Response:
    return page.render("unsubscribe")


@pages.post("/unsubscribe/{id}", openapi_extra=OPEN)
async def stop(page: Page, id: str) -> Response:
    await page.database.write(notices.unsubscribe, id)
    return page.render("unsubscribe")


@pages.get("/games/{game}/recover", openapi_extra=OPEN)
async def offer_to_sign_in(page: Page) -> Response:
    return page.render("recover")


@pages.post("/games/{game}/recover", openapi_extra=OPEN)
async def recover(page: Page) -> Response:
    form, id, settings = page.fields, page.game_id, page.services.settings
    try:
        if "email" in form:
            await page.database.write(recovery.ask, id, form["email"], page.way_back, settings)
            return page.render("recover")
        secret, lost = secret_in(page).rstrip(STRAY), "lost" in form
        token, path = await page.database.write(recovery.use, id, secret, lost)
    except Refusal as fault:
        return page.render("recover", fault)
    return page.go_to(f"{path}#", (SEAT_COOKIE + id, token))
