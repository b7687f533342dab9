"""Should these planes fly as kamikazes? Tries the choices, and ranks them by what they gain."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, islice, pairwise

from msgspec.structs import replace

from ....errors import Illegal
from ....referee.journal import Settled
from ....text.words import listed
from ..combat.factors import has_target
from ..combat.line_up import roles_for
from ..combat.variants.replacement import FIRST_YEAR
from ..orders.models import NO_ORDERS, Orders
from ..requests import Weights
from ..units import JAPAN, Aircraft, Battle, Ship
from .exact import Exact
from .models import Advice, Comparison, Odds, Option, Rung
from .situation import ADVICE_BUDGET, Situation
from .solver import EXACT_SHARE, sample
from .tables import TooBig
from .tally import Tally, assumed_orders

Choice = tuple[str, ...]
MOST_CHOICES = 256
MOST_RUNGS = 12
# How long to go on trying other choices once the ladder is done.
EXTRA_SECONDS = 1.5


def _is_escort(battle: Battle, plane: Aircraft) -> bool:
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
        planes.sort(key=lambda plane: _is_escort(battle, plane))
    if not planes:
        raise Illegal(
            "No aircraft here could become a kamikaze. The original rule needs a Japanese bomber "
            "attacking ships; the replacement needs a Japanese aircraft with a build_cost and "
            "without the role of fighter.",
            rule="14.8",
        )
    return [plane.id for plane in planes]


def _designating(battle: Battle, names: list[str], choice: Choice) -> Battle:
    def changed(plane: Aircraft) -> Aircraft:
        return replace(plane, kamikaze=plane.id in choice) if plane.id in names else plane

    # An aircraft that can fly only as a kamikaze stays at home otherwise.
    planes = [p for p in map(changed, battle.axis.aircraft) if roles_for(battle, "axis", p)]
    return replace(battle, axis=replace(battle.axis, aircraft=tuple(planes)))


class Trials:
    """The odds of one choice after another."""

    def __init__(self, situation: Situation) -> None:
        self.situation = situation = replace(situation, answers=dict(situation.answers))
        self.names = candidates(situation)
        self.shared: Exact | None = None
        if situation.battle.variant == "original":
            # A candidate that could be either flies as a bomber in every trial, so that they differ
            # only in the declaration and share one fight.
            axis = situation.orders.get("axis", NO_ORDERS) | Orders(declare=self.names)
            self.situation = replace(situation, orders={**situation.orders, "axis": axis})
            self.shared = Exact(self.situation, 0)

    def exactly(self, choice: Choice, deadline: float) -> Tally | None:
        situation = self._choosing(choice)
        exact = self.shared or Exact(situation, deadline)
        exact.table.deadline = deadline
        with suppress(TooBig):
            return exact.tally()
        return None

    def sampled(self, choice: Choice, deadline: float) -> Tally:
        return sample(self._choosing(choice), deadline)

    def _choosing(self, choice: Choice) -> Situation:
        situation = self.situation
        if situation.battle.variant == "original":
            situation.answers["kamikazes"] = Settled(value=list(choice))
            return situation
        return replace(situation, battle=_designating(situation.battle, self.names, choice))


def _damage(tally: Tally, weights: Weights) -> float:
    """What the enemy is expected to lose, in build points."""
    battle, damage = tally.battle, 0.0
    for ship in battle.allies.ships:
        fates = tally.ships[ship.id]
        # A ship that began damaged counts only for the rest of its worth.
        newly_damaged = fates["damaged"] - 1 if ship.damaged else fates["damaged"]
        harm = fates["destroyed"] + weights.damaged * newly_damaged
        harm += weights.aborted * fates["aborted"]
        damage += harm * _worth(ship, weights, weights.ship)
    for unit in battle.allies.ground_units:
        struck = 1 - tally.ground_units[unit.id]["unharmed"]
        damage += struck * weights.units.get(unit.id, weights.ground_unit)
    if battle.mission == "ground_support":
        damage += _mean_factors(tally) * weights.support_factor
    return damage


def _worth(unit: Aircraft | Ship, weights: Weights, uncosted: float) -> float:
    return weights.units.get(unit.id, uncosted if unit.build_cost is None else unit.build_cost)


def _mean_factors(tally: Tally) -> float:
    return sum(count * chance for count, chance in tally.factors["axis"].items())


def _option(situation: Situation, choice: Choice, tally: Tally, weights: Weights) -> Option:
    battle, damage = tally.battle, _damage(tally, weights)
    own, theirs = tally.losses("axis"), tally.losses("allies")
    cost = own.pilots * weights.pilot + sum(
        tally.aircraft[plane.id]["destroyed"] * _worth(plane, weights, weights.aircraft)
        for plane in battle.axis.aircraft
    )
    columns: dict[str, float] = defaultdict(float)
    across = situation.book.chart("air_to_sea").across
    for count, chance in sorted(tally.factors["axis"].items()):
        columns[str(across.band_of(count) if count and battle.on_ships else count)] += chance
    return Option(
        kamikazes=list(choice),
        net=round(damage - cost, 4),
        damage=round(damage, 4),
        cost=round(cost, 4),
        factors=round(_mean_factors(tally), 4),
        ships_sunk=round(theirs.ships_sunk, 4),
        ships_damaged=round(theirs.ships_damaged, 4),
        aircraft_lost=round(own.aircraft, 4),
        pilots_lost=round(own.pilots, 4),
        columns={column: round(chance, 6) for column, chance in columns.items()},
        method=tally.method,
        error_bound=tally.error_bound,
    )


def _rung(before: Option, after: Option) -> Rung:
    added = [plane for plane in after.kamikazes if plane not in before.kamikazes]
    moved = sum(max(0, p - before.columns.get(c, 0)) for c, p in after.columns.items())
    gain, cost = round(after.damage - before.damage, 4), round(after.cost - before.cost, 4)
    if moved < 1e-5 and abs(gain) < 1e-3:
        text = f"{listed(added)} adds nothing: the strike stays in the same column."
    else:
        way = "a higher" if after.factors >= before.factors else "a lower"
        text = (
            f"{listed(added)} moves at least {moved:.0%} of strikes to {way} column, for "
            f"{gain:+.2f} damage and {cost:+.2f} cost."
        )
    return Rung(add=added, next_column=round(moved, 6), gain=gain, cost=cost, text=text)


def _other_choices(battle: Battle, names: list[str], tried: list[Choice]) -> Iterator[Choice]:
    """Each choice not yet tried. Aircraft with the same values count as the same choice."""

    def kinds(choice: Choice) -> str:
        return str(sorted(str(replace(battle.planes[n], id="", name=None)) for n in choice))

    seen = set(map(kinds, tried))
    for size in range(1, len(names)):
        for choice in islice(combinations(names, size), MOST_CHOICES):
            if (kind := kinds(choice)) not in seen:
                seen.add(kind)
                yield choice


def advise(situation: Situation, weights: Weights, budget: float = ADVICE_BUDGET) -> Advice:
    if not situation.battle.apply_hits:
        raise Illegal("Advice weighs the hits, so leave apply_hits true.", pointer="/apply_hits")
    deadline = time.monotonic() + budget
    trials = Trials(situation)
    names = trials.names
    # The ladder: none, the best one, the best two and so on, up to all; the escorts share a rung.
    battle = situation.battle
    bombers = len([n for n in names if not _is_escort(battle, battle.planes[n])]) or len(names)
    sizes = {bombers * rung // MOST_RUNGS for rung in range(MOST_RUNGS + 1)} | {len(names)}
    ladder = [tuple(names[:size]) for size in sorted(sizes)]
    tallies: dict[Choice, Tally] = {}
    # Each rung is harder than the last, so after the first that is too big, the rest are sampled.
    for choice in ladder:
        if (tally := trials.exactly(choice, deadline - (1 - EXACT_SHARE) * budget)) is None:
            break
        tallies[choice] = tally
    for choice in ladder[len(tallies) :]:
        share = (deadline - time.monotonic()) / (len(ladder) - len(tallies))
        tallies[choice] = trials.sampled(choice, time.monotonic() + share)
    options = {choice: _option(situation, choice, t, weights) for choice, t in tallies.items()}
    rungs = [_rung(before, after) for before, after in pairwise(options.values())]

    deadline, complete = min(deadline, time.monotonic() + EXTRA_SECONDS), len(names) <= 10
    all_exact = all(option.method == "exact" for option in options.values())
    for choice in _other_choices(situation.battle, names, ladder):
        in_time = all_exact and time.monotonic() < deadline and len(options) < MOST_CHOICES
        if (tally := trials.exactly(choice, deadline) if in_time else None) is None:
            complete = False
            break
        tallies[choice], options[choice] = tally, _option(situation, choice, tally, weights)

    ranked = sorted(options, key=lambda choice: (-options[choice].net, len(choice)))
    best, compared = ranked[0], ranked[0] or tuple(names[:bombers])
    verb = "Declare" if situation.battle.variant == "original" else "Designate"
    margin = options[best].net - options[() if best else ranked[1]].net
    rival = "no kamikazes" if best else "the best choice of kamikazes"
    summary = f"{verb} {listed(best)}: that is {margin:.1f} build points better than {rival}."
    if not all_exact:
        summary += " Some of these odds are sampled, so close choices may swap."
    assumed = assumed_orders(situation)
    del assumed["axis"]["declare"]
    return Advice(
        variant=situation.battle.variant,
        notice=situation.book.notice,
        summary=summary,
        complete=complete,
        options=[options[choice] for choice in ranked],
        ladder=rungs,
        # Every weight is answered, and not only those that were sent.
        weights=Weights(**vars(weights)),
        assumed_orders=assumed,
        compared=list(compared),
        odds_without=_answer(situation, (), tallies[()]),
        odds_with=_answer(situation, compared, tallies[compared]),
    )


def _answer(situation: Situation, choice: Choice, tally: Tally) -> Odds:
    declared = (
        {"kamikazes": Settled(value=list(choice))} if tally.battle.variant == "original" else {}
    )
    return tally.answer(replace(situation, answers=declared))


def compare_variants(situation: Situation, weights: Weights) -> Comparison:
    battle, advice, deadline = situation.battle, {}, time.monotonic() + ADVICE_BUDGET
    for variant, share in (("original", 0.4), ("replacement", 1)):
        under = replace(battle, variant=variant)
        if variant == "original":
            under = _designating(under, list(battle.planes), ())
        budget = share * (deadline - time.monotonic())
        advice[variant] = advise(replace(situation, battle=under), weights, budget)
    bests = [
        f"Under the {variant} rule the best choice is {listed(best.kamikazes)}: "
        f"{best.damage:.2f} damage at a cost of {best.cost:.2f}."
        for variant, each in advice.items()
        for best in each.options[:1]
    ]
    return Comparison(notice=situation.book.notice, summary=" ".join(bests), **advice)
