"""B2 (14.3): the fight. Its steps read only the two lines; aircraft that leave are returned."""

from typing import ClassVar

from msgspec.structs import replace

from ....charts.chart import NONE
from ....referee.steps import TWO_DICE, Cell, Decision, PickUnit, Roll, Table
from ....text.words import listed, signed
from ..charts import AIR_TO_AIR, AirResult, air_result
from ..sides import ADJECTIVES, ENEMY, PLAYERS
from ..units import Battle, rounded
from .keys import AIR_RESULT, AIR_ROLL, AIR_TARGET, BREAK_OFF
from .state import Line, Sortie, put
from .variants import VARIANTS

Lines = tuple[Line, Line]
Volley = tuple[int | None, int | None]
Exits = tuple[Sortie, ...]
EFFECTS = {"X": "destroy", "A": "abort", "C": "clear through"}
FATES = {"cleared": "cleared through", "destroyed": "shot down"}


class AirTarget(PickUnit):
    rule: ClassVar[str] = "14.3"
    result: AirResult
    owner: str
    line: Line

    def ask(self) -> str:
        return (
            f"Which {ADJECTIVES[self.owner]} aircraft takes the {self.result.text} "
            f"({EFFECTS[self.result.effect]}): {listed(self.units, 'or')}?"
        )

    def tell(self, value: str) -> str:
        return f"{PLAYERS[self.side]} puts the {self.result.text} on {value}"


class BreakOff(Decision):
    rule: ClassVar[str] = "14.3"
    round: int
    line: Line
    enemy: Line
    differential: int
    # The next round's differentials, own and enemy; None for a side that would not roll.
    volley: Volley
    just_lost: int

    def ask(self) -> str:
        return (
            f"Do you break off after round {self.round}? Your differential would be "
            f"{signed(self.differential)}. Breaking off aborts "
            f"{listed(self.line.fighters + self.line.bombers)}."
        )

    def tell(self, value: bool) -> str:
        return f"{PLAYERS[self.side]} {'breaks off' if value else 'fights on'}"


def is_over(lines: Lines) -> bool:
    return lines[0].empty or lines[1].empty


def clear_through(battle: Battle, lines: Lines, table: Table) -> tuple[Lines, Exits]:
    """B2.1: bombers that face no fighters go through."""
    exits: Exits = ()
    for turn in (0, 1):
        if lines[turn].bombers and not lines[1 - turn].fighters:
            why = f"No {ADJECTIVES[battle.sides[1 - turn]]} fighter is in line"
            line, cleared = _clear_all(lines[turn], why, table)
            lines, exits = put(lines, turn, line), exits + cleared
    return lines, exits


def _clear_all(line: Line, why: str, table: Table) -> tuple[Line, Exits]:
    if table.explains and line.bombers:
        table.note("14.3", f"{why}. Cleared through: {listed(line.bombers)}.")
    cleared = tuple(Sortie(plane, "cleared", plane in line.face_down) for plane in line.bombers)
    return Line(line.fighters, lost=line.lost), cleared


def _strength(battle: Battle, side: str, line: Line, bonus: int) -> tuple[int, bool, str]:
    """B2.2 and B2.4: a side's strength in tenths, whether it rolls, and the sum in words."""
    key = (side, line.fighters or line.bombers[0], bonus)
    strength: tuple[int, bool, str] | None = battle.memo.get(key)
    if strength is None:
        front, *others = [battle.planes[plane] for plane in line.fighters or line.bombers[:1]]
        tenths, terms = 10 * front.air_to_air, [f"{front.air_to_air} {front.id}"]
        if others:
            one = battle.options.backup_fighters == "one"
            backup = 10 * len(others) if one else sum([plane.air_to_air for plane in others])
            tenths += backup
            terms.append(f"{backup / 10:g} backup")
        if bonus and side == battle.surprise_side:
            tenths += 10 * bonus
            terms.append(f"{bonus} surprise")
        total = f" = {tenths / 10:g}" if terms[1:] else ""
        text = f"{ADJECTIVES[side]} strength {' + '.join(terms)}{total}"
        strength = battle.memo[key] = tenths, not VARIANTS[battle.variant].bracketed(front), text
    return strength


def _differentials(battle: Battle, lines: Lines, bonus: int) -> tuple[tuple[int, int], Volley, str]:
    """B2.3: each side rounds its own difference, so the two need not be opposites."""
    active, active_rolls, active_sum = _strength(battle, battle.sides[0], lines[0], bonus)
    other, other_rolls, other_sum = _strength(battle, battle.sides[1], lines[1], bonus)
    first, second = rounded(active - other, 10), rounded(other - active, 10)
    volley = first if active_rolls else None, second if other_rolls else None
    return (first, second), volley, f"{active_sum}; {other_sum}"


