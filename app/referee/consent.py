"""The questions that a game asks, whatever the procedure: to accept it, and to throw the dice."""

from typing import ClassVar

from msgspec.structs import replace

from .journal import FAIR_PLAY
from .keys import Form, own_side
from .shapes import YES_NO
from .steps import Decision

ACCEPT = Form(
    "accept.SIDE", replace(YES_NO, widget="widgets/accept.html"), "whether to accept it", own_side
)
THROW = Form("throw.N", replace(YES_NO, widget="widgets/throw.html"), "throwing the dice")


def is_throw(key: str) -> bool:
    return key.startswith("throw.")


def is_games_own(key: str) -> bool:
    """Whether the game asks it, and not the procedure. No order or held answer gives one."""
    return is_acceptance(key) or is_throw(key)


def is_acceptance(key: str) -> bool:
    return key.startswith(ACCEPT(""))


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
