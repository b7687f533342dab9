"""What the guns leave of each set of cleared bombers. It depends on nothing else."""

from array import array
from collections.abc import Iterable
from copy import copy
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
from msgspec import Struct

from ..combat import anti_aircraft, factors
from ..combat.losses import UnderFire
from ..combat.state import Sortie, Wave
from ..combat.variants import VARIANTS
from ..units import Battle
from .arrays import MOST_VALUES, Floats, Ints, Numbering, sums
from .tables import Branching, TooBig

# Firing on this many different waves takes a second or two.
MOST_WAVES = 7_000


class Load(Struct, frozen=True):
    """All that the attack needs to know of the bombers."""

    factors: int | None
    # Surprise points left after the guns.
    left: int
    # Only for a ground strike, where each bomber rolls by itself.
    attackers: tuple[int, ...] = ()


class Fired(NamedTuple):
    """One set of bombers under fire. `sorties` numbers every bomber of every outcome."""

    left: int
    chances: list[float]
    loads: list[int]
    sorties: array[int]


class Guns:
    def __init__(self, battle: Battle, side: str, table: Branching) -> None:
        self.battle, self.side, self.table = battle, side, table
        self.loads: dict[Load, int] = {}
        self.sorties = Numbering[Sortie]()
        self.example: dict[Load, Wave] = {}
        self._size = 0
        self._by_sum: dict[tuple[int | None, int, tuple[int, ...]], int] = {}
        self._points: dict[tuple[int, int], dict[tuple[int, int], float]] = {}
        self._fired: dict[tuple[Wave, int], Fired] = {}

    def reused(self, battle: Battle, table: Branching) -> Self:
        """For a battle that differs in some aircraft. The waves without those need no new work."""
        changed = {id for id, plane in self.battle.planes.items() if battle.planes[id] != plane}
        guns = copy(self)
        guns.battle, guns.table = battle, table
        guns._fired = {
            (wave, left): fired
            for (wave, left), fired in self._fired.items()
            if not any(sortie.id in changed for sortie in wave)
        }
        guns._size = sum(len(fired.sorties) for fired in guns._fired.values())
        return guns

    def fire_on(self, wave: Wave, left: int) -> Fired:
        battle, side, table = self.battle, self.side, self.table
        strikes = bool(wave) and factors.has_target(battle, side)
        if strikes:
            wave = VARIANTS[battle.variant].declare(battle, side, wave, table)
        if (wave, left) not in self._fired:
            table.check_time()
            self._fired[wave, left] = (
                self._fire(wave, left) if strikes else self._numbered(left, [1.0], [wave], False)
            )
        return self._fired[wave, left]

    def _fire(self, wave: Wave, left: int) -> Fired:
        battle, side, table = self.battle, self.side, self.table
        if (len(wave), left) not in self._points:
            rolled = table.outcomes(anti_aircraft.fire, battle, side, len(wave), left)
            self._points[len(wave), left] = dict(sorted(rolled.items()))
        rolled, under_fire = self._points[len(wave), left], UnderFire(battle, side, wave)
        # Surprise is spent before the dice, so every roll leaves the same points.
        left = next((after for _, after in rolled), left)
        waves = [under_fire.take_losses(points, table) for points, _ in rolled]
        return self._numbered(left, list(rolled.values()), waves, strikes=True)

    def _numbered(self, left: int, chances: list[float], waves: list[Wave], strikes: bool) -> Fired:
        battle, loads = self.battle, []
        one_by_one = battle.mission == "ground_strike"
        for wave in waves:
            each = tuple([s.factors for s in wave if s.status == "attacking"]) if one_by_one else ()
            key = (sum([s.factors for s in wave]) if strikes else None, left, each)
            # The strike's total depends only on the bombers' sum, so each is worked out once.
            if (number := self._by_sum.get(key)) is None:
                total = factors.total(battle, self.side, wave, self.table) if strikes else None
                load = Load(total, left, each)
                number = self._by_sum[key] = self.loads.setdefault(load, len(self.loads))
                self.example[load] = wave
            loads.append(number)
        sorties = array("h", map(self.sorties.__getitem__, chain.from_iterable(waves)))
        self._size += len(sorties)
        if self._size > MOST_VALUES:
            raise TooBig
        return Fired(left, chances, loads, sorties)


class Outcomes:
    """Every outcome of the guns, for each of a side's cases, as arrays."""

    def __init__(self, guns: Guns, cases: list[Fired]) -> None:
        self.guns = guns
        # [outcome]: its case, its chance within that case, and its load.
        self.case = np.repeat(np.arange(len(cases)), [len(fired.chances) for fired in cases])
        self.chance = np.array([*fired.chances for fired in cases], float)
        every = np.array([*fired.loads for fired in cases], np.int64)
        used, self.load = np.unique(every, return_inverse=True)
        known = list(guns.loads)
        self.loads = [known[load] for load in used.tolist()]
        if len(cases) * len(used) > MOST_VALUES:
            raise TooBig
        # [case, load]: the chance of the load in that case.
        self.matrix = np.zeros((len(cases), len(used)))
        np.add.at(self.matrix, (self.case, self.load), self.chance)
        # [case]: where its outcomes start, with one more to end the last.
        self.starts = np.searchsorted(self.case, np.arange(len(cases) + 1))
        sizes = [len(fired.sorties) // max(1, len(fired.chances)) for fired in cases]
        # [outcome]: how many bombers it has. Their numbers follow each other in `_sorties`.
        self._sizes = np.array(sizes, np.int64)[self.case]
        self._sorties = np.frombuffer(b"".join([fired.sorties for fired in cases]), np.int16)

    def sorties_of(self, outcomes: Ints) -> Ints:
        """The numbers of the bombers of these outcomes, one outcome after another."""
        sizes = self._sizes[outcomes]
        # How far each outcome's end in `_sorties` is from its end in the answer.
        shifts = np.cumsum(self._sizes)[outcomes] - np.cumsum(sizes)
        return self._sorties[np.arange(sizes.sum()) + shifts.repeat(sizes)]

    def bombers(self, weights: Iterable[Floats]) -> dict[Sortie, Floats]:
        """Each way for a bomber to end, with its total in each table of weights by [case, load]."""
        known = list(self.guns.sorties)
        by_outcome = (self.chance * each[self.case, self.load] for each in weights)
        totals = [sums(self._sorties, each.repeat(self._sizes), len(known)) for each in by_outcome]
        return {
            sortie: chances
            for sortie, chances in zip(known, np.transpose(totals), strict=True)
            if chances.any()
        }
