"""The facts of an engagement: every unit that is in the sea area, or in range of it."""

from functools import cached_property

from ..sides import SIDES
from ..units import FOUL, Battle, Force

SECTIONS = range(5)


class SeaForce(Force, frozen=True):
    surprised: bool = False


class SeaArea(Battle, frozen=True, dict=True):
    """Each round's combat is a battle of some of these units."""

    axis: SeaForce
    allies: SeaForce

    def force(self, side: str) -> SeaForce:
        return self.axis if side == "axis" else self.allies

    @property
    def foul(self) -> bool:
        return self.weather in FOUL

    @cached_property
    def section(self) -> dict[str, int]:
        """Each unit's section, by id. A plane with a carrier is in its carrier's."""
        sections = {id: ship.section or 0 for id, ship in self.ships.items()}
        for id, plane in self.planes.items():
            sections[id] = sections[plane.carrier] if plane.carrier else plane.section or 0
        return sections

    @cached_property
    def side_of(self) -> dict[str, str]:
        return {id: side for side in SIDES for id in self.force(side).ids}

    def may_spend(self, points: int) -> list[str]:
        # Nobody knows before the search.
        return list(SIDES)
