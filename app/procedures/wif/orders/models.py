"""Standing orders. docs/orders.md says what each word does."""

from typing import Annotated, Any, Literal

from pydantic import Discriminator, Field, Tag

from ....text.fields import AnyCase, Factor, Id, Strict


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
    seize: bool | None = None


BreakOffOrder = Annotated[
    Annotated[Literal["ask", "never", "when_outmatched"], AnyCase, Word]
    | Annotated[BreakOffWhen, Detail],
    WordOrData,
]
SurpriseOrder = Annotated[
    Annotated[Literal["ask", "best", "keep"], AnyCase, Word] | Annotated[SurprisePlan, Detail],
    WordOrData,
]
DeclareOrder = Annotated[Annotated[Literal["ask", "none", "all"], AnyCase, Word] | Ids, WordOrData]


class Orders(Strict):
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
    declare: DeclareOrder | None = None
    """Original rule: the bombers to declare as kamikazes if they get through."""
    anti_aircraft: Annotated[Literal["ask", "keep_factors", "save_planes"], AnyCase] | None = None
    enemy_ships: ShipOrder | None = None
    """One word, or a list of ship ids, ship types and words in order of priority."""
    own_ships: ShipOrder | None = None
    surprise: SurpriseOrder | None = None

    def plain(self) -> dict[str, Any]:
        return self.model_dump(exclude_none=True)

    def __or__(self, other: Orders) -> Orders:
        """These orders, with the other's in their place wherever it gives one."""
        given = {name: order for name, order in vars(other).items() if order is not None}
        return self.model_copy(update=given)


NO_ORDERS = Orders()
AUTO = Orders(auto=True)
