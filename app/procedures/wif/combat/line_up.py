"""B1: each side forms a line of fighters and a line of bombers."""

from typing import ClassVar

from msgspec.structs import replace

from ....errors import Illegal
from ....referee.steps import Decision, Legal, Plan, Table
from ....text.words import listed
from ..sides import ADJECTIVES, ENEMY
from ..units import Aircraft, Battle
from .factors import has_target
from .keys import LINE_UP
from .state import Line
from .variants import VARIANTS

LineUpAnswer = dict[str, list[str]]


def roles_for(battle: Battle, side: str, plane: Aircraft) -> list[str]:
    """The roles open to an aircraft (B1.2, B1.3), narrowed by the one stated for it."""
    if VARIANTS[battle.variant].designated(plane):
        return ["bomber"]
    roles = ["fighter"] if plane.type in ("FTR", "CVP") else []
    if battle.may_bomb(side) and battle.printed(plane) > 0:
        roles.append("bomber")
    return [role for role in roles if role == plane.role] if plane.role else roles


def able(battle: Battle, side: str, role: str) -> list[Aircraft]:
    """The side's aircraft that could fly in this role."""
    return [p for p in battle.force(side).aircraft if role in roles_for(battle, side, p)]


def bombs_ships(battle: Battle, side: str) -> bool:
    if (key := ("bombs ships", side)) not in battle.memo:
        battle.memo[key] = bool(battle.ships_facing(side) and able(battle, side, "bomber"))
    return bool(battle.memo[key])


class LineUp(Decision):
    rule: ClassVar[str] = "14.3"
    sealed: ClassVar[bool] = True
    roles: dict[str, list[str]]
    # Whether the request's order is somebody else's, in a fight where order matters.
    must_order: bool
    # Whether the enemy has aircraft here, and whether bombers would have something to attack.
    opposed: bool
    has_target: bool

    def as_planned(self, plan: Plan) -> LineUp:
        roles = {
            plane: [role] if role in self.roles[plane] else self.roles[plane]
            for plane, role in plan.items()
            if plane in self.roles
        }
        return replace(self, roles=roles)

    def as_listed(self) -> LineUpAnswer | None:
        lines: LineUpAnswer = {"fighters": [], "bombers": []}
        for plane, roles in self.roles.items():
            if len(roles) > 1:
                return None
            for role in roles:
                lines[f"{role}s"].append(plane)
        return lines

    def only(self) -> LineUpAnswer | None:
        lines = self.as_listed() if len(self.roles) <= 2 else None
        return lines if lines and all(len(line) <= 1 for line in lines.values()) else None

    def unasked(self) -> LineUpAnswer | None:
        return None if self.must_order else self.as_listed()

    def check(self, value: LineUpAnswer) -> None:
        if sorted(value["fighters"] + value["bombers"]) != sorted(self.roles):
            raise Illegal(f"A line-up names each of these exactly once: {listed(self.roles)}.")
        for role in ("fighter", "bomber"):
            for plane in value[f"{role}s"]:
                if role not in self.roles[plane]:
                    raise Illegal(f"{plane} can fly only as a {self.roles[plane][0]}.")

    def legal(self) -> Legal:
        return {"roles": self.roles}

    def ask(self) -> str:
        free = [plane for plane, roles in self.roles.items() if len(roles) > 1]
        either = f" {listed(free)} can be either." if free else ""
        return f"Line up the {ADJECTIVES[self.side]} fighters and bombers, front first.{either}"

    def tell(self, value: LineUpAnswer) -> str:
        fighters, bombers = (", ".join(value[line]) or "none" for line in ("fighters", "bombers"))
        return f"{ADJECTIVES[self.side]} fighters, front first: {fighters}. Bombers: {bombers}"


def line_up(battle: Battle, side: str, table: Table) -> Line:
    aircraft = battle.force(side).aircraft
    if not aircraft:
        return Line()
    roles = {plane.id: roles_for(battle, side, plane) for plane in aircraft}
    opposed = bool(battle.force(ENEMY[side]).aircraft)
    must_order = opposed and side == battle.listed_by_opponent
    lines = table.decide(
        LineUp(LINE_UP(side), side, roles, must_order, opposed, has_target(battle, side))
    )
    # B2.6: a kamikaze sent face down has had its first abort.
    variant = VARIANTS[battle.variant]
    face_down = sorted(p.id for p in aircraft if p.face_down and variant.designated(p))
    return Line(tuple(lines["fighters"]), tuple(lines["bombers"]), tuple(face_down))
