"""The hex grain that a charge follows (A25.231), and the ways that it lets a unit go."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from .hexes import DIRECTIONS, Hex, hex_at


class Grain(NamedTuple):
    target: Hex
    # The directions of its last two steps into the target. It takes them in turn for ever.
    first: int
    second: int

    @property
    def alternates(self) -> bool:
        return self.first != self.second

    def hex(self, steps: int) -> Hex:
        """The hex so many steps beyond the target, or before it if they are negative."""
        pairs, odd = divmod(steps, 2)
        return self.target.step(self.first, pairs + odd).step(self.second, pairs)

    @property
    def names(self) -> list[str]:
        """Its last three hexes, by which a player names it."""
        return [self.hex(steps).name for steps in (-2, -1, 0)]

    @property
    def _forward(self) -> range:
        if self.alternates:
            return range(min(self.first, self.second), max(self.first, self.second) + 1)
        return range(self.first - 1, self.first + 2)

    def forward_of(self, hex: Hex) -> list[Hex]:
        return [hex.step(direction) for direction in self._forward]

    def sides_of(self, hex: Hex) -> list[Hex]:
        return [hex.step(self._forward[0] - 1), hex.step(self._forward[-1] + 1)]


def grains_into(target: Hex) -> list[Grain]:
    """All 18. A direction is left as -1 or 6, so that neighbouring ones always differ by 1."""
    return [Grain(target, way, way + turn) for way in DIRECTIONS for turn in (-1, 0, 1)]


@lru_cache(maxsize=1024)
def grain_named(names: tuple[str, ...]) -> Grain:
    return next(grain for grain in grains_into(hex_at(names[-1])) if grain.names == list(names))


@lru_cache(maxsize=8192)
def range_from(grain: Grain, hex: Hex, beyond_target: bool = True) -> int:
    # A hex of the grain that is more than twice as far out is further off than the target itself.
    reach = 2 * hex.distance(grain.target)
    last = reach if beyond_target else 0
    return min(hex.distance(grain.hex(steps)) for steps in range(-reach, last + 1))


def closest_grains(target: Hex, hexes: Collection[Hex]) -> list[Grain]:
    """Those that come nearest to one of the hexes on their way into the target."""
    ranges = {
        grain: min(range_from(grain, hex, beyond_target=False) for hex in hexes)
        for grain in grains_into(target)
    }
    least = min(ranges.values())
    return sorted((grain for grain in ranges if ranges[grain] == least), key=lambda g: g.names)
