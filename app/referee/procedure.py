"""A procedure: all that is particular to one thing that is refereed.

docs/architecture.md shows how to add one.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from ..charts.book import Book
from ..charts.spec import ChartSpec
from ..text.data import Reply
from ..text.fields import Strict
from ..text.words import spelt
from .consent import ACCEPT, FORCES, THROW
from .keys import Form, Keys
from .models import PlayRequest, PlaySummary, PlayView
from .referee import Verdict
from .sequence import Progress, SequenceOfPlay
from .sides import Sides
from .steps import Decision, Plan, Table

# A heading of a report, and the lines under it.
type Section = tuple[str, list[str]]


class NumberedPlay(NamedTuple):
    id: str
    number: int


class GameSoFar(Protocol):
    """What a procedure may know of the game that it is played in."""

    @property
    def rules(self) -> Any:
        """The options that the game was made with."""

    @property
    def flying(self) -> Mapping[str, list[NumberedPlay]]:
        """By folded id: the waiting plays for which `Procedure.flying` gave that unit."""

    @property
    def papers(self) -> Sequence[bytes]:
        """The documents that the game keeps for its procedures, oldest first."""

    def has_list(self, side: str) -> bool:
        """Whether the side has given its list of counters."""

    def counters(self, side: str) -> Sequence[bytes]: ...

    def counter(self, side: str, id: str) -> bytes | None:
        """The document of a side's unit. Its id may be in any letter case."""

    def keep_counter(self, side: str, id: str, document: bytes) -> None: ...


class Opener(NamedTuple):
    """The seat that posts a play in a game."""

    side: str
    game: GameSoFar
    # The other side, if this seat typed its force too; or if that force is still to come.
    typed: str | None = None
    awaited: str | None = None


class Deputy(Protocol):
    """Decides for one side by its standing orders."""

    def decide(self, decision: Decision) -> Verdict: ...

    def assume(self, decision: Decision) -> Any:
        """The orders' answer if they cover the case, and otherwise the default one."""


