"""B5: whether a side strikes, and with how many factors."""

from ....referee.steps import Table
from ..sides import ADJECTIVES, ENEMY
from ..units import Battle, rounded
from .state import Wave

COVER = ("forest", "jungle", "swamp")


def has_target(battle: Battle, side: str) -> bool:
    """Whether this side's cleared bombers make a strike."""
    return not battle.on_ships or bool(battle.ships_facing(side))


def targets(battle: Battle, side: str) -> int:
    if battle.mission == "ground_strike":
        return len(battle.force(ENEMY[side]).ground_units)
    return len(battle.ships_facing(side))


def halvings(battle: Battle) -> list[str]:
    """Each cause that halves the factors."""
    causes = []
    at_sea = battle.mission == "naval_air"
    if battle.weather != "fine" and (battle.options.rain_halves_at_sea or not at_sea):
        causes.append(battle.weather)
    if not battle.on_ships and battle.terrain in COVER:
        causes.append(battle.terrain)
    return causes


def halved(battle: Battle, factors: int) -> int:
    return rounded(factors, 1 << len(halvings(battle)))


def total(battle: Battle, side: str, wave: Wave, table: Table) -> int:
    whole = sum([sortie.factors for sortie in wave])
    factors = uncapped = halved(battle, whole)
    if battle.mission == "ground_support":
        factors = min(factors, battle.supported(side) or 0)
    if table.explains:
        terms = [str(sortie.factors) for sortie in wave if sortie.status == "attacking"]
        text = f"{' + '.join(terms)} = {whole}" if terms[1:] else str(whole)
        if causes := halvings(battle):
            text += "".join(f", halved by {cause}" for cause in causes) + f" = {uncapped}"
        if factors < uncapped:
            text += f", capped at the {factors} land factors"
        table.note("B5", f"{ADJECTIVES[side]} factors: {text}.", text)
    return factors
