"""Rule 14.8 as first published (option 60): Japan declares kamikazes in the middle of a combat."""

from typing import ClassVar

from msgspec.structs import replace

from .....errors import Illegal
from .....referee.steps import Decision, Legal, Table
from .....text.words import listed
from ...units import JAPAN, Aircraft, Battle
from ..keys import KAMIKAZES
from ..state import Sortie, Wave
from .variant import Variant


class Declaration(Decision):
    rule: ClassVar[str] = "14.8"
    bombers: list[str]

    def check(self, value: list[str]) -> None:
        if wrong := [plane for plane in value if plane not in self.bombers]:
            raise Illegal(
                f"{listed(wrong)} cannot be declared. Name any, all or none of Japan's cleared "
                f"bombers: {listed(self.bombers)}."
            )

    def legal(self) -> Legal:
        return {"any_of": self.bombers}

    def ask(self) -> str:
        return (
            f"Which bombers fly as kamikazes? Name any, all or none of {listed(self.bombers)}. "
            "Their factors are doubled, they are destroyed, and there is no going back."
        )

    def tell(self, value: list[str]) -> str:
        if not value:
            return "Japan declares no kamikazes"
        return f"Japan declares {listed(value)} as {'kamikazes' if value[1:] else 'a kamikaze'}"


class Original(Variant):
    def check(self, battle: Battle, side: str, plane: Aircraft) -> None:
        if plane.kamikaze and plane.power != JAPAN:
            raise Illegal(f"{plane.id} is not Japanese, so it cannot be declared.", rule="14.8")

    def declare(self, battle: Battle, side: str, wave: Wave, table: Table) -> Wave:
        # 14.8: after air-to-air combat and before the guns, against ships only (B3).
        japanese = [sortie.id for sortie in wave if battle.planes[sortie.id].power == JAPAN]
        if not (japanese and battle.on_ships):
            return wave
        declared = table.decide(Declaration(KAMIKAZES(), side, japanese))
        return tuple(replace(s, declared=True) if s.id in declared else s for s in wave)

    def multiplier(self, sortie: Sortie) -> int:
        # 14.8: the doubling comes after the guns' reductions.
        return 2 if sortie.declared else 1

    def expended(self, battle: Battle, sortie: Sortie) -> str | None:
        if sortie.declared:
            return "it flew as a kamikaze"
        if sortie.status == "attacking" and battle.planes[sortie.id].deaths_head:
            return "a death's head does not return from an attack"
        return None
