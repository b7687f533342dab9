"""A tray: the few counters of a long list that a page shows, and those that were tapped in it."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from ...procedures.wif.counters.counter import KINDS, Kind, ListedUnit
from ...text.words import folded
from .. import fields
from ..fields import Field, Form

# How many of each kind are shown at first, and how many more for each asking.
HANDFUL = 36
# By id: what is particular to a tapped counter.
type Picked = dict[str, dict[str, Any]]


class Tray(NamedTuple):
    shown: dict[Kind, list[ListedUnit]]
    # How many more match.
    unshown: int
    # What can be asked for without typing: the list's types and powers.
    groups: list[str]
    handfuls: int


def _matches(unit: ListedUnit, group: str, words: list[str]) -> bool:
    in_group = not group or group in _groups_of(unit)
    text = folded(f"{unit.id} {unit.name or ''} {unit.type or ''}") if words else ""
    return in_group and all(word in text for word in words)


def _groups_of(unit: ListedUnit) -> set[str]:
    state = unit.state if unit.state != "ready" else None
    names = unit.type, unit.power, state, "kamikazes" if unit.kamikaze else None
    return {name for name in names if name}


def tray(
    units: Collection[ListedUnit],
    form: Mapping[str, str],
    at: str,
    picked: Collection[str] = (),
    recent: Collection[str] = (),
) -> Tray:
    """Tapped counters stay whatever is searched for. In a long list, recent ones come next."""
    group, words = form.get(f"{at}/group", ""), folded(form.get(f"{at}/find", "")).split()
    asked = form.get("handfuls" + at) or form.get(f"{at}/handfuls", "")
    handfuls = int(asked) if asked.isdecimal() and len(asked) < 3 else 1
    shown, unshown, room = {}, 0, handfuls * HANDFUL
    for kind in KINDS:
        of_kind = [unit for unit in units if unit.kind == kind]
        found = [u for u in of_kind if u.id not in picked and _matches(u, group, words)]
        wanted = {u.id for u in sorted(found, key=lambda u: u.id not in recent)[:room]}
        shown[kind] = [unit for unit in of_kind if unit.id in picked or unit.id in wanted]
        unshown += len(found[room:])
    return Tray(shown, unshown, sorted({*_groups_of(unit) for unit in units}), handfuls)


def read_picked(form: Form, at: str, particulars: Iterable[Field]) -> Picked:
    ids = [name.removeprefix(f"{at}/pick/") for name in form if name.startswith(f"{at}/pick/")]
    return {id: fields.read(form, f"{at}/picked/{id}", particulars) for id in ids}
