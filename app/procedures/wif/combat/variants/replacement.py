"""The house rule that replaces 14.8: kamikazes are designated beforehand and fly as such."""

from msgspec.structs import replace

from .....errors import Illegal
from ...units import JAPAN, Aircraft, Battle, GroundUnit
from ..replies import GroundEnd
from ..state import Sortie
from .variant import Variant

FIRST_YEAR = 1944


class Replacement(Variant):
    def check(self, battle: Battle, side: str, plane: Aircraft) -> None:
        if not self.designated(plane):
            return
        if (battle.year or 0) < FIRST_YEAR:
            fault = f"kamikazes and death's heads fly only from {FIRST_YEAR}"
        elif not plane.deaths_head and plane.power != JAPAN:
            fault = "only Japanese units and death's heads can be kamikazes"
        elif not plane.deaths_head and plane.build_cost is None:
            fault = "a kamikaze's factors come from its build_cost, so give that"
        elif plane.role == "fighter":
            fault = "a kamikaze is always a bomber, so remove its role"
        elif not battle.may_bomb(side):
            fault = f"a kamikaze is a bomber, and {battle.why_no_bombers}"
        else:
            return
        raise Illegal(f"{plane.id} cannot fly: {fault}.", rule="14.8")

    def designated(self, plane: Aircraft) -> bool:
        # 14.8: death's heads need no designation.
        return plane.kamikaze or plane.deaths_head is not None

    def bracketed(self, plane: Aircraft) -> bool:
        # 14.8: a kamikaze never shoots back.
        return plane.bracketed or self.designated(plane)

    def abort(self, plane: Aircraft, sortie: Sortie) -> Sortie:
        # 14.8: the first abort turns it face down, and the second destroys it.
        if not self.designated(plane):
            return super().abort(plane, sortie)
        if sortie.face_down:
            return replace(sortie, status="destroyed", cause="kamikaze")
        return replace(sortie, face_down=True)

    def payload(self, battle: Battle, sortie: Sortie) -> tuple[int, str]:
        # 14.8: the build cost, or a death's head's printed factor; doubled while face up.
        plane = battle.planes[sortie.id]
        if not self.designated(plane):
            return super().payload(battle, sortie)
        if plane.deaths_head:
            factors, source = super().payload(battle, sortie)
        else:
            factors, source = plane.build_cost or 0, f"{plane.build_cost} build cost"
        if sortie.face_down:
            return factors, f"{source} x 1 face down"
        return 2 * factors, f"{source} x 2 face up"

    def expended(self, battle: Battle, sortie: Sortie) -> str | None:
        if not self.designated(battle.planes[sortie.id]):
            return None
        if sortie.status == "attacking":
            return "a kamikaze does not return from an attack"
        if battle.mission == "naval_air":
            return "a kamikaze lasts one round of naval air combat, whatever happens"
        return None

    def ground_struck(self, unit: GroundUnit) -> GroundEnd:
        return "destroyed" if unit.kamikaze else "face_down"
