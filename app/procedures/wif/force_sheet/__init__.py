"""A side's units from a spreadsheet, under the headers that players use."""

from .columns import AT_SEA, KINDS
from .counter_list import read_counter_list
from .fight import read_forces
from .ids import free_id
from .units import ForceSheet

__all__ = ["AT_SEA", "KINDS", "ForceSheet", "free_id", "read_counter_list", "read_forces"]
