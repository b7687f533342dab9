"""An impulse that is being tapped out on the page.

The taps so far travel in the page's address, so the page needs no script, Back takes a move
back, and each tap meets the same rules as the finished answer.
"""

import re
from collections.abc import Mapping
from urllib.parse import urlencode

from ...errors import Refusal
from .grain import grain_named
from .hexes import hex_at
from .impulse import Impulse
from .keys import Move
from .models import BanzaiCharge

# A unit's place in the request, and the hex that it enters.
_TAP = re.compile(r"([0-9]{1,3})([A-Z]{1,2}[0-9]{1,2})")


class Plan:
    def __init__(self, play: BanzaiCharge, query: Mapping[str, str]) -> None:
        grain = grain_named(tuple(play.grain or ()))
        self.impulse = Impulse(play.forces, grain, play.spent, play.units)
        self.refusal: Refusal | None = None
        self._places = {unit.id: str(place) for place, unit in enumerate(play.forces.units)}
        # Every impulse spends something, so this tells its addresses from those of an earlier one.
        self._spent = str(play.spent)
        wanted = self._follow(query) if query.get("spent") == self._spent else None
        self.movers = self.impulse.movers()
        # The unit that the next tap moves. None once all have moved.
        self.unit = wanted if wanted in self.movers else next(iter(self.movers), None)

    def _follow(self, query: Mapping[str, str]) -> str | None:
        """Makes the moves up to an illegal one. Gives the unit that the player has in hand."""
        ids = {place: id for id, place in self._places.items()}
        for place, to in _TAP.findall(query.get("moves", "")):
            if place not in ids:
                break
            try:
                self.impulse.move(ids[place], to)
            except Refusal as refusal:
                self.refusal = refusal
                return ids[place]
        return ids.get(query.get("unit", ""))

    @property
    def moves(self) -> list[Move]:
        return [Move(unit=id, to=to) for id, to in self.impulse.moves.items()]

    @property
    def taps(self) -> list[str]:
        """The hexes round the unit in hand, legal ones first. The others answer with their rule."""
        if self.unit is None:
            return []
        legal, here = self.impulse.choices(self.unit), hex_at(self.impulse.units[self.unit].hex)
        return legal + [hex.name for hex in here.neighbours if hex.name not in legal]

    def _address(self, moves: list[Move], unit: str | None = None) -> str:
        taps = "-".join(self._places[move["unit"]] + move["to"] for move in moves)
        picked = {"unit": self._places[unit]} if unit else {}
        return f"?{urlencode({'spent': self._spent, 'moves': taps, **picked})}#question"

    def entering(self, to: str) -> str:
        return self._address([*self.moves, Move(unit=self.unit or "", to=to)])

    def picking(self, unit: str) -> str:
        return self._address(self.moves, unit)

    def taking_back(self) -> str:
        *kept, last = self.moves
        return self._address(kept, last["unit"])
