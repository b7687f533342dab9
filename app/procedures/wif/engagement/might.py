"""What some of a side's units could do to the enemy's, for a player or his orders to weigh."""

from collections.abc import Iterable
from typing import NamedTuple

from ..combat.line_up import roles_for
from ..combat.state import Sortie
from ..combat.variants import VARIANTS
from .area import SeaArea
from .state import State


class Might(NamedTuple):
    planes: int = 0
    ships: int = 0
    # The air-to-air ratings of the planes that can be fighters, each counting at least 1.
    fighters: int = 0
    # The air-to-sea factors of the planes that can be bombers.
    bombs: int = 0
    # The ships' attack factors. One whose factor is not given counts 1, since it may fire.
    guns: float = 0

    def in_the_air(self, enemy: Might) -> float:
        """A fighter's rating counts half, which puts it on the scale of a bomber's factors."""
        return (self.bombs if enemy.ships else 0) + (self.fighters / 2 if enemy.planes else 0)

    def on_the_surface(self, enemy: Might) -> float:
        return self.guns if enemy.ships else 0

    def against(self, enemy: Might) -> float:
        return self.in_the_air(enemy) + self.on_the_surface(enemy)

    def is_outmatched_by(self, enemy: Might) -> bool:
        return enemy.against(self) >= 2 * self.against(enemy)


def might_of(area: SeaArea, state: State, ids: Iterable[str]) -> Might:
    planes = ships = fighters = bombs = 0
    guns = 0.0
    for id in ids:
        if ship := area.ships.get(id):
            attack = 1 if ship.attack is None else ship.attack
            ships, guns = ships + 1, guns + (attack / 2 if id in state.damage else attack)
        else:
            rating, payload = _flying(area, id)
            planes, fighters, bombs = planes + 1, fighters + rating, bombs + payload
    return Might(planes, ships, fighters, bombs, guns)


def _flying(area: SeaArea, id: str) -> tuple[int, int]:
    """What a plane adds as a fighter, and as a bomber."""
    known: dict[str, tuple[int, int]] = area.memo.setdefault(Might, {})
    if id not in known:
        plane, variant = area.planes[id], VARIANTS[area.variant]
        roles = roles_for(area, area.side_of[id], plane)
        shoots = "fighter" in roles and not variant.bracketed(plane)
        payload = variant.payload(area, Sortie(id, face_down=plane.face_down))[0]
        known[id] = max(1, plane.air_to_air) if shoots else 0, payload if "bomber" in roles else 0
    return known[id]
