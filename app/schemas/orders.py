"""Standing orders, for programs that use the client."""

from ..procedures.wif.orders.models import BreakOffWhen, Orders, SurprisePlan

__all__ = ["BreakOffWhen", "Orders", "SurprisePlan"]
