"""Probability pushed through the fight's graph, a level at a time."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ..combat.state import Sortie, Wave
from .fight import CLEARED_BITS, END, Fight
from .tables import TooBig

type Floats = NDArray[np.float64]
type Ints = NDArray[np.signedinteger[Any]]
# These keep the worker's arrays to some tens of megabytes.
MOST_VALUES = 3_000_000
MOST_STATES = 750_000
MOST_WAITING = 200_000
MOST_AT_ONCE = 100_000
CLEARED = (1 << CLEARED_BITS) - 1


class Flow:
    """A state is a key: its node's rank, then its cleared bombers. Ranks rise along every edge."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        levels = np.array(fight.levels)
        order = np.argsort(-levels, kind="stable")
        rank = self._rank = np.argsort(order)
        fan_out = np.array(fight.fan_out)
        self._counts, self._firsts = fan_out[order], (np.cumsum(fan_out) - fan_out)[order]
        # [edge, 4]: where it leads, its chance, and the move of each side.
        flat = np.frombuffer(fight.edges).reshape(-1, 4)
        self._chances = flat[:, 1]
        self._moves = flat[:, 2:].astype(np.int32)
        bits = np.array(fight.move_bits, np.int64)[self._moves]
        self._targets = rank[flat[:, 0].astype(np.int64)] << CLEARED_BITS | bits[:, 0] | bits[:, 1]
        # For each rank, the first key of the next level.
        self._limits = np.searchsorted(-levels[order], -levels[order], "right") << CLEARED_BITS
        self._batches: list[tuple[Ints, Floats]] = []
        self._end_keys, self.chances = self._forward(int(rank[END]) << CLEARED_BITS)

    def _forward(self, end: int) -> tuple[Ints, Floats]:
        keys: Ints = np.zeros(1, np.int64)
        mass: Floats = np.ones(1)
        self._size = 0
        while len(keys) and keys[0] < end:
            self.fight.table.check_time()
            size = int(np.searchsorted(keys, self._limits[keys[0] >> CLEARED_BITS]))
            fan_out = np.cumsum(self._counts[keys[:size] >> CLEARED_BITS])
            size = max(1, int(np.searchsorted(fan_out, MOST_AT_ONCE)))
            self._batches.append((keys[:size].copy(), mass[:size].copy()))
            self._size += size
            if self._size > MOST_STATES or len(keys) > MOST_WAITING:
                raise TooBig
            source, edge, reached = self._expand(keys[:size])
            reached, moved = _merged(reached, mass[source] * self._chances[edge], "quicksort")
            # Two sorted runs, which a stable sort joins in one pass.
            keys, mass = _merged(
                np.concatenate([keys[size:], reached]),
                np.concatenate([mass[size:], moved]),
                "stable",
            )
        return keys, mass

    def _expand(self, keys: Ints) -> tuple[Ints, Ints, Ints]:
        """For every edge out of these states: the state's index, the edge, and the key reached."""
        nodes = keys >> CLEARED_BITS
        counts = self._counts[nodes]
        source = np.repeat(np.arange(len(keys)), counts)
        edge = np.arange(len(source)) + (self._firsts[nodes] - np.cumsum(counts) + counts)[source]
        return source, edge, self._targets[edge] | (keys & CLEARED)[source]

    def waves(self, turn: int) -> tuple[list[Wave], Ints]:
        """A side's distinct sets of cleared bombers, and which of them each ending has."""
        fight, battle = self.fight, self.fight.battle
        own = {plane.id for plane in battle.force(battle.sides[turn]).aircraft}
        sorties = [(s, bit) for s, bit in fight.bits.items() if s.id in own]
        mask = sum(bit for _, bit in sorties)
        sorties += [(s, 0) for s in fight.always if s.id in own]
        sorties.sort(key=lambda pair: battle.place[pair[0].id])
        codes, which = np.unique(self._end_keys & mask, return_inverse=True)
        return [tuple([s for s, bit in sorties if c & bit == bit]) for c in codes.tolist()], which

    def losses(self, endings: Floats) -> dict[Sortie, Floats]:
        """The chance of each way to be lost in the fight, alone and with each later event.

        `endings[e]` is the chance of event e after each ending. A plane dies with its carrier
        (B7.4), and which planes were lost bears on which enemy bombers got through, so the two
        are not independent.
        """
        at_node = np.zeros(len(self._counts))
        for keys, mass in self._batches:
            np.add.at(at_node, keys >> CLEARED_BITS, mass)
        through = np.repeat(at_node[self._rank], self.fight.fan_out) * self._chances
        # [move, event]: the chance of both. Event 0 is the one that is certain.
        made = np.zeros((len(self.fight.move_exits), 1 + len(endings)))
        for event, moves, chances in chain([(-1, self._moves, through)], self._backward(endings)):
            for side in (0, 1):
                made[:, 1 + event] += sums(moves[:, side], chances, len(made))
        rows: dict[Sortie, list[tuple[int, float]]] = defaultdict(list)
        for move, exits in enumerate(self.fight.move_exits):
            for sortie, chance in exits.items():
                rows[sortie].append((move, chance))
        return {
            sortie: np.array([p for _, p in each]) @ made[[move for move, _ in each]]
            for sortie, each in rows.items()
        }

    def _backward(self, endings: Floats) -> Iterator[tuple[int, Ints, Floats]]:
        """For each event: moves, and the chance of making each and then meeting the event."""
        events = [event for event, row in enumerate(endings) if row.any()]
        if not events:
            return
        if len(events) * self._size > MOST_VALUES:
            raise TooBig
        known = np.concatenate([*(keys for keys, _ in self._batches), self._end_keys])
        # [event, state]: the chance of the event, given that the fight reaches the state.
        ahead = np.zeros((len(events), len(known)))
        stop = self._size
        ahead[:, stop:] = endings[events]
        for keys, mass in reversed(self._batches):
            self.fight.table.check_time()
            source, edge, reached = self._expand(keys)
            to, chances, masses = np.searchsorted(known, reached), self._chances[edge], mass[source]
            moves = np.asfortranarray(self._moves[edge], np.int64)
            for event, values in zip(events, ahead, strict=True):
                gained = chances * values[to]
                values[stop - len(keys) : stop] = sums(source, gained, len(keys))
                yield event, moves, masses * gained
            stop -= len(keys)


def _merged(keys: Ints, mass: Floats, kind: Literal["quicksort", "stable"]) -> tuple[Ints, Floats]:
    """Sorted, with equal states added together."""
    order = np.argsort(keys, kind=kind)
    keys = keys[order]
    firsts = np.flatnonzero(np.diff(keys, prepend=-1))
    return keys[firsts], np.add.reduceat(mass[order], firsts)


def sums(groups: Ints, values: Floats, size: int) -> Floats:
    return np.bincount(groups, values, size).astype(np.float64, copy=False)
