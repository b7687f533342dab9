"""The distribution of a pool's total."""

from collections import Counter
from functools import lru_cache
from math import comb

from ....referee.steps import Pool


@lru_cache(maxsize=256)
def totals(pool: Pool, shown: tuple[int, ...] = ()) -> dict[int, float]:
    """The chance of each total, given the dice already shown.

    It takes the faces in turn, those that the pool keeps first, and tries each number of unseen
    dice on that face. `ways` counts the rolls by the unseen dice used so far and the total kept.
    """
    unseen, placed = pool.count - len(shown), 0
    ways = Counter({(0, 0): 1})
    for face in range(pool.sides, 0, -1) if pool.highest else range(1, pool.sides + 1):
        after: Counter[tuple[int, int]] = Counter()
        for (dealt, total), count in ways.items():
            for more in range(unseen - dealt + 1):
                kept = min(more + shown.count(face), max(0, pool.keep - dealt - placed))
                after[dealt + more, total + kept * face] += count * comb(unseen - dealt, more)
        ways, placed = after, placed + shown.count(face)
    finished = sorted((total, n) for (dealt, total), n in ways.items() if dealt == unseen)
    return {total: count / pool.sides**unseen for total, count in finished}
