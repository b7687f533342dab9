"""The tables under which the odds run the steps: one tries every roll, and one rolls at random."""

import random
import time
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from msgspec.structs import asdict

from ....charts.book import Place
from ....errors import Illegal
from ....referee.referee import is_legal
from ....referee.steps import Cell, Decision, Roll
from ....text.words import counted
from ..combat.variants.original import Declaration
from ..orders.deputy import Deputy
from ..orders.models import NO_ORDERS
from ..sides import SIDES
from .dice import totals
from .situation import Situation

MOST_LISTED = 500


class TooBig(Exception):
    """The exact method has run out of time or room."""


class UnknownCell(Exception):
    """Ends one branch, so that the others can still report the cells that they need."""


class Assuming:
    """Decisions follow the answers given, then the orders, then the defaults."""

    explains = False

    def __init__(self, situation: Situation) -> None:
        self.book = situation.book
        self.answers = situation.answers
        self.deputies = {
            side: Deputy(
                situation.battle, side, situation.orders.get(side, NO_ORDERS), situation.book
            )
            for side in SIDES
        }
        self.missing: set[Place] = set()

    def holds(self, key: str) -> bool:
        return key in self.answers

    def note(self, rule: str, text: str, arithmetic: str = "") -> None:
        pass

    def decide(self, decision: Decision) -> Any:
        if (given := self.answers.get(decision.key)) and given.fits(decision):
            if isinstance(decision, Declaration):
                return [plane for plane in given.value if plane in decision.bombers]
            if is_legal(decision, given.value):
                return given.value
        return self.deputies[decision.side].assume(decision)

    def look_up(self, cell: Cell) -> str | None:
        if (given := self.answers.get(cell.key)) and given.fits(cell):
            return str(given.value)
        if cell.row is None:
            return None
        if found := self.book.find(cell.chart, cell.column, cell.row, cell.shift):
            return found.value
        if cell.optional:
            return None
        self.missing.add(cell.place)
        raise UnknownCell

    def shown(self, roll: Roll[Any]) -> tuple[int, ...]:
        """The dice that are known: all of them, or as many as an earlier revision showed."""
        given = self.answers.get(roll.key)
        if given and (given.source or len(given.answer) == roll.pool.count):
            return tuple(given.answer[: roll.pool.count])
        return ()

    def refuse_if_cells_are_missing(self) -> None:
        if not self.missing:
            return
        cells = [asdict(place) for place in sorted(self.missing)]
        first = min(self.missing)
        chart = first.chart.replace("_", "-")
        shifted = f", shifted {first.shift:+}" if first.shift else ""
        raise Illegal(
            f"The odds need {counted(len(cells), 'chart cell')} that the book lacks, starting with "
            f"{chart} column {first.column}, row {first.row}{shifted}. What those lead to may need "
            "more: the book's coverage lists all that this combat could need.",
            pointer="/charts",
            missing_cells=cells[:MOST_LISTED],
        )


class Branching(Assuming):
    """Runs a step once for each distinct effect of its dice."""

    def __init__(self, situation: Situation, deadline: float) -> None:
        super().__init__(situation)
        self.deadline = deadline
        # A script is the effects that a run gives to its rolls, in order. These are yet to run.
        self._todo: list[tuple[tuple[Any, ...], float]] = []
        self._script: tuple[Any, ...] = ()
        self._chance = 1.0
        self._rolls = 0

    def check_time(self) -> None:
        if time.monotonic() > self.deadline:
            raise TooBig

    def outcomes[R: Hashable](self, step: Callable[..., R], *arguments: Any) -> dict[R, float]:
        """Each result of `step(*arguments, table)` with its chance."""
        found: dict[R, float] = {}
        self._todo = [((), 1.0)]
        while self._todo:
            self.check_time()
            (self._script, self._chance), self._rolls = self._todo.pop(), 0
            try:
                result = step(*arguments, self)
            except UnknownCell:
                continue
            found[result] = found.get(result, 0.0) + self._chance
        return found

    def roll[T: Hashable](self, roll: Roll[T]) -> T:
        if self._rolls == len(self._script):
            effects: dict[T, float] = {}
            for total, chance in totals(roll.pool, self.shown(roll)).items():
                effect = roll.effect(total)
                effects[effect] = effects.get(effect, 0.0) + chance
            *others, last = [((*self._script, e), self._chance * p) for e, p in effects.items()]
            self._todo += others
            self._script, self._chance = last
        self._rolls += 1
        chosen: T = self._script[self._rolls - 1]
        return chosen


class Sampling(Assuming):
    def __init__(self, situation: Situation) -> None:
        super().__init__(situation)
        # These dice only estimate. With a fixed seed, two choices meet the same luck.
        self._random = random.Random(0)  # noqa: S311

    def draw[T](self, chances: Sequence[tuple[T, float]]) -> T:
        return self._random.choices(chances, [chance for _, chance in chances])[0][0]

    def roll[T: Hashable](self, roll: Roll[T]) -> T:
        dice = list(self.shown(roll))
        dice += [
            int(roll.pool.sides * self._random.random()) + 1
            for _ in range(roll.pool.count - len(dice))
        ]
        return roll.effect(sum(roll.pool.kept(dice)))
