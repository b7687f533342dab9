"""The array types of the odds, and the few operations that several parts need."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float64]
type Ints = NDArray[np.signedinteger[Any]]
# No array holds more numbers than this, which keeps each to 40 MB.
MOST_VALUES = 5_000_000


class Numbering[T](dict[T, int]):
    """Gives each new key the next number, so that arrays can hold it."""

    def __missing__(self, key: T) -> int:
        return self.setdefault(key, len(self))


def sums(groups: Ints, values: Floats, size: int) -> Floats:
    """The total of the values in each of the groups numbered from 0 to `size` - 1."""
    return np.bincount(groups, values, size).astype(np.float64, copy=False)


def distinct_rows(table: Ints) -> tuple[list[list[int]], Ints]:
    """The different rows of a table, and which of them each row is."""
    if not table.shape[1]:
        return [[]], np.zeros(len(table), np.int64)
    # Each row is sorted as one string of bytes, which is much quicker than column by column.
    rows = np.ascontiguousarray(table).view(f"V{table.shape[1] * table.itemsize}").ravel()
    _, firsts, which = np.unique(rows, return_index=True, return_inverse=True)
    return table[firsts].tolist(), which


def pick(starts: Ints, chances: Floats, groups: Ints, luck: Floats) -> Ints:
    """Draws one item from each of `groups`, using its `luck`, a number from 0 up to 1.

    Group g is the items from `starts[g]` up to `starts[g + 1]`, whose chances add up to 1.
    """
    running = np.concatenate([[0], np.cumsum(chances)])
    first, last = starts[groups], starts[groups + 1] - 1
    # Rounding can put a draw just outside its group.
    picked: Ints = np.searchsorted(running, running[first] + luck, "right") - 1
    return picked.clip(first, last)
