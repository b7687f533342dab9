"""What the odds are asked about. The server builds this without loading NumPy."""

from typing import Any

from msgspec import Struct

from app.charts.book import Book
from app.referee.journal import Entry
from app.rules.units import Battle

# Seconds. docs/odds.md states them.
ODDS_BUDGET = 5.0
ADVICE_BUDGET = 7.0


class Situation(Struct, frozen=True):
    battle: Battle
    book: Book
    # By side. Only what the caller may see.
    orders: dict[str, dict[str, Any]]
    # Answers by key, settled or sent ahead, in the journal's form.
    answers: dict[str, Entry]
    # Aircraft that a stored combat has already lost or sent home.
    gone: frozenset[str] = frozenset()
