"""The numbers behind the odds plots."""

from typing import Any, NamedTuple

from ...procedures.wif.charts import severity

Odds = dict[str, Any]
MOST_SHIPS = 8
# A chance below this would be an invisible bar.
FAINT = 0.005


class Bars(NamedTuple):
    label: str
    # One chance for each of the odds compared.
    chances: list[float]


def strike_bars(compared: list[Odds], side: str) -> list[Bars]:
    """The chance of each chart result; of each number of factors where there is no chart."""
    strikes = [odds["strikes"].get(side, {"results": {}, "factors": {}}) for odds in compared]
    part = "results" if any(strike["results"] for strike in strikes) else "factors"
    labels = {label for strike in strikes for label, p in strike[part].items() if p >= FAINT}
    ordered = sorted(labels, key=int if part == "factors" else lambda cell: (severity(cell), cell))
    return [Bars(label, [strike[part].get(label, 0) for strike in strikes]) for label in ordered]


def fate_bars(compared: list[Odds], kind: str, fate: str) -> list[Bars]:
    """The units most likely to meet this fate."""
    bars = [
        Bars(unit, [odds[kind].get(unit, {}).get(fate, 0) for odds in compared])
        for unit in compared[-1][kind]
    ]
    likely = sorted((b for b in bars if max(b.chances) >= FAINT), key=lambda b: -max(b.chances))
    return likely[:MOST_SHIPS]
