"""Where a combat stands. Small, immutable and hashable, so that the odds can merge equal states."""

from typing import Literal

from msgspec import Struct

from ....referee.sequence import Progress

ACTIVE, INACTIVE = 0, 1
UNDAMAGED, DAMAGED, SUNK = 0, 1, 2


class Sortie(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    """One aircraft's progress. `cause` is what destroyed it, which decides its pilot's fate."""

    id: str
    status: Literal["flying", "cleared", "attacking", "aborted", "destroyed"] = "flying"
    face_down: bool = False
    declared: bool = False
    cause: Literal["", "air", "PX", "orange", "guns", "carrier", "kamikaze"] = ""
    factors: int = 0
    pilot_lost: bool = False
    # Aborted by its owner's choice, and not by a result.
    broke_off: bool = False


# A side's cleared bombers, in request order.
Wave = tuple[Sortie, ...]


class Line(Struct, frozen=True, cache_hash=True):
    """A side's aircraft still in the fight, front first, and how many it has lost there."""

    fighters: tuple[str, ...] = ()
    bombers: tuple[str, ...] = ()
    face_down: tuple[str, ...] = ()
    lost: int = 0

    @property
    def empty(self) -> bool:
        return not (self.fighters or self.bombers)


class Hull(Struct, frozen=True, cache_hash=True, array_like=True):
    damage: int = UNDAMAGED
    half_aborts: int = 0

    @property
    def aborted(self) -> bool:
        return self.half_aborts == 2


Fleet = tuple[Hull, ...]


class Strike(Struct, frozen=True):
    points: int | None = None
    factors: int | None = None
    result: str | None = None


class State(Progress, frozen=True):
    """`turn` is ACTIVE or INACTIVE. `number` is the round, the hit or the ground strike's die."""

    sorties: tuple[tuple[Sortie, ...], tuple[Sortie, ...]]
    fleets: tuple[Fleet, Fleet]
    surprise: int
    lines: tuple[Line, Line] = (Line(), Line())
    # Air-to-air strength bought with surprise.
    bonus: int = 0
    # This round's differentials; None for a side that does not roll.
    volley: tuple[int | None, int | None] = (None, None)
    # How many aircraft each side had lost when this round began.
    lost_before: tuple[int, int] = (0, 0)
    strikes: tuple[Strike, Strike] = (Strike(), Strike())
    # Whether each ground target attacked so far was hit.
    struck: tuple[bool, ...] = ()


def put[T](pair: tuple[T, T], turn: int, value: T) -> tuple[T, T]:
    return (pair[0], value) if turn else (value, pair[1])
