"""Standing orders, for programs that use the client."""

from ..procedures.wif.orders.models import AbortWhen, BreakOffWhen, Orders, SurprisePlan

__all__ = ["AbortWhen", "BreakOffWhen", "Orders", "SurprisePlan"]
