"""B7: kamikazes, carriers and pilots after the attack."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from ....referee.steps import Table
from ..units import Aircraft, Battle
from .state import DAMAGED, SUNK, UNDAMAGED, Sortie
from .variants import VARIANTS


def built_in(battle: Battle, plane: Aircraft) -> bool:
    """Whether it stands for a carrier's own air group."""
    return plane.type == "CVP" and not battle.options.carrier_planes


def aftermath(
    battle: Battle, side: str, sorties: tuple[Sortie, ...], carriers: dict[str, int], table: Table
) -> tuple[tuple[Sortie, ...], dict[str, int]]:
    """The final sorties, and the final damage of the carriers that they name."""
    after = [_expend(battle, sortie, table) for sortie in sorties]
    planes = [battle.planes[sortie.id] for sortie in sorties]
    carriers = dict(carriers)
    for plane, sortie in zip(planes, after, strict=True):
        # B7.3
        lost_group = built_in(battle, plane) and sortie.status == "destroyed"
        if plane.carrier and lost_group and carriers[plane.carrier] == UNDAMAGED:
            carriers[plane.carrier] = DAMAGED
            rule = "14.8" if sortie.declared else "B7.3"
            table.note(rule, f"{plane.carrier} is damaged: it lost its air group {plane.id}.")
    return count_the_lost(battle, side, sorties, after, carriers, table), carriers


def count_the_lost(
    battle: Battle,
    side: str,
    sorties: Sequence[Sortie],
    so_far: Sequence[Sortie],
    carriers: Mapping[str, int],
    table: Table,
) -> tuple[Sortie, ...]:
    """B7.4 and B7.5. `sorties` are as the attack left them, and `so_far` as B7.3 did."""
    after = list(so_far)
    for place, sortie in enumerate(sorties):
        # B7.4
        plane = battle.planes[sortie.id]
        damage = carriers[plane.carrier] if plane.carrier else UNDAMAGED
        stranded = damage == SUNK or (damage == DAMAGED and built_in(battle, plane))
        if stranded and after[place].status != "destroyed":
            after[place] = replace(after[place], status="destroyed", cause="carrier")
            fate = "sunk" if damage == SUNK else "damaged"
            table.note("B7.4", f"{plane.id} is destroyed: its carrier {plane.carrier} is {fate}.")
    for place, before in enumerate(sorties):
        if why := _pilot_lost(battle, side, after[place], before.status == "attacking"):
            after[place] = replace(after[place], pilot_lost=True)
            rule = "14.8" if before.declared else "B7.5"
            table.note(rule, f"The pilot of {before.id} is lost: {why}.")
    return tuple(after)


def _expend(battle: Battle, sortie: Sortie, table: Table) -> Sortie:
    """B7.1 and B7.2."""
    if sortie.status != "destroyed" and (why := VARIANTS[battle.variant].expended(battle, sortie)):
        table.note("14.8", f"{sortie.id} is destroyed: {why}.")
        return replace(sortie, status="destroyed", cause="kamikaze")
    return sortie


def _pilot_lost(battle: Battle, side: str, sortie: Sortie, attacked: bool) -> str | None:
    """B7.5."""
    if sortie.status != "destroyed" or not battle.options.pilots:
        return None
    plane = battle.planes[sortie.id]
    if built_in(battle, plane) or VARIANTS[battle.variant].designated(plane):
        return None
    if sortie.declared:
        return "he flew as a kamikaze"
    if sortie.cause == "orange":
        if battle.mission == "naval_air":
            return "an orange result at sea"
        return "an orange result over an enemy hex" if side == battle.active_side else None
    if attacked and plane.deaths_head == "black":
        return "a black death's head attacked"
    causes = {"guns": "he fell to the guns", "carrier": "his carrier is gone", "PX": "a PX result"}
    return causes.get(sortie.cause)
