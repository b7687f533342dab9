"""A side's units from a spreadsheet, under the headers that players use."""

from app.force_sheet.columns import KINDS
from app.force_sheet.ids import free_id
from app.force_sheet.tables import read_forces

__all__ = ["KINDS", "free_id", "read_forces"]
