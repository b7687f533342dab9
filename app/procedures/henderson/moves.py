"""M2: the moves, which all come before the first action."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from ...errors import Illegal
from ...referee.posted import some_of
from ...referee.steps import Decision, Legal, Table
from .extras import Extras, using_words
from .keys import DONE, MOVE, Move
from .models import USMC, Perimeter, Phase


class PickMove(Decision):
    rule: ClassVar[str] = "M2"
    perimeter: Perimeter
    phase: Phase
    extras: Extras

    def _links(self, counter: str) -> list[str]:
        return self.perimeter.linked[self.phase.marines[counter].position]

    def can_move(self, counter: str) -> bool:
        return bool(self._links(counter)) and self.extras.reach(counter)

    def _movers(self) -> list[str]:
        return list(filter(self.can_move, self.phase.marines))

    def check(self, value: Move | Literal["done"]) -> None:
        if value == DONE:
            return
        counter, to = value["counter"], value["to"]
        if counter not in self.phase.marines:
            raise Illegal(f"{counter} is no Marine counter. Move {some_of(self._movers(), 'or')}.")
        if to not in (links := self._links(counter)):
            raise Illegal(
                f"No link leads from {self.phase.marines[counter].position} to {to}. "
                f"{counter} can move to {some_of(links, 'or') if links else 'no position'}."
            )
        self.extras.check(counter, value.get("using"))

    def legal(self) -> Legal:
        ways = self.extras.ways
        return {
            "moves": {id: {"to": self._links(id), "using": [*ways(id)]} for id in self._movers()}
        }

    def ask(self) -> str:
        return f"Move a counter along one link, or be done with moving. {self.extras.left()}"

    def tell(self, value: Move | Literal["done"]) -> str:
        if value == DONE:
            return "The Marines are done with moving"
        way = f"from {self.phase.marines[value['counter']].position} to {value['to']}"
        return f"{value['counter']} moves {way}{using_words(value.get('using'))}"


def _question(perimeter: Perimeter, phase: Phase) -> PickMove:
    extras = Extras(perimeter, phase, phase.moves, "move")
    return PickMove(MOVE("", phase.number), USMC, perimeter, phase, extras)


def can_move(perimeter: Perimeter, phase: Phase) -> bool:
    return not phase.moves.done and any(map(_question(perimeter, phase).can_move, phase.marines))


def move(perimeter: Perimeter, phase: Phase, table: Table) -> Phase:
    question = _question(perimeter, phase)
    if (answer := table.decide(question)) == DONE:
        return replace(phase, moves=replace(phase.moves, done=True))
    counter = answer["counter"]
    moves, officers = question.extras.paid(counter, answer.get("using"))
    moved = replace(phase.marines[counter], position=answer["to"])
    return replace(phase, marines=phase.marines | {counter: moved}, moves=moves, officers=officers)
