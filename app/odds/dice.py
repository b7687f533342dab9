"""The distribution of a pool's total."""

from collections import Counter
from functools import cache
from math import comb

from app.steps import FACES, Pool


@cache
def totals(pool: Pool) -> dict[int, float]:
    """Deals the dice to the faces one face at a time, starting from the end that is kept."""
    ways = Counter({(0, 0): 1})
    for face in range(FACES, 0, -1) if pool.highest else range(1, FACES + 1):
        after: Counter[tuple[int, int]] = Counter()
        for (dealt, total), count in ways.items():
            for showing in range(pool.count - dealt + 1):
                kept = min(showing, max(0, pool.keep - dealt))
                after[dealt + showing, total + kept * face] += count * comb(
                    pool.count - dealt, showing
                )
        ways = after
    finished = sorted((total, n) for (dealt, total), n in ways.items() if dealt == pool.count)
    return {total: count / FACES**pool.count for total, count in finished}
