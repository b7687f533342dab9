"""Standing orders told back in sentences, so that a player can see what he has given."""

from typing import Any

from ....text.words import counted, listed, signed
from .models import Orders
from .names import ship_word

# For each order: what it decides, and its sentence.
ORDERS = {
    "line_up": ("how to line up", "Line up {}."),
    "lose": ("which of my front planes to lose", "When I pick my loss in the air, lose the {}."),
    "hit": ("which enemy plane to hit", "When I pick the enemy's loss in the air, hit the {}."),
    "clear_own": ("which of my bombers to clear", "Of my bombers, clear the {} first."),
    "clear_enemy": ("which enemy bomber to clear", "Of the enemy's bombers, clear the {} first."),
    "break_off": ("whether to break off", "Break off {}."),
    "declare": ("whom to declare as kamikazes", "Declare {} as kamikazes."),
    "anti_aircraft": ("how to take anti-aircraft losses", "Take anti-aircraft losses so as to {}."),
    "enemy_ships": ("which enemy ship to hit", "Among the enemy's ships, hit {}."),
    "own_ships": ("which of my ships to offer", "Among my ships, offer {}."),
    "surprise": ("how to spend surprise points", "Surprise points: {}."),
}
WORDS = {
    ("line_up", "best"): "each plane at what it does best",
    ("line_up", "fighters"): "as many fighters as possible",
    ("line_up", "bombers"): "as many bombers as possible",
    ("declare", "none"): "no bombers",
    ("declare", "all"): "all bombers that get through",
    ("surprise", "best"): "spend them where they do most",
    ("surprise", "keep"): "spend none",
}


def sentences(orders: Orders) -> list[str]:
    given = orders.plain()
    told = [_sentence(name, given[name]) for name in ORDERS if name in given]
    rest = "use the default orders" if orders.auto else "ask me"
    return [*told, f"{'For anything else' if told else 'For every choice'}, {rest}."]


def _sentence(name: str, order: Any) -> str:
    decides, sentence = ORDERS[name]
    if order == "ask":
        return f"Ask me {decides}."
    if name == "break_off" and order in ("never", {}):
        return "Never break off."
    if name.endswith("_ships"):
        names = [order] if isinstance(order, str) else order
        picks = [f"the {w.replace('_', ' ')}" if (w := ship_word(n)) else n for n in names]
        return sentence.format(", then ".join(picks) or "none in particular")
    if isinstance(order, str):
        return sentence.format(WORDS.get((name, order), order.replace("_", " ")))
    if isinstance(order, list):
        return sentence.format(listed(order))
    parts = [_part(part, number) for part, number in order.items()]
    return sentence.format(listed(parts, "or" if name == "break_off" else "and"))


def _part(part: str, number: int) -> str:
    match part:
        case "differential":
            return f"at a differential of {signed(number)} or worse"
        case "losses":
            return f"after losing {counted(number, 'aircraft', 'aircraft')}"
        case "seize":
            return "take the enemy's picks" if number else "leave the enemy his picks"
        case "air_to_air":
            return f"buy up to {counted(number, 'point')} of air-to-air strength"
    return f"buy up to {counted(number, part.replace('_', '-') + ' column')}"
