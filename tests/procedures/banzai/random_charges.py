"""Random charges, and a second account of the board that shares nothing with the product's."""

import math
from string import ascii_uppercase

LETTERS = [*ascii_uppercase, *(2 * letter for letter in "ABCDEFG")]
# Centres on a plane, with neighbours 1 apart.
CENTRES = {
    f"{letters}{row}": complex(column * math.sqrt(3) / 2, row + column % 2 / 2)
    for column, letters in enumerate(LETTERS)
    for row in range(1 - column % 2, 11)
}


def hexes_between(one, other):
    """A hexagon's own measure: the greatest of the three distances across its rows of hexes."""
    way = other - one
    turned = (way * complex(math.cos(n * math.pi / 3), math.sin(n * math.pi / 3)) for n in range(3))
    return round(max(abs(each.real) for each in turned) * 2 / math.sqrt(3))


def near(hex, least, most):
    return [
        name for name, at in CENTRES.items() if least <= hexes_between(CENTRES[hex], at) <= most
    ]


def random_charge(rng, units=5, enemies=3):
    target = rng.choice(list(CENTRES))
    held = [target, *rng.choices(near(target, 0, 3), k=enemies - 1)]
    start = rng.choice([hex for hex in near(target, 2, 6) if hex not in held])
    free = [hex for hex in near(start, 0, 2) if hex not in held]
    return {
        "units": [{"id": "leader", "hex": start, "leader": True, "sees_target": True}]
        + [
            {"id": f"squad {n}", "hex": rng.choice(free), "sees_target": rng.random() < 0.5}
            for n in range(1, units)
        ],
        "enemies": [{"id": f"enemy {n}", "hex": hex} for n, hex in enumerate(held)],
        "target": "enemy 0",
        "cost": rng.randint(1, 2),
        "costs": {hex: rng.randint(1, 5) for hex in rng.sample(near(target, 0, 6), 8)},
    }


def random_answer(rng, play):
    question = play["question"]
    legal = question["legal"]
    if question["key"] == "grain":
        return rng.choice(legal["choices"])
    if "any_of" in legal:
        return [id for id in legal["any_of"] if rng.random() < 0.1]
    # Entering an empty enemy hex whenever it can, a unit never breaks the rule of forced entry.
    held = {enemy["hex"] for enemy in play["forces"]["enemies"]}
    empty = held - {u["hex"] for u in play["units"].values() if u["fate"] == "close_combat"}
    moves = []
    for id in rng.sample(list(legal["hexes"]), len(legal["hexes"])):
        hexes = legal["hexes"][id]
        into = [hex for hex in hexes if hex in empty and is_forward(play, id, hex)]
        moves.append({"unit": id, "to": rng.choice(into or hexes)})
        empty.discard(moves[-1]["to"])
    return moves


def centre(name):
    """Of any hex, even one of a grain that comes from off the board."""
    letters = name.rstrip("0123456789").removesuffix("-")
    column = ascii_uppercase.index(letters[-1]) + 26 * (len(letters.lstrip("-")) - 1)
    column = -column - 1 if letters[0] == "-" else column
    return complex(column * math.sqrt(3) / 2, int(name.removeprefix(letters)) + column % 2 / 2)


def degrees_off(play, id, hex):
    """The angle between a step and the run of the grain."""
    first, _, last = map(centre, play["grain"])
    turn = (centre(hex) - centre(play["units"][id]["hex"])) / (last - first)
    return round(abs(math.degrees(math.atan2(turn.imag, turn.real))))


def is_forward(play, id, hex):
    return degrees_off(play, id, hex) <= 60
