"""D5 and D6: which kind of combat is fought, if any."""

from typing import ClassVar

from msgspec.structs import replace

from ....errors import Illegal
from ....referee.steps import Decision, Legal, Table
from ....text.words import counted, listed
from ..sides import ENEMY, PLAYERS
from . import keys
from .area import SeaArea
from .might import Might, might_of
from .state import State

CHOICE_COST = 4
PAID_FOR = {
    "avoid": "to avoid combat",
    "naval_air": "for naval air combat",
    "surface": "for surface combat",
}


class Weighing(Decision):
    """A choice that turns on how the two sides compare."""

    own: Might
    enemy: Might


class ChooseCombat(Weighing):
    rule: ClassVar[str] = "D5"
    points: int
    foul: bool

    @property
    def choices(self) -> list[str]:
        paid = [c for c in PAID_FOR if not (self.foul and c == "naval_air")]
        return ["keep", *paid] if self.points >= CHOICE_COST else ["keep"]

    def only(self) -> str | None:
        return None if self.choices[1:] else "keep"

    def check(self, value: str) -> None:
        if value not in self.choices:
            why = f"That costs {CHOICE_COST} surprise points and you have {self.points}"
            why = "Nothing flies in this weather" if self.choices[1:] else why
            raise Illegal(f"{why}. Answer {listed(self.choices, 'or')}.")

    def legal(self) -> Legal:
        return {"choices": self.choices}

    def ask(self) -> str:
        uses = listed([PAID_FOR[choice] for choice in self.choices[1:]], "or")
        return f"Do you keep your {self.points} surprise points, or pay {CHOICE_COST} {uses}?"

    def tell(self, value: str) -> str:
        if value == "keep":
            return f"{PLAYERS[self.side]} keeps his {counted(self.points, 'surprise point')}"
        left = counted(self.points - CHOICE_COST, "surprise point")
        return f"{PLAYERS[self.side]} pays {CHOICE_COST} {PAID_FOR[value]}, leaving {left}"


class CallNavalAir(Weighing):
    rule: ClassVar[str] = "D6"

    def ask(self) -> str:
        return "Do you call for naval air combat? If nobody does, it is surface combat."

    def tell(self, value: bool) -> str:
        return f"{PLAYERS[self.side]} {'calls' if value else 'does not call'} for naval air combat"


def _included(area: SeaArea, state: State, side: str) -> tuple[Might, Might]:
    """The side's included units, and the enemy's."""
    own, enemy = (
        might_of(area, state, [id for id in state.now.included if area.side_of[id] == each])
        for each in (side, ENEMY[side])
    )
    return own, enemy


def choose(area: SeaArea, state: State, table: Table) -> State:
    contact, key = state.contact, keys.CHOICE()
    if not (contact and (side := contact.surprise_side)):
        return state
    if contact.points < CHOICE_COST and not table.holds(key):
        return state
    decision = ChooseCombat(key, side, *_included(area, state, side), contact.points, area.foul)
    if (choice := table.decide(decision)) == "keep":
        return state
    if choice == "avoid":
        return replace(state.recording(type="avoided"), contact=None)
    paid = replace(contact, points=contact.points - CHOICE_COST)
    return replace(state.recording(type=choice), contact=paid)


def is_open(_: SeaArea, state: State) -> bool:
    return state.now.type is None and not state.ended


def call(area: SeaArea, state: State, table: Table) -> State:
    side = area.sides[state.turn]
    own, enemy = _included(area, state, side)
    if own.planes and table.decide(CallNavalAir(keys.CALL(side), side, own, enemy)):
        return state.recording(type="naval_air")
    return state
