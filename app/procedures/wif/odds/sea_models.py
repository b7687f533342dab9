"""The odds of an engagement."""

from .models import Odds


class EngagementOdds(Odds):
    """Each unit's fate at the very end. `strikes` and `ground_units` are empty."""

    ended: dict[str, float]
    aborted_by: dict[str, float]
    rounds: dict[str, float]
    """The chance of each number of searches, those already made included."""


class RoundOdds(Odds):
    """What one round does to the units that are left, if both sides stay for it."""

    round: int
    found: dict[str, float]
    """The chance that `axis` finds, that `allies` does, and of `both` and `neither`. Exact."""
    surprise: dict[str, dict[str, float]]
    """By side: the chance of each number of points above 0. Exact."""
