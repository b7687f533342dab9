"""The fire in the order of play: the die and the chart, each step lost, and what follows."""

from typing import ClassVar

from msgspec.structs import replace

from ...referee.keys import Form
from ...referee.posted import some_of
from ...referee.sequence import Repeat, SequenceOfPlay, Step
from ...referee.shapes import UNIT, cell_shape, dice_shape
from ...referee.steps import Cell, PickUnit, Pool, Roll, Table
from ...text.words import listed
from .chart import DIE, SAIPAN_FIRE, result_of
from .models import LAST_STEP, PLAYER, TROOPS, Fight, Firing, Unit
from .odds import column_of, odds_of

ROLL = Form("fire.roll", dice_shape(1, 1, DIE.high), "the die for the fire")
RESULT = Form("fire.result", cell_shape(SAIPAN_FIRE), "the cell of the results table")
LOSS = Form("loss.N", UNIT, "the unit that takes a step")
RESISTANCE_A_STEP = 2


class PlaceStep(PickUnit):
    rule: ClassVar[str] = "8.62"
    # Which step it is, such as "step 2 of 3".
    step: str

    def ask(self) -> str:
        return f"Which unit takes {self.step}: {some_of(self.units, 'or')}?"

    def tell(self, value: str) -> str:
        return f"{value} takes {self.step}"


def _star_hits(fight: Fight, cell: str) -> bool:
    has_tank = any(unit.kind == "tank" for unit in fight.targets)
    return result_of(cell).star and fight.firer == "japan" and has_tank


def _steps_due(fight: Fight, cell: str) -> int:
    steps, retreat, _ = result_of(cell)
    if retreat and not fight.can_retreat:
        steps += 1
    return steps + 1 if _star_hits(fight, cell) else steps


def _fire(fight: Fight, state: Firing, table: Table) -> Firing:
    odds, pool = odds_of(fight), Pool(1, 1, sides=DIE.high)
    die = table.roll(Roll(ROLL(), PLAYER, "8.52", pool, "the fire", int, lambda n, _: f"row {n}"))
    about = f"Fire at {odds} with a roll of {die}"
    cell = table.look_up(Cell(RESULT(), "8.52", SAIPAN_FIRE, column_of(fight), die, about)) or ""
    if result_of(cell).star and not _star_hits(fight, cell):
        table.note("8.62", "The star does nothing: it counts only when Japan fires on a tank.")
    if result_of(cell).retreat and not fight.can_retreat:
        table.note("8.55", "The stack cannot retreat, and loses one more step for that.")
    if fight.supporting:
        table.note("8.8", f"Spent by giving support: {listed(u.id for u in fight.supporting)}.")
    return replace(state, result=cell)


def _owes_a_step(fight: Fight, state: Firing) -> bool:
    return state.number <= _steps_due(fight, state.result or "") and bool(state.survivors)


def _weakened(unit: Unit) -> Unit | None:
    """The unit after one step, or None if that eliminates it (8.62)."""
    if unit.kind == "hq" and not unit.disrupted:
        return replace(unit, disrupted=True)
    if unit.kind in TROOPS and unit.steps_lost + 1 < min(LAST_STEP, unit.strength):
        return replace(unit, steps_lost=unit.steps_lost + 1)
    return None


def _lose_a_step(fight: Fight, state: Firing, table: Table) -> Firing:
    cell, units = state.result or "", state.survivors
    step = f"step {state.number} of {_steps_due(fight, cell)}"
    if state.number == 1 and _star_hits(fight, cell):
        units, step = [unit for unit in units if unit.kind == "tank"], f"{step}, the star's"
    id = table.decide(PlaceStep(LOSS("", state.number), PLAYER, [u.id for u in units], step))
    if unit := _weakened(state.targets[id]):
        state = replace(state, targets=state.targets | {id: unit})
        now = "is disrupted" if unit.disrupted else f"is down to strength {unit.current}"
    else:
        state, now = replace(state, eliminated=(*state.eliminated, id)), "is eliminated"
    table.note("8.62", f"{id} {now}.")
    if fight.firer == "us" and state.targets[id].kind in TROOPS and state.resistance:
        state = replace(state, resistance=max(state.resistance - RESISTANCE_A_STEP, 0))
        table.note("errata", f"Japanese resistance falls to {state.resistance}.")
    return state


def _retreat(fight: Fight, state: Firing, table: Table) -> Firing:
    leaving = [unit for unit in state.survivors if unit.kind != "fort"]
    if not (leaving and fight.can_retreat and result_of(state.result or "").retreat):
        return state
    table.note("8.55", f"Retreating: {listed(unit.id for unit in leaving)}.")
    guns = {unit.id: replace(unit, spent=True) for unit in leaving if unit.kind == "artillery"}
    if guns:
        table.note("8.84", f"Spent by retreating: {listed(guns)}.")
    return replace(state, targets=state.targets | guns, retreated=tuple(u.id for u in leaving))


def _call_reaction(fight: Fight, state: Firing, table: Table) -> Firing:
    if state.survivors or (fight.firer, fight.situation) != ("japan", "attack"):
        return state
    table.note("8.2", "The whole US stack is gone, so a Japanese reaction check is due.")
    return replace(state, reaction_check=True)


SEQUENCE = SequenceOfPlay(
    Step(_fire, ROLL, RESULT),
    Repeat(Step(_lose_a_step, LOSS), as_long_as=_owes_a_step),
    Step(_retreat),
    Step(_call_reaction),
)
