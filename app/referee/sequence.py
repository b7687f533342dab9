"""A sequence of play, written once. It gives both the next step and the order of the questions."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import replace

from .keys import Form
from .prefixed import Prefixed
from .steps import Table

DONE = "done"


class Progress(Struct, frozen=True, kw_only=True):
    """Where play stands. A procedure's state adds what its steps have settled.

    A waiting play stores it as JSON, so renaming a field or a step needs a migration.
    """

    step: str = ""
    # Whose step it is: 0 for the side that goes first, 1 for the other.
    turn: int = 0
    # The N in the step's keys.
    number: int = 1


# Each takes the facts and a state.
type Run = Callable[[Any, Any, Table], Any]
type Test = Callable[[Any, Any], bool]
# Moves a state on to the next step that is due.
type Move = Callable[[Any, Any], Any]
# By name: each step's function, and the move that follows it.
type Steps = dict[str, tuple[Run, Move]]
# Takes the turn of a key's side and its numbers. The earlier question gives the lower tuple.
type Moment = Callable[[int, tuple[int, ...]], tuple[int, ...]]


class Part(Protocol):
    def link(self, then: Move, steps: Steps) -> Move:
        """Adds its steps, to be followed by `then`, and gives the move that enters it."""

    def moments(self) -> Iterator[tuple[Form, Moment]]: ...


class Step:
    """It is named after its function, and lists its forms in the order that it asks them."""

    def __init__(self, run: Run, *forms: Form, when: Test | None = None) -> None:
        self.run, self.forms, self.when = run, forms, when
        self.name = run.__name__.lstrip("_")

    def link(self, then: Move, steps: Steps) -> Move:
        name, when = self.name, self.when
        steps[name] = self.run, then

        def enter(facts: Any, state: Progress) -> Any:
            due = when is None or when(facts, state)
            return replace(state, step=name) if due else then(facts, state)

        return enter

    def moments(self) -> Iterator[tuple[Form, Moment]]:
        for place, form in enumerate(self.forms):
            yield form, _at(place, lambda turn, _: (turn,))


def _at(place: int, moment: Moment) -> Moment:
    return lambda turn, numbers: (place, *moment(turn, numbers))


class InOrder:
    def __init__(self, *parts: Part) -> None:
        self.parts = parts

    def link(self, then: Move, steps: Steps) -> Move:
        for part in reversed(self.parts):
            then = part.link(then, steps)
        return then

    def moments(self) -> Iterator[tuple[Form, Moment]]:
        for place, part in enumerate(self.parts):
            for form, moment in part.moments():
                yield form, _at(place, moment)


class EachSide:
    """The parts for the side whose turn is `first`, then for the other."""

    def __init__(self, *parts: Part, first: int = 0) -> None:
        self.body, self.first = InOrder(*parts), first

    def link(self, then: Move, steps: Steps) -> Move:
        def after(facts: Any, state: Progress) -> Any:
            if state.turn == self.first:
                return enter(facts, replace(state, turn=1 - self.first))
            return then(facts, replace(state, turn=0))

        enter = self.body.link(after, steps)
        return lambda facts, state: enter(facts, replace(state, turn=self.first))

    def moments(self) -> Iterator[tuple[Form, Moment]]:
        def by_turn(moment: Moment) -> Moment:
            return lambda turn, numbers: (abs(turn - self.first), *moment(turn, numbers))

        return ((form, by_turn(moment)) for form, moment in self.body.moments())


class Repeat:
    """The parts, for as long as a test holds. The state's field `counter` counts from 1."""

    def __init__(self, *parts: Part, as_long_as: Test, counter: str = "number") -> None:
        self.body, self.test, self.counter = InOrder(*parts), as_long_as, counter

    def link(self, then: Move, steps: Steps) -> Move:
        def lap(number: int, facts: Any, state: Progress) -> Any:
            state = replace(state, **{self.counter: number})
            if self.test(facts, state):
                return enter(facts, state)
            return then(facts, replace(state, **{self.counter: 1}))

        def after(facts: Any, state: Progress) -> Any:
            return lap(getattr(state, self.counter) + 1, facts, state)

        enter = self.body.link(after, steps)
        return partial(lap, 1)

    def moments(self) -> Iterator[tuple[Form, Moment]]:
        def by_lap(moment: Moment) -> Moment:
            return lambda turn, numbers: (numbers[0], *moment(turn, numbers[1:]))

        return ((form, by_lap(moment)) for form, moment in self.body.moments())


class Rounds(Repeat):
    """Repeats the parts, and starts their keys with `round.N.`. The state's `round` counts."""

    def __init__(self, *parts: Part, as_long_as: Test) -> None:
        super().__init__(*parts, as_long_as=as_long_as, counter="round")

    def link(self, then: Move, steps: Steps) -> Move:
        def numbered(run: Run) -> Run:
            return lambda facts, state, table: run(
                facts, state, Prefixed(table, f"round.{state.round}.")
            )

        own: Steps = {}
        enter = super().link(then, own)
        steps |= {name: (numbered(run), move) for name, (run, move) in own.items()}
        return enter

    def moments(self) -> Iterator[tuple[Form, Moment]]:
        return ((form.under("round.N."), moment) for form, moment in super().moments())


class Inner:
    """Another sequence within this one. `run` takes one of its steps, until the test fails."""

    def __init__(self, run: Run, sequence: SequenceOfPlay, as_long_as: Test) -> None:
        self.step, self.sequence = Step(run, when=as_long_as), sequence

    def link(self, then: Move, steps: Steps) -> Move:
        enter = self.step.link(then, steps)
        steps[self.step.name] = self.step.run, enter
        return enter

    def moments(self) -> Iterator[tuple[Form, Moment]]:
        return iter(self.sequence.moments.items())


class SequenceOfPlay:
    def __init__(self, *parts: Part) -> None:
        whole = InOrder(*parts)
        self._steps: Steps = {}
        self._first = whole.link(lambda _, state: replace(state, step=DONE), self._steps)
        self.moments = dict(whole.moments())

    def begin[S: Progress](self, facts: object, state: S) -> S:
        """The state at its first step."""
        first: S = self._first(facts, state)
        return first

    def advance[S: Progress](self, facts: object, state: S, table: Table) -> S:
        """Takes one step of a play that is not done."""
        run, then = self._steps[state.step]
        after: S = then(facts, run(facts, state, table))
        return after
