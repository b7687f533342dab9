"""What the odds are asked about. The server builds this without loading NumPy."""

from msgspec import Struct

from ....charts.book import Book
from ....referee.journal import Settled
from ..orders.models import Orders
from ..units import Battle

# Seconds. docs/odds.md states them.
ODDS_BUDGET = 5.0
ADVICE_BUDGET = 7.0


class Situation(Struct, frozen=True):
    battle: Battle
    book: Book
    # By side. Only what the caller may see.
    orders: dict[str, Orders]
    # Answers by key, settled or sent ahead.
    answers: dict[str, Settled]
    # Aircraft that a stored combat has already lost or sent home.
    gone: frozenset[str] = frozenset()
