"""Odds and advice as text."""

from collections.abc import Iterable, Sequence

from ..procedures.wif.odds.models import Advice, Odds
from ..procedures.wif.sides import ADJECTIVES
from ..text.words import listed


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    lines = [header, *rows]
    widths = [max(len(line[n]) for line in lines) for n in range(len(header))]
    texts = [
        "  ".join([line[0].ljust(widths[0]), *map(str.rjust, line[1:], widths[1:], strict=True)])
        for line in lines
    ]
    return ["", *texts] if lines[1:] else []


def odds_text(odds: Odds) -> str:
    lines = [odds.notice] if odds.notice else []
    if odds.method == "exact":
        lines.append("Exact odds.")
    else:
        lines.append(
            f"Sampled from {odds.samples} plays: each chance is within {odds.error_bound:.1%}, "
            f"with {odds.confidence:.0%} confidence."
        )
    for title, units in (
        ("Aircraft", odds.aircraft),
        ("Ship", odds.ships),
        ("Unit", odds.ground_units),
    ):
        fates = {id: unit.model_dump() for id, unit in units.items()}
        header = [title, *next(iter(fates.values()), ())]
        lines += _table(
            header, ([id, *(f"{p:.1%}" for p in f.values())] for id, f in fates.items())
        )
    for side, strike in odds.strikes.items():
        chances = strike.results or strike.factors
        header = [f"{ADJECTIVES[side]} {'result' if strike.results else 'factors'}", "chance"]
        lines += _table(header, ([name, f"{p:.1%}"] for name, p in chances.items()))
    lines.append("")
    for side, lost in odds.expected_losses.items():
        uncosted = (
            f" ({count} units have no cost)" if (count := len(lost.without_build_cost)) else ""
        )
        lines.append(
            f"Expected {ADJECTIVES[side]} losses: {lost.build_points:.2f} build points{uncosted} "
            f"and {lost.pilots:.2f} pilots."
        )
    for side, orders in odds.assumed_orders.items():
        assumed = ", ".join(f"{name} {order}" for name, order in orders.items())
        lines.append(f"Assumed {ADJECTIVES[side]} orders: {assumed}.")
    return "\n".join(lines)


def advice_text(advice: Advice) -> str:
    lines = [advice.notice] if advice.notice else []
    lines.append(f"{advice.variant.capitalize()} rule. {advice.summary}")
    shown = [o for n, o in enumerate(advice.options) if n < 8 or not o.kamikazes]
    numbers = ("net", "damage", "cost", "ships_sunk", "aircraft_lost", "pilots_lost")
    lines += _table(
        ["Kamikazes", *(name.replace("_", " ") for name in numbers)],
        ([listed(o.kamikazes), *(f"{getattr(o, name):.2f}" for name in numbers)] for o in shown),
    )
    return "\n".join([*lines, "", "One more at a time:", *(rung.text for rung in advice.ladder)])
