"""Odds and advice, for programs that use the client."""

from ..procedures.wif.odds.models import Advice, Comparison, Odds

__all__ = ["Advice", "Comparison", "Odds"]
