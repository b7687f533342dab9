"""Random fires, and random legal answers."""


def _unit(rng, id, kinds):
    unit = {"id": id, "kind": rng.choice(kinds), "strength": rng.randint(1, 7)}
    if unit["kind"] in ("infantry", "tank"):
        unit["steps_lost"] = rng.randrange(min(4, unit["strength"]))
    return unit


def random_fire(rng, units=3):
    firer = rng.choice(["us", "japan"])
    ground = ["infantry", "tank", "artillery", "hq"]
    ours, theirs = (ground, [*ground, "fort"]) if firer == "us" else ([*ground, "fort"], ground)
    guns = {"support": rng.randint(1, 5), "level": "division", "command": "2nd"}
    targets = [_unit(rng, f"target {n}", theirs) for n in range(units)]
    return {
        "firer": firer,
        "situation": rng.choice(["attack", "reaction", "tactical_action"]),
        "division": "2nd",
        "firing": [
            _unit(rng, f"firer {n}", ours) | {"fire_value": rng.randint(1, 4)}
            for n in range(rng.randint(1, units))
        ],
        "supporting": [_unit(rng, "guns", ["artillery"]) | guns] if firer == "us" else [],
        "points": {"naval": rng.randint(0, 60) if firer == "us" else 0},
        "targets": [u | {"disrupted": u["kind"] == "hq" and rng.random() < 0.5} for u in targets],
        "fort_multiplier": rng.randint(1, 5),
        "can_retreat": rng.random() < 0.7,
        "resistance": rng.choice([3, 400]),
    }


def random_answer(rng, play):
    if play["question"]["kind"] == "chart":
        steps = rng.randint(0, 6)
        return f"{steps}{rng.choice(['', 'R', '*', 'R*'])}"
    return rng.choice(play["question"]["legal"]["choices"])
