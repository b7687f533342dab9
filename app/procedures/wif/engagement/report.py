"""An engagement's results in the report: each round in a few lines, and then the losses."""

from collections.abc import Iterator

from ....referee.procedure import Section
from ....text.words import counted, listed
from ..combat.report import losses
from ..sides import ADJECTIVES, PLAYERS
from .area import SeaArea
from .replies import Engagement, Round
from .search import surprise_in_words

TYPES = {"naval_air": "naval air combat", "surface": "surface combat", "avoided": "combat avoided"}
ENDINGS = {
    "no_contact": "Neither side found the other",
    "cleared": "A side had no unit left to fight with",
}


def results(engagement: Engagement) -> list[Section]:
    rounds = [
        line
        for number, each in enumerate(engagement.rounds, 1)
        for line in lines_of(engagement.forces, number, each)
    ]
    if ended := engagement.ended:
        how = ENDINGS.get(ended) or f"{PLAYERS[engagement.aborted_by or '']} aborted"
        rounds.append(f"{how}, so the engagement is over.")
    return [("Rounds", rounds), losses(engagement)]


def lines_of(area: SeaArea, number: int, fought: Round) -> Iterator[str]:
    searches = "; ".join(
        f"{ADJECTIVES[side]} search {search.roll}, {'found' if fought.found[side] else 'missed'}"
        for side, search in fought.search.items()
    )
    kind = f", {TYPES[fought.type]}" if fought.type else ""
    surprise = (
        f" {surprise_in_words(fought.surprise)}." if fought.included and fought.surprise else ""
    )
    yield f"Round {number}{kind}: {searches}.{surprise}"
    fire = "gunfire" if fought.type == "surface" else "strike"
    if strikes := [
        f"{ADJECTIVES[side]} {fire}: {counted(strike.factors, 'factor')} against "
        f"{counted(strike.targets, 'ship')}, {strike.result}."
        for side, strike in fought.strikes.items()
        if strike.factors is not None and strike.result
    ]:
        yield " ".join(strikes)
    harms: dict[str, list[str]] = {}
    for id, harm in fought.harm.items():
        harms.setdefault("sunk" if harm == "destroyed" and id in area.ships else harm, []).append(
            id
        )
    if harms:
        yield " ".join(f"{harm.capitalize()}: {listed(ids)}." for harm, ids in harms.items())
