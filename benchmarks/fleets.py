"""Seeded engagements between two carrier forces."""

import random

from benchmarks.forces import carrier_battle


def carrier_forces(seed, variant="original", times=1):
    """Each side has 6 planes and 12 ships, all in section 4, or so many times that."""
    rng, battle = random.Random(seed), carrier_battle(2, 4, variant, seed)
    request = {"variant": variant, "year": 1945}
    for side in ("axis", "allies"):
        planes, ships = [], []
        for copy in range(times):
            for plane in battle[side]["aircraft"]:
                # In a game each seat picks its own roles.
                plane.pop("role", None)
                names = {name: f"{plane[name]}.{copy}" for name in ("id", "carrier")}
                # Under the original rule the mark would be an order.
                planes.append(
                    plane | names | {"kamikaze": plane["kamikaze"] and variant != "original"}
                )
            for ship in battle[side]["ships"]:
                ships.append(
                    ship | {"id": f"{ship['id']}.{copy}", "section": 4, "attack": rng.randint(1, 4)}
                )
        request[side] = {"aircraft": planes, "ships": ships}
    return request
