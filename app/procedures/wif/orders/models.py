"""Standing orders. docs/orders.md says what each word does."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Discriminator, Field, Tag

from ....errors import Malformed, pointer_to
from ....text.fields import AnyCase, Factor, Id, Strict
from ....text.words import listed, quoted


def _form(value: Any) -> str:
    return "<word>" if isinstance(value, str) else "<data>"


WordOrData = Discriminator(_form)
Word, Detail = Tag("<word>"), Tag("<data>")
Ids = Annotated[list[Id], Field(max_length=500), Detail]
FrontPlane = Annotated[Literal["ask", "fighter", "bomber", "cheapest", "dearest"], AnyCase]
AnyBomber = Annotated[Literal["ask", "strongest", "weakest", "front"], AnyCase]
ShipWord = Literal["ask", "most_valuable", "least_valuable", "weakest", "toughest"]
ShipOrder = Annotated[Annotated[ShipWord, AnyCase, Word] | Ids, WordOrData]


class BreakOffWhen(Strict):
    differential: Annotated[int, Field(ge=-99, le=99)] | None = None
    """Break off when my differential is this or worse."""
    losses: Annotated[int, Field(ge=1, le=200)] | None = None
    """Break off once this many of my aircraft have been destroyed in the fight."""


class SurprisePlan(Strict):
    """The most to buy at each question. A part left out is not covered."""

    air_to_air: Factor | None = None
    anti_aircraft: Factor | None = None
    air_to_sea: Factor | None = None
    surface: Factor | None = None
    seize: bool | None = None


class AbortWhen(Strict):
    losses: Annotated[int, Field(ge=1, le=700)] | None = None
    """Abort once this many of my ships and aircraft have been destroyed."""
    round: Annotated[int, Field(ge=1, le=100)] | None = None
    """Abort after this round."""


# Each condition under which an order can ask instead, with the orders that it fits.
CONDITIONS = {
    "carrier_at_stake": ("own_ships", "enemy_ships", "declare", "sections"),
    "kamikaze_at_stake": (
        "line_up", "lose", "hit", "clear_own", "clear_enemy", "anti_aircraft", "fly_in",
    ),
    "plane_at_stake": ("lose", "hit", "anti_aircraft"),
    "just_lost": ("break_off", "abort"),
    "outmatched": ("break_off", "combat_type", "naval_air", "abort"),
    "big_surprise": ("surprise",),
}  # fmt: skip


def conditions_for(order: str) -> list[str]:
    return [condition for condition, orders in CONDITIONS.items() if order in orders]


def _fitting(ask_when: dict[str, list[str]]) -> dict[str, list[str]]:
    for order, conditions in ask_when.items():
        if not (known := conditions_for(order)):
            raise Malformed(
                f"{quoted(order)} is not the name of an order.", pointer=pointer_to(order)
            )
        if wrong := [condition for condition in conditions if condition not in known]:
            detail = (
                f"The order {order} can ask on {listed(known, 'or')}, not on {quoted(wrong[0])}."
            )
            raise Malformed(detail, pointer=pointer_to(order))
    return ask_when


AskWhen = Annotated[
    dict[Id, Annotated[list[Annotated[Id, AnyCase]], Field(max_length=len(CONDITIONS))]],
    AfterValidator(_fitting),
]
AbortOrder = Annotated[
    Annotated[Literal["ask", "when_outmatched", "never", "always"], AnyCase, Word]
    | Annotated[AbortWhen, Detail],
    WordOrData,
]
CombatType = Literal["ask", "best", "keep", "avoid", "naval_air", "surface"]
BreakOffOrder = Annotated[
    Annotated[Literal["ask", "never", "when_outmatched"], AnyCase, Word]
    | Annotated[BreakOffWhen, Detail],
    WordOrData,
]
SurpriseOrder = Annotated[
    Annotated[Literal["ask", "best", "keep"], AnyCase, Word] | Annotated[SurprisePlan, Detail],
    WordOrData,
]
PlanesOrder = Annotated[Annotated[Literal["ask", "none", "all"], AnyCase, Word] | Ids, WordOrData]


class Orders(Strict):
    preset: Annotated[Literal["careful", "none"], AnyCase] | None = None
    """A ready set of orders. Any other order given here wins over it."""
    auto: bool | None = None
    """Use the default order wherever these do not cover the case."""
    line_up: (
        Annotated[Literal["ask", "as_listed", "best", "fighters", "bombers"], AnyCase] | None
    ) = None
    lose: FrontPlane | None = None
    """Which of my front aircraft takes a DX or DA."""
    hit: FrontPlane | None = None
    """Which enemy front aircraft takes my AX or AA."""
    clear_own: AnyBomber | None = None
    clear_enemy: AnyBomber | None = None
    break_off: BreakOffOrder | None = None
    declare: PlanesOrder | None = None
    """Original rule: the bombers to declare as kamikazes if they get through."""
    anti_aircraft: Annotated[Literal["ask", "keep_factors", "save_planes"], AnyCase] | None = None
    enemy_ships: ShipOrder | None = None
    """One word, or a list of ship ids, ship types and words in order of priority."""
    own_ships: ShipOrder | None = None
    surprise: SurpriseOrder | None = None
    fly_in: PlanesOrder | None = None
    """In an engagement: which of the planes that are standing by fly in."""
    sections: Annotated[Literal["ask", "richest", "lowest", "all"], AnyCase] | None = None
    """Which enemy sections to include, when I alone have found."""
    combat_type: Annotated[CombatType, AnyCase] | None = None
    """What to buy with 4 surprise points."""
    naval_air: Annotated[Literal["ask", "best", "always", "never"], AnyCase] | None = None
    """Whether to call for naval air combat."""
    abort: AbortOrder | None = None
    ask_when: AskWhen | None = None
    """By the name of an order: the conditions under which it asks instead."""

    def plain(self) -> dict[str, Any]:
        return self.model_dump(exclude_none=True)

    def __or__(self, other: Orders) -> Orders:
        """These orders, with the other's in their place wherever it gives one."""
        given = {name: order for name, order in vars(other).items() if order is not None}
        if self.ask_when:
            # Conditions belong to their order, so a new order does not inherit them.
            kept = {name: when for name, when in self.ask_when.items() if name not in given}
            given["ask_when"] = kept | (other.ask_when or {})
        return self.model_copy(update=given)

    def in_full(self) -> Orders:
        """With the preset spelt out."""
        return CAREFUL | self if self.preset == "careful" else self


NO_ORDERS = Orders()
AUTO = Orders(auto=True)
CAREFUL = Orders(
    auto=True,
    declare="ask",
    ask_when={
        "fly_in": ["kamikaze_at_stake"],
        "own_ships": ["carrier_at_stake"],
        "abort": ["just_lost"],
    },
)
