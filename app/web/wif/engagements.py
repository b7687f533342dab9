"""The odds of an engagement from where it stands, and the advice on kamikazes."""

from fastapi import Response

from ...api.leaving import while_connected
from ...campaign import engagements
from ...procedures.wif.odds.models import Odds
from ..page import Page, Pages
from . import plots
from .odds import Advised, advice_for

pages = Pages()
BANDS = ("1 to 3", "4 to 7", "8 or more")


def _in_bands(spread: dict[str, float]) -> dict[str, float]:
    """The chances of surprise points, grouped by what they can buy."""
    bands = dict.fromkeys(BANDS, 0.0)
    for points, chance in spread.items():
        bands[BANDS[min(int(points) // 4, 2)]] += chance
    return bands


def _show(
    page: Page, id: str, title: str, odds: Odds | None, advised: Advised | None = None
) -> Response:
    shown = {"odds": odds, "advice": None, "plots": plots, "in_bands": _in_bands, **(advised or {})}
    return page.render("wif/templates/sea_odds", None, id=id, title=title, **shown)


@pages.anywhere("GET", "/engagements/{id}/odds")
async def show_odds(page: Page, id: str) -> Response:
    position = page.database.read(engagements.of_stored, page.caller, id)
    found = await while_connected(page, engagements.whole(page.services.odds, position))
    return _show(page, id, "Odds to the end", found)


@pages.anywhere("GET", "/engagements/{id}/odds/next-round")
async def show_round_odds(page: Page, id: str) -> Response:
    position = page.database.read(engagements.of_stored, page.caller, id)
    found = await while_connected(page, engagements.next_round(page.services.odds, position))
    return _show(page, id, f"Odds of round {found.round}", found)


@pages.anywhere("GET", "/engagements/{id}/advice")
async def show_advice(page: Page, id: str) -> Response:
    situation = page.database.read(engagements.before_declaration, page.caller, id)
    advised = await advice_for(page, situation, page.query_params)
    return _show(page, id, "Are kamikazes worth it in this round?", None, advised)
