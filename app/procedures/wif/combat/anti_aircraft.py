"""B4.1 (11.5.9): the guns fire."""

from typing import ClassVar

from ....charts.chart import NONE
from ....referee.steps import Cell, Decision, Roll, Table
from ....text.words import counted
from ..charts import ANTI_AIRCRAFT, dice_pool
from ..sides import ADJECTIVES, ENEMY
from ..units import Battle, rounded
from . import surprise
from .keys import GUNS_DICE, GUNS_POINTS, GUNS_ROLL, GUNS_SHIFT


class Points(Decision):
    """Never asked: sent ahead, it stands in for the chart and the dice."""

    rule: ClassVar[str] = "11.5.9"

    def tell(self, value: int) -> str:
        points = counted(value, "point")
        return f"{ADJECTIVES[self.side]} anti-aircraft fire is given as {points}"


def guns(battle: Battle, side: str) -> tuple[int, str]:
    """B4.1: the anti-air factors that this side's bombers face, and the sum."""
    ships, flak = battle.ships_facing(side), battle.force(ENEMY[side]).flak
    sound = sum([ship.anti_air for ship in ships if not ship.damaged])
    damaged = sum([ship.anti_air for ship in ships if ship.damaged])
    total = rounded(2 * sound + damaged, 2) + flak
    terms = [str(sound)] if ships else []
    if damaged:
        terms.append(f"{damaged} damaged / 2")
    if flak:
        terms.append(f"{flak} flak")
    return total, f"{' + '.join(terms)} = {total}" if terms[1:] else ""


def fire(battle: Battle, side: str, bombers: int, left: int, table: Table) -> tuple[int, int]:
    """The points scored on this side's bombers, and the surprise points left."""
    enemy = ENEMY[side]
    if table.holds(GUNS_POINTS(side)):
        return table.decide(Points(GUNS_POINTS(side), enemy)), left
    total, arithmetic = guns(battle, side)
    if not total:
        table.note("11.5.9", f"The {ADJECTIVES[side]} bombers meet no anti-aircraft fire.")
        return 0, left
    shift, left = surprise.buy(battle, GUNS_SHIFT(side), "anti_aircraft", enemy, left, table)
    about = (
        f"{ADJECTIVES[enemy]} anti-aircraft fire, {counted(total, 'factor')}"
        f"{f' ({arithmetic})' if arithmetic else ''} against {counted(bombers, 'bomber')}"
    )
    cell = Cell(GUNS_DICE(side), "11.5.9", ANTI_AIRCRAFT, total, bombers, about, shift, arithmetic)
    pool = dice_pool(table.look_up(cell) or NONE)
    if pool is None:
        return 0, left

    def tell(points: int, _: int) -> str:
        end = "highest" if pool.highest else "lowest"
        return f"the {end} {pool.keep} of {pool.count}, {counted(points, 'point')}"

    purpose = f"the {ADJECTIVES[enemy]} guns"
    return table.roll(Roll(GUNS_ROLL(side), enemy, "11.5.9", pool, purpose, int, tell)), left
