"""An engagement's odds as text."""

from argparse import Namespace

from ..client import Client
from ..client.connection import Data
from ..errors import Malformed
from ..procedures.wif.odds.sea_models import EngagementOdds, RoundOdds
from ..procedures.wif.sides import ADJECTIVES
from ..text.data import Reply
from .tables import advice_text, odds_text


def _chances(chances: dict[str, float]) -> str:
    return ", ".join(f"{name.replace('_', ' ')}: {p:.1%}" for name, p in chances.items()) or "none"


def _round_text(odds: RoundOdds) -> str:
    lines = [f"Round {odds.round}", f"Who finds: {_chances(odds.found)}."]
    for side, spread in odds.surprise.items():
        lines.append(f"{ADJECTIVES[side]} surprise points: {_chances(spread)}.")
    return "\n".join([*lines, odds_text(odds)])


def _whole_text(odds: EngagementOdds) -> str:
    lines = [
        "To the end",
        f"How it ends: {_chances(odds.ended)}.",
        f"Rounds: {_chances(odds.rounds)}.",
    ]
    return "\n".join([*lines, odds_text(odds)])


def work_out(client: Client, options: Namespace, engagement: str | Data) -> tuple[Reply, str]:
    """For a stored engagement's id, or a request: the API's answer, and the text to print."""
    stored = engagement if isinstance(engagement, str) else None
    if options.variants or (options.advice and not stored):
        raise Malformed("An engagement has no --variants, and --advice only once it is stored.")
    if options.advice and stored:
        advice = client.engagement_advice(stored)
        return advice, advice_text(advice)
    whole = client.engagement_odds(engagement)
    if options.json or (stored and client.engagements.get(stored).ended):
        return whole, _whole_text(whole)
    return whole, f"{_round_text(client.round_odds(engagement))}\n\n{_whole_text(whole)}"
