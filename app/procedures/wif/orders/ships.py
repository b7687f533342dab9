"""Target priorities among ships."""

from collections.abc import Callable

from ..units import Battle, Ship
from .names import named, ship_word

CARRIER_TYPES = ("CV", "CVL", "CVE")
Rank = tuple[int, ...]


def carriers(battle: Battle) -> set[str]:
    """The ships of a carrier's type, and any other that a plane flies from."""
    if "carriers" not in battle.memo:
        decks = {plane.carrier for plane in battle.planes.values() if plane.carrier}
        battle.memo["carriers"] = decks | {
            s.id for s in battle.ships.values() if s.type in CARRIER_TYPES
        }
    found: set[str] = battle.memo["carriers"]
    return found


def ranking(battle: Battle, side: str, owner: str, order: str | list[str]) -> dict[str, Rank]:
    """The ships that the order covers; the lowest rank is picked first."""
    decks = carriers(battle)

    def value(ship: Ship) -> Rank:
        return ship.id in decks, ship.build_cost or 0, ship.anti_air

    def dearest(ship: Ship) -> Rank:
        carrier, cost, guns = value(ship)
        return -carrier, -cost, -guns

    # A high defense number is a weak ship.
    words: dict[str, Callable[[Ship], Rank]] = {
        "most_valuable": lambda ship: (*dearest(ship), -ship.defense),
        "least_valuable": lambda ship: (*value(ship), ship.defense),
        "weakest": lambda ship: (-ship.defense, *dearest(ship)),
        "toughest": lambda ship: (ship.defense, *value(ship)),
    }
    own = side == owner
    usual = "least_valuable" if own else "most_valuable"
    ranks: dict[str, Rank] = {}
    for place, name in enumerate([order] if isinstance(order, str) else order):
        rank = words[ship_word(name) or usual]
        for id in named(battle, side, "own_ships" if own else "enemy_ships", name):
            if id not in ranks:
                ranks[id] = (place, *rank(battle.ships[id]))
    return ranks
