"""The fields of the orders page."""

from ...procedures.wif.orders.models import conditions_for
from ...procedures.wif.orders.names import SHIP_WORDS as SHIPS
from ...procedures.wif.orders.sentences import CONDITION_WORDS, ORDERS
from ..fields import Field, choice

UNSET = (("", "no order"), ("ask", "ask me"))
FRONT = (("fighter", "the fighter"), ("bomber", "the bomber"), "cheapest", "dearest")
BOMBER = ("strongest", "weakest", "front")
# The choice that stands for what is typed beside it.
DETAILED = "detailed"
AS_TYPED = (DETAILED, "only as typed here")
LINE_UP = (
    ("best", "each plane at what it does best"),
    ("fighters", "as many fighters as possible"),
    ("bombers", "as many bombers as possible"),
    "as_listed",
)
SUITS = ("best", "as suits my force")
COMBAT_TYPES = (
    SUITS,
    ("keep", "keep them"),
    ("avoid", "avoid combat"),
    ("naval_air", "buy naval air combat"),
    ("surface", "buy surface combat"),
)
LEAVING = ("when_outmatched", "never", ("always", "as soon as I can"))
AT_SEA = "In an engagement"
# Each order's word, then the fields that take its place or go before it.
GROUPS: dict[str, list[tuple[Field, tuple[Field, ...]]]] = {
    "In the air": [
        (choice("line_up", "Line up", *UNSET, *LINE_UP), ()),
        (choice("lose", "My plane to lose", *UNSET, *FRONT), ()),
        (choice("hit", "Enemy plane to hit", *UNSET, *FRONT), ()),
        (choice("clear_own", "My bomber to clear", *UNSET, *BOMBER), ()),
        (choice("clear_enemy", "Enemy bomber to clear", *UNSET, *BOMBER), ()),
        (
            choice("break_off", "Break off", *UNSET, "never", "when_outmatched", AS_TYPED),
            (
                Field("differential", "or at a differential of"),
                Field("losses", "or after losing", "number"),
            ),
        ),
    ],
    "In the attack": [
        (
            choice("declare", "Declare as kamikazes", *UNSET, "none", "all", AS_TYPED),
            (Field("list", "or these, with commas between"),),
        ),
        (
            choice("anti_aircraft", "Anti-aircraft losses", *UNSET, "keep_factors", "save_planes"),
            (),
        ),
        (
            choice("enemy_ships", "Enemy ship to hit", *UNSET, *SHIPS, AS_TYPED),
            (Field("list", "but first these names or types"),),
        ),
        (
            choice("own_ships", "My ship to offer", *UNSET, *SHIPS, AS_TYPED),
            (Field("list", "but first these names or types"),),
        ),
        (
            choice(
                "surprise",
                "Surprise points",
                *UNSET,
                ("best", "spend them"),
                ("keep", "keep them"),
                AS_TYPED,
            ),
            (
                Field("air_to_air", "or at most: air-to-air", "number"),
                Field("anti_aircraft", "anti-aircraft", "number"),
                Field("air_to_sea", "air-to-sea", "number"),
                Field("surface", "surface", "number"),
                choice("seize", "take picks", "", "yes", "no"),
            ),
        ),
    ],
    AT_SEA: [
        (
            choice("fly_in", "Planes to fly in", *UNSET, "all", "none", AS_TYPED),
            (Field("list", "or these, with commas between"),),
        ),
        (choice("sections", "Enemy sections to include", *UNSET, "richest", "lowest", "all"), ()),
        (choice("combat_type", "With 4 surprise points", *UNSET, *COMBAT_TYPES), ()),
        (choice("naval_air", "Call for naval air combat", *UNSET, SUITS, "always", "never"), ()),
        (
            choice("abort", "Leave the sea area", *UNSET, *LEAVING, AS_TYPED),
            (
                Field("losses", "or after losing", "number"),
                Field("round", "or after round", "number"),
            ),
        ),
    ],
}
PRESET = choice(
    "preset",
    "Start from",
    ("", "no ready set"),
    ("careful", "careful: ask me only what I would regret"),
    ("none", "nothing, whatever my orders for the game say"),
)
# For each order, a tick for each condition under which it can ask instead.
ASK_WHEN = {
    name: [Field(c, f"if {CONDITION_WORDS[c]}", "tick") for c in conditions_for(name)]
    for name in ORDERS
}
AUTO = Field("auto", "Where I give no order, use the default one instead of asking me", "tick")
