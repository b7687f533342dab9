"""A Banzai charge, as the referee knows it."""

from collections.abc import Collection
from typing import Any

from ...referee.keys import Form
from ...referee.procedure import Opener, Procedure, Section
from ...referee.sides import Sides
from ...referee.steps import Table
from ...text.words import listed
from . import set_up
from .drawing import Drawing
from .hexes import hex_at
from .impulse import FACTORS
from .keys import GRAIN, MOVES, Move
from .models import (
    ATTACKER,
    CHARGE,
    DEFENDER,
    BanzaiCharge,
    BanzaiOutcome,
    BanzaiRequest,
    Charge,
    Charger,
    Charging,
)
from .plan import Plan
from .sequence import SEQUENCE


class BanzaiProcedure(Procedure[BanzaiRequest, Charge, Charging]):
    name = "banzai_charge"
    noun = "Banzai charge"
    about = "An unofficial referee for the moves of a charge in Advanced Squad Leader (A25.23)."
    collection = "banzai-charges"
    rules_version = "1"
    sides = Sides({ATTACKER: "attacking", DEFENDER: "defending"})
    sequence = SEQUENCE
    request = BanzaiRequest
    facts = Charge
    state = Charging
    outcome = BanzaiOutcome
    view = BanzaiCharge
    examples = ("banzai-charge",)
    board = "banzai/templates/board.html"
    static = "banzai/static"

    check = staticmethod(set_up.check)
    # For the templates.
    plan = Plan
    drawing = Drawing

    def set_up(self, request: BanzaiRequest, _: Opener | None) -> tuple[Charge, dict[str, None]]:
        charge = set_up.read_request(request)
        self.check(charge)
        return charge, {}

    def opening(self, charge: Charge) -> Charging:
        return Charging(
            {
                unit.id: Charger(unit.hex, None, False, "charging", False, ())
                for unit in charge.units
            }
        )

    def introduce(self, charge: Charge, table: Table) -> None:
        units = listed(f"{unit.id} ({unit.hex})" for unit in charge.units)
        table.note(CHARGE, f"Charging {charge.target} in {charge.target_hex.name}: {units}.")

    def unit_ids(self, charge: Charge) -> Collection[str]:
        return {unit.id for unit in charge.units}

    def respelt(self, charge: Charge, form: Form, value: Any) -> Any:
        def plain(hexes: list[str]) -> list[str]:
            set_up.one_board(((hex, "") for hex in hexes), charge.board)
            return [hex_at(hex).name for hex in hexes]

        if form is MOVES:
            hexes = plain([move["to"] for move in value])
            return [Move(unit=move["unit"], to=to) for move, to in zip(value, hexes, strict=True)]
        return plain(value) if form is GRAIN else value

    def outcome_of(self, _: Charge, state: Charging) -> BanzaiOutcome:
        return BanzaiOutcome(spent=state.spent, grain=list(state.grain) or None, units=state.units)

    def results(self, view: BanzaiCharge) -> list[Section]:
        spent = f"Movement factors spent: {view.spent} of {FACTORS}."
        units = [f"{id}: {self.standing(unit)}." for id, unit in view.units.items()]
        return [("Result", [spent, *units])]

    def standing(self, unit: Charger) -> str:
        facts = [f"{unit.fate.replace('_', ' ')} in {unit.hex}"]
        if unit.range is not None and unit.fate != "lost":
            facts.append(f"range {unit.range}{' with a counter' if unit.range_counter else ''}")
        return ", ".join([*facts, "Lax"] if unit.lax else facts)


PROCEDURE = BanzaiProcedure
