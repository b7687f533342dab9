"""Exact odds: the fight, the guns and the hits, each solved once and then joined."""

from collections import Counter, defaultdict
from functools import cached_property

import numpy as np

from ..combat.aftermath import aftermath, built_in
from ..combat.replies import SHIP_FATES
from ..combat.sequence import start
from ..combat.state import DAMAGED, SUNK, UNDAMAGED, Sortie, Wave
from .fight import Fight
from .flow import MOST_VALUES, Floats, Flow, Ints
from .guns import Fired, Guns, Outcomes
from .hits import Attack, Attacks
from .situation import Situation
from .tables import Branching, TooBig
from .tally import Tally


class Exact:
    """Keeps its work, so that advice can try one declaration after another."""

    def __init__(self, situation: Situation, deadline: float) -> None:
        battle = self.battle = situation.battle
        self.table = Branching(situation, deadline)
        fleets = start(battle).fleets
        self.guns = [Guns(battle, side, self.table) for side in battle.sides]
        self.attacks = [
            Attacks(battle, side, fleets[1 - turn], self.table)
            for turn, side in enumerate(battle.sides)
        ]
        # An event is a carrier being damaged, or being sunk. Event 0 is the one that is certain.
        self.decks = [
            sorted({plane.carrier for plane in battle.force(side).aircraft if plane.carrier})
            for side in battle.sides
        ]
        self.event = {deck: 2 * n for n, deck in enumerate(self.decks[0] + self.decks[1])}
        self._air_losses: tuple[Floats, dict[Sortie, Floats]] | None = None

    @cached_property
    def flow(self) -> Flow:
        groups = Counter(p.carrier for p in self.battle.planes.values() if built_in(self.battle, p))
        # Two built-in groups on one carrier share their fate (B7.3, B7.4), which no phase sees.
        if any(count > 1 for count in groups.values()):
            raise TooBig
        return Flow(Fight(self.battle, self.table))

    @cached_property
    def waves(self) -> list[tuple[list[Wave], Ints]]:
        return [self.flow.waves(turn) for turn in (0, 1)]

    def tally(self) -> Tally:
        (first, second), cases = self._under_fire()
        if len(first.matrix) * len(second.matrix) > MOST_VALUES:
            raise TooBig
        # [first side's case, second side's case]: a case is a wave with its surprise points.
        joint = np.zeros((len(first.matrix), len(second.matrix)))
        np.add.at(joint, cases, self.flow.chances)
        tally = Tally(self.battle)
        # [first side's load, second side's load]
        loads = first.matrix.T @ joint @ second.matrix
        events = self._attack(first, second, loads, tally)
        self.table.refuse_if_cells_are_missing()

        # [event, ending of the fight]: the chance of the event after that ending.
        endings = np.array([(first.matrix @ each @ second.matrix.T)[cases] for each in events[1:]])
        if self._air_losses is None or not np.array_equal(self._air_losses[0], endings):
            self._air_losses = endings, self.flow.losses(endings)
        against_first, against_second = joint @ second.matrix, joint.T @ first.matrix
        ends = (
            self._air_losses[1],
            first.bombers([(against_first @ e.T)[first.case, first.load] for e in events]),
            second.bombers([(against_second @ e)[second.case, second.load] for e in events]),
        )
        self._aftermath(ends, (events * loads).sum(axis=(1, 2)), tally)
        return tally

    def _under_fire(self) -> tuple[list[Outcomes], tuple[Ints, Ints]]:
        """Each side's outcomes, and each ending's case on each side."""
        (waves, which), (other_waves, other_which) = self.waves
        first = [self.guns[0].fire_on(wave, self.flow.fight.surprise) for wave in waves]
        # The second fire starts with the surprise points that the first one left.
        lefts = np.array([fired.left for fired in first], np.int64)[which]
        pairs, case = np.unique(lefts * len(other_waves) + other_which, return_inverse=True)
        second: list[Fired] = []
        for pair in pairs.tolist():
            left, wave = divmod(pair, len(other_waves))
            second.append(self.guns[1].fire_on(other_waves[wave], left))
        return [Outcomes(self.guns[0], first), Outcomes(self.guns[1], second)], (which, case)

    def _attack(self, first: Outcomes, second: Outcomes, loads: Floats, tally: Tally) -> Floats:
        """Tallies both attacks. Gives the chances by [event, first load, second load]."""
        events = np.zeros((1 + 2 * len(self.event), *loads.shape))
        events[0] = 1
        made: dict[tuple[int, int | None, int], Attack] = {}
        weights: dict[tuple[int, int | None, int], float] = defaultdict(float)
        for i, j in zip(*(axis.tolist() for axis in loads.nonzero()), strict=True):
            ours, theirs = first.loads[i], second.loads[j]
            opening = self.attacks[0].of(self.guns[0], ours, theirs.left)
            both = [(0, ours, opening, 1.0)] + [
                (1, theirs, self.attacks[1].of(self.guns[1], theirs, left), chance)
                for left, chance in opening.left.items()
            ]
            for turn, load, attack, chance in both:
                key = (turn, load.factors, id(attack))
                made[key] = attack
                weights[key] += chance * float(loads[i, j])
                for deck in self.decks[1 - turn]:
                    event = 1 + self.event[deck]
                    hull = attack.ships[self.battle.place[deck]]
                    events[event : event + 2, i, j] += chance * hull[DAMAGED : SUNK + 1]
        for turn, side in enumerate(self.battle.sides):
            enemy = self.battle.force(self.battle.sides[1 - turn])
            ships, ground = np.zeros((len(enemy.ships), 4)), np.zeros(len(enemy.ground_units))
            for key, attack in made.items():
                if key[0] == turn:
                    tally.add_strike(side, key[1], attack.result, weights[key])
                    ships += weights[key] * attack.ships
                    ground += weights[key] * attack.ground
            for ship, chances in zip(enemy.ships, ships.tolist(), strict=True):
                tally.ships[ship.id] = dict(zip(tally.ships[ship.id], chances, strict=True))
            for unit, chance in zip(enemy.ground_units, ground.tolist(), strict=True):
                tally.add_struck(unit, chance)
        return events

    def _aftermath(
        self, ends: tuple[dict[Sortie, Floats], ...], overall: Floats, tally: Tally
    ) -> None:
        by_plane: dict[str, list[tuple[Sortie, Floats]]] = defaultdict(list)
        for each in ends:
            for sortie, chances in each.items():
                by_plane[sortie.id].append((sortie, chances))
        for side in self.battle.sides:
            for plane in self.battle.force(side).aircraft:
                ways = by_plane[plane.id]
                # What never left the line is still flying.
                ways.append((Sortie(plane.id), overall - sum(chances for _, chances in ways)))
                for sortie, chances in ways:
                    self._finish(side, sortie, plane.carrier, chances.tolist(), tally)

    def _finish(
        self, side: str, sortie: Sortie, deck: str | None, chances: list[float], tally: Tally
    ) -> None:
        by_damage = {UNDAMAGED: chances[0]}
        if deck:
            damaged, sunk = chances[1 + self.event[deck] : 3 + self.event[deck]]
            by_damage = {UNDAMAGED: chances[0] - damaged - sunk, DAMAGED: damaged, SUNK: sunk}
        for damage, chance in by_damage.items():
            if chance:
                decks = {deck: damage} if deck else {}
                (final,), decks = aftermath(self.battle, side, (sortie,), decks, self.table)
                tally.add_sortie(final, chance)
                if deck:
                    tally.ships[deck][SHIP_FATES[damage]] -= chance
                    tally.ships[deck][SHIP_FATES[decks[deck]]] += chance
