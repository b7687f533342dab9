"""What a step of the rules can ask for: a decision, a roll or a chart cell.

A step is a pure function of an immutable state and the answers that a `Table` gives it. Play,
verification and the odds are different tables under the same steps. A table may stop a step at any
question and run it again later, so a step writes no note before its last question.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, ClassVar, Protocol

from msgspec import Struct

from ..charts.book import Place
from ..charts.spec import ChartSpec
from ..errors import Illegal
from ..text.words import listed

# What a question says is legal, as JSON. Each kind of decision has its own fields.
type Legal = Mapping[str, Any]
# What a side's request said in secret: its units in their order, each with its role.
type Plan = dict[str, str | None]


class Decision(Struct):
    """A player's choice. Answers are plain JSON values, in their canonical spelling."""

    rule: ClassVar[str]
    # Each side answers it in turn, and in a game neither sees the other's answer first.
    sealed: ClassVar[bool] = False
    key: str
    side: str

    def as_planned(self, plan: Plan) -> Decision:
        """The choice that is left to a side that has this secret plan."""
        return self

    def only(self) -> Any:
        """The one legal answer, or None if there is a choice."""
        return None

    def unasked(self) -> Any:
        """What stands when the player says nothing, or None if he must be asked."""
        return None

    def check(self, value: Any) -> None:
        """Raise `Illegal`, saying what is legal, unless the answer is."""

    def legal(self) -> Legal:
        return {"choices": [True, False]}

    def ask(self) -> str:
        raise NotImplementedError

    def tell(self, value: Any) -> str:
        """The journal's sentence for this answer, without the full stop."""
        raise NotImplementedError


class PickUnit(Decision):
    units: list[str]

    def only(self) -> str | None:
        return self.units[0] if len(self.units) == 1 else None

    def check(self, value: str) -> None:
        if value not in self.units:
            raise Illegal(f"{value} cannot be picked. Pick {listed(self.units, 'or')}.")

    def legal(self) -> Legal:
        return {"choices": self.units}


class Pool(Struct, frozen=True):
    """Roll `count` dice and add the lowest or highest `keep` of them."""

    count: int
    keep: int
    highest: bool = True
    sides: int = 10

    def kept(self, dice: Sequence[int]) -> Sequence[int]:
        if self.keep == self.count:
            return dice
        return sorted(dice, reverse=self.highest)[: self.keep]


ONE_DIE = Pool(1, 1)
TWO_DICE = Pool(2, 2)


class Roll[T: Hashable](Struct):
    """Dice, and what their total does. The odds merge totals that have the same effect."""

    key: str
    # None where the procedure has no sides.
    side: str | None
    rule: str
    pool: Pool
    purpose: str
    effect: Callable[[int], T]
    tell: Callable[[int, T], str]
    # The keys of other rolls that can be made at the same time.
    also: tuple[str, ...] = ()


class Cell(Struct):
    """A chart cell. An optional one is never asked: it is None unless known or sent."""

    key: str
    rule: str
    chart: ChartSpec
    column: int
    row: int | None
    about: str
    shift: int = 0
    arithmetic: str = ""
    optional: bool = False

    @property
    def place(self) -> Place:
        return Place(self.chart.name, self.column, self.row, self.shift)


class Table(Protocol):
    # False where nobody reads the notes, so that a step may skip wording them.
    explains: bool

    def holds(self, key: str) -> bool:
        """Whether an answer has been given for this key."""

    def decide(self, decision: Decision) -> Any: ...

    def roll[T: Hashable](self, roll: Roll[T]) -> T: ...

    def shown(self, roll: Roll[Any]) -> Sequence[int]:
        """The dice of a roll that has been made, for a step that needs more than their total."""

    def look_up(self, cell: Cell) -> str | None: ...

    def note(self, rule: str, text: str, arithmetic: str = "") -> None: ...
