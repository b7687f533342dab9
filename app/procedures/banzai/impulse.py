"""One impulse: where each unit may go, and what a move does to it."""

from collections.abc import Mapping

from msgspec.structs import replace

from ...errors import Illegal
from ...referee.posted import some_of
from ...text.words import counted, listed
from .grain import Grain, range_from
from .hexes import Hex, hex_at
from .models import CHARGE, Charge, Charger

FACTORS = 8
RANGE_COUNTERS, NO_RETURN, FORCED_ENTRY = "A25.2321", "A25.2322", "A25.233"
# A rule, and how a move breaks it.
type Objection = tuple[str, str]


class Impulse:
    """It takes the moves one at a time, since each can free the next from a forced entry."""

    def __init__(
        self, charge: Charge, grain: Grain, spent: int, units: Mapping[str, Charger]
    ) -> None:
        self.charge, self.grain, self.factors_left = charge, grain, FACTORS - spent
        self.units = dict(units)
        self.moves: dict[str, str] = {}
        # The enemy hexes that have a friend in them.
        self.entered = {unit.hex for unit in units.values() if unit.fate == "close_combat"}

    @property
    def cost(self) -> int:
        return max(map(self.charge.cost_of, self.moves.values()), default=0)

    def hexes(self, id: str) -> list[str]:
        """Where a unit may go, before any forced entry narrows that."""
        if (unit := self.units[id]).fate != "charging" or id in self.moves:
            return []
        around = hex_at(unit.hex).neighbours
        return sorted(hex.name for hex in around if not self._objection(unit, hex))

    def movers(self) -> dict[str, list[str]]:
        """The units that have yet to move and can, with their hexes."""
        return {id: hexes for id in self.units if (hexes := self.hexes(id))}

    def forced(self, id: str) -> list[str]:
        """The hexes of which the unit must now enter one, if there are any (A25.233)."""
        ahead = {hex.name for hex in self.grain.forward_of(hex_at(self.units[id].hex))}
        unopposed = (ahead & self.charge.enemies_in.keys()) - self.entered
        return sorted(unopposed.intersection(self.hexes(id))) if unopposed else []

    def choices(self, id: str) -> list[str]:
        return self.forced(id) or self.hexes(id)

    def move(self, id: str, to: str) -> None:
        self._check(id, to)
        unit = self.units[id]
        before, after = (range_from(self.grain, hex_at(hex)) for hex in (unit.hex, to))
        if fights := to in self.charge.enemies_in:
            self.entered.add(to)
        self.moves[id] = to
        self.units[id] = replace(
            unit,
            hex=to,
            range=after,
            range_counter=unit.range_counter if after == before else after > before,
            fate="close_combat" if fights else "charging",
            left=(*unit.left, unit.hex),
        )

    def _check(self, id: str, to: str) -> None:
        if id in self.moves:
            raise Illegal(f"{id} is moved twice. An impulse is one hex for each.", rule=CHARGE)
        if (unit := self.units.get(id)) is None or unit.fate != "charging":
            detail = f"{id} is not a charging unit. Still to move: {some_of(self.movers())}."
            raise Illegal(detail, rule=CHARGE)
        objection = self._objection(unit, hex_at(to))
        if not objection and (forced := self.forced(id)) and to not in forced:
            objection = FORCED_ENTRY, "a forward hex holds an enemy and no friend"
        if objection:
            rule, why = objection
            legal = listed(hexes, "or") if (hexes := self.choices(id)) else "no hex"
            raise Illegal(f"{id} cannot enter {to}: {why}. It can enter {legal}.", rule=rule)

    def _objection(self, unit: Charger, to: Hex) -> Objection | None:
        here, grain = hex_at(unit.hex), self.grain
        if not to.on_board:
            return CHARGE, "that is off the board"
        if to in grain.sides_of(here):
            if to.name not in self.charge.enemies_in:
                return CHARGE, "a side hex is open only when an enemy is in it"
        elif to not in grain.forward_of(here):
            return CHARGE, f"that is neither a forward nor a side hex of {unit.hex}"
        for left in reversed(unit.left):
            if hex_at(left).distance(to) <= 1:
                return NO_RETURN, f"it has left {left}, and may not come back within a hex of it"
        if unit.range_counter and (new := range_from(grain, to)) > range_from(grain, here):
            return RANGE_COUNTERS, f"it has a range counter, and its range would grow to {new}"
        if (cost := self.charge.cost_of(to.name)) > self.factors_left:
            return CHARGE, f"that takes {counted(cost, 'factor')}, with {self.factors_left} left"
        return None
