"""Ids for units that were given none."""

import re
from itertools import count as numbers

from ....errors import Malformed

MOST_UNITS = 2_000


def slug(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name.lower()).strip("-")[:60] or "unit"


def free_id(stem: str, taken: set[str], count: int = 0) -> str:
    """The stem, numbered if it is taken in any case. With a count, ID-1 to ID-N are taken too."""
    if len(taken) + count > MOST_UNITS:
        raise Malformed(f"That is more than {MOST_UNITS} units.")
    folded = set(map(str.casefold, taken))

    def claims(id: str) -> list[str]:
        return [id, *(f"{id}-{n + 1}" for n in range(count))]

    ids = (stem if number == 1 else f"{stem}-{number}" for number in numbers(1))
    id = next(id for id in ids if folded.isdisjoint(map(str.casefold, claims(id))))
    taken.update(claims(id))
    return id
