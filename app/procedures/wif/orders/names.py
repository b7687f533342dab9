"""The units that the names in an order stand for."""

from typing import Any

from ....errors import Malformed, pointer_to
from ....text.words import folded, listed, matching, quoted
from ..sides import ENEMY
from ..units import Aircraft, Battle, Ship
from .models import Orders

SHIP_WORDS = ("most_valuable", "least_valuable", "weakest", "toughest")
PLANE_LISTS = ("declare", "fly_in")
LISTS = (*PLANE_LISTS, "enemy_ships", "own_ships")
MOST_SHOWN = 12


def ship_word(name: str) -> str | None:
    word = folded(name).replace(" ", "_").replace("-", "_")
    return word if word in SHIP_WORDS else None


def _units(battle: Battle, side: str, order: str) -> tuple[Aircraft | Ship, ...]:
    if order in PLANE_LISTS:
        return battle.force(side).aircraft
    return battle.force(side if order == "own_ships" else ENEMY[side]).ships


def named(battle: Battle, side: str, order: str, name: str) -> list[str]:
    """The ids meant by one name in a side's order. An id means that unit and no other."""
    units = _units(battle, side, order)
    ids = [unit.id for unit in units]
    if (id := matching(name, ids)) in ids:
        return [id]
    if order not in PLANE_LISTS and ship_word(name):
        return ids
    return [unit.id for unit in units if folded(name) in map(folded, _other_names(unit))]


def _other_names(unit: Aircraft | Ship) -> list[str]:
    names = [unit.name]
    if isinstance(unit, Ship):
        # Ships that were posted with a count go by the id that they were posted under.
        stem, _, number = unit.id.rpartition("-")
        names += [unit.type, stem if number.isdecimal() else None]
    return [name for name in names if name]


def _means_something(battle: Battle, side: str, order: str, name: str) -> bool:
    return bool(named(battle, side, order, name) or (order not in PLANE_LISTS and ship_word(name)))


def check_names(battle: Battle, side: str, orders: Orders, at: str) -> None:
    """Refuses a name that matches no unit of this combat. `at` points at the orders."""
    for order in LISTS:
        if order == "enemy_ships" and battle.awaited == ENEMY[side]:
            continue
        for place, name in enumerate(_list(orders, order)):
            if not _means_something(battle, side, order, name):
                ids = [unit.id for unit in _units(battle, side, order)]
                shown = ids if len(ids) <= MOST_SHOWN else [*ids[:MOST_SHOWN], "others"]
                raise Malformed(
                    f"{quoted(name)} in the order {order} matches no unit of this combat. The "
                    f"order can name {listed(shown, 'or')}.",
                    pointer=at + pointer_to(order, place),
                )


def still_fitting(battle: Battle, side: str, orders: dict[str, Any]) -> dict[str, Any]:
    """Plain orders without the names of units that this combat lacks."""
    kept = dict(orders)
    for order, names in orders.items():
        if names and isinstance(names, list):
            kept[order] = [name for name in names if _means_something(battle, side, order, name)]
            if not kept[order]:
                del kept[order]
    return kept


def _list(orders: Orders, order: str) -> list[str]:
    return names if isinstance(names := getattr(orders, order), list) else []
