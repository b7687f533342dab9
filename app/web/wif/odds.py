"""The odds of a combat from where it stands, and the advice on kamikazes."""

from fastapi import Response

from ...campaign import odds
from ...procedures.wif.requests import Weights
from ..page import Page, Pages
from . import plots

pages = Pages()


@pages.anywhere("GET", "/combats/{id}/odds")
async def show_odds(page: Page, id: str) -> Response:
    situation = page.database.read(odds.of_combat, page.caller, id)
    found = await page.services.odds.run("odds", situation)
    return page.render("odds", id=id, odds=found, advice=None, plots=plots)


@pages.anywhere("GET", "/combats/{id}/advice")
async def show_advice(page: Page, id: str) -> Response:
    situation = page.database.read(odds.before_declaration, page.caller, id)
    found = await odds.advise(page.services.odds, situation, Weights())
    return page.render("odds", id=id, odds=None, advice=found, plots=plots)
