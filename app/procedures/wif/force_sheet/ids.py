"""Ids for units that were given none."""

import re

from ....errors import Malformed

MOST_UNITS = 2_000


def slug(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name.lower()).strip("-")[:60] or "unit"


class Ids:
    """Hands out ids that differ in more than letter case."""

    def __init__(self, taken: set[str], most: int = MOST_UNITS) -> None:
        self.taken, self.most = taken, most
        self._folded = set(map(str.casefold, taken))
        self._last: dict[tuple[str, int], int] = {}

    def __contains__(self, id: str) -> bool:
        return id.casefold() in self._folded

    def claim(self, stem: str, count: int = 0) -> str:
        """The stem, numbered if it is taken. With a count, ID-1 to ID-N are taken too."""
        if len(self.taken) + count >= self.most:
            raise Malformed(f"That is more than {self.most} units.")
        while True:
            number = self._last[stem, count] = self._last.get((stem, count), 0) + 1
            id = stem if number == 1 else f"{stem}-{number}"
            claims = [id, *(f"{id}-{n + 1}" for n in range(count))]
            if not any(each in self for each in claims):
                self.taken.update(claims)
                self._folded.update(map(str.casefold, claims))
                return id


def free_id(stem: str, taken: set[str], count: int = 0) -> str:
    return Ids(taken).claim(stem, count)
