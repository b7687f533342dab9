"""The replies about World in Flames, for programs that use the client."""

from ..procedures.wif.combat.replies import (
    AircraftFate,
    Combat,
    CombatSummary,
    GroundFate,
    Outcome,
    ShipFate,
)
from ..procedures.wif.engagement.replies import Engagement, EngagementSummary, Round
from ..procedures.wif.roster import Designation, Kamikaze, Roster
from ..referee.journal import Entry, Question
from .service import Problem

__all__ = [
    "AircraftFate",
    "Combat",
    "CombatSummary",
    "Designation",
    "Engagement",
    "EngagementSummary",
    "Entry",
    "GroundFate",
    "Kamikaze",
    "Outcome",
    "Problem",
    "Question",
    "Roster",
    "Round",
    "ShipFate",
]
