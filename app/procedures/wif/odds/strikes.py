"""All that follows the fight: both sides' guns, their attacks, and the aftermath."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from ..combat.aftermath import aftermath, built_in
from ..combat.state import Hull, Sortie, Wave
from ..units import Aircraft, Battle
from .arrays import MOST_VALUES, Floats, Ints, Numbering, sums
from .guns import Fired, Guns, Outcomes
from .hits import HULLS, Attack, Attacks, tally_ships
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
    """An event is a carrier being damaged, or being sunk. Event 0 is the one that is certain.

    With `aborts`, being aborted makes two more events, since the planes then leave the sea area.
    """

    def __init__(self, battle: Battle, table: Branching, aborts: bool = False) -> None:
        self.battle, self.table = battle, table
        self.guns = [Guns(battle, side, table) for side in battle.sides]
        self.attacks = [Attacks(battle, side, table) for side in battle.sides]
        # For each side, the carriers that its planes fly from.
        self.decks = [
            sorted({plane.carrier for plane in battle.force(side).aircraft if plane.carrier})
            for side in battle.sides
        ]
        told = [hull if aborts else Hull(hull.damage) for hull in HULLS]
        # One carrier's events, and by [one of HULLS, event] whether that end counts as the event.
        self._hits = [hull for hull in dict.fromkeys(told) if hull != Hull()]
        self._counts_as = np.array([[hull == hit for hit in self._hits] for hull in told], float)
        decks, each = self.decks[0] + self.decks[1], len(self._hits)
        self._events = {d: range(1 + each * n, 1 + each * (n + 1)) for n, d in enumerate(decks)}
        self.event_count = 1 + each * len(decks)

    def reuse(self, other: Strikes) -> None:
        """Takes over the work done for a battle that differs only in who is a kamikaze."""
        if other.battle.planes.keys() == self.battle.planes.keys():
            self.guns = [each.reused(self.battle, self.table) for each in other.guns]
            self.attacks = [each.reused(self.battle, self.table) for each in other.attacks]

    def events_of(self, *decks: str | None) -> list[int]:
        """The certain event, then those of each of these carriers."""
        return [0] + [*self._events[deck] for deck in decks if deck]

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
        rows, columns = loads.nonzero()
        # For each side: its attacks, each with its factors; and each pair of loads that can lead
        # to one of them, with that attack's number and its chance.
        made = [Numbering[tuple[int | None, Attack]]() for _ in (0, 1)]
        leads: tuple[list[tuple[int, int, float]], ...] = [], []
        for pair, (i, j) in enumerate(zip(rows.tolist(), columns.tolist(), strict=True)):
            ours, theirs = first.loads[i], second.loads[j]
            opening = self.attacks[0].of(self.guns[0], ours, theirs.left)
            leads[0].append((pair, made[0][ours.factors, opening], 1.0))
            for left, chance in opening.left.items():
                reply = self.attacks[1].of(self.guns[1], theirs, left)
                leads[1].append((pair, made[1][theirs.factors, reply], chance))
        self.table.refuse_if_cells_are_missing()
        events = np.zeros((self.event_count, *loads.shape))
        events[0] = 1
        for turn, side in enumerate(self.battle.sides):
            enemy, decks = self.battle.force(self.battle.sides[1 - turn]), self.decks[1 - turn]
            # [lead]
            pairs, numbers, chances = map(np.array, zip(*leads[turn], strict=True))
            # [attack]
            weights = sums(numbers, chances * loads[rows, columns][pairs], len(made[turn]))
            for (factors, attack), weight in zip(made[turn], weights.tolist(), strict=True):
                tally.add_strike(side, factors, attack.result, weight)
            # [attack, ship, one of HULLS]
            ships = np.array([attack.ships for _, attack in made[turn]])
            tally_ships(enemy.ships, np.tensordot(weights, ships, 1), tally)
            # [attack, event of the enemy's carriers]
            hit = ships[:, [self.battle.place[deck] for deck in decks]] @ self._counts_as
            for event, after in zip(
                self.events_of(*decks)[1:], hit.reshape(len(hit), -1).T, strict=True
            ):
                events[event, rows, columns] = sums(pairs, chances * after[numbers], len(rows))
            ground = weights @ np.array([attack.ground for _, attack in made[turn]])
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
        overall, *hit = chances
        for hull, chance in zip([Hull(), *self._hits], [overall - sum(hit), *hit], strict=False):
            if chance:
                decks = {deck: hull.damage} if deck else {}
                finals, decks = aftermath(self.battle, side, sorties, decks, self.table)
                after = replace(hull, damage=decks[deck]) if deck else None
                for final in finals:
                    tally.add_sortie(final, chance, after)
                if deck and after and after != hull:
                    tally.add_hull(deck, hull, -chance)
                    tally.add_hull(deck, after, chance)
