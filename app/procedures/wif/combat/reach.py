"""Bounds on the chart cells that a combat could need, whatever the dice and decisions."""

from collections.abc import Iterator

from ....charts.review import Reach
from ..charts import AIR_TO_AIR, AIR_TO_SEA, ANTI_AIRCRAFT
from ..sides import ENEMY
from ..units import JAPAN, Battle
from . import factors
from .anti_aircraft import guns
from .line_up import able
from .state import Sortie
from .surprise import SHIFT_COST
from .variants import VARIANTS


def reach(battle: Battle) -> Iterator[Reach]:
    variant = VARIANTS[battle.variant]
    fighters = any(able(battle, side, "fighter") for side in battle.sides)
    for side in battle.sides:
        own, enemy = battle.force(side), battle.force(ENEMY[side])
        if fighters and enemy.aircraft and not all(map(variant.bracketed, own.aircraft)):
            (low, high), (enemy_low, enemy_high) = (_span(battle, s) for s in (side, ENEMY[side]))
            yield Reach(AIR_TO_AIR, range(low - enemy_high, high - enemy_low + 1), range(2, 21))
        bombers = able(battle, side, "bomber")
        if not (bombers and factors.has_target(battle, side)):
            continue
        mine, theirs = own.surprise_points // SHIFT_COST, enemy.surprise_points // SHIFT_COST
        if total := guns(battle, side)[0]:
            rows = range(1, len(bombers) + 1)
            yield Reach(ANTI_AIRCRAFT, range(total, total + 1), rows, range(-mine, theirs + 1))
        if not battle.on_ships:
            continue
        sorties = [Sortie(plane.id, declared=plane.power == JAPAN) for plane in bombers]
        most = sum(variant.payload(battle, s)[0] * variant.multiplier(s) for s in sorties)
        ships = factors.targets(battle, side)
        columns = range(1, factors.halved(battle, most) + 1)
        yield Reach(AIR_TO_SEA, columns, range(ships, ships + 1), range(-theirs, mine + 1))


def _span(battle: Battle, side: str) -> tuple[int, int]:
    """The least and the most that the side's air-to-air strength can be."""
    force = battle.force(side)
    ratings = [plane.air_to_air for plane in force.aircraft]
    backups = sorted(plane.air_to_air for plane in able(battle, side, "fighter"))[:-1]
    backup = len(backups) if battle.options.backup_fighters == "one" else -(-sum(backups) // 10)
    return min(ratings), max(ratings) + backup + force.surprise_points // SHIFT_COST
