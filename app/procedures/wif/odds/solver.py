"""The odds within a time budget: exact if they fit, else by a crowd, else by single plays."""

import time
from collections import Counter
from contextlib import suppress

from ....referee.sequence import DONE
from ..combat.sequence import advance, start
from ..combat.state import INACTIVE, Hull, Sortie, Strike
from .crowd import LARGE_CROWD, SMALL_CROWD, Crowd
from .exact import Exact
from .models import Odds
from .situation import ODDS_BUDGET, Situation
from .tables import Branching, Sampling, TooBig, UnknownCell
from .tally import Tally

# The parts of a budget by which the exact method and a small crowd must be done. Each counts its
# work before it starts, so only a slow or busy machine comes to these limits.
EXACT_SHARE, CROWD_SHARE = 0.7, 0.85


def odds(situation: Situation, budget: float = ODDS_BUDGET) -> Odds:
    return _tally(situation, time.monotonic(), budget).answer(situation)


def _tally(situation: Situation, began: float, budget: float) -> Tally:
    """Each method leaves what it has worked out to the next."""
    exact = Exact(situation.battle, Branching(situation, began + EXACT_SHARE * budget))
    with suppress(TooBig):
        return exact.tally()
    exact.table.deadline = began + CROWD_SHARE * budget
    with suppress(TooBig):
        crowd = Crowd(exact.fight, exact.strikes)
        # With a rough answer in hand, the large crowd can have all the time that is left.
        rough = crowd.tally(SMALL_CROWD)
        exact.table.deadline = began + budget
        with suppress(TooBig):
            return crowd.tally(LARGE_CROWD)
        return rough
    return sample(situation, began + budget)


def sample(situation: Situation, deadline: float, most: int = 1_000_000) -> Tally:
    """Plays the combat again and again, at least once."""
    battle, table = situation.battle, Sampling(situation)
    opening = start(battle)
    sorties: Counter[Sortie] = Counter()
    hulls: list[Counter[tuple[int, Hull]]] = [Counter(), Counter()]
    strikes: Counter[tuple[int, Strike]] = Counter()
    struck: Counter[int] = Counter()
    plays = 0
    while not plays or (plays < most and time.monotonic() < deadline):
        state = opening
        plays += 1
        try:
            while state.step != DONE:
                state = advance(battle, state, table)
        except UnknownCell:
            # Play on for a while, so that the refusal lists more than one cell.
            most = min(most, plays + 200)
            continue
        for turn in (0, 1):
            sorties.update(state.sorties[turn])
            hulls[turn].update(enumerate(state.fleets[turn]))
        strikes.update(enumerate(state.strikes))
        struck.update(place for place, hit in enumerate(state.struck) if hit)
    table.refuse_if_cells_are_missing()

    tally = Tally(battle)
    for sortie, count in sorties.items():
        tally.add_sortie(sortie, count / plays)
    for side, counts in zip(battle.sides, hulls, strict=True):
        for (place, hull), count in counts.items():
            tally.add_hull(battle.force(side).ships[place].id, hull, count / plays)
    for (turn, strike), count in strikes.items():
        tally.add_strike(battle.sides[turn], strike.factors, strike.result, count / plays)
    for place, count in struck.items():
        tally.add_struck(battle.force(battle.sides[INACTIVE]).ground_units[place], count / plays)
    tally.samples = plays
    return tally
