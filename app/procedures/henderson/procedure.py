"""A Marine phase, as the referee knows it."""

from collections.abc import Collection

from ...referee.procedure import Opener, Procedure, Section
from ...referee.sequence import Repeat, SequenceOfPlay, Step
from ...referee.sides import Sides
from . import actions, moves, set_up, sight
from .keys import ACTION, MOVE, ROLL
from .models import (
    COMMS,
    USMC,
    JapaneseFate,
    Marine,
    MarinePhase,
    MarinePhaseOutcome,
    MarinePhaseRequest,
    Perimeter,
    Phase,
)


class MarinePhaseProcedure(Procedure[MarinePhaseRequest, Perimeter, Phase]):
    name = "marine_phase"
    noun = "Marine phase"
    about = (
        "An unofficial referee for the Marines' moves and actions in Guadalcanal: The Battle for "
        "Henderson Field."
    )
    collection = "marine-phases"
    rules_version = "1"
    sides = Sides({USMC: "Marine"})
    sequence = SequenceOfPlay(
        Repeat(Step(moves.move, MOVE), as_long_as=moves.can_move),
        Repeat(Step(actions.act, ACTION, ROLL), as_long_as=actions.can_act),
    )
    request = MarinePhaseRequest
    facts = Perimeter
    state = Phase
    outcome = MarinePhaseOutcome
    view = MarinePhase
    examples = ("marine-phase",)
    board = "henderson/templates/board.html"
    static = "henderson/static"

    check = staticmethod(set_up.check)
    opening = staticmethod(set_up.opening)
    introduce = staticmethod(set_up.introduce)
    # For the templates.
    percent = staticmethod(sight.percent)
    chance_to_run_dry = staticmethod(sight.chance_to_run_dry)

    def set_up(
        self, request: MarinePhaseRequest, _: Opener | None
    ) -> tuple[Perimeter, dict[str, None]]:
        perimeter = set_up.read_request(request)
        self.check(perimeter)
        return perimeter, {}

    def unit_ids(self, perimeter: Perimeter) -> Collection[str]:
        return {*perimeter.marine, *perimeter.enemy, *perimeter.position, COMMS}

    def outcome_of(self, perimeter: Perimeter, phase: Phase) -> MarinePhaseOutcome:
        japanese = {
            id: JapaneseFate("destroyed" if id in phase.destroyed else "alive")
            for id in perimeter.enemy
        }
        return MarinePhaseOutcome(marines=phase.marines, japanese=japanese, supply=phase.supply)

    def results(self, view: MarinePhase) -> list[Section]:
        marines = [
            f"{id}: in {marine.position}{', out of ammunition' if marine.out_of_ammo else ''}."
            for id, marine in view.marines.items()
        ]
        japanese = [f"{id}: {enemy.fate}." for id, enemy in view.japanese.items()]
        return [("Marines", [*marines, f"Supply left: {view.supply}."]), ("Japanese", japanese)]

    def sight_lines(self, view: MarinePhase, marine: Marine) -> list[sight.SightLine]:
        alive = (enemy for enemy in view.forces.japanese if view.japanese[enemy.id].fate == "alive")
        return list(sight.sight_lines(view.forces, marine, view.marines[marine.id], alive))


PROCEDURE = MarinePhaseProcedure
