"""The list of procedures, and what World in Flames plugs into a game.

The shell reaches a procedure only through here.
"""

from importlib import import_module

from ..charts.book import Book, practice_book
from ..referee.procedure import Procedure
from .wif.counters.counter import Counters, counters_of
from .wif.orders.models import NO_ORDERS, Orders
from .wif.requests import GameRulesRequest
from .wif.roster import Roster, list_designated, roster_of
from .wif.sides import ADJECTIVES as SEATS
from .wif.sides import SideName
from .wif.units import GameRules, Options

__all__ = [
    "NO_ORDERS",
    "SEATS",
    "Counters",
    "GameRules",
    "GameRulesRequest",
    "Options",
    "Orders",
    "Roster",
    "SideName",
    "counters_of",
    "list_designated",
    "roster_of",
]

# Each folder has a module `procedure`, whose PROCEDURE is a subclass of Procedure.
FOLDERS = (
    "wif.combat",
    "wif.engagement",
    "roll",
    "banzai",
    "henderson",
    "saipan",
)

_LISTED: list[Procedure] = [
    import_module(f".{folder}.procedure", __package__).PROCEDURE(SEATS) for folder in FOLDERS
]
PROCEDURES = {procedure.name: procedure for procedure in _LISTED}
COLLECTIONS = {procedure.collection: procedure for procedure in _LISTED}
# Whatever was stored or recorded without a procedure's name is of this one.
FIRST = _LISTED[0]
CHARTS = {chart.name: chart for procedure in _LISTED for chart in procedure.charts}
# The charts that a game's own book has.
GAME_CHARTS = {chart.name: chart for each in _LISTED if each.in_games for chart in each.charts}


def practice() -> Book:
    return practice_book(tuple(CHARTS.values()))
