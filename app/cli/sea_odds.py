"""An engagement's odds as text."""

from ..procedures.wif.odds.sea_models import EngagementOdds, RoundOdds
from ..procedures.wif.sides import ADJECTIVES
from .tables import odds_text


def _chances(chances: dict[str, float]) -> str:
    return ", ".join(f"{name.replace('_', ' ')}: {p:.1%}" for name, p in chances.items()) or "none"


def round_text(odds: RoundOdds) -> str:
    lines = [f"Round {odds.round}", f"Who finds: {_chances(odds.found)}."]
    for side, spread in odds.surprise.items():
        lines.append(f"{ADJECTIVES[side]} surprise points: {_chances(spread)}.")
    return "\n".join([*lines, odds_text(odds)])


def whole_text(odds: EngagementOdds) -> str:
    lines = [
        "To the end",
        f"How it ends: {_chances(odds.ended)}.",
        f"Rounds: {_chances(odds.rounds)}.",
    ]
    return "\n".join([*lines, odds_text(odds)])
