"""Japan's choices of kamikazes, and the odds of one after another."""

import time
from contextlib import suppress

from msgspec.structs import replace

from ....errors import Illegal
from ....referee.journal import Settled
from ..combat.factors import has_target
from ..combat.line_up import roles_for
from ..combat.variants.replacement import FIRST_YEAR
from ..orders.models import NO_ORDERS, Orders
from ..units import JAPAN, Aircraft, Battle
from .crowd import SMALL_CROWD, Crowd
from .exact import Exact
from .situation import Situation
from .solver import CROWD_SHARE, sample
from .tables import Branching, TooBig
from .tally import Tally

Choice = tuple[str, ...]


def is_escort(battle: Battle, plane: Aircraft) -> bool:
    return plane.type in ("FTR", "CVP") and not battle.printed(plane)


def candidates(situation: Situation) -> list[str]:
    """The aircraft that could be kamikazes, those that gain the most factors first."""
    battle = situation.battle
    planes = [p for p in battle.axis.aircraft if p.power == JAPAN and p.role != "fighter"]
    if not (battle.may_bomb("axis") and has_target(battle, "axis")):
        raise Illegal("Japan has nothing to bomb on this mission, so there is no advice to give.")
    if battle.variant == "original":
        lines = situation.answers.get("line_up.axis", Settled()).value or {}
        planes = [
            plane
            for plane in planes
            if battle.on_ships
            and "bomber" in roles_for(battle, "axis", plane)
            and plane.id not in (*lines.get("fighters", ()), *situation.gone)
        ]
        planes.sort(key=lambda plane: (-battle.printed(plane), plane.build_cost or 0))
    else:
        if (battle.year or 0) < FIRST_YEAR:
            detail = f"Replacement kamikazes fly from {FIRST_YEAR}, so give a year from then on."
            raise Illegal(detail, pointer="/year", rule="14.8")
        planes = [p for p in planes if not p.deaths_head and p.build_cost is not None]
        planes.sort(key=lambda plane: battle.printed(plane) - 2 * (plane.build_cost or 0))
        # Designating an escort also costs the strike its cover, so those come last.
        planes.sort(key=lambda plane: is_escort(battle, plane))
    if not planes:
        raise Illegal(
            "No aircraft here could become a kamikaze. The original rule needs a Japanese bomber "
            "attacking ships; the replacement needs a Japanese aircraft with a build cost and "
            "without the role of fighter.",
            rule="14.8",
        )
    return [plane.id for plane in planes]


def designating(battle: Battle, names: list[str], choice: Choice) -> Battle:
    def changed(plane: Aircraft) -> Aircraft:
        return replace(plane, kamikaze=plane.id in choice) if plane.id in names else plane

    # An aircraft that can fly only as a kamikaze stays at home otherwise.
    planes = [p for p in map(changed, battle.axis.aircraft) if roles_for(battle, "axis", p)]
    return replace(battle, axis=replace(battle.axis, aircraft=tuple(planes)))


class Trials:
    """The odds of one choice after another. Each reuses what it can of the one before."""

    def __init__(self, situation: Situation) -> None:
        self.situation = situation = replace(situation, answers=dict(situation.answers))
        self.names = candidates(situation)
        self._last: Exact | None = None
        self._last_choice: Choice | None = None
        self._crowds_fit = True
        if situation.battle.variant == "original":
            # A candidate that could be either flies as a bomber in every trial, so that they differ
            # only in the declaration and share one fight.
            axis = situation.orders.get("axis", NO_ORDERS) | Orders(declare=self.names)
            self.situation = replace(situation, orders={**situation.orders, "axis": axis})

    def exactly(self, choice: Choice, deadline: float) -> Tally | None:
        with suppress(TooBig):
            return self._work_for(choice, deadline).tally()
        return None

    def sampled(self, choice: Choice, deadline: float) -> Tally:
        """By a crowd, until one proves too big. From then on, by one play at a time."""
        if self._crowds_fit:
            now = time.monotonic()
            work = self._work_for(choice, now + CROWD_SHARE * (deadline - now))
            with suppress(TooBig):
                return Crowd(work.fight, work.strikes).tally(SMALL_CROWD)
            self._crowds_fit = False
        return sample(self._choosing(choice), deadline)

    def glimpsed(self, choice: Choice, deadline: float, plays: int) -> Tally:
        return sample(self._choosing(choice), deadline, plays)

    def _work_for(self, choice: Choice, deadline: float) -> Exact:
        situation, work = self._choosing(choice), self._last
        if work is None or (situation.battle.variant != "original" and choice != self._last_choice):
            work = Exact(situation.battle, Branching(situation, deadline))
            if self._last:
                work.strikes.reuse(self._last.strikes)
        self._last, self._last_choice, work.table.deadline = work, choice, deadline
        return work

    def _choosing(self, choice: Choice) -> Situation:
        situation = self.situation
        if situation.battle.variant == "original":
            situation.answers["kamikazes"] = Settled(value=list(choice))
            return situation
        return replace(situation, battle=designating(situation.battle, self.names, choice))
