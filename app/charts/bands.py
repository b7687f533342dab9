"""The headings of a chart: 5, 5-7, 38+, -4 or less."""

import re

from msgspec import Struct

from ..errors import Malformed
from ..text.spelling import mangled, tidy, unreadable
from ..text.words import quoted

# Stands for the open end of a band.
FAR = 1_000_000
_N = r"([-+]? ?[0-9]{1,4})(?:[.,]0+)?"
_SINGLE = re.compile(_N)
_SPAN = re.compile(rf"(?:from )?{_N} ?(to|\.\.\.?|-) ?{_N}")
_UPWARD = re.compile(rf"{_N} ?(?:\+|(?:or|and|&) (?:more|over|above|higher|up))|(?:>=|≥) ?{_N}")
_DOWNWARD = re.compile(rf"{_N} (?:or|and|&) (?:less|fewer|under|below|lower)|(?:up to|<=|≤) ?{_N}")
_BEYOND = re.compile(rf"[<>] ?{_N}")
# A spreadsheet takes 3:1 for a time, and gives it back as 3:01 or 03:01:00 AM.
_ODDS = re.compile(r"0?([1-9][0-9]?) ?(?::|-|to) ?0?([1-9][0-9]?)(?::00)?(?: ?am)?")
_POINT = re.compile(rf"at {_N}")


class Band(Struct, frozen=True, order=True, array_like=True):
    """The values that share a column or row. One not `printed` is a lone value of unknown band."""

    low: int
    high: int
    printed: bool = True
    # A column of odds, counted from 1:1 as 0.
    odds: bool = False

    def __contains__(self, value: int) -> bool:
        return self.low <= value <= self.high

    def overlaps(self, other: Band) -> bool:
        return self.low <= other.high and other.low <= self.high

    @property
    def sample(self) -> int:
        """A value inside the band."""
        return self.high if self.low == -FAR else self.low

    def __str__(self) -> str:
        """A spelling that a spreadsheet takes for neither a date nor a formula."""
        if self.odds:
            return f"{self.low + 1}:1" if self.low >= 0 else f"1:{1 - self.low}"
        if not self.printed:
            return f"at {self.low}"
        if self.low == -FAR:
            return f"up to {self.high}"
        if self.low == self.high:
            return str(self.low)
        start = f"from {self.low}" if self.low < 0 else str(self.low)
        return f"{start} or more" if self.high == FAR else f"{start} to {self.high}"


def lone(value: int) -> Band:
    return Band(value, value, printed=False)


def odds_band(column: int) -> Band:
    return Band(column, column, odds=True)


def odds_in(text: str) -> Band | None:
    found = _ODDS.fullmatch(tidy(text))
    return odds_band(int(found[1]) - int(found[2])) if found and "1" in found.groups() else None


def _number(found: re.Match[str], group: int | None = None) -> int:
    return int(found[group or found.lastindex or 1].replace(" ", ""))


def read_band(text: str) -> Band:
    plain = tidy(text)
    if found := _SINGLE.fullmatch(plain):
        return Band(_number(found), _number(found))
    if found := _UPWARD.fullmatch(plain.removeprefix("from ")):
        return Band(_number(found), FAR)
    if found := _DOWNWARD.fullmatch(plain):
        return Band(-FAR, _number(found))
    if found := _BEYOND.fullmatch(plain):
        below = plain[0] == "<"
        return read_band(f"up to {_number(found) - 1}" if below else f"{_number(found) + 1}+")
    if found := _POINT.fullmatch(plain):
        return lone(_number(found))
    if (found := _SPAN.fullmatch(plain)) and not mangled(text):
        first, last = _number(found, 1), _number(found, 3)
        if first > last >= 0 and found[2] == "-":
            raise Malformed(f"{quoted(text)} runs backwards. Write '{last} to {first}'.")
        return Band(min(first, last), max(first, last))
    raise unreadable(text, "a band", "5, 5 to 7, -3 to -2, 38+ or -4 or less", "'5 to 7'")
