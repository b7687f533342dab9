"""The requests and replies that serve every procedure."""

from typing import Annotated, Any, Literal

from pydantic import Field

from ..procedures.registry import FIRST
from ..referee.journal import Entry
from ..referee.models import Answers, Dice, PlaySummary, Voiding
from ..referee.revisions import Correction
from ..text.data import Data, Reply
from ..text.fields import Id, Nonce, Strict, Text
from .history import Anchor

RECORD_FORMAT = 2


class VoidRequest(Strict):
    reason: Text | None = None
    agree_to: Text | None = None
    """The reason of the other seat's request. If that request has lapsed, this is a 409."""


class CorrectionRequest[Values = Any](Strict):
    reason: Text | None = None
    answers: Answers = {}
    """Settled keys, with the values that they should have had."""
    units: Annotated[dict[Id, Values], Field(max_length=1400)] = {}
    """By id: the printed values that were mistyped."""
    nonce: Nonce | None = None


class Listing[Item = PlaySummary](Reply):
    items: list[Item]
    next: str | None


class Record(Data, omit_defaults=True):
    """Everything needed to check a finished play. docs/verifying.md describes it."""

    format: int
    id: str
    rules_version: str
    created_at: str
    label: str | None
    game: str | None
    number: int | None
    revision: int
    opened_by: str | None
    status: Literal["complete", "void"]
    void: Voiding | None
    notice: str | None
    charts: str | None
    dice: Dice
    forces: Any
    journal: list[Entry]
    outcome: Any
    correction: Correction | None
    previous: Any
    """The digest of the revision that this one corrects. In format 1, its whole record."""
    digest: str
    procedure: str = FIRST.name
    brought_by: str | None = None
    """The side that was asked to bring its own force."""
    host: str | None = None
    history: Anchor | None = None
    """Through this, the digest covers all that happened earlier in the game."""
    earlier: list[Any] = []
    """The records of the revisions before it, oldest first. The digest leaves them out."""
