"""The odds of a combat from where it stands, and the advice on kamikazes."""

from collections.abc import Mapping
from typing import TypedDict

from fastapi import Response

from ...api.leaving import while_connected
from ...campaign import odds
from ...procedures.wif.odds.models import Advice, Odds
from ...procedures.wif.odds.situation import Situation
from ..page import Page, Pages
from . import plots, weights

pages = Pages()


class Advised(TypedDict):
    """What advice.html shows."""

    advice: Advice
    worths: weights.Worths


async def odds_for(page: Page, situation: Situation) -> Odds:
    return await while_connected(page, page.services.odds.run("odds", situation))


async def advice_for(page: Page, situation: Situation, form: Mapping[str, str]) -> Advised:
    """By the weights in the form."""
    given = weights.read(form, situation.battle)
    advice = await while_connected(page, odds.advise(page.services.odds, situation, given))
    return Advised(advice=advice, worths=weights.shown(given, situation.battle))


@pages.anywhere("GET", "/combats/{id}/odds")
async def show_odds(page: Page, id: str) -> Response:
    situation = page.database.read(odds.of_combat, page.caller, id)
    found = await odds_for(page, situation)
    return page.render("odds", id=id, odds=found, advice=None, plots=plots)


@pages.anywhere("GET", "/combats/{id}/advice")
async def show_advice(page: Page, id: str) -> Response:
    situation = page.database.read(odds.before_declaration, page.caller, id)
    advised = await advice_for(page, situation, page.query_params)
    return page.render("odds", None, id=id, odds=None, plots=plots, **advised)
