"""One side of the fight as arrays: its moves, and the positions that they lead through."""

from array import array
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import count

import numpy as np

from ..combat.state import Sortie, Wave
from .arrays import Floats, Ints, Numbering
from .fight import OVER, Change, Side
from .tables import TooBig

MOST_POSITIONS = 100_000
# A line, and a set of cleared bombers with one bit for each.
type Position = tuple[int, int]


class Moves:
    """A side's moves. Changes that leave the same line and clear the same bombers are one way.

    So a plane that is shot down and one that is aborted go the same way, and `losses` tells them
    apart again.
    """

    def __init__(self, side: Side) -> None:
        self.side = side
        self.bits = Numbering[Sortie]()
        self._lost = Numbering[Sortie]()
        # For each line, its ways: the line that each leaves, and the bombers that it clears.
        self.ways = [Numbering[Position]() for _ in side.lines]
        chances: list[dict[int, float]] = []
        # For each loss of a plane: the move, the branch, the sortie's number and the chance.
        losses: list[tuple[int, int, int, float]] = []
        known: dict[Change, tuple[Position, list[int]]] = {}
        for number, move in enumerate(side.moves):
            branches: dict[int, float] = {}
            ways = self.ways[move.line]
            for change, chance in move.changes.items():
                if change not in known:
                    lost = [self._lost[s] for s in change.exits if s.status != "cleared"]
                    known[change] = self.position(change), lost
                position, lost = known[change]
                way = ways[position]
                branches[way] = branches.get(way, 0.0) + chance
                for sortie in lost:
                    losses.append((number, list(branches).index(way), sortie, chance))
            chances.append(branches)
        width = max(map(len, chances), default=1)
        # [move, branch]: the way of each branch, and its chance. Spare branches have no chance.
        self.way = _padded([list(each) for each in chances], width).astype(np.int64)
        self.chance = _padded([list(each.values()) for each in chances], width)
        # [move]
        self.stays = np.array([move.stays for move in side.moves])
        self._losses = np.array(losses).reshape(-1, 4)

    def position(self, change: Change) -> Position:
        return change.line, sum([1 << self.bits[s] for s in change.exits if s.status == "cleared"])

    def losses(self, weights: Floats) -> dict[Sortie, Floats]:
        """Each way to lose a plane, from the weights by [move, branch, event] of its changes."""
        move, branch, sortie = self._losses[:, :3].T.astype(np.int64)
        totals = np.zeros((len(self._lost), weights.shape[2]))
        np.add.at(totals, sortie, self._losses[:, 3:] * weights[move, branch])
        return dict(zip(self._lost, totals, strict=True))


def _padded(rows: Sequence[Sequence[float]], width: int) -> Floats:
    return np.array([[*row, *[0] * (width - len(row))] for row in rows], float).reshape(-1, width)


class Track:
    """The positions that one side can be in. Those where the fight is over are numbered first.

    A track that does not remember the cleared bombers has one position for each line.
    """

    def __init__(self, moves: Moves, openings: list[Change], remembers: bool) -> None:
        self.moves, side = moves, moves.side
        # With this mask a set of cleared bombers is kept whole, or emptied.
        self._mask = mask = -1 if remembers else 0
        cleared: list[set[int]] = [set() for _ in side.lines]
        for line, bits in map(moves.position, openings):
            cleared[line].add(bits & mask)
        size, lives = 0, [side.life(line) for line in range(len(side.lines))]
        for line in sorted(range(len(lives)), key=lives.__getitem__, reverse=True):
            size += len(cleared[line])
            if size > MOST_POSITIONS:
                raise TooBig
            for after, bits in moves.ways[line]:
                cleared[after].update([(before | bits) & mask for before in cleared[line]])
        numbers = count()
        # For each line, the number of its position with each set of cleared bombers.
        self._numbers = [dict(zip(each, numbers, strict=False)) for each in cleared]
        # [position]
        self.line = np.repeat(np.arange(len(cleared)), list(map(len, cleared)))
        self.life = np.array(lives, np.int16)[self.line]
        self.endings = len(cleared[OVER])

    def __len__(self) -> int:
        return len(self.line)

    @cached_property
    def after(self) -> Ints:
        """[position, way]: the position that the way leads to."""
        numbers, mask = self._numbers, self._mask
        width = max(1, *map(len, self.moves.ways))
        after = array("q")
        for befores, ways in zip(numbers, self.moves.ways, strict=True):
            targets = [(numbers[line], bits & mask) for line, bits in ways]
            spare = [0] * (width - len(ways))
            for before in befores:
                after.extend([target[before | bits] for target, bits in targets] + spare)
        return np.array(after).reshape(-1, width)

    def number(self, opening: Change) -> int:
        line, bits = self.moves.position(opening)
        return self._numbers[line][bits & self._mask]

    def waves(self, endings: Iterable[int]) -> list[Wave]:
        """The cleared bombers of these positions, where the fight is over."""
        place, sets = self.moves.side.battle.place, list(self._numbers[OVER])
        sorties = sorted(self.moves.bits.items(), key=lambda pair: place[pair[0].id])
        return [tuple([s for s, bit in sorties if sets[end] >> bit & 1]) for end in endings]
