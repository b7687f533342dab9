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
    "fly_in": ("which planes fly in", "Fly in {}."),
    "sections": ("which enemy sections to include", "When I alone find the enemy, include {}."),
    "combat_type": ("what to buy with 4 surprise points", "With 4 surprise points, {}."),
    "naval_air": ("whether to call for naval air combat", "Call for naval air combat {}."),
    "abort": ("whether to leave the sea area", "Leave the sea area {}."),
}
CONDITION_WORDS = {
    "carrier_at_stake": "a carrier is at stake",
    "kamikaze_at_stake": "a kamikaze is at stake",
    "plane_at_stake": "a plane would be destroyed",
    "just_lost": "I have just had a loss",
    "outmatched": "I am outmatched",
    "big_surprise": "I have 4 points or more",
}
WORDS = {
    ("line_up", "best"): "each plane at what it does best",
    ("line_up", "fighters"): "as many fighters as possible",
    ("line_up", "bombers"): "as many bombers as possible",
    ("declare", "none"): "no bombers",
    ("declare", "all"): "all bombers that get through",
    ("surprise", "best"): "spend them where they do most",
    ("surprise", "keep"): "spend none",
    ("fly_in", "none"): "no planes",
    ("fly_in", "all"): "all the planes that are standing by",
    ("sections", "richest"): "his richest section",
    ("sections", "lowest"): "his lowest section",
    ("sections", "all"): "all his sections",
    ("combat_type", "best"): "buy what suits my force",
    ("combat_type", "keep"): "keep them for the combat",
    ("combat_type", "avoid"): "avoid combat",
    ("combat_type", "naval_air"): "buy naval air combat",
    ("combat_type", "surface"): "buy surface combat",
    ("naval_air", "best"): "if it suits my force",
    ("naval_air", "always"): "whenever I can",
    ("abort", "always"): "as soon as I can",
}


def sentences(orders: Orders) -> list[str]:
    orders = orders.in_full()
    given = orders.plain()
    told = [_sentence(name, given[name]) for name in ORDERS if name in given]
    told += [
        f"Ask me {ORDERS[name][0]} if {listed([CONDITION_WORDS[c] for c in conditions], 'or')}."
        for name, conditions in (orders.ask_when or {}).items()
        if conditions
    ]
    rest = "use the default orders" if orders.auto else "ask me"
    return [*told, f"{'For anything else' if told else 'For every choice'}, {rest}."]


def _sentence(name: str, order: Any) -> str:
    decides, sentence = ORDERS[name]
    if order == "ask":
        return f"Ask me {decides}."
    if name in ("break_off", "naval_air", "abort") and order in ("never", {}):
        return f"Never {decides.removeprefix('whether to ')}."
    if name.endswith("_ships"):
        names = [order] if isinstance(order, str) else order
        picks = [f"the {w.replace('_', ' ')}" if (w := ship_word(n)) else n for n in names]
        return sentence.format(", then ".join(picks) or "none in particular")
    if isinstance(order, str):
        return sentence.format(WORDS.get((name, order), order.replace("_", " ")))
    if isinstance(order, list):
        return sentence.format(listed(order))
    parts = [_part(name, part, number) for part, number in order.items()]
    return sentence.format(listed(parts, "and" if name == "surprise" else "or"))


def _part(name: str, part: str, number: int) -> str:
    match part:
        case "differential":
            return f"at a differential of {signed(number)} or worse"
        case "round":
            return f"after round {number}"
        case "losses" if name == "abort":
            return f"after losing {counted(number, 'unit')}"
        case "losses":
            return f"after losing {counted(number, 'aircraft', 'aircraft')}"
        case "seize":
            return "take the enemy's picks" if number else "leave the enemy his picks"
        case "air_to_air":
            return f"buy up to {counted(number, 'point')} of air-to-air strength"
    return f"buy up to {counted(number, part.replace('_', '-') + ' column')}"
