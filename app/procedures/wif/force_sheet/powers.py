"""Which side a power's counters fight for."""

import re

from ....text.spelling import tidy

_SPELLINGS = {
    "axis": {
        "japan": "japan(ese)?|jap?|jpn?|ij[na]",
        "germany": "german[y]?|ger?|luftwaffe",
        "italy": "ital(y|ian)|ita?",
        "vichy": "vichy( france| french)?",
        "finland": "finland|finnish",
        "hungary": "hungar(y|ian)",
        "rumania": "r[ou]manian?",
        "bulgaria": "bulgarian?",
    },
    "allies": {
        "usa": r"u\.?s\.?(a\.?|n)?|united states|american?",
        "commonwealth": "commonwealth|cw|uk|united kingdom|(great )?britain|british|canada|"
        "australia",
        "france": "(free )?(france|french)|fra?",
        "ussr": "ussr|soviet( union)?|russian?|ru|su",
        "china": "((nationalist|communist) )?(china|chinese)|chi?",
    },
}
_SIDES = {power: side for side, powers in _SPELLINGS.items() for power in powers}
_POWER = re.compile(
    "|".join(
        f"(?P<{power}>{words})" for each in _SPELLINGS.values() for power, words in each.items()
    )
)
_UNITS = re.compile(r" (aircraft|air( force)?|planes|ships|navy|naval|fleet|units|counters)$")


def power_in(text: str) -> str | None:
    """The power that a cell or a title such as `German ships` names, if it is on a fixed side."""
    found = _POWER.fullmatch(_UNITS.sub("", tidy(text).rstrip(":").replace("_", " ")))
    return found.lastgroup if found else None


def side_in(text: str) -> str | None:
    if found := re.match(r"(axis)\b|allie[sd]\b", tidy(text)):
        return "axis" if found[1] else "allies"
    return _SIDES.get(power_in(text) or "")
