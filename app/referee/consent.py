"""The questions that a game asks, whatever the procedure: a force, an acceptance and a throw."""

from typing import Any, ClassVar

from msgspec.structs import replace
from pydantic import TypeAdapter

from .journal import FAIR_PLAY
from .keys import Form, own_side
from .shapes import YES_NO, Shape, yes_or_no
from .steps import Decision, Legal

ACCEPT = Form(
    "accept.SIDE", replace(YES_NO, widget="widgets/accept.html"), "whether to accept it", own_side
)
FORCES = Form(
    "forces.SIDE",
    Shape(
        TypeAdapter(dict[str, Any] | bool),
        "widgets/force.html",
        "your side's object as JSON, or no",
        yes_or_no,
    ),
    "your own force",
    own_side,
)
THROW = Form("throw.N", replace(YES_NO, widget="widgets/throw.html"), "throwing the dice")


def is_throw(key: str) -> bool:
    return key.startswith("throw.")


def is_games_own(key: str) -> bool:
    """Whether the game asks it, and not the procedure. No order or held answer gives one."""
    return is_acceptance(key) or is_throw(key)


def is_acceptance(key: str) -> bool:
    """Bringing one's own force stands for accepting the other."""
    return key.startswith((ACCEPT(""), FORCES("")))


class Acceptance(Decision):
    rule: ClassVar[str] = FAIR_PLAY
    player: str
    # What a proposed correction changes, and why.
    correction: str | None

    def ask(self) -> str:
        if self.correction:
            return f"Do you agree to correct {self.correction}"
        return "Do you accept the forces as posted? No die is rolled until you do."

    def tell(self, value: bool) -> str:
        what = "the correction" if self.correction else "the forces as posted"
        return f"{self.player} {'accepts' if value else 'declines'} {what}"


class Bringing(Decision):
    """The journal's answer is true or false. The force itself goes into the facts."""

    rule: ClassVar[str] = FAIR_PLAY
    player: str

    def legal(self) -> Legal:
        return {}

    def ask(self) -> str:
        return "Which units do you bring? Giving them accepts the other force as it is posted."

    def tell(self, value: bool) -> str:
        deed = "brings his own force, and accepts" if value else "declines"
        return f"{self.player} {deed} the other force as posted"
