"""A roll: one step, and one question."""

import re
from typing import Annotated

from msgspec.structs import replace
from pydantic import Field

from ...errors import Malformed
from ...referee.keys import Form
from ...referee.models import PlayRequest, PlayView
from ...referee.procedure import Opener, Procedure
from ...referee.sequence import Progress, SequenceOfPlay, Step
from ...referee.shapes import dice_shape
from ...referee.steps import Pool, Roll, Table
from ...text.data import FrozenData, Reply
from ...text.fields import LINE
from ...text.words import quoted

MOST_DICE, MOST_SIDES = 100, 100
ROLL = Form("roll", dice_shape(1, MOST_DICE, MOST_SIDES), "the dice")


class RollRequest(PlayRequest):
    label: Annotated[str, Field(max_length=1000, pattern=LINE)]
    """What the roll is for. It is fixed before the dice are thrown."""
    roll: Annotated[str, Field(max_length=20, examples=["2d10"])]
    """`NdS`: up to 100 dice of 2 to 100 sides."""


class RollFacts(FrozenData, frozen=True):
    purpose: str
    count: int
    sides: int


class Thrown(Progress, frozen=True):
    faces: tuple[int, ...] = ()


class RollOutcome(Reply):
    faces: list[int] | None
    total: int | None


class PlainRoll(PlayView, RollOutcome):
    forces: RollFacts


def _throw(facts: RollFacts, state: Thrown, table: Table) -> Thrown:
    pool = Pool(facts.count, facts.count, sides=facts.sides)
    roll = Roll(ROLL(), None, "roll", pool, facts.purpose, int, lambda total, _: f"total {total}")
    table.roll(roll)
    return replace(state, faces=tuple(table.shown(roll)))


class RollProcedure(Procedure[RollRequest, RollFacts, Thrown]):
    name = "roll"
    collection = "rolls"
    rules_version = "1"
    sequence = SequenceOfPlay(Step(_throw, ROLL))
    request = RollRequest
    facts = RollFacts
    state = Thrown
    outcome = RollOutcome
    view = PlainRoll
    in_games = True
    needs_acceptance = False

    def set_up(self, request: RollRequest, _: Opener | None) -> tuple[RollFacts, dict[str, None]]:
        if not (found := re.fullmatch(r"([0-9]*)d([0-9]+)", request.roll.lower().replace(" ", ""))):
            detail = f"{quoted(request.roll)} is no roll. Write NdS, such as 2d10 or 1d6."
            raise Malformed(detail, pointer="/roll")
        facts = RollFacts(request.label, int(found[1] or 1), int(found[2]))
        self.check(facts)
        return facts, {}

    def check(self, facts: RollFacts) -> None:
        if not (1 <= facts.count <= MOST_DICE and 2 <= facts.sides <= MOST_SIDES):
            detail = f"A roll has 1 to {MOST_DICE} dice, of 2 to {MOST_SIDES} sides."
            raise Malformed(detail, pointer="/roll")

    def introduce(self, facts: RollFacts, table: Table) -> None:
        table.note("roll", f"{facts.count}d{facts.sides} for {facts.purpose}.")

    def outcome_of(self, _: RollFacts, state: Thrown) -> RollOutcome:
        return RollOutcome(faces=list(state.faces) or None, total=sum(state.faces) or None)


PROCEDURE = RollProcedure
