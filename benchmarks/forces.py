"""Seeded forces of a given size, with values in the range of real counters."""

import random

# Axis fighters and bombers, Allied fighters and ships.
USUAL, LARGE = (2, 4, 3, 12), (4, 8, 6, 30)


def _fighters(rng, side, count):
    return [
        {"id": f"{side}-f{n}", "type": "FTR", "air_to_air": rng.randint(5, 9), "build_cost": 2}
        for n in range(count)
    ]


def _bombers(rng, side, count):
    return [
        {
            "id": f"{side}-b{n}",
            "type": rng.choice(["NAV", "LND", "CVP"]),
            "role": "bomber",
            "air_to_air": rng.randint(1, 5),
            "air_to_sea": rng.randint(1, 6),
            "build_cost": rng.randint(1, 4),
        }
        for n in range(count)
    ]


def _ships(rng, side, count):
    return [
        {
            "id": f"{side}-s{n}",
            "defense": rng.randint(2, 8),
            "anti_air": rng.randint(0, 4),
            "build_cost": rng.randint(2, 7),
        }
        for n in range(count)
    ]


def _request(variant, axis, allies):
    return {
        "variant": variant,
        "year": 1945,
        "charts": "practice",
        "axis": axis | {"auto": True},
        "allies": allies | {"auto": True},
    }


def raid(size, variant, seed):
    """Every bomber is a kamikaze, which under the replacement rule is the hardest case."""
    rng = random.Random(seed)
    escorts, bombers, fighters, ships = size
    kamikazes = [plane | {"kamikaze": True} for plane in _bombers(rng, "axis", bombers)]
    axis = {"aircraft": _fighters(rng, "axis", escorts) + kamikazes}
    allies = {"aircraft": _fighters(rng, "allies", fighters), "ships": _ships(rng, "allies", ships)}
    return _request(variant, axis, allies)


def carrier_battle(fighters, bombers, variant, seed):
    """Each side has 12 ships, and flies all its planes from three of them."""
    rng, sides = random.Random(seed), []
    for side in ("axis", "allies"):
        planes = _fighters(rng, side, fighters) + _bombers(rng, side, bombers)
        for n, plane in enumerate(planes):
            plane |= {"type": "CVP", "carrier": f"{side}-s{n % 3}"}
            plane["kamikaze"] = side == "axis" and n >= fighters + bombers // 2
        sides.append({"aircraft": planes, "ships": _ships(rng, side, 12)})
    return _request(variant, *sides)
