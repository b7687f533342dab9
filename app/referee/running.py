"""Runs a play as far as it can go. Real play and verification both use this."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..charts.book import PRACTICE_NOTICE
from .consent import ACCEPT, FORCES, Acceptance, Bringing
from .dice import agreed, derive
from .journal import FAIR_PLAY, Entry
from .procedure import Procedure
from .referee import Referee, Waiting
from .revisions import Correction
from .sequence import DONE, Progress
from .sides import Sides
from .steps import Roll

TEST_GAME = "This is a test game: its dice can be foreseen."


class Terms(NamedTuple):
    """What is agreed before the first step."""

    # In a game, the other seat's consent, unless the procedure needs none.
    acceptance: Acceptance | None
    dice_source: str
    practice: bool
    correction: Correction | None
    in_game: bool
    # Asked first, where the other seat brings its own force. The opener then accepts.
    bringing: Bringing | None = None


def consent_to(
    procedure: Procedure,
    seats: Sides,
    opener: str | None,
    brought_by: str | None,
    correction: Correction | None,
) -> tuple[Bringing | None, Acceptance | None]:
    """In a game every correction needs an acceptance, even that of a roll."""
    if not (opener and (procedure.needs_acceptance or correction)):
        return None, None
    side = seats.other(brought_by or opener)
    bringing = None
    if brought_by:
        bringing = Bringing(FORCES(brought_by), brought_by, seats.player(brought_by))
    return bringing, Acceptance(
        ACCEPT(side), side, seats.player(side), str(correction or "") or None
    )


def agreed_dice(
    seed: str, nonce: str | None, terms: Terms, journal: list[Entry]
) -> Callable[[Roll[Any]], list[int]]:
    """The dice where no guest throws them. The other seat's nonce comes with his acceptance."""
    consent, start = terms.bringing or terms.acceptance, ""

    def dice(roll: Roll[Any]) -> list[int]:
        nonlocal start
        # Not before the first roll, since the acceptance may come with this same request.
        if not start:
            nonces = (entry.nonce for entry in journal if consent and entry.key == consent.key)
            start = agreed(nonce, next(nonces, None))
        return derive(seed, start, roll.key, roll.pool.count, roll.pool.sides)

    return dice


def proceed[F, S: Progress](
    procedure: Procedure[Any, F, S], facts: F, state: S, terms: Terms, referee: Referee
) -> tuple[S, Waiting | None]:
    """Where the play stops, and why. If it waits for nothing and is not done, it was declined."""
    advance = procedure.sequence.advance
    try:
        if terms.bringing and terms.bringing.key not in referee.settled:
            # The account of the forces waits until both are there.
            if not referee.decide(terms.bringing):
                return state, None
            _announce(procedure, facts, terms, referee)
        elif not referee.journal:
            _announce(procedure, facts, terms, referee)
        if terms.acceptance and not referee.decide(terms.acceptance):
            return state, None
        while state.step != DONE:
            state = advance(facts, state, referee)
    except Waiting as waiting:
        return state, waiting
    return state, None


def _announce(procedure: Procedure, facts: Any, terms: Terms, referee: Referee) -> None:
    if terms.practice:
        referee.note(FAIR_PLAY, PRACTICE_NOTICE)
    if terms.dice_source == "seed" and terms.in_game:
        referee.note(FAIR_PLAY, TEST_GAME)
    elif terms.dice_source == "seed":
        referee.note(FAIR_PLAY, "The dice come from the caller's seed: repeatable, for tests only.")
    if terms.correction:
        referee.note(FAIR_PLAY, f"This revision corrects {terms.correction}")
    procedure.introduce(facts, referee)


def void_entry(n: int, noun: str, reason: str, by_both: bool, was: str | None) -> Entry:
    """`was` is the digest that the record had while the play was complete."""
    remark = ", by both seats' agreement" if by_both else ""
    remark += f"; as complete, its record's digest was {was}" if was else ""
    return Entry(n, FAIR_PLAY, f'The {noun} is void{remark}. Reason: "{reason}"', event="void")
