"""Where posted forces differ from the list. The board stays the authority, so none is refused."""

from collections.abc import Iterator

from ....referee.procedure import GameSoFar
from ....text.words import folded, listed
from ..sides import ADJECTIVES
from ..units import Aircraft, Battle, Ship
from .carrying import Unit, units_of
from .counter import NOUNS, VALUES, Kind, ListedUnit, find, spoken

CAUSES = {"combat": "in combat", "overrun": "by an overrun", "ground_struck": "by a ground strike"}
# A blank among these is not known, or does not matter.
MAY_BE_BLANK = ("power", "build_cost", "attack", "type")


def warnings(battle: Battle, number: int, game: GameSoFar) -> list[str]:
    found = []
    for side, kind, posted in units_of(battle):
        unit = counter.now if (counter := find(game, side, posted.id)) else None
        faults = list(_against_the_list(posted, kind, unit)) if unit else []
        if unit is None and game.has_list(side):
            faults.append(f"is not listed among the {ADJECTIVES[side]} counters")
        if battle.variant == "replacement" and not isinstance(posted, Ship):
            faults += _as_a_kamikaze(posted.kamikaze, posted, unit)
            if posted.kamikaze and (others := _other_combats(posted.id, number, game)):
                faults.append(f"is in another open combat, number {others[-1]}")
        found += [f"{posted.id} {fault}." for fault in faults]
    return found


def _other_combats(id: str, number: int, game: GameSoFar) -> list[int]:
    # A combat and its proposed correction share a number, so three are enough to look at.
    return [play.number for play in game.flying.get(folded(id), [])[-3:] if play.number != number]


def _against_the_list(posted: Unit, kind: Kind, unit: ListedUnit) -> Iterator[str]:
    if unit.state == "destroyed":
        yield f"is listed as destroyed {CAUSES.get(unit.cause or '', '')}".rstrip()
    elif isinstance(posted, Ship) and posted.damaged != (unit.state == "damaged"):
        yield f"is listed as {unit.state}, but posted as {'' if posted.damaged else 'un'}damaged"
    if kind == "ground_units":
        return
    if kind != unit.kind:
        yield f"is listed as {NOUNS[unit.kind]}"
    elif differing := [name for name in VALUES if _differs(name, posted, unit)]:
        here, there = (listed(spoken(n, getattr(u, n)) for n in differing) for u in (posted, unit))
        yield f"is posted with {here}, but listed with {there}"


def _differs(name: str, posted: Unit, unit: ListedUnit) -> bool:
    # Only an engagement, where every ship has a section, takes convoy points.
    in_a_combat = isinstance(posted, Ship) and posted.section is None
    if name == "name" or not hasattr(posted, name) or (name == "convoy_points" and in_a_combat):
        return False
    here, there = getattr(posted, name), getattr(unit, name)
    if (there is None and name != "deaths_head") or (here is None and name in MAY_BE_BLANK):
        return False
    return bool(here != there)


def _as_a_kamikaze(marked: bool, posted: Unit, unit: ListedUnit | None) -> Iterator[str]:
    if (isinstance(posted, Aircraft) and posted.deaths_head) or (unit and unit.state != "ready"):
        return
    if not (unit and unit.kamikaze):
        yield from ["was never designated in this game"] * marked
    elif not marked:
        yield "is listed as a kamikaze, but is not posted as one"
    elif unit.on_spiral:
        yield "has not arrived from the production spiral"
