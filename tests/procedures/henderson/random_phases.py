"""Random Marine phases, and random legal answers."""

WEAPONS = ["rifle", "machine_gun", "mortar", "artillery", "anti_tank"]
SECTORS = ["river_mouth", "log_bridge", "lunga"]


def random_phase(rng, positions=5, marines=7, japanese=5, actions=3):
    ids = [f"post {n}" for n in range(positions)]
    return {
        "difficulty": rng.choice(["boot", "regular", "veteran", "elite"]),
        "actions": actions,
        "supply": rng.randint(0, 2),
        "comms": [name for name in [*SECTORS, "henderson_field"] if rng.random() < 0.6],
        "positions": [
            {
                "id": id,
                "sector": rng.choice(SECTORS),
                "sight": rng.sample("ABCD", rng.randint(0, 2)),
                "links": rng.sample(ids[:n], min(n, rng.randint(0, 2))),
            }
            for n, id in enumerate(ids)
        ],
        "attack_positions": [
            {
                "id": f"trail {n}",
                "sight": rng.sample("ABCD", 2),
                "place": rng.choice(["entry", "middle", "front"]),
            }
            for n in range(positions)
        ],
        "marines": [
            {
                "id": f"marine {n}",
                "position": rng.choice(ids),
                "attack": rng.randint(0, 4),
                "weapon": rng.choice(WEAPONS),
                "officer": rng.random() < 0.2,
                "out_of_ammo": rng.random() < 0.2,
            }
            for n in range(marines)
        ],
        "japanese": [
            {
                "id": f"enemy {n}",
                "position": f"trail {rng.randrange(positions)}",
                "defense": rng.randint(2, 6),
                "tank": rng.random() < 0.3,
            }
            for n in range(japanese)
        ],
    }


def offered(question):
    """Every answer that a question lists, apart from done."""
    for counter, legal in question["legal"].get("moves", {}).items():
        for using in legal["using"]:
            yield from ({"counter": counter, "to": to, "using": using} for to in legal["to"])
    for counter, legal in question["legal"].get("actions", {}).items():
        deeds = [{"action": "attack", "target": target} for target in legal["kill"]]
        deeds += [{"action": "other"}] + [{"action": "reload"}] * legal["reload"]
        for using in legal["using"]:
            yield from ({"counter": counter, **deed, "using": using} for deed in deeds)


def random_answer(rng, play):
    return "done" if rng.random() < 0.04 else rng.choice(list(offered(play["question"])))
