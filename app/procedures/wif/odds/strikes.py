"""All that follows the fight: both sides' guns, their attacks, and the aftermath."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ..combat.aftermath import aftermath, built_in
from ..combat.replies import SHIP_FATES
from ..combat.sequence import start
from ..combat.state import DAMAGED, SUNK, UNDAMAGED, Sortie, Wave
from ..units import Aircraft, Battle
from .arrays import MOST_VALUES, Floats, Ints
from .guns import Fired, Guns, Outcomes
from .hits import Attack, Attacks
from .tables import Branching, TooBig
from .tally import Tally


class Cleared(NamedTuple):
    """The bombers that one side gets through the fight."""

    waves: list[Wave]
    # [ending of the fight]: which of the waves it has.
    which: Ints


def sharing_a_fate(battle: Battle, side: str) -> list[list[Aircraft]]:
    """The side's aircraft, each alone but for the built-in groups of one carrier (B7.3, B7.4)."""
    together: dict[str, list[Aircraft]] = defaultdict(list)
    for plane in battle.force(side).aircraft:
        together[plane.carrier if plane.carrier and built_in(battle, plane) else plane.id] += [
            plane
        ]
    return list(together.values())


class Strikes:
    """An event is a carrier being damaged, or being sunk. Event 0 is the one that is certain."""

    def __init__(self, battle: Battle, table: Branching) -> None:
        self.battle, self.table = battle, table
        fleets = start(battle).fleets
        self.guns = [Guns(battle, side, table) for side in battle.sides]
        self.attacks = [
            Attacks(battle, side, fleets[1 - turn], table) for turn, side in enumerate(battle.sides)
        ]
        # For each side, the carriers that its planes fly from.
        self.decks = [
            sorted({plane.carrier for plane in battle.force(side).aircraft if plane.carrier})
            for side in battle.sides
        ]
        self._damaged = {deck: 1 + 2 * n for n, deck in enumerate(self.decks[0] + self.decks[1])}
        self.event_count = 1 + 2 * len(self._damaged)

    def reuse(self, other: Strikes) -> None:
        """Takes over the work done for a battle that differs only in who is a kamikaze."""
        if other.battle.planes.keys() == self.battle.planes.keys():
            self.guns = [each.reused(self.battle, self.table) for each in other.guns]
            self.attacks = [each.reused(self.battle, self.table) for each in other.attacks]

    def events_of(self, *decks: str | None) -> list[int]:
        """The certain event, then each of these carriers being damaged and being sunk."""
        return [0, *(self._damaged[deck] + sunk for deck in decks if deck for sunk in (0, 1))]

    def under_fire(
        self, first: Cleared, second: Cleared, surprise: int
    ) -> tuple[list[Outcomes], tuple[Ints, Ints]]:
        """Each side's outcomes, and each ending's case on each side.

        A case is a wave together with the surprise points that are left when the guns fire on it.
        """
        opening = [self.guns[0].fire_on(wave, surprise) for wave in first.waves]
        lefts = np.array([fired.left for fired in opening], np.int64)[first.which]
        cases, case = np.unique(lefts * len(second.waves) + second.which, return_inverse=True)
        reply: list[Fired] = []
        for number in cases.tolist():
            left, wave = divmod(number, len(second.waves))
            reply.append(self.guns[1].fire_on(second.waves[wave], left))
        return [Outcomes(self.guns[0], opening), Outcomes(self.guns[1], reply)], (first.which, case)

    def attack(self, first: Outcomes, second: Outcomes, loads: Floats, tally: Tally) -> Floats:
        """Tallies both attacks, from the chances by [first side's load, second side's load].

        Gives the chance of each event by [event, first side's load, second side's load].
        """
        if self.event_count * loads.size > MOST_VALUES:
            raise TooBig
        events = np.zeros((self.event_count, *loads.shape))
        events[0] = 1
        # For each side, the chance of each attack with each number of factors.
        made: list[dict[tuple[int | None, Attack], float]] = [defaultdict(float) for _ in (0, 1)]
        for i, j in zip(*(axis.tolist() for axis in loads.nonzero()), strict=True):
            ours, theirs = first.loads[i], second.loads[j]
            opening = self.attacks[0].of(self.guns[0], ours, theirs.left)
            both = [(0, ours, opening, 1.0)] + [
                (1, theirs, self.attacks[1].of(self.guns[1], theirs, left), chance)
                for left, chance in opening.left.items()
            ]
            for turn, load, attack, chance in both:
                made[turn][load.factors, attack] += chance * float(loads[i, j])
                for deck in self.decks[1 - turn]:
                    event, hull = self._damaged[deck], attack.ships[self.battle.place[deck]]
                    events[event, i, j] += chance * hull[DAMAGED]
                    events[event + 1, i, j] += chance * hull[SUNK]
        self.table.refuse_if_cells_are_missing()
        for turn, side in enumerate(self.battle.sides):
            enemy = self.battle.force(self.battle.sides[1 - turn])
            ships, ground = np.zeros((len(enemy.ships), 4)), np.zeros(len(enemy.ground_units))
            for (factors, attack), chance in made[turn].items():
                tally.add_strike(side, factors, attack.result, chance)
                ships += chance * attack.ships
                ground += chance * attack.ground
            for ship, chances in zip(enemy.ships, ships.tolist(), strict=True):
                tally.ships[ship.id] = dict(zip(tally.ships[ship.id], chances, strict=True))
            for unit, chance in zip(enemy.ground_units, ground.tolist(), strict=True):
                tally.add_struck(unit, chance)
        return events

    def finish(
        self, side: str, sorties: tuple[Sortie, ...], chances: list[float], tally: Tally
    ) -> None:
        """Tallies the aftermath of planes that share a fate, when they end as `sorties`.

        `chances` has the chance that they do with each of `events_of` their carrier.
        """
        deck = self.battle.planes[sorties[0].id].carrier
        by_damage = {UNDAMAGED: chances[0]}
        if deck:
            overall, damaged, sunk = chances
            by_damage = {UNDAMAGED: overall - damaged - sunk, DAMAGED: damaged, SUNK: sunk}
        for damage, chance in by_damage.items():
            if chance:
                decks = {deck: damage} if deck else {}
                finals, decks = aftermath(self.battle, side, sorties, decks, self.table)
                for final in finals:
                    tally.add_sortie(final, chance)
                if deck:
                    tally.ships[deck][SHIP_FATES[damage]] -= chance
                    tally.ships[deck][SHIP_FATES[decks[deck]]] += chance
