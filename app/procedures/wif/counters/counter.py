"""One counter of a game: what is printed on it, and all that has befallen it."""

from bisect import insort
from collections.abc import Iterable
from operator import attrgetter
from typing import Any, Literal, get_args

from msgspec import Struct, convert
from msgspec.structs import asdict

from ....referee.procedure import GameSoFar
from ....text.data import Data, Reply, decoder, encode
from ..sides import SIDES

Kind = Literal["aircraft", "ships", "ground_units"]
State = Literal["ready", "damaged", "destroyed"]
KINDS: tuple[Kind, ...] = get_args(Kind)
# From the best to the worst.
STATES: tuple[State, ...] = get_args(State)
NOUNS = {"aircraft": "an aircraft", "ships": "a ship", "ground_units": "a ground unit"}


class Printed(Data, kw_only=True, omit_defaults=True):
    """A value is left out if it is not known, or this kind of unit has none."""

    id: str
    kind: Kind
    name: str | None = None
    type: str | None = None
    power: str | None = None
    air_to_air: int | None = None
    air_to_sea: int | None = None
    tactical: int | None = None
    bracketed: bool | None = None
    deaths_head: str | None = None
    defense: int | None = None
    anti_air: int | None = None
    attack: int | None = None
    convoy_points: int | None = None
    build_cost: int | None = None

    @property
    def values(self) -> dict[str, Any]:
        return {name: value for name in VALUES if (value := getattr(self, name)) is not None}


VALUES = tuple(name for name in Printed.__struct_fields__ if name not in ("id", "kind"))


def printed_on(unit: object, kind: Kind) -> Printed:
    """From a unit of a request or of a combat."""
    values = {name: getattr(unit, name, None) for name in ("id", *VALUES)}
    return convert(values | {"kind": kind}, Printed)


class ListedUnit(Printed, kw_only=True):
    state: State
    since: str | None
    """The id of the combat or engagement that left it in this state."""
    kamikaze: bool
    """Designated under the replacement rule."""
    on_spiral: bool = False
    """A kamikaze that has yet to arrive from the production spiral."""
    cause: str | None = None
    """What harmed it: `combat`, `overrun` or `ground_struck`."""


class Counters(Reply):
    axis: dict[str, ListedUnit]
    allies: dict[str, ListedUnit]


class LoadedCounters(Counters):
    added: int
    changed: int
    warnings: list[str]
    """What a sheet's reader passed over, or read in a way that you should check."""


class Change(Struct, omit_defaults=True):
    """What a combat or the owner did to a counter. None leaves a thing as it was."""

    # How long the game's history was.
    at: int
    state: State | None = None
    combat: str | None = None
    cause: str | None = None
    designation: str | None = None
    kamikaze: bool | None = None
    on_spiral: bool | None = None


class Counter(Struct):
    printed: Printed
    # All are kept, so that a void can take one out from among the others.
    changes: list[Change] = []

    def add(self, change: Change) -> None:
        insort(self.changes, change, key=attrgetter("at"))

    @property
    def now(self) -> ListedUnit:
        return self.after(self.changes)

    @property
    def designation(self) -> str | None:
        """The id of its last one."""
        return next((each.designation for each in self.changes[::-1] if each.designation), None)

    def after(self, changes: Iterable[Change]) -> ListedUnit:
        unit = ListedUnit(**asdict(self.printed), state="ready", since=None, kamikaze=False)
        for change in changes:
            # A combat never mends a unit that another, open at the same time, has harmed more.
            if change.state and (
                not change.combat or STATES.index(change.state) > STATES.index(unit.state)
            ):
                unit.state, unit.since = change.state, change.combat
                unit.cause = "combat" if change.combat else change.cause
            if change.kamikaze is not None:
                unit.kamikaze = change.kamikaze
            if change.on_spiral is not None:
                unit.on_spiral = change.on_spiral
        return unit


_read = decoder(Counter)


def find(game: GameSoFar, side: str, id: str) -> Counter | None:
    """In any letter case."""
    stored = game.counter(side, id)
    return _read(stored) if stored else None


def keep(game: GameSoFar, side: str, counter: Counter) -> None:
    game.keep_counter(side, counter.printed.id, encode(counter))


def all_of(game: GameSoFar, side: str) -> list[Counter]:
    return list(map(_read, game.counters(side)))


def counters_of(game: GameSoFar) -> Counters:
    lists = {side: {c.printed.id: c.now for c in all_of(game, side)} for side in SIDES}
    return Counters.model_construct(None, **lists)


def spoken(name: str, value: object) -> str:
    """A printed value in a sentence."""
    if isinstance(value, bool):
        return name if value else f"not {name}"
    name = {"deaths_head": "death's head"}.get(name) or name.replace("_", "-")
    name = name.replace("-", " ") if name.endswith(("cost", "points")) else name
    return f"no {name}" if value is None else f"{name} {value}"


def differences(was: Printed, now: Printed) -> str:
    changed = [name for name in VALUES if getattr(was, name) != getattr(now, name)]
    kind = [f"{NOUNS[now.kind]} (was {NOUNS[was.kind]})"] * (was.kind != now.kind)
    values = [f"{spoken(n, getattr(now, n))} (was {spoken(n, getattr(was, n))})" for n in changed]
    return ", ".join(kind + values)
