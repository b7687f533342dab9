"""B6: a ground strike, one target at a time."""

from ....referee.steps import ONE_DIE, Roll, Table
from ..units import Battle, GroundUnit
from .factors import halved
from .keys import GROUND_ROLL
from .state import Wave
from .variants import VARIANTS

FATES = {"face_down": "is turned face down", "destroyed": "is a kamikaze, and is destroyed (14.8)"}


def strike(
    battle: Battle, wave: Wave, target: GroundUnit, number: int, table: Table
) -> tuple[bool, int]:
    """Each attacking bomber rolls until one hits. Gives whether one did, and the next die's N."""
    for sortie in wave:
        if sortie.status == "attacking":
            hit = table.roll(_roll(battle, sortie.id, sortie.factors, target, number))
            number += 1
            if hit:
                return True, number
    return False, number


def _roll(battle: Battle, bomber: str, factors: int, target: GroundUnit, number: int) -> Roll[bool]:
    needed, side = halved(battle, factors), battle.active_side

    def tell(_: int, hit: bool) -> str:
        value = f"{needed} ({factors} before halving)" if needed != factors else needed
        if not hit:
            return f"above {value}, a miss"
        fate = FATES[VARIANTS[battle.variant].ground_struck(target)]
        return f"at or under {value}, so {target.id} {fate}"

    key, purpose = GROUND_ROLL(side, number), f"{bomber} against {target.id}"
    return Roll(key, side, "B6", ONE_DIE, purpose, lambda die: die <= needed, tell)
