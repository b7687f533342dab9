"""Part A: designating kamikazes under the replacement rule 14.8, and what can then befall them."""

from typing import NamedTuple

from ...errors import Illegal
from .combat.variants.replacement import FIRST_YEAR
from .units import JAPAN, Aircraft

RULES_VERSION = "1"


class Designated(NamedTuple):
    pilot: str
    placement: str
    status: str
    text: str


BY_LOCATION = {
    "home_city": Designated(
        "to_track", "stays", "on_map", "in a home-country city; its pilot goes to the pilot track"
    ),
    "map": Designated(
        "lost", "stays", "on_map", "on the map outside a home-country city; its pilot is lost"
    ),
    "reserve_pool": Designated(
        "none",
        "reinforcement",
        "on_map",
        "from the reserve pool; place it as a reinforcement, with no pilot or fuel",
    ),
    "production_spiral": Designated(
        "none",
        "arrives_as_usual",
        "on_spiral",
        "on the production spiral; it arrives as usual, with no pilot or fuel",
    ),
}

# Each event: the status that it needs, the status that it leaves, and its sentence.
EVENTS = {
    "arrived": ("on_spiral", "on_map", "arrives from the production spiral"),
    "overrun": ("on_map", "destroyed", "is overrun, which destroys a kamikaze"),
    "ground_struck": ("on_map", "destroyed", "is ground struck, which destroys a kamikaze"),
}
STATUS_WORDS = {
    "on_map": "on the map",
    "on_spiral": "still on the production spiral",
    "destroyed": "destroyed",
}


def _refuse(detail: str, pointer: str = "") -> Illegal:
    return Illegal(detail, pointer=pointer, rule="14.8")


def check_occasion(variant: str, year: int, phase: str) -> None:
    if variant != "replacement":
        raise _refuse(
            "Only the replacement rule designates kamikazes. Under the original rule, declare "
            "them during the combat.",
            "/variant",
        )
    if year < FIRST_YEAR:
        raise _refuse(f"Kamikazes can be designated only from {FIRST_YEAR}.", "/year")
    if phase != "reinforcement":
        raise _refuse("Kamikazes can be designated only in a reinforcement phase.", "/phase")


def designate(plane: Aircraft, location: str, in_supply: bool, pointer: str) -> Designated:
    if plane.deaths_head:
        raise _refuse(f"{plane.id} is a death's head: a kamikaze without designation.", pointer)
    if plane.kamikaze:
        raise _refuse(f"{plane.id} is already a kamikaze.", pointer)
    if plane.power != JAPAN:
        raise _refuse(f"{plane.id} is not Japanese, and only Japan designates.", pointer)
    if location in ("home_city", "map") and not in_supply:
        raise _refuse(f"{plane.id} is out of supply; a unit on the map must be in it.", pointer)
    return BY_LOCATION[location]


def befall(unit: str, status: str, event: str) -> tuple[str, str]:
    """A kamikaze's status after an event, and the journal's sentence."""
    if event == "return_to_reserve":
        raise _refuse(f"{unit} is a kamikaze, and never returns to the reserve pool.", "/event")
    needed, after, text = EVENTS[event]
    if status != needed:
        raise _refuse(
            f"{unit} is {STATUS_WORDS[status]}; {event} applies to a unit that is "
            f"{STATUS_WORDS[needed]}.",
            "/event",
        )
    return after, f"{unit} {text}."
