"""Odds and advice, for programs that use the client."""

from ..procedures.wif.odds.models import Advice, Comparison, Odds
from ..procedures.wif.odds.sea_models import EngagementOdds, RoundOdds

__all__ = ["Advice", "Comparison", "EngagementOdds", "Odds", "RoundOdds"]
