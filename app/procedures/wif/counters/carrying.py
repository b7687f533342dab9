"""How the list follows combats, their corrections and their voids. Each gives what it changed."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from ....referee.procedure import GameSoFar
from ....text.words import listed
from ..sides import ADJECTIVES, SIDES
from ..units import Aircraft, Battle, GroundUnit, Ship
from .counter import KINDS, VALUES, Change, Counter, Kind, find, keep, printed_on
from .listing import reprint

type Unit = Aircraft | Ship | GroundUnit


def units_of(battle: Battle) -> Iterator[tuple[str, Kind, Unit]]:
    """Each with its side and its kind."""
    for side in SIDES:
        for kind in KINDS:
            yield from ((side, kind, unit) for unit in getattr(battle.force(side), kind))


def carry_over(battle: Battle, outcome: Any, id: str, at: int, game: GameSoFar) -> list[str]:
    told: list[str] = []
    joined: dict[str, list[str]] = {}
    for side, kind, unit in units_of(battle):
        was_damaged = isinstance(unit, Ship) and unit.damaged
        fate = getattr(outcome, kind)[unit.id].fate
        harmed = fate == "destroyed" or (fate == "damaged" and not was_damaged)
        if (counter := find(game, side, unit.id)) is None:
            counter = Counter(printed_on(unit, kind), [Change(0, "damaged")] * was_damaged)
            joined.setdefault(side, []).append(unit.id)
        elif not (_learn(counter, unit, kind) or harmed):
            continue
        if harmed:
            before = counter.now.state
            counter.add(Change(at, fate, combat=id))
            told += _moved(counter, before)
        keep(game, side, counter)
    return told + [f"New on the {ADJECTIVES[s]} list: {listed(ids)}." for s, ids in joined.items()]


def _learn(counter: Counter, unit: Unit, kind: Kind) -> bool:
    """Takes the values that the list lacks. Gives whether there were any."""
    known = counter.printed
    if known.kind != kind:
        return False
    values = printed_on(unit, kind).values | known.values
    # These are blank on most counters, so a blank is not a gap.
    counter.printed = replace(known, **values | {"deaths_head": known.deaths_head})
    return counter.printed != known


def _moved(counter: Counter, before: str) -> list[str]:
    unit = counter.now
    return [f"{unit.id} is {unit.state} (was {before})."] if unit.state != before else []


def take_back(
    battle: Battle, id: str, units: Mapping[str, Mapping[str, int | bool]], game: GameSoFar
) -> list[str]:
    """Undoes what a combat did. `units` are the values that an agreed correction puts right."""
    told: list[str] = []
    for side, kind, unit in units_of(battle):
        if (counter := find(game, side, unit.id)) is None:
            continue
        left = Counter(counter.printed, [c for c in counter.changes if c.combat != id])
        told += _moved(left, counter.now.state)
        # Only where the combat had the list's value: otherwise the slip was not in the list.
        mended = {
            name: value
            for name, value in units.get(unit.id, {}).items()
            if name in VALUES and getattr(unit, name) == getattr(counter.printed, name)
        }
        if counter.printed.kind == kind:
            told += reprint(left, replace(counter.printed, **mended))
        if left != counter:
            keep(game, side, left)
    return told
