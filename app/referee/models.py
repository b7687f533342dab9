"""What the request and the reply of every procedure have in common."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError

from ..errors import Malformed
from ..text.data import Data, Reply, Value
from ..text.fields import DiceName, Id, Name, Nonce, Strict, Text
from .consent import is_acceptance
from .journal import Entry, Question

MOST_ANSWERS = 10_000
MOST_LEVELS = 6

Status = Literal["waiting", "complete", "void"]
DiceSource = Literal["server", "seed", "entered"]
ID: TypeAdapter[str] = TypeAdapter(Id)


def _shallow(value: Any, levels: int = MOST_LEVELS) -> Any:
    if isinstance(value, dict | list):
        if not levels:
            raise Malformed(f"Answers are nested at most {MOST_LEVELS} levels deep.")
        for inner in value.values() if isinstance(value, dict) else value:
            _shallow(inner, levels - 1)
    return value


Answers = Annotated[
    dict[Id, Annotated[Value, AfterValidator(_shallow)]],
    Field(
        max_length=MOST_ANSWERS,
        description="Question key to value, or to an object with `value` and a `note`.",
    ),
]


class PlayRequest(Strict):
    label: Text | None = None
    answers: Answers = Field(default_factory=dict)
    dice: DiceName | None = None
    """`server` (the default) rolls what `answers` lacks; `ask` waits for your rolls."""
    seed: Name | None = None
    """Makes the server's dice repeatable, for contract tests. The journal says so."""
    charts: Id | None = None
    """A chart book's id, or `practice`. Without it only the published cells are known."""
    game: Id | None = None
    nonce: Nonce | None = None
    """In a game: your own randomness for the dice."""
    commitment: Id | None = None
    """In a game: the commitment that you saw. The request is refused if it has changed."""


class Posted(NamedTuple):
    """A game's request, unchecked: it may name units that only the game can fill in."""

    game: str
    document: dict[str, Value]


def checked_later(document: Any, check: Callable[[Any], Any]) -> Any:
    """A wrap validator: a request that names a game stays `Posted`, and any other is checked."""
    if isinstance(document, dict) and (game := document.get("game")) is not None:
        with suppress(ValidationError):
            return Posted(ID.validate_python(game, strict=True), document)
    return check(document)


class Dice(Data):
    source: DiceSource
    commitment: str | None
    seed: str | None
    """Revealed once it is complete or void."""
    nonce: str | None
    """The opener's. The opponent's is in the journal, with his acceptance."""


class Voiding(Data):
    by: str | None
    reason: str


class Dispute(Data):
    by: str
    key: str
    text: str


class PlaySummary(Reply):
    """A procedure may add fields, which are copied from its facts."""

    id: str
    status: Status
    label: str | None
    created_at: str
    game: str | None
    number: int | None
    revision: int
    corrects: str | None
    corrected_by: str | None
    proposed_correction: str | None
    void: Voiding | None
    void_request: Voiding | None
    notice: str | None
    """Says so if the charts are the practice ones."""
    question: Question | None
    entries: int
    host: str | None = None
    """In a game: who is named as running the server. `neither`, or null, if no seat is."""
    disputed: Dispute | None = None
    """A chart reading that it rests on was rejected, and no correction has been agreed."""


class SeatPart(Reply):
    """What each seat of a game sees differently."""

    unused_answers: list[str]
    """In a game, only your own."""
    set_aside: dict[str, str]
    """Answers sent ahead that proved illegal, and why. In a game, only your own."""
    unconfirmed_readings: list[str]


class PlayView(SeatPart, PlaySummary):
    """A procedure adds the fields of its outcome, and gives `forces` its type."""

    rules_version: str
    charts: str | None
    dice: Dice
    forces: Any
    """The facts as posted, without anybody's orders."""
    journal: list[Entry]

    @property
    def is_dropped(self) -> bool:
        """Whether it is a correction that was declined or withdrawn, so the earlier one stands."""
        agreed = any(is_acceptance(entry.key or "") and entry.value for entry in self.journal)
        return bool(self.game and self.corrects and self.void and not agreed)
