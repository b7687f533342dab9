"""Runs a combat as far as it can go. Play and verification both use this."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from app.charts.book import PRACTICE_NOTICE
from app.errors import Malformed, pointer_to
from app.referee.dice import derive
from app.referee.journal import Entry, Question
from app.referee.referee import Referee, Waiting
from app.rules.sequence import DONE, advance
from app.rules.state import State
from app.rules.units import ENEMY, Battle, Force
from app.steps import Decision
from app.words import PLAYERS, spelt

FAIR_PLAY = "fair play"


class Correction(Struct, omit_defaults=True):
    reason: str
    answers: dict[str, object]
    units: dict[str, dict[str, int | bool]]
    # The other keys that read a corrected chart cell, and so take its new value too.
    same_cell: dict[str, str] = {}

    def __str__(self) -> str:
        changes = [f"{key} to {spelt(value)}" for key, value in sorted(self.answers.items())]
        changes += [f"{key}, the same cell, to {v}" for key, v in sorted(self.same_cell.items())]
        for unit, values in sorted(self.units.items()):
            changes += [
                f"{unit}'s {name} to {spelt(value)}" for name, value in sorted(values.items())
            ]
        return f'{"; ".join(changes)}. Reason: "{self.reason}"'


def corrected(battle: Battle, correction: Correction) -> Battle:
    """The battle with its mistyped counters put right."""
    for unit, values in correction.units.items():
        counter = battle.planes.get(unit) or battle.ships.get(unit)
        if counter is None or not all(hasattr(counter, name) for name in values):
            detail = f"{unit} is not an aircraft or ship of this combat that has those values."
            raise Malformed(detail, pointer=pointer_to("units", unit))

    def mended(force: Force) -> Force:
        aircraft = tuple(replace(u, **correction.units.get(u.id, {})) for u in force.aircraft)
        ships = tuple(replace(u, **correction.units.get(u.id, {})) for u in force.ships)
        return replace(force, aircraft=aircraft, ships=ships)

    return replace(battle, axis=mended(battle.axis), allies=mended(battle.allies))


class Terms(NamedTuple):
    """What the journal states before the first step."""

    # In a game, the side that posted it; the other must accept.
    opened_by: str | None
    dice_source: str
    practice: bool
    correction: Correction | None

    @property
    def acceptance(self) -> str | None:
        return f"accept.{ENEMY[self.opened_by]}" if self.opened_by else None


class Acceptance(Decision):
    rule: ClassVar[str] = FAIR_PLAY
    correction: Correction | None

    def ask(self) -> str:
        if self.correction:
            return (
                f"Do you agree to correct {self.correction} Dice already shown keep their values."
            )
        return "Do you accept the forces as posted? No die is rolled until you do."

    def tell(self, value: bool) -> str:
        what = "the correction" if self.correction else "the forces as posted"
        return f"{PLAYERS[self.side]} {'accepts' if value else 'declines'} {what}"


def dice_from(
    seed: str, nonce: str | None, terms: Terms, journal: list[Entry]
) -> Callable[[str, int], list[int]]:
    """The opponent's nonce comes with his acceptance, so it is looked up when a die is needed."""

    def dice(key: str, count: int) -> list[int]:
        accepted = (entry for entry in journal if entry.get("key") == terms.acceptance)
        theirs = next(accepted, {}).get("nonce", "") if terms.opened_by else ""
        return derive(seed, (nonce or "", theirs), key, count)

    return dice


def proceed(
    battle: Battle, state: State, terms: Terms, referee: Referee
) -> tuple[State, Question | None]:
    """Where the combat stops, and why. With no question and steps left, it was declined."""
    try:
        if state.step == "begin":
            _announce(terms, referee)
            state = advance(battle, state, referee)
        if terms.opened_by and terms.acceptance:
            acceptance = Acceptance(terms.acceptance, ENEMY[terms.opened_by], terms.correction)
            if not referee.decide(acceptance):
                return state, None
        while state.step != DONE:
            state = advance(battle, state, referee)
    except Waiting as waiting:
        return state, waiting.question
    return state, None


def _announce(terms: Terms, referee: Referee) -> None:
    if terms.practice:
        referee.note(FAIR_PLAY, PRACTICE_NOTICE)
    if terms.dice_source == "seed":
        referee.note(FAIR_PLAY, "The dice come from the caller's seed: repeatable, for tests only.")
    if terms.correction:
        referee.note(FAIR_PLAY, f"This revision corrects {terms.correction}")
