"""One chart as far as it is known: its printed bands, and the readings given for its cells."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ..errors import Conflict, Illegal
from .bands import FAR, Band, lone

NONE = "none"
MOST_READINGS = 5_000


class Reading(Struct, frozen=True, omit_defaults=True):
    """What somebody read at a column and row, with the printed bands if he gave them."""

    column: int
    row: int
    value: str
    shift: int = 0
    columns: Band | None = None
    rows: Band | None = None
    by: str = ""
    at: str = ""
    # "grid", "combat" or "correction".
    source: str = "grid"
    combat: str | None = None
    was: str | None = None


class Address(NamedTuple):
    """A cell. `shift` is the part of a shift that the known bands could not follow."""

    columns: Band
    rows: Band
    shift: int = 0

    def covers(self, other: Address) -> bool:
        pairs = (self.columns, other.columns), (self.rows, other.rows)
        inside = all(band.low in own and band.high in own for own, band in pairs)
        # A shifted cell is wherever the known bands lead.
        return inside or self.shift != other.shift

    def __str__(self) -> str:
        shifted = f" shifted {self.shift:+}" if self.shift else ""
        return f"column {self.columns}{shifted}, row {self.rows}"


class Axis:
    def __init__(self, bands: Iterable[Band | None]) -> None:
        self.bands = sorted({band for band in bands if band and band.printed})
        self._lows = [band.low for band in self.bands]
        self.band_of = lru_cache(1024)(self._band_of)

    def _band_of(self, value: int) -> Band:
        place = bisect_right(self._lows, value) - 1
        return self.bands[place] if place >= 0 and value in self.bands[place] else lone(value)

    def admits(self, band: Band | None) -> bool:
        return not band or all(band == own or not band.overlaps(own) for own in self.bands)


class Chart(Struct, frozen=True, dict=True, omit_defaults=True):
    # The bands of the loaded grid. Readings bring their own.
    columns: tuple[Band, ...] = ()
    rows: tuple[Band, ...] = ()
    readings: tuple[Reading, ...] = ()

    @cached_property
    def across(self) -> Axis:
        return Axis([*self.columns, *(reading.columns for reading in self.readings)])

    @cached_property
    def down(self) -> Axis:
        return Axis([*self.rows, *(reading.rows for reading in self.readings)])

    @cached_property
    def cells(self) -> dict[Address | None, Reading]:
        """The first reading of each cell."""
        return {self.place(reading): reading for reading in reversed(self.readings)}

    @property
    def values(self) -> dict[Address, str]:
        return {address: reading.value for address, reading in self.cells.items() if address}

    def address(self, column: int, row: int, shift: int = 0) -> Address | None:
        """Where a look-up lands; None if it is shifted off the low edge of the chart."""
        band = self.across.band_of(column)
        while shift and band.printed:
            if shift > 0 and band.high == FAR:
                shift = 0
                break
            neighbour = self.across.band_of(band.high + 1 if shift > 0 else band.low - 1)
            if not neighbour.printed:
                if shift < 0 and band.low <= 1:
                    return None
                break
            band, shift = neighbour, shift - (1 if shift > 0 else -1)
        return Address(band, self.down.band_of(row), shift)

    def place(self, reading: Reading) -> Address | None:
        return self.address(reading.column, reading.row, reading.shift)

    def value(self, column: int, row: int, shift: int = 0) -> str | None:
        address = self.address(column, row, shift)
        if address is None:
            return NONE
        return reading.value if (reading := self.cells.get(address)) else None

    def checked(self) -> Chart:
        """This chart, unless its bands overlap or two readings of one cell differ."""
        if len(self.readings) > MOST_READINGS:
            raise Illegal(f"A chart holds at most {MOST_READINGS} cells.")
        for name, axis in (("column", self.across), ("row", self.down)):
            for first, second in pairwise(axis.bands):
                if first.overlaps(second):
                    raise Illegal(f"The {name} bands '{first}' and '{second}' overlap.")
        # Where every reading has a cell to itself, none can contradict another.
        alone = len(self.cells) == len(self.readings) and None not in self.cells
        for reading in () if alone else self.readings:
            known = self.value(reading.column, reading.row, reading.shift)
            if known != reading.value:
                raise Illegal(
                    f"The cell at {self.place(reading) or 'a shift below the first column'} "
                    f"cannot be both {known} and {reading.value}. Check the reading and its "
                    "bands, or correct the book first."
                )
        return self

    def learning(self, *readings: Reading) -> Chart:
        facts = [*_spread(reading) for reading in readings]
        return replace(self, readings=(*self.readings, *facts)).checked()

    def filling(self, readings: Iterable[Reading]) -> Chart:
        """Learns these, except where the cell is known to say something else."""
        return self.learning(
            *(r for r in readings if self.value(r.column, r.row, r.shift) in (None, r.value))
        )

    def reads_like(self, other: Chart) -> bool:
        same_bands = (self.across.bands, self.down.bands) == (other.across.bands, other.down.bands)
        return same_bands and self.values == other.values

    def forgetting(self, column: int, row: int, shift: int) -> Chart:
        address = self.address(column, row, shift)
        return replace(self, readings=tuple(r for r in self.readings if self.place(r) != address))

    def correcting(self, reading: Reading) -> Chart:
        """The cell takes this reading instead. Its bands stay unless the reading gives others."""
        address, was = self.place(reading), self.value(reading.column, reading.row, reading.shift)
        readings = tuple(
            replace(
                old,
                value=reading.value,
                by=reading.by,
                at=reading.at,
                source=reading.source,
                was=was,
                columns=None if reading.columns else old.columns,
                rows=None if reading.rows else old.rows,
            )
            if self.place(old) == address
            else old
            for old in self.readings
        )
        return replace(self, readings=readings).learning(replace(reading, was=was))

    def editing(self, shown: Chart, typed: Chart) -> Chart:
        """Makes the changes that turn the grid `shown` into `typed`. Newer cells stay."""
        before, after, now = shown.values, typed.values, self.values
        changed = {cell for cell in before | after if before.get(cell) != after.get(cell)}
        columns_gone = set(shown.across.bands) - set(typed.across.bands)
        rows_gone = set(shown.down.bands) - set(typed.down.bands)
        for cell, value in now.items():
            touched = cell in changed or cell.columns in columns_gone or cell.rows in rows_gone
            if touched and value not in (before.get(cell), after.get(cell)):
                raise Conflict(
                    f"The cell at {cell} is now {value}: it has changed since this grid was "
                    "opened. Open the chart again."
                )
        kept = [
            replace(
                reading,
                columns=None if reading.columns in columns_gone else reading.columns,
                rows=None if reading.rows in rows_gone else reading.rows,
            )
            for reading in self.readings
            if self.place(reading) not in changed
        ]
        return Chart(
            tuple(sorted({*self.across.bands, *typed.across.bands} - columns_gone)),
            tuple(sorted({*self.down.bands, *typed.down.bands} - rows_gone)),
            (*kept, *(reading for reading in typed.readings if typed.place(reading) in changed)),
        ).checked()

    def loading(self, grid: Chart) -> Chart:
        """The grid replaces the last one. What was learnt stays wherever the grid is silent."""
        learnt = tuple(
            replace(
                reading,
                columns=reading.columns if grid.across.admits(reading.columns) else None,
                rows=reading.rows if grid.down.admits(reading.rows) else None,
            )
            for reading in self.readings
            if reading.source != "grid"
        )
        both = replace(grid, readings=grid.readings + learnt)
        agreeing = tuple(r for r in learnt if both.value(r.column, r.row, r.shift) == r.value)
        # The learnt ones go first, so that a cell still says who first read it.
        return replace(grid, readings=agreeing + grid.readings).checked()


def _spread(reading: Reading) -> list[Reading]:
    """A reading as the facts that it states. A shifted one may give the band that it landed on."""
    column, columns, shift = reading.column, reading.columns, reading.shift
    if reading.rows and reading.row not in reading.rows:
        raise Illegal(f"The row band '{reading.rows}' does not hold row {reading.row}.")
    if not columns or column in columns:
        return [reading]
    if not shift:
        raise Illegal(f"The column band '{columns}' does not hold column {column}.")
    if (columns.low > column) != (shift > 0):
        raise Illegal(f"A shift of {shift:+} from column {column} cannot land on '{columns}'.")
    return [replace(reading, column=columns.sample, shift=0), replace(reading, columns=None)]
