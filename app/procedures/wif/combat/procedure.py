"""A combat, as the referee knows it."""

from collections.abc import Collection, Mapping
from typing import Any

from msgspec.structs import replace

from ....errors import Malformed, pointer_to
from ....referee.models import PlayRequest
from ....referee.procedure import GameSoFar, Procedure
from ....referee.sequence import Progress
from ....text.fields import Strict
from .. import line_order, requests
from ..counters import carrying
from ..counters.taking import force_in_full
from ..counters.warnings import warnings
from ..orders.deputy import Deputy
from ..orders.models import Orders
from ..orders.names import check_names
from ..requests import CombatRequest, Counter
from ..set_up import read_request
from ..units import Battle, Force
from . import forces, report
from .outcome import outcome_of
from .replies import Combat, CombatSummary, Outcome
from .sequence import SEQUENCE, opening
from .state import State


class BattleProcedure[Request: PlayRequest, Facts: Battle, Stage: Progress](
    Procedure[Request, Facts, Stage, Orders]
):
    """What a combat and an engagement have in common."""

    in_games = True
    takes_orders = True
    check_orders = staticmethod(check_names)
    has_forces = True
    # The models of its request's units, by kind.
    unit_models: Mapping[str, type[Strict]]
    warnings = staticmethod(warnings)
    hidden = staticmethod(line_order.hidden)
    carry_over = staticmethod(carrying.carry_over)
    take_back = staticmethod(carrying.take_back)

    def in_full(self, game: GameSoFar, side: str, force: Any, /) -> Any:
        return force_in_full(game, side, force, self.unit_models)

    def flying(self, battle: Facts, /) -> list[str]:
        """A kamikaze is spent in its combat, so it cannot be in two."""
        units = battle.axis.aircraft + battle.axis.ground_units
        return [unit.id for unit in units if unit.kamikaze]

    def first_side(self, battle: Facts, /) -> str:
        return battle.active_side

    def unit_ids(self, battle: Facts, /) -> Collection[str]:
        return battle.place

    def printed(self, battle: Facts, id: str, /) -> dict[str, Any]:
        unit = battle.planes.get(id) or battle.ships.get(id)
        return {n: getattr(unit, n) for n in self.printed_values.model_fields if hasattr(unit, n)}

    def corrected(self, battle: Facts, units: Mapping[str, Mapping[str, int | bool]], /) -> Facts:
        for unit, values in units.items():
            counter = battle.planes.get(unit) or battle.ships.get(unit)
            if counter is None or not all(hasattr(counter, name) for name in values):
                detail = (
                    f"{unit} is not an aircraft or ship of this {self.noun} that has those values."
                )
                raise Malformed(detail, pointer=pointer_to("units", unit))

        def mended(force: Force) -> Force:
            aircraft = tuple(replace(u, **units.get(u.id, {})) for u in force.aircraft)
            ships = tuple(replace(u, **units.get(u.id, {})) for u in force.ships)
            return replace(force, aircraft=aircraft, ships=ships)

        return replace(battle, axis=mended(battle.axis), allies=mended(battle.allies))


class CombatProcedure(BattleProcedure[CombatRequest, Battle, State]):
    name = "combat"
    collection = "combats"
    rules_version = "1"
    sequence = SEQUENCE
    request = CombatRequest
    facts = Battle
    state = State
    outcome = Outcome
    view = Combat
    summary = CombatSummary
    printed_values = Counter
    examples = ("bay-of-bengal", "okinawa-original", "okinawa-replacement")
    board = "wif/templates/combat.html"
    set_up_page = "/new"
    unit_models = {
        "aircraft": requests.Aircraft,
        "ships": requests.Ship,
        "ground_units": requests.GroundUnit,
    }

    set_up = staticmethod(read_request)
    check = staticmethod(forces.check)
    opening = staticmethod(opening)
    introduce = staticmethod(forces.introduce)
    outcome_of = staticmethod(outcome_of)
    results = staticmethod(report.results)
    deputy = staticmethod(Deputy)

    def title(self, summary: CombatSummary) -> str:
        return forces.MISSION_NAMES[summary.mission]


PROCEDURE = CombatProcedure
