"""What a label on a grid says about its chart, and about which way its axes run."""

import re
from collections.abc import Iterable, Sequence

from ..text.spelling import tidy
from .spec import ChartSpec

DOWN, ACROSS = "down", "across"
_WAYS = re.compile(
    r"(?P<down>[↓⇓⬇▼]|\b(?:down|rows?)\b)|(?P<across>[→⇒➡►▶>]|\b(?:across|col(?:umn)?s?)\b)"
)


def charts_in(label: str, charts: Iterable[ChartSpec]) -> set[ChartSpec]:
    return {chart for chart in charts if re.search(rf"\b(?:{chart.words})\b", tidy(label))}


def chart_called(name: str, charts: Iterable[ChartSpec]) -> ChartSpec | None:
    """The chart with just this name, however its words are joined."""
    plain = re.sub(r"[\W_]+", "_", tidy(name))
    return next((chart for chart in charts if chart.name == plain), None)


def axes_in(label: str, direction: str, charts: Sequence[ChartSpec]) -> dict[str, str]:
    """The axes that a label names, by their `words`, and which way it says that each runs.

    Without arrows, two axes are rows and then columns, and a lone one runs in `direction`. A word
    that fits several axes is taken for that of the earliest chart.
    """
    names = rf"\b(?:{'|'.join(chart.words for chart in charts)})\b"
    if re.fullmatch(names, plain := tidy(label)):
        return {}
    # A chart's name is a title when it stands apart, and otherwise names the chart's columns.
    plain = re.sub(rf"{names}(?:(?: \w+)? (?:chart|table)| ?:)", "", plain)
    axes = [axis.words for chart in charts for axis in (chart.rows, chart.columns)]
    mentions = re.finditer(rf"\b(?:({')|('.join(axes)}))\b", plain)
    places = {axes[(found.lastindex or 1) - 1]: found.start() for found in mentions}
    arrows = {found.lastgroup or "": found.start() for found in _WAYS.finditer(plain)}
    ways = list(arrows) or [DOWN if len(places) > 1 else direction]
    if len(places) > 1 and len(ways) == 1:
        ways.append(ACROSS if ways == [DOWN] else DOWN)
        # A lone arrow after the second axis is that axis's own.
        if arrows and max(arrows.values()) > max(places.values()):
            ways.reverse()
    return dict(zip(places, ways, strict=False))
