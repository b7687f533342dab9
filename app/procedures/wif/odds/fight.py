"""The air-to-air fight as a graph whose nodes are pairs of lines.

A round's steps read only the two lines, so each runs once per line, not once per history. The
bombers cleared so far travel beside the lines as bits; other losses are events on the edges.
"""

from array import array
from collections import defaultdict
from itertools import chain

from msgspec.structs import replace

from ..combat import air_to_air
from ..combat.sequence import KEYS, advance, start
from ..combat.state import Line, Sortie, State
from ..units import Battle
from .tables import Branching, TooBig

# Node 0 is the start.
END = 1
MOST_EDGES = 400_000
MOST_NODES = 30_000
MOST_STATES = 20_000
# A node's number and the cleared bombers share one 63-bit key.
CLEARED_BITS = 47
STAY = 0
Option = tuple[int, float, int]
# A destination, a chance, and one move of each side.
Edge = tuple[int, float, int, int]


class Fight:
    def __init__(self, battle: Battle, table: Branching) -> None:
        self.battle, self.table = battle, table
        # The round after the last that has an answer. From there on, all rounds are alike.
        rounds = (
            KEYS.parse(key).numbers[0] for key in table.answers if key.startswith("air_to_air.")
        )
        self.number = max(rounds, default=0) + 1
        self.bits: dict[Sortie, int] = {}
        # Each move's cleared bombers, and the chance of each other exit given that it is made.
        self.move_bits: list[int] = [0]
        self.move_exits: list[dict[Sortie, float]] = [{}]
        # Four numbers for each edge, node after node; and how many edges each node has.
        self.edges = array("d")
        self.fan_out: list[int] = []
        self.levels: list[int] = [1 << 30, -1]
        self._lines: list[Line] = []
        self._line_numbers: dict[Line, int] = {}
        self._pairs: list[tuple[int, int]] = [(-1, -1), (-1, -1)]
        self._nodes: dict[tuple[int, int], int] = {}
        self._shots: dict[tuple[int, int], dict[str, float]] = {}
        self._suffered: dict[tuple[int, str], tuple[int, air_to_air.Exits]] = {}
        self._options: dict[tuple[int, int | None], list[Option]] = {}
        self._certain_moves: dict[air_to_air.Exits, int] = {}
        self._loss_limits = [self._loss_limit(side) for side in battle.sides]

        openings = self._openings()
        some = next(iter(openings), start(battle))
        self.bonus, self.surprise = some.bonus, some.surprise
        gone = [frozenset(_left_the_line(state)) for state in openings]
        # Bombers cleared in every opening need no bit.
        self.always = {s for s in _left_the_line(some) if s.status == "cleared"}.intersection(*gone)
        from_root = []
        for (state, chance), exits in zip(openings.items(), gone, strict=True):
            to = END if state.step == "declare" else self._node_of(state.lines)
            move = self._certain_move(tuple(sorted(exits - self.always, key=lambda s: s.id)))
            from_root.append((to, chance, move, STAY))
        self._add(from_root)
        self._add([])
        while len(self.fan_out) < len(self._pairs):
            self._add(self._edges_from(*self._pairs[len(self.fan_out)]))

    def _add(self, edges: list[Edge]) -> None:
        self.table.check_time()
        self.edges.extend(chain.from_iterable(edges))
        self.fan_out.append(len(edges))
        if len(self.edges) > 4 * MOST_EDGES:
            raise TooBig

    def _loss_limit(self, side: str) -> int:
        """Losses matter only up to the number at which the side's order breaks off."""
        order = self.table.deputies[side].orders.get("break_off")
        return int(order.get("losses", 0)) if isinstance(order, dict) else 0

    def _openings(self) -> dict[State, float]:
        """Whole states, carried to the end of the fight or of the first shots with no answers."""
        ready: dict[State, float] = defaultdict(float)
        front = {start(self.battle): 1.0}
        while front:
            after: dict[State, float] = defaultdict(float)
            for state, chance in front.items():
                for new, p in self.table.outcomes(advance, self.battle, state).items():
                    done = new.step == "declare" or (new.step, new.number) == ("clear", self.number)
                    (ready if done else after)[new] += chance * p
            if len(after) + len(ready) > MOST_STATES:
                raise TooBig
            front = after
        return ready

    def _line_number(self, turn: int, line: Line) -> int:
        if line.lost > self._loss_limits[turn]:
            line = replace(line, lost=self._loss_limits[turn])
        number = self._line_numbers.setdefault(line, len(self._lines))
        if number == len(self._lines):
            self._lines.append(line)
        return number

    def _node_of(self, lines: air_to_air.Lines) -> int:
        return self._node((self._line_number(0, lines[0]), self._line_number(1, lines[1])))

    def _node(self, pair: tuple[int, int]) -> int:
        node = self._nodes[pair] = self._nodes.get(pair) or len(self._pairs)
        if node == len(self._pairs):
            if node > MOST_NODES:
                raise TooBig
            self._pairs.append(pair)
            # Every change to a line lowers this, so it orders the graph.
            self.levels.append(_life(self._lines[pair[0]]) + _life(self._lines[pair[1]]))
        return node

    def _move(self, cleared: list[Sortie], exits: dict[Sortie, float]) -> int:
        bits = sum([self.bits.setdefault(sortie, 1 << len(self.bits)) for sortie in cleared])
        if len(self.bits) > CLEARED_BITS:
            raise TooBig
        self.move_bits.append(bits)
        self.move_exits.append(exits)
        return len(self.move_bits) - 1

    def _certain_move(self, exits: air_to_air.Exits) -> int:
        if exits not in self._certain_moves:
            cleared = [sortie for sortie in exits if sortie.status == "cleared"]
            lost = {sortie: 1.0 for sortie in exits if sortie.status != "cleared"}
            self._certain_moves[exits] = self._move(cleared, lost)
        return self._certain_moves[exits]

    def _edges_from(self, active: int, other: int) -> list[Edge]:
        """What follows a round whose shots left these lines."""
        battle, table = self.battle, self.table
        lines, exits = air_to_air.clear_through(
            battle, (self._lines[active], self._lines[other]), table
        )
        if not (exits or air_to_air.is_over(lines)):
            lines, exits = air_to_air.break_off(battle, lines, self.bonus, self.number, table)
        if air_to_air.is_over(lines):
            return [(END, 1.0, self._certain_move(exits), STAY)]
        if exits:
            return [(self._node_of(lines), 1.0, self._certain_move(exits), STAY)]
        volley = air_to_air.aim(battle, lines, self.bonus, self.number, table)
        ours, theirs = self._options_of(0, active, volley[1]), self._options_of(1, other, volley[0])
        # A round in which nothing happens leads back here, so the others share its chance.
        idle = sum([p for _, p, move in ours if move == STAY])
        idle *= sum([p for _, p, move in theirs if move == STAY])
        nodes = self._nodes
        return [
            (nodes.get((a, b)) or self._node((a, b)), p * q / (1 - idle), first, second)
            for a, p, first in ours
            for b, q, second in theirs
            if first or second
        ]

    def _options_of(self, turn: int, line: int, column: int | None) -> list[Option]:
        """Each line that the enemy's shot can leave, with its chance and its move."""
        if (line, column) in self._options:
            return self._options[line, column]
        chances: dict[tuple[int, Sortie | None], float] = defaultdict(float)
        losses: dict[int, dict[Sortie, float]] = defaultdict(lambda: defaultdict(float))
        for cell, chance in self._shot(1 - turn, column).items():
            after, exits = self._suffer(turn, line, cell)
            cleared = exits[0] if exits and exits[0].status == "cleared" else None
            chances[after, cleared] += chance
            if exits and not cleared:
                losses[after][exits[0]] += chance
        options = self._options[line, column] = []
        for (after, cleared), chance in chances.items():
            if cleared:
                move = self._certain_move((cleared,))
            elif after != line:
                move = self._move([], {sortie: p / chance for sortie, p in losses[after].items()})
            else:
                move = STAY
            options.append((after, chance, move))
        return options

    def _shot(self, turn: int, column: int | None) -> dict[str, float]:
        if column is None:
            return {"none": 1.0}
        if (turn, column) not in self._shots:
            side = self.battle.sides[turn]
            self._shots[turn, column] = self.table.outcomes(
                air_to_air.shoot, side, column, self.number, False
            )
        return self._shots[turn, column]

    def _suffer(self, turn: int, line: int, cell: str) -> tuple[int, air_to_air.Exits]:
        if (line, cell) not in self._suffered:
            side = self.battle.sides[turn]
            after, exits = air_to_air.suffer(
                self.battle, side, self._lines[line], cell, self.number, self.table
            )
            self._suffered[line, cell] = self._line_number(turn, after), exits
        return self._suffered[line, cell]


def _life(line: Line) -> int:
    return 2 * (len(line.fighters) + len(line.bombers)) - len(line.face_down)


def _left_the_line(state: State) -> list[Sortie]:
    return [sortie for side in state.sorties for sortie in side if sortie.status != "flying"]
