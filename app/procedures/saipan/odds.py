"""8.52: the fire, the target's strength, and the column that they give."""

from math import ceil

from ...charts.bands import odds_band
from ...referee.steps import Table
from .chart import COLUMNS
from .checks import SITUATIONS
from .models import Fight, Unit

FIRERS = {"us": "US", "japan": "Japanese"}


def fire_value(fight: Fight, unit: Unit) -> int:
    return (fight.fort_multiplier if unit.kind == "fort" else unit.fire_value) or 0


def _parts(fight: Fight) -> list[tuple[str, int]]:
    """What adds to the fire, in words and as a number."""
    values = ((unit, fire_value(fight, unit)) for unit in fight.firing)
    return [
        *(
            (f"{unit.current} x {value} ({unit.id})", unit.current * value)
            for unit, value in values
        ),
        *((f"{unit.support} ({unit.id})", unit.support or 0) for unit in fight.supporting),
        *(
            (f"{points} ({kind})", points)
            for kind, points in sorted(fight.points.items())
            if points
        ),
    ]


def fire_of(fight: Fight) -> int:
    return sum(amount for _, amount in _parts(fight))


def target_of(fight: Fight) -> int:
    return sum(unit.current for unit in fight.targets)


def column_of(fight: Fight) -> int:
    """Rounding always favours the target."""
    fire, target = fire_of(fight), target_of(fight)
    if fire >= target:
        return min(fire // target - 1, COLUMNS.high)
    return max(1 - ceil(target / fire), COLUMNS.low) if fire else COLUMNS.low


def odds_of(fight: Fight) -> str:
    return str(odds_band(column_of(fight)))


def introduce(fight: Fight, table: Table) -> None:
    fire = f"{' + '.join(words for words, _ in _parts(fight))} = {fire_of(fight)}"
    table.note(
        "8.52", f"{FIRERS[fight.firer]} fire in {SITUATIONS[fight.situation]}: {fire}.", fire
    )
    strengths = " + ".join(f"{unit.current} ({unit.id})" for unit in fight.targets)
    target = f"{strengths} = {target_of(fight)}"
    table.note("8.52", f"The target's strength: {target}.", target)
    odds = f"{fire_of(fight)} against {target_of(fight)} is on the {odds_of(fight)} column."
    table.note("8.52", odds)
