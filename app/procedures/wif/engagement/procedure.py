"""An engagement, as the referee knows it."""

from ..combat.procedure import BattleProcedure
from ..orders.at_sea import SeaDeputy
from . import report, set_up
from .area import SeaArea
from .outcome import outcome_of
from .replies import Engagement, EngagementOutcome, EngagementSummary
from .requests import EngagementRequest, SeaAircraft, SeaCounter, SeaShip
from .sequence import SEQUENCE
from .state import State, opening


class EngagementProcedure(BattleProcedure[EngagementRequest, SeaArea, State]):
    name = "engagement"
    collection = "engagements"
    # It runs a combat's steps, so raise it whenever the combat's is raised.
    rules_version = "1"
    sequence = SEQUENCE
    request = EngagementRequest
    facts = SeaArea
    state = State
    outcome = EngagementOutcome
    view = Engagement
    summary = EngagementSummary
    printed_values = SeaCounter
    examples = ("east-china-sea",)
    board = "wif/templates/engagement.html"
    set_up_page = "/new/engagements"
    results_first = True
    unit_models = {"aircraft": SeaAircraft, "ships": SeaShip}

    check = staticmethod(set_up.check)
    introduce = staticmethod(set_up.introduce)
    set_up = staticmethod(set_up.read_request)
    opening = staticmethod(opening)
    outcome_of = staticmethod(outcome_of)
    results = staticmethod(report.results)
    deputy = staticmethod(SeaDeputy)


PROCEDURE = EngagementProcedure
