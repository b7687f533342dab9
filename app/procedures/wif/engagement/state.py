"""Where an engagement stands, and who is in the sea area."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ....referee.sequence import Progress
from ..combat import state as combat
from ..combat.state import DAMAGED, Sortie
from ..sides import SIDES
from ..units import Battle, Force
from .area import SeaArea
from .replies import Ending, Round

# How many rounds' battles are kept, with what their steps have worked out.
MOST_KEPT = 64

Away = Literal["standing_by", "aborted", "destroyed"]


class Contact(Struct, frozen=True, cache_hash=True):
    """All that a round's combat depends on."""

    included: tuple[str, ...]
    damaged: tuple[str, ...]
    # The side with surprise points, if one has any, and how many it brings to the combat.
    surprise_side: str | None
    points: int


class State(Progress, frozen=True):
    # By id: the units that are not in the sea area.
    away: dict[str, Away]
    # By id, for each ship that has been damaged or sunk. A combat's hits count once it is over.
    damage: dict[str, int]
    # By id: the last sortie of each plane that has flown, or gone down with its carrier.
    sorties: dict[str, Sortie] = {}
    round: int = 1
    rounds: tuple[Round, ...] = ()
    contact: Contact | None = None
    fight: combat.State | None = None
    # How many rounds in a row have harmed nobody.
    quiet: int = 0
    ended: Ending | None = None
    aborted_by: str | None = None

    @property
    def now(self) -> Round:
        return self.rounds[-1]

    def recording(self, **changes: object) -> State:
        """With more of this round settled."""
        return replace(self, rounds=(*self.rounds[:-1], replace(self.now, **changes)))


def opening(area: SeaArea) -> State:
    return State(
        {id: "standing_by" for id, plane in area.planes.items() if plane.standing_by},
        {id: DAMAGED for id, ship in area.ships.items() if ship.damaged},
    )


def present(area: SeaArea, state: State, side: str) -> list[str]:
    """The side's ships in the sea area, and its planes there that can fly."""
    force, away = area.force(side), state.away
    planes = () if area.foul else force.aircraft
    return [p.id for p in planes if p.id not in away and p.carrier not in state.damage] + [
        ship.id for ship in force.ships if ship.id not in away
    ]


def standing_by(area: SeaArea, state: State, side: str) -> list[str]:
    """The side's planes that could fly in."""
    planes = () if area.foul else area.force(side).aircraft
    return [plane.id for plane in planes if state.away.get(plane.id) == "standing_by"]


def battle_of(area: SeaArea, contact: Contact) -> Battle:
    """D7: the included units alone, in the order of the request, as they now stand."""
    kept: dict[Contact, Battle] = area.memo.setdefault(Contact, {})
    if contact not in kept:
        if len(kept) >= MOST_KEPT:
            del kept[next(iter(kept))]
        axis, allies = (_force_of(area, contact, side) for side in SIDES)
        terms = {name: getattr(area, name) for name in Battle.__struct_fields__}
        kept[contact] = replace(Battle(**terms), axis=axis, allies=allies)
    return kept[contact]


def _force_of(area: SeaArea, contact: Contact, side: str) -> Force:
    force, included, damaged = area.force(side), set(contact.included), set(contact.damaged)
    return Force(
        tuple([plane for plane in force.aircraft if plane.id in included]),
        tuple([replace(s, damaged=s.id in damaged) for s in force.ships if s.id in included]),
        surprise_points=contact.points if side == contact.surprise_side else 0,
    )
