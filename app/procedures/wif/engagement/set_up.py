"""From a request to the facts of an engagement, and whether those are legal."""

from msgspec.structs import replace

from ....errors import Illegal, pointer_to
from ....referee.procedure import Opener
from ....referee.steps import Table
from ..combat import forces
from ..orders.models import Orders
from ..set_up import rules_of, units_of, with_orders
from ..sides import ADJECTIVES, SIDES
from ..units import Aircraft
from . import requests
from .area import SeaArea, SeaForce
from .state import opening, present


def _force(posted: requests.SeaForce, side: str, seen: set[str]) -> SeaForce:
    aircraft, ships = units_of(posted, side, seen)
    sections = {ship.id: ship.section for ship in ships}

    def completed(plane: Aircraft, given: requests.SeaAircraft) -> Aircraft:
        if given.search_bonus is None and (plane.type == "NAV" or plane.carrier):
            plane = replace(plane, search_bonus=1)
        # So that the plane follows its carrier, if a correction moves that.
        with_its_carrier = plane.carrier and sections.get(plane.carrier) == plane.section
        return replace(plane, section=None) if with_its_carrier else plane

    return SeaForce(
        tuple(map(completed, aircraft, posted.aircraft, strict=True)),
        tuple([replace(s, attack=s.attack or 0) if s.convoy_points else s for s in ships]),
        surprised=posted.surprised,
    )


def read_request(
    request: requests.EngagementRequest, opener: Opener | None
) -> tuple[SeaArea, dict[str, Orders]]:
    variant, options = rules_of(request, opener)
    seen: set[str] = set()
    area = SeaArea(
        variant=variant,
        axis=_force(request.axis, "axis", seen),
        allies=_force(request.allies, "allies", seen),
        year=request.year,
        active_side=request.active_side,
        weather=request.weather,
        options=options,
        listed_by_opponent=opener.typed if opener else None,
        awaited=opener.awaited if opener else None,
    )
    check(area)
    return with_orders(area, request)


def check(area: SeaArea) -> None:
    forces.check_forces(area)
    for side in SIDES:
        for place, plane in enumerate(area.force(side).aircraft):
            if fault := _misplaced(area, plane):
                pointer = pointer_to(side, "aircraft", place, fault[0])
                raise Illegal(f"{plane.id} {fault[1]}.", pointer=pointer, rule="D")
        if side != area.awaited and not present(area, opening(area), side):
            why = f"no plane flies in a {area.weather}" if area.foul else "one standing by is not"
            raise Illegal(
                f"No {ADJECTIVES[side]} unit is present. Each side needs a ship, or a plane that "
                f"is in the sea area and can fly; {why}.",
                pointer=f"/{side}",
                rule="D",
            )


def _misplaced(area: SeaArea, plane: Aircraft) -> tuple[str, str] | None:
    """The field that is wrong, and why."""
    if plane.carrier is None:
        return (
            ("section", "has no carrier, so it needs a section") if plane.section is None else None
        )
    if plane.standing_by:
        return "standing_by", f"is with its carrier {plane.carrier}, so it cannot be standing by"
    if plane.section not in (None, section := area.ships[plane.carrier].section):
        return "section", f"is with its carrier {plane.carrier} in section {section}, and no other"
    return None


def introduce(area: SeaArea, table: Table) -> None:
    forces.introduce(area, table, "Engagement at sea")
    for side in area.sides:
        if area.force(side).surprised:
            table.note(
                "D4", f"The {ADJECTIVES[side]} side is surprised: war was just declared on it."
            )
