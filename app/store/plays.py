"""A play in the database: its private document, and the public view that is written beside it."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from ..charts.book import PRACTICE, PRACTICE_NOTICE, Place
from ..errors import not_found
from ..procedures.registry import FIRST, PROCEDURES, SEATS, Orders
from ..referee.dice import commitment_to
from ..referee.journal import Entry, Question, settled_in
from ..referee.models import Dice, DiceSource, Dispute, PlaySummary, SeatPart, Status, Voiding
from ..referee.procedure import Procedure
from ..referee.referee import ANYONE, Sheet
from ..referee.revisions import Correction
from ..referee.running import Terms, consent_to
from ..referee.sealing import unsealed
from ..referee.steps import Plan
from ..referee.throws import guest_of
from ..schemas.history import Anchor
from ..text.data import Reply, Value, decoder, encode, members
from .session import Row, Session
from .tables import PlayRow


class Ref(NamedTuple):
    """Names a play."""

    procedure: Procedure
    id: str


class Posting(Struct):
    """The opener's request, which is kept until the play is accepted."""

    as_sent: dict[str, Value]
    # With his listed units as they were then, while the other force is awaited.
    in_full: dict[str, Value] | None = None


class Play[Facts = Any, State = Any](Struct, omit_defaults=True):
    id: str
    created_at: str
    rules_version: str
    facts: Facts = field(name="battle")
    state: State
    sheet: Sheet
    dice_source: DiceSource
    seed: str
    # By side; for this play only.
    orders: dict[str, Orders]
    # The name of its procedure.
    kind: str = FIRST.name
    # By side: orders that hold only for one run of like questions.
    runs: dict[str, dict[str, Orders]] = {}
    label: str | None = None
    nonce: str | None = None
    book: str | None = None
    practice: bool = False
    game: str | None = None
    number: int | None = None
    opened_by: str | None = None
    status: Status = "waiting"
    question: Question | None = None
    void: Voiding | None = None
    void_request: Voiding | None = None
    revision: int = 1
    # The highest revision that has been proposed from this one.
    last_proposed: int = 0
    correction: Correction | None = None
    corrects: str | None = None
    corrected_by: str | None = None
    proposed_correction: str | None = None
    host: str | None = None
    disputed: Dispute | None = None
    # The side that was asked to bring its own force, and a digest of what it sent.
    brought_by: str | None = None
    brought: str | None = None
    posting: Posting | None = None
    # By side: what its own force said of its line-up.
    plans: dict[str, Plan] = {}
    # Entries that the other seat may not see yet, and the open question as its own seat sees it.
    sealed: list[Entry] = []
    own_question: Question | None = None
    # Its place in the game's history, fixed when its first revision is complete.
    counted_at: int | None = None
    # These three are fixed when it ends, for its record.
    record_format: int = 1
    history: Anchor | None = None
    previous_digest: str | None = None
    # Stored once, in the view.
    journal: list[Entry] = []

    @property
    def procedure(self) -> Procedure:
        return PROCEDURES[self.kind]

    @property
    def ref(self) -> Ref:
        return Ref(self.procedure, self.id)

    @property
    def terms(self) -> Terms:
        correction, in_game = self.correction, bool(self.game)
        bringing, acceptance = consent_to(
            self.procedure, SEATS, self.opened_by, self.brought_by, correction
        )
        return Terms(acceptance, self.dice_source, self.practice, correction, in_game, bringing)

    @property
    def whole_journal(self) -> list[Entry]:
        """With the sealed entries."""
        return unsealed(self.journal, self.sealed)

    @property
    def awaits_a_force(self) -> bool:
        return bool(self.brought_by and not self.brought)

    @property
    def guest(self) -> str | None:
        return guest_of(self.host, self.dice_source, SEATS)

    @property
    def accepted(self) -> bool:
        asked = self.terms.acceptance
        return asked is None or any(e.key == asked.key and e.value for e in self.journal)


class UsedCell(Place, frozen=True):
    key: str
    used: str
    from_book: bool


class Ledger(Struct):
    """What a book and a game need to know of a play, without reading all of it."""

    cells: list[UsedCell] = []
    # By id. Release 0.1.0 stored each one's fate beside it.
    flying: dict[str, str | None] = field(default={}, name="kamikazes")


class _Journal(Struct):
    journal: list[Entry]


