"""The odds of an engagement: of its next round, and of the whole of it."""

import time
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from math import inf
from typing import cast, get_args

from msgspec.structs import replace

from ....referee.journal import Settled
from ....referee.sequence import DONE
from ..engagement import keys
from ..engagement.area import SeaArea
from ..engagement.replies import Ending
from ..engagement.state import Contact, State, battle_of
from ..orders.at_sea import SEA_DEFAULTS
from ..orders.deputy import ASK
from ..orders.models import NO_ORDERS
from ..sides import SIDES
from ..units import Battle
from .models import Odds
from .sea_models import EngagementOdds, RoundOdds
from .sea_walk import Stop, at_random, by_every_roll
from .situation import ODDS_BUDGET, Situation
from .tables import TooBig
from .tally import PLACES, Tally

# With more units than this, trying every roll is not worth the attempt.
MOST_UNITS_FOR_EXACT = 6
# The next round is wanted while the player waits, so it has a small part of the usual time.
ROUND_PLAYS, ROUND_EXACT_SECONDS = 300, 0.2
WHOLE_PLAYS = 20_000


class _Sums:
    """Adds up the states that a walk ends in, each with a weight."""

    def __init__(self, battle: Battle, ends: Iterable[tuple[State, float]]) -> None:
        self.battle, self.total = battle, 0.0
        self.samples: int | None = None
        # By a fact about the end, such as a unit's id with what became of it.
        self.weights: dict[tuple[str, object], float] = defaultdict(float)
        for state, weight in ends:
            self.total += weight
            facts: list[tuple[str, object]] = [("rounds", len(state.rounds))]
            facts += [("ended", state.ended), ("by", state.aborted_by)]
            facts += [(why, id) for id, why in state.away.items()]
            facts += [("damaged", id) for id in state.damage if state.away.get(id) != "destroyed"]
            facts += [("pilot", id) for id, sortie in state.sorties.items() if sortie.pilot_lost]
            for fact in facts:
                self.weights[fact] += weight

    def chance(self, kind: str, value: object) -> float:
        return round(self.weights.get((kind, value), 0) / self.total, PLACES)

    def odds(self, situation: Situation) -> Odds:
        tally = Tally(self.battle)
        tally.samples = self.samples
        for id, fates in tally.aircraft.items():
            fates |= {fate: self.chance(fate, id) for fate in ("aborted", "destroyed")}
            fates["survived"] = 1 - fates["aborted"] - fates["destroyed"]
            tally.pilots[id] = self.chance("pilot", id)
        for id, hull in tally.ships.items():
            hull |= {fate: self.chance(fate, id) for fate in ("damaged", "destroyed", "aborted")}
            hull["undamaged"] = 1 - hull["damaged"] - hull["destroyed"]
        odds = tally.answer(situation)
        odds.strikes = {}
        for side, assumed in odds.assumed_orders.items():
            given = situation.orders.get(side, NO_ORDERS).plain()
            assumed |= SEA_DEFAULTS | {
                n: given[n] for n in SEA_DEFAULTS if given.get(n, ASK) != ASK
            }
        return odds


def _walk(
    situation: Situation, battle: Battle, start: State, stop: Stop, seconds: float, plays: int
) -> _Sums:
    """Exactly if that takes no more than these seconds, and otherwise by sampling."""
    began = time.monotonic()
    if len(situation.battle.place) - len(start.away) <= MOST_UNITS_FOR_EXACT:
        with suppress(TooBig):
            return _Sums(battle, by_every_roll(situation, start, stop, began + seconds))
    ends = at_random(situation, start, stop, began + ODDS_BUDGET, plays)
    sums = _Sums(battle, ((state, 1) for state in ends))
    sums.samples = int(sums.total)
    return sums


def _staying(state: State, sides: Iterable[str]) -> dict[str, Settled]:
    """Answers by which these sides stay, if that is being decided."""
    abort = keys.ABORT.under("round.N.")
    asked = sides if state.step == "abort" else ()
    return {abort(side, state.round): Settled(value=False) for side in asked}


def whole(situation: Situation, start: State) -> EngagementOdds:
    """A side that is being asked whether to abort is taken to stay, since leaving has no odds."""
    area = situation.battle
    answers = _staying(start, [area.sides[start.turn]]) | situation.answers
    situation = replace(situation, answers=answers)
    sums = _walk(situation, area, start, lambda s: s.step == DONE, ODDS_BUDGET / 2, WHOLE_PLAYS)
    lengths = sorted(n for kind, n in sums.weights if kind == "rounds" and isinstance(n, int))
    return EngagementOdds(
        **vars(sums.odds(situation)),
        ended={ending: sums.chance("ended", ending) for ending in get_args(Ending)},
        aborted_by={side: sums.chance("by", side) for side in SIDES},
        rounds={str(n): p for n in lengths if (p := sums.chance("rounds", n))},
    )


def next_round(situation: Situation, start: State, plays: int | None = None) -> RoundOdds:
    """Of the round that is being fought, or else of the one to come."""
    area, number = cast(SeaArea, situation.battle), start.round + (start.step == "abort")
    situation = replace(situation, answers=situation.answers | _staying(start, SIDES))

    def has_searched(state: State) -> bool:
        return len(state.rounds) == number and state.step != "include"

    def has_fought(state: State) -> bool:
        return bool(state.ended) or (len(state.rounds) == number and state.step == "take_stock")

    found = dict.fromkeys((*SIDES, "both", "neither"), 0.0)
    surprise: dict[str, dict[int, float]] = {side: defaultdict(float) for side in SIDES}
    for state, chance in by_every_roll(situation, start, has_searched, inf):
        finders = [side for side in SIDES if state.now.found[side]]
        for name in [*finders, "both"] if finders[1:] else finders or ["neither"]:
            found[name] += chance
        for side, points in (state.now.surprise or {}).items():
            surprise[side][points] += chance
    left = tuple([id for id in area.place if start.away.get(id) != "destroyed"])
    battle = battle_of(area, Contact(left, tuple(start.damage), None, 0))
    sums = _walk(situation, battle, start, has_fought, ROUND_EXACT_SECONDS, plays or ROUND_PLAYS)
    return RoundOdds(
        **vars(sums.odds(situation)),
        round=number,
        found={name: round(chance, PLACES) for name, chance in found.items()},
        surprise={
            side: {str(n): round(chance, PLACES) for n, chance in sorted(spread.items()) if n}
            for side, spread in surprise.items()
        },
    )
