"""The sheet of one fight, in which every row must be understood."""

from collections.abc import Collection

from msgspec.structs import replace

from ....errors import Malformed
from ..requests import MOST_SHIPS
from .columns import AT_SEA, TITLES
from .ids import Ids
from .tables import Tables, check_blanks
from .units import ForceSheet, SheetShip, SheetUnit


def read_forces(data: bytes | str, taken: set[str], wanted: Collection[str] = ()) -> ForceSheet:
    """New ids avoid `taken`, and are added to it. `wanted` names the AT_SEA fields to read."""
    tables, ids = Tables(AT_SEA.keys() - wanted), Ids(taken)
    vital = TITLES.keys() - AT_SEA.keys() | set(wanted)
    units: list[SheetUnit] = []
    for sheet, lines in tables.read(data):
        with sheet.named_in_faults():
            for line in lines:
                line.check_unknown_columns(vital)
                line.check_ratings()
                unit, count = line.unit()
                if not isinstance(unit, SheetShip) or count < 2:
                    units += [replace(unit, id=ids.claim(unit.id)) for _ in range(count)]
                elif count > MOST_SHIPS:
                    raise line.fault("count", f"a side has at most {MOST_SHIPS} ships.")
                else:
                    units.append(replace(unit, id=ids.claim(unit.id, count), count=count))
            check_blanks(lines)
    if not units:
        raise Malformed("There are no units under the header.")
    return ForceSheet.of(units, tables.warnings)
