"""The air-to-air fight, as what can follow each pair of lines.

A round's steps read only the two lines, so they run once for each pair of lines, however the fight
came to it. Given the pair, the two sides' fates are independent, and each is a `Move`.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from ....charts.chart import NONE
from ..combat import air_to_air
from ..combat.air_to_air import Exits
from ..combat.sequence import KEYS, advance, start
from ..combat.state import Line, State
from ..sides import ENEMY
from ..units import Battle
from .tables import Branching, TooBig

# The number that stands for either side's line once the fight is over.
OVER = 0
MOST_OPENINGS = 20_000
MOST_PAIRS = 150_000
type Pair = tuple[int, int]


class Change(NamedTuple):
    """What a side's line becomes, and the aircraft that leave it."""

    line: int
    exits: Exits


class Move(NamedTuple):
    """All that one round can do to one line."""

    line: int
    # The chance of each change. If the line can stay as it is, that comes first.
    changes: dict[Change, float]
    # The chance that the line stays as it is.
    stays: float


class Side:
    """One side's lines and moves, each numbered as it is met."""

    def __init__(self, battle: Battle, turn: int, table: Branching, number: int) -> None:
        self.battle, self.name, self.table, self.round = battle, battle.sides[turn], table, number
        self.lines = [Line()]
        self.moves: list[Move] = []
        self._planes = {plane.id for plane in battle.force(self.name).aircraft}
        self._numbers: dict[Line, int] = {}
        self._certain: dict[tuple[int, Change], int] = {}
        self._shot_at: dict[tuple[int, int | None], int] = {}
        self._shots: dict[int | None, dict[str, float]] = {None: {NONE: 1.0}}
        self._suffered: dict[tuple[int, str], Change] = {}
        # Losses matter only up to the number at which the side's order breaks off.
        order = table.deputies[self.name].orders.get("break_off")
        self._most_lost = int(order.get("losses", 0)) if isinstance(order, dict) else 0

    def number(self, line: Line) -> int:
        if line.lost > self._most_lost:
            line = replace(line, lost=self._most_lost)
        number = self._numbers.setdefault(line, len(self.lines))
        if number == len(self.lines):
            self.lines.append(line)
        return number

    def life(self, number: int) -> int:
        """A count that every change to a line lowers, and so puts the lines in order."""
        if number == OVER:
            return 0
        line = self.lines[number]
        return 1 + 2 * (len(line.fighters) + len(line.bombers)) - len(line.face_down)

    def own(self, exits: Exits) -> Exits:
        return tuple([sortie for sortie in exits if sortie.id in self._planes])

    def certain(self, line: int, change: Change) -> int:
        """The move that needs no dice."""
        if (line, change) not in self._certain:
            self._certain[line, change] = self._add(line, {change: 1.0})
        return self._certain[line, change]

    def shot_at(self, line: int, column: int | None) -> int:
        """The move when the enemy rolls on this column, or does not roll."""
        move = self._shot_at.get((line, column))
        if move is None:
            changes: dict[Change, float] = {}
            for cell, chance in self._shot(column).items():
                change = self._suffer(line, cell)
                changes[change] = changes.get(change, 0.0) + chance
            move = self._shot_at[line, column] = self._add(line, changes)
        return move

    def _add(self, line: int, changes: dict[Change, float]) -> int:
        same = Change(line, ())
        stays = changes.get(same, 0.0)
        self.moves.append(Move(line, {same: stays} | changes if stays else changes, stays))
        return len(self.moves) - 1

    def _shot(self, column: int | None) -> dict[str, float]:
        if column not in self._shots:
            shot = (air_to_air.shoot, ENEMY[self.name], column, self.round, False)
            self._shots[column] = self.table.outcomes(*shot)
        return self._shots[column]

    def _suffer(self, line: int, cell: str) -> Change:
        change = self._suffered.get((line, cell))
        if change is None:
            after, exits = air_to_air.suffer(
                self.battle, self.name, self.lines[line], cell, self.round, self.table
            )
            change = self._suffered[line, cell] = Change(self.number(after), exits)
        return change


