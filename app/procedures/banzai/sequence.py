"""The charge in the order of play: the grain, then impulses until no unit can move."""

from typing import ClassVar

from msgspec.structs import replace

from ...errors import Illegal
from ...referee.posted import some_of
from ...referee.sequence import Repeat, SequenceOfPlay, Step
from ...referee.steps import Decision, Legal, Table
from ...text.words import counted, listed
from .grain import closest_grains, grain_named, range_from
from .hexes import hex_at
from .impulse import FACTORS, RANGE_COUNTERS, Impulse
from .keys import GRAIN, LOSSES, MOVES, Move
from .models import ATTACKER, CHARGE, DEFENDER, Charge, Charger, Charging
from .set_up import spotters


class PickGrain(Decision):
    rule: ClassVar[str] = CHARGE
    grains: list[list[str]]

    @property
    def _choices(self) -> str:
        return listed(map("/".join, self.grains), "or")

    def only(self) -> list[str] | None:
        return self.grains[0] if len(self.grains) == 1 else None

    def check(self, value: list[str]) -> None:
        if value not in self.grains:
            raise Illegal(
                f"{'/'.join(value)} is not among the grains into the target that pass closest to "
                f"a unit that sees it. Pick {self._choices}."
            )

    def legal(self) -> Legal:
        return {"choices": self.grains}

    def ask(self) -> str:
        return f"Which grain does the charge follow: {self._choices}?"

    def tell(self, value: list[str]) -> str:
        kind = "alternate hex" if grain_named(tuple(value)).alternates else "hex"
        return f"The charge follows the {kind} grain {'/'.join(value)}"


class MoveUnits(Decision):
    rule: ClassVar[str] = CHARGE
    charge: Charge
    state: Charging

    def played(self, moves: list[Move]) -> Impulse:
        impulse = _impulse(self.charge, self.state)
        for move in moves:
            impulse.move(move["unit"], move["to"])
        return impulse

    def check(self, value: list[Move]) -> None:
        if idle := self.played(value).movers():
            raise Illegal(f"Every unit that can move must. Still to move: {_ways(idle)}.")

    def legal(self) -> Legal:
        return {"hexes": self.played([]).movers()}

    def ask(self) -> str:
        impulse = self.played([])
        left = counted(impulse.factors_left, "movement factor")
        text = f"Impulse {self.state.number}, with {left} left. Move {_ways(impulse.movers())}."
        if forced := sorted({hex for id in impulse.units for hex in impulse.forced(id)}):
            text += f" Forced entry, until a friend is there: {some_of(forced)}."
        return text

    def tell(self, value: list[Move]) -> str:
        moves = listed(f"{move['unit']} to {move['to']}" for move in value)
        return f"Impulse {self.state.number}: {moves}"


class NameLosses(Decision):
    rule: ClassVar[str] = CHARGE
    moved: tuple[str, ...]
    # The enemy hexes that they entered.
    entered: list[str]

    def check(self, value: list[str]) -> None:
        if others := [id for id in value if id not in self.moved]:
            raise Illegal(
                f"{some_of(others)} did not move in this impulse. Name any of "
                f"{some_of(self.moved)}, or none."
            )

    def legal(self) -> Legal:
        return {"any_of": list(self.moved)}

    def ask(self) -> str:
        first = (
            f"The defender in {some_of(self.entered)} must fire at once. " if self.entered else ""
        )
        units = some_of(self.moved, "or")
        return f"{first}Play any fire on your own board. Did it break or eliminate {units}?"

    def tell(self, value: list[str]) -> str:
        return f"Lost to fire, and out of the charge: {listed(value)}"


def _ways(movers: dict[str, list[str]]) -> str:
    return some_of([f"{id} ({listed(hexes, 'or')})" for id, hexes in movers.items()])


def _impulse(charge: Charge, state: Charging) -> Impulse:
    return Impulse(charge, grain_named(state.grain), state.spent, state.units)


def _set_grain(charge: Charge, state: Charging, table: Table) -> Charging:
    grains = [grain.names for grain in closest_grains(charge.target_hex, spotters(charge))]
    names = tuple(table.decide(PickGrain(GRAIN(), ATTACKER, grains)))
    units = {
        id: replace(unit, range=range_from(grain_named(names), hex_at(unit.hex)))
        for id, unit in state.units.items()
    }
    return replace(state, grain=names, units=units)


def _can_move(charge: Charge, state: Charging) -> bool:
    return any(map(_impulse(charge, state).hexes, state.units))


def _move(charge: Charge, state: Charging, table: Table) -> Charging:
    decision = MoveUnits(MOVES("", state.number), ATTACKER, charge, state)
    impulse = decision.played(table.decide(decision))
    for id in impulse.moves:
        _explain(charge, id, state.units[id], impulse.units[id], table)
    spent = state.spent + impulse.cost
    cost = counted(impulse.cost, "movement factor")
    table.note(CHARGE, f"The dearest hex entered takes {cost}: {spent} of {FACTORS} are spent.")
    return replace(state, units=impulse.units, spent=spent, moved=tuple(impulse.moves))


def _explain(charge: Charge, id: str, before: Charger, after: Charger, table: Table) -> None:
    if after.range_counter != before.range_counter:
        change = "gets a" if after.range_counter else "loses its"
        text = f"{id} goes from range {before.range} to {after.range}, and {change} range counter."
        table.note(RANGE_COUNTERS, text)
    if after.fate == "close_combat":
        defenders = some_of(charge.enemies_in[after.hex])
        table.note("A25.234", f"{id} stops in {after.hex}, in close combat with {defenders}.")
        table.note("A8.312", f"The defender in {after.hex} must fire at once.")


def _take_losses(_: Charge, state: Charging, table: Table) -> Charging:
    moved = [state.units[id] for id in state.moved]
    entered = sorted({unit.hex for unit in moved if unit.fate == "close_combat"})
    lost = table.decide(NameLosses(LOSSES("", state.number), DEFENDER, state.moved, entered))
    fallen = {id: replace(state.units[id], fate="lost") for id in lost}
    return replace(state, units=state.units | fallen)


def _end(_: Charge, state: Charging, table: Table) -> Charging:
    lax = {
        id: replace(unit, lax=True, fate="stopped" if unit.fate == "charging" else unit.fate)
        for id, unit in state.units.items()
        if unit.fate != "lost"
    }
    table.note(CHARGE, f"No unit can move, so the charge is over. Now Lax: {listed(lax)}.")
    return replace(state, units=state.units | lax)


SEQUENCE = SequenceOfPlay(
    Step(_set_grain, GRAIN),
    Repeat(Step(_move, MOVES), Step(_take_losses, LOSSES), as_long_as=_can_move),
    Step(_end),
)
