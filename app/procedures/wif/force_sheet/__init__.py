"""A side's units from a spreadsheet, under the headers that players use."""

from .columns import KINDS
from .ids import free_id
from .tables import read_forces

__all__ = ["KINDS", "free_id", "read_forces"]
