"""A combat, as the referee knows it."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from ....errors import Malformed, pointer_to
from ....referee.models import PlayRequest
from ....referee.procedure import Procedure
from ....referee.sequence import Progress
from .. import roster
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
    warnings = staticmethod(roster.warnings)

    def first_side(self, battle: Facts, /) -> str:
        return battle.active_side

    def unit_ids(self, battle: Facts, /) -> Collection[str]:
        return battle.place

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

    set_up = staticmethod(read_request)
    check = staticmethod(forces.check)
    opening = staticmethod(opening)
    introduce = staticmethod(forces.introduce)
    outcome_of = staticmethod(outcome_of)
    results = staticmethod(report.results)
    deputy = staticmethod(Deputy)

    def title(self, summary: CombatSummary) -> str:
        return forces.MISSION_NAMES[summary.mission]

    def fates(self, battle: Battle, ends: Outcome, /) -> dict[str, str | None]:
        """The roster follows the kamikazes."""
        axis = battle.axis
        planes = {p.id: ends.aircraft[p.id].fate for p in axis.aircraft if p.kamikaze}
        ground = {u.id: ends.ground_units[u.id].fate for u in axis.ground_units if u.kamikaze}
        return {**planes, **ground}


PROCEDURE = CombatProcedure