read_ledger, _read_journal = decoder(Ledger), decoder(_Journal)


@cache
def _reader(procedure: Procedure) -> Callable[[bytes], Play]:
    return decoder(Play[procedure.facts, procedure.state])  # type: ignore[name-defined]


def row_of(session: Session, ref: Ref, columns: str) -> Row:
    row = session.one(PlayRow, f"game_id {columns}", id=ref.id, procedure=ref.procedure.name)
    if row is None:
        raise not_found(ref.procedure.noun)
    return row


def refs_where(session: Session, **where: object) -> list[Ref]:
    """Oldest first."""
    rows = session.all(PlayRow, "procedure id", **where)
    return [Ref(PROCEDURES[row["procedure"]], row["id"]) for row in rows]


def load_play(session: Session, ref: Ref) -> Play:
    row = row_of(session, ref, "view play")
    play = _reader(ref.procedure)(row["play"])
    play.journal = _read_journal(row["view"]).journal
    return play


def seat_part(play: Play, seat: str, unconfirmed: list[str]) -> SeatPart:
    return SeatPart(
        unused_answers=sorted(play.sheet.held.get(seat, ())),
        set_aside=play.sheet.set_aside.get(seat, {}),
        unconfirmed_readings=unconfirmed,
    )


@cache
def _copied(model: type[PlaySummary]) -> list[tuple[str, bool]]:
    """The fields that a summary copies, and whether each is the play's own or one of its facts."""
    names = [name for name in model.model_fields if name not in ("notice", "entries")]
    return [(name, name in Play.__struct_fields__) for name in names]


def _summary(play: Play) -> PlaySummary:
    model, notice = play.procedure.summary, PRACTICE_NOTICE if play.practice else None
    copied = {name: getattr(play if own else play.facts, name) for name, own in _copied(model)}
    return model(**copied, notice=notice, entries=len(play.journal))


def _ledger(play: Play) -> Ledger:
    cells = [
        UsedCell(**asdict(entry.place), key=key, used=entry.value, from_book=entry.source == "book")
        for key, entry in settled_in(play.journal).items()
        if entry.place and not entry.book_value
    ]
    return Ledger(cells, dict.fromkeys(play.procedure.flying(play.facts)))


def _said_of(play: Play) -> dict[str, object]:
    """The part of the view, besides the summary, that can change without a step of the rules."""
    rolls = play.dice_source != "entered"
    commitment = commitment_to(play.seed) if rolls else None
    seed = play.seed if rolls and play.status != "waiting" else None
    return {"dice": Dice(play.dice_source, commitment, seed, play.nonce), "journal": play.journal}


def view_parts(play: Play) -> tuple[PlaySummary, Reply, dict[str, object]]:
    """The summary, the outcome, and all the fields of the view."""
    summary, outcome = _summary(play), play.procedure.outcome_of(play.facts, play.state)
    view = {**vars(summary), "rules_version": play.rules_version, "charts": play.book}
    view |= {**vars(outcome), **vars(seat_part(play, ANYONE, [])), "forces": play.facts}
    return summary, outcome, view | _said_of(play)


def _columns(play: Play, summary: PlaySummary, view: object) -> dict[str, str | bytes | None]:
    return {
        "status": play.status,
        "void_by": play.void_request.by if play.void_request else None,
        "summary": encode(summary),
        "view": encode(view),
        "play": encode(replace(play, journal=[])),
    }


def save_play(session: Session, play: Play, new: bool = False) -> None:
    summary, _, view = view_parts(play)
    book = None if play.book == PRACTICE else play.book
    columns = _columns(play, summary, view)
    columns["ledger"] = encode(_ledger(play)) if book else b"{}"
    if new:
        session.add(
            PlayRow, id=play.id, game_id=play.game, book_id=book, procedure=play.kind, **columns
        )
    else:
        session.change(PlayRow, play.id, **columns)


def annotate(session: Session, play: Play) -> None:
    """Saves what is said about a play, such as that it is void, and leaves its facts alone.

    Its outcome is not worked out again, so that a later fix to the rules cannot change it.
    """
    summary, stored = _summary(play), members(row_of(session, play.ref, "view")["view"])
    view = stored | vars(summary) | _said_of(play)
    session.change(PlayRow, play.id, **_columns(play, summary, view))
