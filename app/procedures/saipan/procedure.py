"""One stack's fire on Saipan, as the referee knows it."""

from collections.abc import Collection

from ...referee.posted import facts_of
from ...referee.procedure import Opener, Procedure, Section
from ...referee.sides import Sides
from . import checks, odds
from .models import (
    PLAYER,
    Fight,
    Firing,
    SaipanFire,
    SaipanFireOutcome,
    SaipanFireRequest,
    SaipanUnitFate,
)
from .sequence import SEQUENCE


class SaipanFireProcedure(Procedure[SaipanFireRequest, Fight, Firing]):
    name = "saipan_fire"
    noun = "Saipan fire"
    about = "An unofficial referee for one stack's fire in Saipan (Strategy & Tactics 162)."
    collection = "saipan-fires"
    rules_version = "1"
    sides = Sides({PLAYER: "solitaire"})
    sequence = SEQUENCE
    request = SaipanFireRequest
    facts = Fight
    state = Firing
    outcome = SaipanFireOutcome
    view = SaipanFire
    examples = ("saipan-fire",)
    board = "saipan/templates/board.html"
    static = "saipan/static"

    check = staticmethod(checks.check)
    introduce = staticmethod(odds.introduce)
    # For the template.
    fire_value = staticmethod(odds.fire_value)

    def set_up(self, request: SaipanFireRequest, _: Opener | None) -> tuple[Fight, dict[str, None]]:
        fight = facts_of(request, Fight)
        self.check(fight)
        return fight, {}

    def opening(self, fight: Fight) -> Firing:
        return Firing({unit.id: unit for unit in fight.targets}, fight.resistance)

    def unit_ids(self, fight: Fight) -> Collection[str]:
        return fight.units

    def outcome_of(self, fight: Fight, state: Firing) -> SaipanFireOutcome:
        units = {
            id: SaipanUnitFate(unit.current, "standing", unit.disrupted, unit.spent)
            for id, unit in (fight.units | state.targets).items()
        }
        for unit in fight.supporting if state.result else ():
            units[unit.id].spent = True
        for id in state.retreated:
            units[id].fate = "retreated"
        for id in state.eliminated:
            units[id].fate, units[id].strength = "eliminated", 0
        return SaipanFireOutcome(
            fire=odds.fire_of(fight),
            target=odds.target_of(fight),
            odds=odds.odds_of(fight),
            result=state.result,
            resistance=state.resistance,
            reaction_check=state.reaction_check,
            units=units,
        )

    def results(self, view: SaipanFire) -> list[Section]:
        result = f", and the result is {view.result}" if view.result else ""
        lines = [f"Fire {view.fire} against {view.target} is {view.odds}{result}."]
        for posted in (*view.forces.targets, *view.forces.supporting):
            unit = view.units[posted.id]
            marks = [f"strength {unit.strength}"]
            marks += [mark for mark in ("disrupted", "spent") if getattr(unit, mark)]
            told = [unit.fate] if unit.fate == "eliminated" else [unit.fate, *marks]
            lines.append(f"{posted.id}: {', '.join(told)}.")
        if view.resistance is not None:
            lines.append(f"Japanese resistance: {view.resistance}.")
        if view.reaction_check:
            lines.append("A Japanese reaction check is due.")
        return [("Result", lines)]


PROCEDURE = SaipanFireProcedure