def aim(battle: Battle, lines: Lines, bonus: int, number: int, table: Table) -> Volley:
    """The column that each side rolls on this round; None for one that is bracketed."""
    _, volley, sums = _differentials(battle, lines, bonus)
    if table.explains:
        table.note("14.3", f"Air-to-air round {number}: {sums}.", sums)
        for line, column in zip(lines, volley, strict=True):
            if column is None:
                front = battle.planes[(line.fighters or line.bombers)[0]]
                rule = "14.8" if VARIANTS[battle.variant].designated(front) else "14.3"
                table.note(rule, f"{front.id} is bracketed, so its side does not shoot.")
    return volley


def shoot(side: str, column: int, number: int, enemy_next: bool, table: Table) -> str:
    """B2.3: one side's result. `enemy_next` says that the enemy has yet to roll this round."""
    key = AIR_ROLL(side, number)
    about = f"{ADJECTIVES[side]} air-to-air result at differential {signed(column)}"
    cell = Cell(AIR_RESULT(side, number), "14.3", AIR_TO_AIR, column, None, about, optional=True)
    # A result sent without its roll was rolled elsewhere.
    if table.holds(cell.key) and not table.holds(key) and (sent := table.look_up(cell)):
        return sent
    also = (AIR_ROLL(ENEMY[side], number),) if enemy_next else ()
    purpose = f"the {ADJECTIVES[side]} shot in round {number}"
    total = table.roll(Roll(key, side, "14.3", TWO_DICE, purpose, int, _total, also))
    cell = replace(cell, row=total, about=f"{about}, roll {total}", optional=False)
    return table.look_up(cell) or NONE


def _total(total: int, _: int) -> str:
    return f"total {total}"


def suffer(
    battle: Battle, side: str, line: Line, cell: str, number: int, table: Table
) -> tuple[Line, Exits]:
    """B2.5 and B2.6: what the enemy's result does to this side's line."""
    result = air_result(cell)
    if result is None:
        return line, ()
    units = line.bombers if result.effect == "C" else line.fighters[:1] + line.bombers[:1]
    if not units:
        table.note("14.3", f"No {ADJECTIVES[side]} bomber is in line to be cleared.")
        return line, ()
    picker = ENEMY[side] if result.roller_picks else side
    key = AIR_TARGET(ENEMY[side], number)
    plane = table.decide(AirTarget(key, picker, list(units), result, side, line))
    sortie = Sortie(plane, face_down=plane in line.face_down)
    if result.effect == "C":
        sortie = replace(sortie, status="cleared")
    elif result.effect == "X":
        sortie = replace(sortie, status="destroyed", cause=result.colour or "air")
    else:
        sortie = VARIANTS[battle.variant].abort(battle.planes[plane], sortie)
    table.note(*account_of(sortie))
    if sortie.status == "flying":
        return replace(line, face_down=tuple(sorted((*line.face_down, plane)))), ()
    fighters, bombers = _without(plane, line.fighters), _without(plane, line.bombers)
    lost = line.lost + (sortie.status == "destroyed")
    return Line(fighters, bombers, _without(plane, line.face_down), lost), (sortie,)


def _without(plane: str, planes: tuple[str, ...]) -> tuple[str, ...]:
    if plane not in planes:
        return planes
    place = planes.index(plane)
    return planes[:place] + planes[place + 1 :]


def account_of(sortie: Sortie) -> tuple[str, str]:
    if sortie.cause == "kamikaze":
        return "14.8", f"{sortie.id} takes its second abort, which destroys a kamikaze."
    if sortie.status == "flying":
        return "14.8", f"{sortie.id} takes its first abort: it turns face down and flies on."
    return "14.3", f"{sortie.id} is {FATES.get(sortie.status, 'aborted')}."


def break_off(
    battle: Battle,
    lines: Lines,
    bonus: int,
    number: int,
    table: Table,
    lost_before: tuple[int, int] = (0, 0),
) -> tuple[Lines, Exits]:
    """B2.7: each side, the active one first, may end the fight."""
    differentials, volley, _ = _differentials(battle, lines, bonus)
    for turn, side in enumerate(battle.sides):
        own, enemy = lines[turn], lines[1 - turn]
        key = BREAK_OFF(side, number)
        columns = volley[turn], volley[1 - turn]
        lost = own.lost - lost_before[turn]
        if table.decide(
            BreakOff(key, side, number, own, enemy, differentials[turn], columns, lost)
        ):
            # Leaving is no abort result, so no kamikaze flips.
            leaving = own.fighters + own.bombers
            table.note("14.3", f"Aborted by breaking off: {listed(leaving)}.")
            aborted = tuple(
                Sortie(plane, "aborted", plane in own.face_down, broke_off=True)
                for plane in leaving
            )
            enemy, cleared = _clear_all(enemy, "The enemy has left", table)
            return put((enemy, enemy), turn, Line(lost=own.lost)), aborted + cleared
    return lines, ()
