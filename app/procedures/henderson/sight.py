"""M5 and M6: who can see whom, who can fire on whom, and the chances."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from .keys import SIDES_OF_A_DIE
from .models import Approach, Japanese, Marine, MarineStanding, Perimeter


class SightLine(NamedTuple):
    target: str
    # Why the Marine cannot fire along it, if he cannot.
    objection: str | None
    kill: float


@cache
def chance_of_any(faces: int, dice: int) -> float:
    """That at least one of the dice shows one of so many faces."""
    throws: int = SIDES_OF_A_DIE**dice
    misses: int = (SIDES_OF_A_DIE - max(faces, 0)) ** dice
    return (throws - misses) / throws


def chance_to_run_dry(marine: Marine) -> float:
    return chance_of_any(1, marine.attack)


def percent(chance: float) -> str:
    """Never 0% or 100% for what is not certain."""
    rounded = round(100 * chance)
    return f"{min(max(rounded, 1), 99) if 0 < chance < 1 else rounded}%"


def _objection(
    marine: Marine, standing: MarineStanding, enemy: Japanese, approach: Approach
) -> str | None:
    if not marine.attack:
        return "it has no attack dice"
    if approach.place == "front" and marine.weapon == "artillery":
        return "artillery cannot fire as close as a front position"
    if approach.place == "entry" and marine.weapon not in ("machine_gun", "artillery"):
        if marine.weapon != "anti_tank":
            return f"a {marine.weapon} cannot reach an entry position"
        if not enemy.tank:
            return "the anti-tank gun reaches only a tank in an entry position"
    return "it is out of ammunition" if standing.out_of_ammo else None


def sight_lines(
    perimeter: Perimeter, marine: Marine, standing: MarineStanding, enemies: Iterable[Japanese]
) -> Iterator[SightLine]:
    """To those of the enemies whose position shares a letter with his."""
    letters = set(perimeter.position[standing.position].sight)
    for enemy in enemies:
        approach = perimeter.approach[enemy.position]
        if not letters.isdisjoint(approach.sight):
            kill = chance_of_any(SIDES_OF_A_DIE + 1 - enemy.defense, marine.attack)
            yield SightLine(enemy.id, _objection(marine, standing, enemy, approach), kill)
