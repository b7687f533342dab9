"""In a game, the order and the roles of a side's aircraft are its secret until it lines up."""

from msgspec.structs import replace

from ...referee.steps import Plan
from .units import Aircraft, Battle


def _with[B: Battle](battle: B, side: str, aircraft: list[Aircraft]) -> B:
    return replace(battle, **{side: replace(battle.force(side), aircraft=tuple(aircraft))})


def hidden[B: Battle](battle: B, side: str) -> tuple[B, Plan]:
    """The battle as both seats may see it, and what was taken out."""
    planes = battle.force(side).aircraft
    public = [replace(plane, role=None) for plane in sorted(planes, key=lambda plane: plane.id)]
    return _with(battle, side, public), {plane.id: plane.role for plane in planes}


def revealed[B: Battle](battle: B, side: str, plan: Plan) -> B:
    """The battle as that side posted it."""
    planes = [replace(battle.planes[id], role=plan[id]) for id in plan if id in battle.planes]
    return _with(battle, side, planes) if plan else battle
