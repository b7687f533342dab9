"""What a choice of kamikazes gains and costs, by the player's weights."""

from collections import defaultdict
from collections.abc import Sequence

from ....text.words import listed
from ..requests import Weights
from ..units import Aircraft, GroundUnit, Ship
from .models import Option, Rung
from .situation import Situation
from .tally import Tally


def _damage(tally: Tally, weights: Weights) -> float:
    """What the enemy is expected to lose, in build points."""
    battle, damage = tally.battle, 0.0
    for ship in battle.allies.ships:
        fates = tally.ships[ship.id]
        # A ship that began damaged counts only for the rest of its worth.
        newly_damaged = fates["damaged"] - 1 if ship.damaged else fates["damaged"]
        harm = fates["destroyed"] + weights.damaged * newly_damaged
        harm += weights.aborted * fates["aborted"]
        damage += harm * worth_of(ship, weights)
    for unit in battle.allies.ground_units:
        struck = 1 - tally.ground_units[unit.id]["unharmed"]
        damage += struck * worth_of(unit, weights)
    if battle.mission == "ground_support":
        damage += _mean_factors(tally) * weights.support_factor
    return damage


def worth_of(unit: Aircraft | Ship | GroundUnit, weights: Weights) -> float:
    if unit.id in weights.units:
        return weights.units[unit.id]
    if isinstance(unit, GroundUnit):
        return weights.ground_unit
    if unit.build_cost is not None:
        return unit.build_cost
    return weights.ship if isinstance(unit, Ship) else weights.aircraft


def _mean_factors(tally: Tally) -> float:
    return sum(count * chance for count, chance in tally.factors["axis"].items())


def option_of(
    situation: Situation, choice: Sequence[str], tally: Tally, weights: Weights
) -> Option:
    battle, damage = tally.battle, _damage(tally, weights)
    own, theirs = tally.losses("axis"), tally.losses("allies")
    cost = own.pilots * weights.pilot + sum(
        tally.aircraft[plane.id]["destroyed"] * worth_of(plane, weights)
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


def rung_between(before: Option, after: Option) -> Rung:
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
