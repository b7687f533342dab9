"""Units as a sheet gives them. What it does not say is None, and is left out of their JSON."""

from msgspec import to_builtins

from ....text.data import Data
from .columns import KINDS

MOST_WARNINGS = 100


class SheetUnit(Data, kw_only=True, omit_defaults=True):
    id: str
    name: str | None = None


class SheetAircraft(SheetUnit, kw_only=True):
    type: str
    air_to_air: int
    power: str | None = None
    air_to_sea: int | None = None
    tactical: int | None = None
    build_cost: int | None = None
    bracketed: bool | None = None
    deaths_head: str | None = None
    role: str | None = None
    carrier: str | None = None
    kamikaze: bool | None = None
    face_down: bool | None = None
    section: int | None = None
    standing_by: bool | None = None
    search_bonus: int | None = None


class SheetShip(SheetUnit, kw_only=True):
    defense: int
    anti_air: int
    type: str | None = None
    power: str | None = None
    build_cost: int | None = None
    attack: int | None = None
    convoy_points: int | None = None
    damaged: bool | None = None
    outside: bool | None = None
    count: int | None = None
    section: int | None = None


class SheetGroundUnit(SheetUnit, kw_only=True):
    kamikaze: bool | None = None


UNIT_OF_KIND: dict[str, type[SheetUnit]] = dict(
    zip(KINDS, (SheetAircraft, SheetShip, SheetGroundUnit), strict=True)
)


class ForceSheet(Data):
    aircraft: list[SheetAircraft]
    ships: list[SheetShip]
    ground_units: list[SheetGroundUnit]
    warnings: list[str]
    """What was passed over, or read in a way that you should check."""

    @classmethod
    def of(cls, units: list[SheetUnit], warnings: list[str]) -> ForceSheet:
        warnings = list(dict.fromkeys(warnings))
        if more := warnings[MOST_WARNINGS:]:
            warnings[MOST_WARNINGS:] = [f"There are {len(more)} more warnings."]
        return cls(
            [unit for unit in units if isinstance(unit, SheetAircraft)],
            [unit for unit in units if isinstance(unit, SheetShip)],
            [unit for unit in units if isinstance(unit, SheetGroundUnit)],
            warnings,
        )

    def as_json(self) -> dict[str, list[dict[str, str | int]]]:
        """The units by kind, as a side of a request has them."""
        return {kind: to_builtins(getattr(self, kind)) for kind in KINDS}
