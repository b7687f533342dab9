"""Two ways to take an engagement on to some point: by every roll, and by rolling at random."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from msgspec import msgpack
from msgspec.structs import replace

from ....errors import Illegal
from ....referee.steps import Decision, Table
from ....text.words import listed
from ..engagement.ending import Abort
from ..engagement.replies import Round
from ..engagement.sequence import SEQUENCE
from ..engagement.state import State
from ..engagement.surface import StateFactors
from ..orders.at_sea import SeaDeputy
from ..orders.models import NO_ORDERS
from ..sides import SIDES
from .situation import Situation
from .tables import Assuming, Branching, Sampling, UnknownCell

# A fight can go on for ever. What is less likely than this is too small to show in a chance.
NEGLIGIBLE = 1e-14
FORGOTTEN = Round({}, {})

type Stop = Callable[[State], bool]
type Chances = list[tuple[State, float]]


class _Assumed(SeaDeputy):
    def assume(self, decision: Decision) -> Any:
        if isinstance(decision, StateFactors):
            ships = listed(decision.unknown)
            detail = f"Surface combat can happen, so the odds need the attack factor of {ships}."
            raise Illegal(detail, pointer=f"/{decision.side}/ships")
        if isinstance(decision, Abort) and self.has_gone_on_too_long(decision):
            return True
        return super().assume(decision)


def at_sea[T: Assuming](table: T, situation: Situation) -> T:
    for side in SIDES:
        orders = situation.orders.get(side, NO_ORDERS)
        table.deputies[side] = _Assumed(situation.battle, side, orders, situation.book)
    return table


def _without_history(state: State) -> State:
    """Keeps only what later steps read, so that states with the same future are equal."""
    if not state.rounds or state.step in ("include", "choose"):
        return state
    now = replace(FORGOTTEN, type=state.now.type, included=state.now.included, harm=state.now.harm)
    between_rounds = len(state.rounds) < state.round
    rounds = (*[FORGOTTEN] * (len(state.rounds) - 1), FORGOTTEN if between_rounds else now)
    return replace(state, rounds=rounds)


def by_every_roll(situation: Situation, start: State, stop: Stop, deadline: float) -> Chances:
    table = at_sea(Branching(situation, deadline), situation)
    known: dict[bytes, State] = {}

    def step(state: State, table: Table) -> bytes:
        after = _without_history(SEQUENCE.advance(situation.battle, state, table))
        known[key := msgpack.encode(after, order="sorted")] = after
        return key

    going, stopped = [(start, 1.0)], []
    while going:
        reached: dict[bytes, float] = defaultdict(float)
        for state, chance in going:
            if stop(state):
                stopped.append((state, chance))
            elif chance > NEGLIGIBLE:
                for key, p in table.outcomes(step, state).items():
                    reached[key] += chance * p
        going = [(known[key], chance) for key, chance in reached.items()]
        known.clear()
    table.refuse_if_cells_are_missing()
    return stopped


def at_random(
    situation: Situation, starts: Chances, stop: Stop, deadline: float, most: int
) -> Iterator[State]:
    """Plays again and again, at least once, each time from a start that is drawn by its chance."""
    table, plays = at_sea(Sampling(situation), situation), 0
    while not plays or (plays < most and time.monotonic() < deadline):
        state, plays = table.draw(starts), plays + 1
        try:
            while not stop(state):
                state = SEQUENCE.advance(situation.battle, state, table)
        except UnknownCell:
            # Play on for a while, so that the refusal lists more than one cell.
            most = min(most, plays + 200)
        else:
            yield state
    table.refuse_if_cells_are_missing()