def before_the_dice(battle: Battle, table: Branching) -> State:
    """With the lines formed, and surprise spent on the fight."""
    state = start(battle)
    while state.step not in ("aim", "declare"):
        state = advance(battle, state, table)
    return state


class Fight:
    def __init__(self, battle: Battle, table: Branching) -> None:
        self.battle, self.table = battle, table
        # The round after the last that has an answer. From there on, all rounds are alike.
        rounds = (
            KEYS.parse(key).numbers[0] for key in table.answers if key.startswith("air_to_air.")
        )
        self.round = max(rounds, default=0) + 1
        self.sides = [Side(battle, turn, table, self.round) for turn in (0, 1)]
        # Each side's move, for each pair of lines that has been worked out.
        self.moves: dict[Pair, Pair] = {}
        first = before_the_dice(battle, table)
        self.bonus, self.surprise = first.bonus, first.surprise
        # The chance of each way for both sides to stand when the rounds become alike.
        self.openings: dict[tuple[Change, Change], float] = defaultdict(float)
        for state, chance in self._opening_states(first).items():
            self.openings[self._so_far(state, 0), self._so_far(state, 1)] += chance

    def _opening_states(self, first: State) -> dict[State, float]:
        """Whole states, carried to the end of the fight or of the first shots with no answers."""
        ready: dict[State, float] = defaultdict(float)
        front = {first: 1.0}
        if first.step == "declare":
            return front
        while front:
            after: dict[State, float] = defaultdict(float)
            for state, chance in front.items():
                for new, p in self.table.outcomes(advance, self.battle, state).items():
                    done = new.step == "declare" or (new.step, new.number) == ("clear", self.round)
                    (ready if done else after)[new] += chance * p
            if len(after) + len(ready) > MOST_OPENINGS:
                raise TooBig
            front = after
        return ready

    def _so_far(self, state: State, turn: int) -> Change:
        line = OVER if state.step == "declare" else self.sides[turn].number(state.lines[turn])
        return Change(line, tuple([s for s in state.sorties[turn] if s.status != "flying"]))

    def moves_at(self, pair: Pair) -> Pair:
        """Each side's move after a round whose shots left these lines."""
        moves = self.moves.get(pair)
        if moves is None:
            self.table.check_time()
            if len(self.moves) > MOST_PAIRS:
                raise TooBig
            moves = self.moves[pair] = self._work_out(*pair)
        return moves

    def _work_out(self, active: int, other: int) -> Pair:
        battle, table, (first, second) = self.battle, self.table, self.sides
        lines = first.lines[active], second.lines[other]
        lines, exits = air_to_air.clear_through(battle, lines, table)
        if not (exits or air_to_air.is_over(lines)):
            lines, exits = air_to_air.break_off(battle, lines, self.bonus, self.round, table)
        if air_to_air.is_over(lines):
            after = OVER, OVER
        elif exits:
            after = first.number(lines[0]), second.number(lines[1])
        else:
            volley = air_to_air.aim(battle, lines, self.bonus, self.round, table)
            return first.shot_at(active, volley[1]), second.shot_at(other, volley[0])
        return (
            first.certain(active, Change(after[0], first.own(exits))),
            second.certain(other, Change(after[1], second.own(exits))),
        )

    def explore(self, most: int) -> None:
        """Works out every pair of lines that the fight can reach, if there are at most `most`."""
        # For each line of the first side, the second side's lines that it has met.
        met: dict[int, set[int]] = defaultdict(set, {OVER: {OVER}})
        waiting: list[Pair] = []

        def meet(ours: Iterable[int], theirs: set[int]) -> None:
            for line in ours:
                if not theirs <= met[line]:
                    waiting.extend([(line, other) for other in theirs - met[line]])
                    met[line] |= theirs

        @cache
        def lines_after(turn: int, move: int) -> set[int]:
            return {change.line for change in self.sides[turn].moves[move].changes}

        for first, second in self.openings:
            meet([first.line], {second.line})
        for pair in waiting:
            if len(waiting) > most:
                raise TooBig
            ours, theirs = self.moves_at(pair)
            meet(lines_after(0, ours), lines_after(1, theirs))
