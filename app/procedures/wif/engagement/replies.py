"""What the service answers about an engagement."""

from typing import Literal

from ....referee.models import PlaySummary, PlayView
from ....text.data import Data, Reply
from ..combat.replies import AircraftFate, ShipFate, SideLines, StrikeResult
from .area import SeaArea

Ending = Literal["no_contact", "cleared", "aborted"]
RoundType = Literal["naval_air", "surface", "avoided"]
Harm = Literal["destroyed", "damaged", "aborted"]


class Search(Data):
    roll: int
    modified: int
    """The roll, less what the enemy's convoys take off."""
    numbers: list[int | None]
    """The search number of sections 0 to 4; null where the side has no unit present."""
    sections: list[int]
    """The sections that it reached, or that the enemy picked when he alone found."""
    score: int | None = None
    """Its total for surprise."""


class Round(Data):
    found: dict[str, bool]
    search: dict[str, Search]
    surprise: dict[str, int] | None = None
    """Each side's points, before any were spent."""
    type: RoundType | None = None
    included: list[str] = []
    strikes: dict[str, StrikeResult] = {}
    """In a surface round, each side's fire."""
    harm: dict[str, Harm] = {}
    """By id, once the round's combat is over. `aborted` means that it left the sea area."""


class EngagementOutcome(Reply):
    ended: Ending | None
    aborted_by: str | None
    rounds: list[Round]
    aircraft: dict[str, AircraftFate]
    """`factors` are those of the last round that it flew in."""
    ships: dict[str, ShipFate]
    standing_by: list[str]
    """The planes that have not flown in."""
    search_numbers: dict[str, list[int | None]]
    """Each side's, for sections 0 to 4, with the units that are present now."""
    lines: dict[str, SideLines]
    """Of the combat that is being fought, if one is."""
    leaving: list[str]
    """Ships that this combat has aborted. They leave when it is over."""


class EngagementSummary(PlaySummary):
    variant: str


class Engagement(EngagementSummary, PlayView, EngagementOutcome):
    forces: SeaArea
    """The engagement as posted, without anybody's orders."""
