"""A correction, and what the corrected revision keeps from the one before it."""

from collections.abc import Iterator
from typing import Literal

from msgspec import convert
from msgspec.structs import replace

from ..text.data import Data, Value
from ..text.words import spelt
from .consent import is_games_own
from .journal import Entry, settled_in
from .referee import Carried

LaterDice = Literal["stand", "again"]


class Correction(Data, omit_defaults=True):
    reason: str
    answers: dict[str, Value]
    units: dict[str, dict[str, int | bool]]
    same_cell: dict[str, str] = {}
    """The other keys that read a corrected chart cell, with their new value."""
    dice: LaterDice | None = None
    """Set by a seat that rejects a reading. Otherwise the seat that accepts it chooses."""

    def __str__(self) -> str:
        changes = [f"{key} to {spelt(value)}" for key, value in sorted(self.answers.items())]
        changes += [f"{key}, the same cell, to {v}" for key, v in sorted(self.same_cell.items())]
        for unit, values in sorted(self.units.items()):
            changes += [
                f"{unit}'s {name} to {spelt(value)}" for name, value in sorted(values.items())
            ]
        fate = {"stand": " The later dice stand.", "again": " The later dice are thrown again."}
        return f'{"; ".join(changes)}. Reason: "{self.reason}"{fate.get(self.dice or "", "")}'


def carry(
    earlier: dict[str, Carried], journal: list[Entry], correction: Correction, again: bool
) -> dict[str, Carried]:
    """What a corrected revision starts with: every die shown so far, and the players' answers."""
    carried = {key: replace(entry, new=False) for key, entry in earlier.items()}
    for key, entry in settled_in(journal).items():
        shown_longer = len(carried.get(key, Carried()).dice or ()) > len(entry.dice or ())
        forced = entry.decided_by in ("only_choice", "as_listed")
        if not (shown_longer or forced or is_games_own(key)):
            carried[key] = convert(entry, Carried, from_attributes=True)
        if (value := correction.answers.get(key)) is None:
            continue
        if entry.dice:
            carried[key] = Carried(dice=value, source="correction", new=True)
        elif entry.source:
            carried[key] = Carried(value=value, source="correction", new=True)
        else:
            carried[key] = Carried(value=value, decided_by="correction", new=True)
    for key, reading in correction.same_cell.items():
        # It keeps its cell, since the corrected play may look elsewhere under this key.
        carried[key] = Carried(value=reading, cell=carried[key].cell, source="correction", new=True)
    if again:
        # The moves after the slip answered dice that no longer stand, so they go too.
        kept = {*_before_the_slip(journal, correction), *correction.answers, *correction.same_cell}
        return {key: entry for key, entry in carried.items() if key in kept}
    return carried


def _before_the_slip(journal: list[Entry], correction: Correction) -> Iterator[str]:
    """A mistyped counter is a slip from the very start."""
    for key in () if correction.units else settled_in(journal):
        if key in correction.answers or key in correction.same_cell:
            return
        yield key