class Procedure[Request: PlayRequest = Any, Facts = Any, State: Progress = Any, Orders = Any]:
    name: str
    # One sentence for its pages: which game it is from.
    about = ""
    # Its routes are under /v1/COLLECTION.
    collection: str
    # Raise it when the same answers and dice would give other facts. New wording needs no change.
    rules_version: str
    sides = Sides()
    sequence: SequenceOfPlay
    request: type[Request]
    # What never changes in a play, and what does. Both are structs, and are stored.
    facts: type[Facts]
    state: type[State]
    outcome: type[Reply]
    view: type[PlayView]
    summary: type[PlaySummary] = PlaySummary
    # The printed values of a unit that a correction can change.
    printed_values: type[Strict] = Strict
    # The names of files in examples/.
    examples: tuple[str, ...] = ()
    # A template whose macros draw it on its page. web/templates/board.html is the plain one.
    board = "board.html"
    # A folder under procedures/ with its styles and scripts. It is served as /static/COLLECTION.
    static = ""
    # The path of its own page for setting one up. Otherwise a form is made from its request.
    set_up_page = ""
    # Whether it can be played in a game. If so, its sides are the game's seats.
    in_games = False
    needs_acceptance = True
    takes_orders = False
    # Whether its request has a force under each side's name, which a seat can bring for itself.
    has_forces = False
    # Whether its report gives the results before the journal.
    results_first = False

    def set_up(self, request: Request, opener: Opener | None, /) -> tuple[Facts, dict[str, Orders]]:
        """The facts of a request, once `check` passes them, and the orders that each side gave."""
        raise NotImplementedError

    def check(self, facts: Facts, /) -> None:
        """Refuses facts that break the rules."""

    def opening(self, facts: Facts, /) -> State:
        return self.state()

    def introduce(self, facts: Facts, table: Table, /) -> None:
        """Writes the journal's first lines."""

    def outcome_of(self, facts: Facts, state: State, /) -> Reply:
        raise NotImplementedError

    def results(self, view: Any, /) -> list[Section]:
        """The report's account of the outcome."""
        told = view.model_dump(include=set(self.outcome.model_fields), exclude_none=True)
        lines = []
        for name, value in told.items():
            words = ", ".join(map(spelt, value if isinstance(value, list) else [value]))
            lines.append(f"{name.replace('_', ' ').capitalize()}: {words}.")
        return [("Result", lines)]

    def title(self, summary: Any) -> str:
        """What it is called outside a game, where it has no number."""
        return self.noun.capitalize()

    def first_side(self, facts: Facts, /) -> str:
        """The side whose turn is 0."""
        return next(iter(self.sides), "")

    def unit_ids(self, facts: Facts, /) -> Collection[str]:
        """The ids that answers may spell in any letter case."""
        return ()

    def respelt(self, facts: Facts, form: Form, value: Any, /) -> Any:
        """An answer in its one spelling, where that depends on the facts."""
        return value

    def printed(self, facts: Facts, id: str, /) -> dict[str, Any]:
        """Those of the `printed_values` that this unit has."""
        return {}

    def corrected(self, facts: Facts, units: Mapping[str, Mapping[str, int | bool]], /) -> Facts:
        """The facts with some of the units' `printed_values` put right."""
        return facts

    def check_orders(self, facts: Facts, side: str, orders: Orders, at: str, /) -> None:
        """Refuses orders that do not fit these facts. `at` points at them in the request."""

    def deputy(self, facts: Facts, side: str, orders: Orders, book: Book, /) -> Deputy | None:
        return None

    def in_full(self, game: GameSoFar, side: str, force: Any, /) -> Any:
        """A side's part of a game's request, still unchecked, with its listed units filled in."""
        return force

    def hidden(self, facts: Facts, side: str, /) -> tuple[Facts, Plan]:
        """The facts without what a seat's own force tells of its plan, and that plan."""
        return facts, {}

    def flying(self, facts: Facts, /) -> list[str]:
        """The units that should be in no other play of the game while this one waits."""
        return []

    def carry_over(
        self, facts: Facts, outcome: Any, id: str, at: int, game: GameSoFar, /
    ) -> list[str]:
        """Marks a finished play's results on the game's counters, and says what changed.

        `at` is its place in the game's history.
        """
        return []

    def take_back(
        self,
        facts: Facts,
        id: str,
        units: Mapping[str, Mapping[str, int | bool]],
        game: GameSoFar,
        /,
    ) -> list[str]:
        """Undoes `carry_over`, and puts these printed values right."""
        return []

    def warnings(self, facts: Facts, number: int, game: GameSoFar, /) -> list[str]:
        """What the other seat should know before he accepts."""
        return []

    # The rest follows from what is above.

    def __init__(self, seats: Sides) -> None:
        if self.in_games:
            self.sides = seats

    @property
    def noun(self) -> str:
        return self.name.replace("_", " ")

    @cached_property
    def keys(self) -> Keys:
        consent = [ACCEPT, THROW] if self.in_games else []
        consent += [FORCES] if self.has_forces else []
        return Keys([*consent, *self.sequence.moments], self.sides)

    @cached_property
    def charts(self) -> list[ChartSpec]:
        return [form.shape.chart for form in self.sequence.moments if form.shape.chart]

    def start(self, facts: Facts) -> State:
        return self.sequence.begin(facts, self.opening(facts))

    def has_passed(self, facts: Facts, key: str, open_key: str, settled: Collection[str]) -> bool:
        """Whether a play that waits at `open_key` is beyond the step of an unsettled key."""
        form, side, numbers = self.keys.parse(key)
        if any(other(side, *numbers) in settled for other in form.instead_of):
            return True
        return self._moment(facts, key) < self._moment(facts, open_key)

    def _moment(self, facts: Facts, key: str) -> tuple[int, ...]:
        form, side, numbers = self.keys.parse(key)
        turn = 0 if side == self.first_side(facts) else 1
        # The game's own questions come before all of the procedure's.
        return moment(turn, numbers) if (moment := self.sequence.moments.get(form)) else ()
