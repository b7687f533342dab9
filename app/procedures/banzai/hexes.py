"""One board of hexes: their names, their neighbours and the distances between them."""

import re
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from ...errors import Malformed
from ...text.words import quoted

COLUMNS, ROWS = 33, 10
EXTENT = "Columns run from A to GG. A, C, E and so on have rows 1 to 10, and the others 0 to 10."
# The six steps, clockwise from straight up. A direction is a place in this list.
STEPS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
DIRECTIONS = range(len(STEPS))

_NAME = re.compile(
    r"(?P<board>[0-9]{1,3})?(?P<before>-)?(?P<letters>(?P<letter>[A-Z])(?P=letter)?)"
    r"(?P<row>-?[0-9]{1,2})"
)


class Hex(NamedTuple):
    # A is 0.
    column: int
    # In half hexes, since every second column sits half a hex lower.
    depth: int

    @property
    def name(self) -> str:
        """A grain can come from off the board, so names go on: Q0, Q-1, HH4, and -A4 before A4."""
        before = self.column < 0
        repeats, letter = divmod(-self.column - 1 if before else self.column, len(ascii_uppercase))
        return f"{'-' if before else ''}{ascii_uppercase[letter] * (repeats + 1)}{self.depth // 2}"

    @property
    def on_board(self) -> bool:
        return 0 <= self.column < COLUMNS and 1 <= self.depth <= 2 * ROWS + 1

    def step(self, direction: int, times: int = 1) -> Hex:
        across, down = STEPS[direction % len(STEPS)]
        return Hex(self.column + across * times, self.depth + down * times)

    @property
    def neighbours(self) -> list[Hex]:
        """Those on the board."""
        return [hex for direction in DIRECTIONS if (hex := self.step(direction)).on_board]

    def distance(self, other: Hex) -> int:
        across, down = abs(self.column - other.column), abs(self.depth - other.depth)
        return across + max(0, (down - across) // 2)


@lru_cache(maxsize=4096)
def _read(text: str) -> tuple[int | None, Hex]:
    if not (found := _NAME.fullmatch("".join(text.upper().split()))):
        raise Malformed(f"{quoted(text)} is no hex. Write its column and row, as in N3 or 37N3.")
    column = ascii_uppercase.index(found["letter"])
    column += len(ascii_uppercase) * (len(found["letters"]) - 1)
    if found["before"]:
        column = -column - 1
    board = int(found["board"]) if found["board"] else None
    return board, Hex(column, 2 * int(found["row"]) + column % 2)


def board_of(text: str) -> int | None:
    return _read(text)[0]


def hex_at(text: str) -> Hex:
    return _read(text)[1]


def readable(text: str) -> str:
    """The text itself, unless it names no hex."""
    _read(text)
    return text
