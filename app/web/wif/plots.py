"""The numbers behind the odds plots."""

import math
from typing import NamedTuple

from ...procedures.wif.charts import severity
from ...procedures.wif.odds.models import Odds, StrikeOdds

MOST_BARS = 8
# A chance below this would be an invisible bar.
FAINT = 0.005


class Bars(NamedTuple):
    label: str
    # One chance for each of the odds compared.
    chances: list[float]


def strike_bars(compared: list[Odds], side: str) -> list[Bars]:
    """The chance of each chart result; of each number of factors where there is no chart."""
    strikes = [odds.strikes.get(side, StrikeOdds(factors={}, results={})) for odds in compared]
    on_chart = any(strike.results for strike in strikes)
    series = [strike.results if on_chart else strike.factors for strike in strikes]
    labels = {label for chances in series for label, p in chances.items() if p >= FAINT}
    ordered = sorted(labels, key=_by_severity if on_chart else int)
    return [Bars(label, [chances.get(label, 0) for chances in series]) for label in ordered]


def _by_severity(result: str) -> tuple[float, str]:
    """Where no hits are placed, the odds go on past a cell that the book lacks."""
    return math.inf if result == "unknown" else severity(result), result


def ships_sunk(compared: list[Odds]) -> list[Bars]:
    return _likeliest([{id: s.destroyed for id, s in odds.ships.items()} for odds in compared])


def ships_damaged(compared: list[Odds]) -> list[Bars]:
    return _likeliest([{id: s.damaged for id, s in odds.ships.items()} for odds in compared])


def aircraft_destroyed(compared: list[Odds]) -> list[Bars]:
    return _likeliest([{id: p.destroyed for id, p in odds.aircraft.items()} for odds in compared])


def turned_face_down(compared: list[Odds]) -> list[Bars]:
    return _likeliest([{id: u.face_down for id, u in o.ground_units.items()} for o in compared])


def _likeliest(series: list[dict[str, float]]) -> list[Bars]:
    """The units most likely to meet a fate. Each series gives their chances of it, by id."""
    bars = [Bars(unit, [chances.get(unit, 0) for chances in series]) for unit in series[-1]]
    likely = sorted((b for b in bars if max(b.chances) >= FAINT), key=lambda b: -max(b.chances))
    return likely[:MOST_BARS]
