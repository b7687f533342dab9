"""The odds of an engagement: of its next round, and of the whole of it."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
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
from .sea_combats import Combats
from .sea_models import EngagementOdds, RoundOdds
from .sea_walk import Chances, at_random, by_every_roll
from .situation import ODDS_BUDGET, Situation
from .tables import TooBig
from .tally import PLACES, Tally

# With more units than this, trying every roll of a whole engagement is not worth the attempt.
MOST_UNITS_FOR_EXACT = 6
WHOLE_PLAYS = 20_000
# The next round is wanted while the player waits, so it has only a part of the usual time.
ROUND_PLAYS, ROUND_EXACT_SECONDS = 2_000, 1.5


type Fact = tuple[str, object]


def _facts(state: State, units: Iterable[str] | None = None) -> Iterator[Fact]:
    """About these units alone; or else about all of them, and how it ended."""
    if units is None:
        yield from [("rounds", len(state.rounds)), ("ended", state.ended), ("by", state.aborted_by)]
    for id in {*state.away, *state.damage, *state.sorties} if units is None else units:
        if why := state.away.get(id):
            yield why, id
        if id in state.damage and why != "destroyed":
            yield "damaged", id
        if id in state.sorties and state.sorties[id].pilot_lost:
            yield "pilot", id


class _Sums:
    """Adds up the states that a walk ends in, each with its chance."""

    def __init__(self, battle: Battle) -> None:
        self.tally = Tally(battle)
        # By a fact about the end, such as a unit's id with what became of it.
        self.chances: dict[Fact, float] = defaultdict(float)

    def add(self, state: State, chance: float, units: Iterable[str] | None = None) -> None:
        for fact in _facts(state, units):
            self.chances[fact] += chance

    def add_plays(self, ends: Iterable[State], share: float = 1.0) -> None:
        """The plays stand for this share of the chances."""
        counts: Counter[Fact] = Counter()
        plays = 0
        for state in ends:
            counts.update(_facts(state))
            plays += 1
        for fact, count in counts.items():
            self.chances[fact] += share * count / plays
        self.tally.samples, self.tally.sampled_share = plays, share

    def chance(self, kind: str, value: object) -> float:
        return round(self.chances.get((kind, value), 0), PLACES)

    def odds(self, situation: Situation) -> Odds:
        tally = self.tally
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


def _to_the_end(situation: Situation, start: State) -> _Sums:
    """Exactly if that fits in half the time, and otherwise by sampling."""
    began, sums = time.monotonic(), _Sums(situation.battle)

    def is_done(state: State) -> bool:
        return state.step == DONE

    if len(situation.battle.place) - len(start.away) <= MOST_UNITS_FOR_EXACT:
        with suppress(TooBig):
            for state, chance in by_every_roll(situation, start, is_done, began + ODDS_BUDGET / 2):
                sums.add(state, chance)
            return sums
    sums.add_plays(at_random(situation, [(start, 1)], is_done, began + ODDS_BUDGET, WHOLE_PLAYS))
    return sums


def _through_a_round(
    situation: Situation, battle: Battle, start: State, number: int, plays: int
) -> _Sums:
    """Exactly, but for those of its combats that are too big. Only they are sampled."""
    began, sums = time.monotonic(), _Sums(battle)

    def has_fought(state: State) -> bool:
        return bool(state.ended) or (len(state.rounds) == number and state.step == "take_stock")

    engaged: Chances = []
    for state, chance in by_every_roll(
        situation, start, lambda s: bool(s.fight) or has_fought(s), inf
    ):
        if state.fight:
            engaged.append((state, chance))
        else:
            sums.add(state, chance)
    parts, too_big = Combats(situation, number, began + ROUND_EXACT_SECONDS).solve(engaged)
    for part in parts:
        sums.add(*part)
    if too_big:
        ends = at_random(situation, too_big, has_fought, began + ODDS_BUDGET, plays)
        sums.add_plays(ends, sum(chance for _, chance in too_big))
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
    sums = _to_the_end(situation, start)
    lengths = sorted(n for kind, n in sums.chances if kind == "rounds" and isinstance(n, int))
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
    sums = _through_a_round(situation, battle, start, number, plays or ROUND_PLAYS)
    return RoundOdds(
        **vars(sums.odds(situation)),
        round=number,
        found={name: round(chance, PLACES) for name, chance in found.items()},
        surprise={
            side: {str(n): round(chance, PLACES) for n, chance in sorted(spread.items()) if n}
            for side, spread in surprise.items()
        },
    )
