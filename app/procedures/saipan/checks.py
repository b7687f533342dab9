"""Who may fire and who may support. A request that breaks these is refused."""

from collections.abc import Iterator

from ...errors import Illegal, pointer_to
from ...referee.posted import check_ids
from ...text.words import folded, listed
from .models import TROOPS, Fight, Unit

# 8.8: what may join US fire, by situation.
SUPPORT = {
    "attack": ("regimental HQs", "other HQs", "artillery", "air", "naval", "engineers"),
    "reaction": ("regimental HQs", "artillery", "air", "naval"),
    "tactical_action": ("artillery", "naval"),
}
SITUATIONS = {
    "attack": "a US attack",
    "reaction": "a Japanese reaction",
    "tactical_action": "a Japanese tactical action",
}
# A unit's field, the rule that it breaks, and how.
type Fault = tuple[str, str, str]


def check(fight: Fight) -> None:
    firing = {unit.id for unit in fight.firing}
    for place, unit in enumerate(fight.supporting):
        if unit.id in firing:
            detail = f"{unit.id} cannot both fire and support. List it once."
            raise Illegal(detail, pointer=pointer_to("supporting", place, "id"), rule="8.8")
    check_ids(firing=fight.firing, supporting=fight.supporting, targets=fight.targets)
    for name, own in (("firing", _as_firer), ("supporting", _as_support), ("targets", None)):
        for place, unit in enumerate(getattr(fight, name)):
            for field, rule, why in (*_as_counter(unit), *(own(fight, unit) if own else ())):
                pointer = pointer_to(name, place, field)
                raise Illegal(f"{unit.id} {why}.", pointer=pointer, rule=rule)
    if fight.fort_multiplier is None and any(unit.kind == "fort" for unit in fight.firing):
        detail = "A fort fires, so give the fort multiplier from your resistance track."
        raise Illegal(detail, pointer="/fort_multiplier", rule="8.52")
    for kind, points in fight.points.items():
        if points and (barred := _barred(fight, kind)):
            detail = f"No {kind.removesuffix('s')} points can be used: {barred}."
            raise Illegal(detail, pointer=pointer_to("points", kind), rule="8.8")


def _barred(fight: Fight, kind: str) -> str | None:
    if fight.firer != "us":
        return "only US fire has support"
    if kind not in (allowed := SUPPORT[fight.situation]):
        return f"in {SITUATIONS[fight.situation]} the only support is {listed(allowed)}"
    return None


def _as_counter(unit: Unit) -> Iterator[Fault]:
    if unit.steps_lost and unit.kind not in TROOPS:
        yield "steps_lost", "8.62", "cannot have lost steps: only infantry and tanks keep count"
    if unit.steps_lost >= unit.strength:
        yield "steps_lost", "8.62", "has no strength left, so it is already eliminated"
    if unit.disrupted and unit.kind != "hq":
        yield "disrupted", "8.62", "cannot be disrupted: only an HQ can"
    if unit.spent and unit.kind not in ("hq", "artillery"):
        yield "spent", "8.8", "cannot be spent: only an HQ or artillery can"


def _as_firer(_: Fight, unit: Unit) -> Iterator[Fault]:
    if unit.disrupted:
        yield "disrupted", "8.71", "is disrupted, and cannot fire. Leave it out"
    if unit.spent and unit.kind == "artillery":
        yield "spent", "8.8", "is spent artillery, and cannot fire. Leave it out"
    if unit.fire_value is None and unit.kind != "fort":
        yield "fire_value", "8.52", "needs its fire value, from your own chart"


def _as_support(fight: Fight, unit: Unit) -> Iterator[Fault]:
    kind: str = unit.kind
    if kind == "hq":
        kind = "regimental HQs" if unit.level == "regiment" else "other HQs"
    if barred := _barred(fight, kind):
        yield "kind", "8.8", f"cannot support: {barred}"
    if unit.disrupted or unit.spent:
        state = "disrupted" if unit.disrupted else "spent"
        yield state, "8.8", f"is {state}, and cannot support. Leave it out"
    if unit.support is None:
        yield "support", "8.8", "needs its support strength"
    if unit.kind != "artillery":
        return
    own = fight.regiment if unit.level == "regiment" else fight.division
    if not (unit.level and unit.command):
        yield "command" if unit.level else "level", "8.83", "needs its level and its command"
    elif folded(unit.command) != folded(own or ""):
        stack = f"is {own}" if own else "is not given"
        why = f"supports only the {unit.level} {unit.command}, and the firing stack's {stack}"
        yield "command", "8.83", why
