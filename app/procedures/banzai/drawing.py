"""The map as shapes in pixels. It is never scaled down, so that its text stays readable."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from .grain import grain_named
from .hexes import COLUMNS, Hex, hex_at
from .models import BanzaiCharge, Charger

# From a hex's centre to a corner, and to the middle of a side.
RADIUS, HALF_HEIGHT = 44, 38
CHIP_LETTERS = 6


class Point(NamedTuple):
    x: int
    y: int


class Chip(NamedTuple):
    """A counter on the map, or a stack that has no room to be spread out."""

    ids: list[str]
    enemy: bool
    range_counter: bool = False

    @property
    def label(self) -> str:
        if self.ids[1:]:
            return f"\N{MULTIPLICATION SIGN}{len(self.ids)}"
        id = self.ids[0]
        return id if len(id) <= CHIP_LETTERS else f"{id[: CHIP_LETTERS - 1]}…"


class Drawing:
    outline = " ".join(
        f"{x * RADIUS // 2},{y * HALF_HEIGHT}"
        for x, y in ((-2, 0), (-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1))
    )

    def __init__(self, play: BanzaiCharge, units: Mapping[str, Charger]) -> None:
        """`units` may be further on than the play's own, while an impulse is planned."""
        self._enemies, self._units = play.forces.enemies_in, units
        self._target = play.forces.target_hex
        self._friends: dict[str, list[str]] = {}
        for id, unit in units.items():
            if unit.fate != "lost":
                self._friends.setdefault(unit.hex, []).append(id)
        # The frame follows the play's own units, so that it stays still during an impulse.
        shown = {hex_at(hex) for hex in self._enemies}
        for unit in play.units.values():
            shown.update(map(hex_at, (*unit.left, unit.hex)), hex_at(unit.hex).neighbours)
        columns, depths = (range(min(axis), max(axis) + 1) for axis in zip(*shown, strict=True))
        self._corner = Hex(columns[0], depths[0])
        self.hexes = [Hex(c, d).name for c in columns for d in depths if c % 2 == d % 2]
        far = self._centre(Hex(columns[-1], depths[-1]))
        self.width, self.height = far.x + RADIUS + 2, far.y + HALF_HEIGHT + 2

    def _centre(self, hex: Hex) -> Point:
        across, down = hex.column - self._corner.column, hex.depth - self._corner.depth
        return Point(RADIUS + 2 + across * RADIUS * 3 // 2, 2 + (down + 1) * HALF_HEIGHT)

    def centre(self, hex: str) -> Point:
        return self._centre(hex_at(hex))

    def middle(self, in_hand: str | None) -> Point:
        """Where to look: at the unit in hand, or else between the first unit and the target."""
        if in_hand:
            return self.centre(self._units[in_hand].hex)
        first, target = (
            self.centre(next(iter(self._units.values())).hex),
            self._centre(self._target),
        )
        return Point((first.x + target.x) // 2, (first.y + target.y) // 2)

    def _line(self, hexes: Iterable[Hex]) -> str:
        return " ".join(f"{x},{y}" for x, y in map(self._centre, hexes))

    def grain(self, names: Iterable[str], beyond_target: bool) -> str:
        steps = range(-COLUMNS, COLUMNS if beyond_target else 1)
        return self._line(map(grain_named(tuple(names)).hex, steps))

    def trail(self, id: str) -> str:
        unit = self._units[id]
        return self._line(map(hex_at, (*unit.left, unit.hex)))

    def arrow(self, id: str, to: str) -> str:
        """A short stroke over the side that the unit would cross."""
        start, end = self.centre(self._units[id].hex), self.centre(to)
        return " ".join(
            f"{start.x + (end.x - start.x) * part:.0f},{start.y + (end.y - start.y) * part:.0f}"
            for part in (0.42, 0.6)
        )

    def chips(self, hex: str) -> list[Chip]:
        """At most two, which is all that a hex has room for."""
        enemies, friends = self._enemies.get(hex, []), self._friends.get(hex, [])
        fit = len(enemies) + len(friends) <= 2
        stacks = [[id] for id in enemies + friends] if fit else filter(None, (enemies, friends))
        return [
            Chip(ids, enemy=True)
            if ids[0] in enemies
            else Chip(ids, False, any(self._units[id].range_counter for id in ids))
            for ids in stacks
        ]
