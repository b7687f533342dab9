"""The places where rule 14.8 changes a combat. Each method here is the ordinary aircraft's rule."""

from msgspec.structs import replace

from .....referee.steps import Table
from ...units import Aircraft, Battle, GroundUnit
from ..replies import GroundEnd
from ..state import Sortie, Wave


class Variant:
    def check(self, battle: Battle, side: str, plane: Aircraft) -> None:
        """Raise `Illegal` if this variant does not let the aircraft fly as posted."""

    def designated(self, plane: Aircraft) -> bool:
        """Whether it is a kamikaze before it takes off."""
        return False

    def bracketed(self, plane: Aircraft) -> bool:
        return plane.bracketed

    def abort(self, plane: Aircraft, sortie: Sortie) -> Sortie:
        """What an abort result does to it, in the air or from the guns."""
        return replace(sortie, status="aborted")

    def declare(self, battle: Battle, side: str, wave: Wave, table: Table) -> Wave:
        """The side's cleared bombers as they go on to face the guns."""
        return wave

    def payload(self, battle: Battle, sortie: Sortie) -> tuple[int, str]:
        """The number that anti-aircraft reductions come off, and where it comes from (B5)."""
        printed = battle.printed(battle.planes[sortie.id])
        return printed, f"{printed} printed"

    def multiplier(self, sortie: Sortie) -> int:
        """What the payload is multiplied by after the reductions."""
        return 1

    def expended(self, battle: Battle, sortie: Sortie) -> str | None:
        """Why this aircraft does not come home, if it does not."""
        return None

    def ground_struck(self, unit: GroundUnit) -> GroundEnd:
        return "face_down"
