"""D7: surface combat. It keeps a combat's state, and places its hits by a combat's step."""

from typing import ClassVar

from msgspec.structs import replace

from ....referee.sequence import EachSide, Repeat, SequenceOfPlay, Step
from ....referee.steps import Decision, Legal, Table
from ....text.words import counted, listed
from ..charts import SURFACE
from ..combat import attack
from ..combat.sequence import has_hits, hit
from ..combat.state import State, Strike, put
from ..sides import ADJECTIVES, PLAYERS
from ..units import Battle, rounded
from . import keys

GUNFIRE = attack.Fire(
    "gunfire", SURFACE, keys.SHIFT, keys.RESULT, keys.SEIZE, keys.TARGET, keys.ROLL, False
)


class StateFactors(Decision):
    """No order answers it: the number is printed on the counters."""

    rule: ClassVar[str] = "D7"
    ships: list[str]
    unknown: list[str]

    def legal(self) -> Legal:
        return {"lowest": 0, "highest": keys.MOST_FACTORS}

    def ask(self) -> str:
        return (
            f"No attack factor was given for {listed(self.unknown)}. What is the total for "
            f"{listed(self.ships)}? Halve a ship that began this round damaged, and round the sum."
        )

    def tell(self, value: int) -> str:
        return f"{PLAYERS[self.side]} gives his ships' total as {counted(value, 'attack factor')}"


def both_have_ships(battle: Battle) -> bool:
    return bool(battle.axis.ships and battle.allies.ships)


def factors_of(battle: Battle, side: str, table: Table) -> int:
    # The battle has the ships as they began the round, so one that was just sunk still fires.
    ships = battle.force(side).ships
    if unknown := [ship.id for ship in ships if ship.attack is None]:
        return int(
            table.decide(StateFactors(keys.FACTORS(side), side, [s.id for s in ships], unknown))
        )
    factors = rounded(sum([(s.attack or 0) * (1 if s.damaged else 2) for s in ships]), 2)
    if table.explains:
        terms = [f"{s.attack}{' damaged / 2' if s.damaged else ''}" for s in ships]
        text = f"{' + '.join(terms)} = {factors}"
        table.note("D7", f"{ADJECTIVES[side]} attack factors: {text}.", text)
    return factors


def _add_up(battle: Battle, state: State, table: Table) -> State:
    factors = factors_of(battle, battle.sides[state.turn], table)
    return replace(state, strikes=put(state.strikes, state.turn, Strike(factors=factors)))


def _fire(battle: Battle, state: State, table: Table) -> State:
    side, factors = battle.sides[state.turn], state.strikes[state.turn].factors or 0
    result, left = attack.result(battle, side, factors, state.surprise, table, GUNFIRE)
    strikes = put(state.strikes, state.turn, Strike(factors=factors, result=result))
    return replace(state, strikes=strikes, surprise=left)


def _hit(battle: Battle, state: State, table: Table) -> State:
    return hit(battle, state, table, GUNFIRE)


SEQUENCE = SequenceOfPlay(
    EachSide(
        Step(_add_up, keys.FACTORS),
        Step(_fire, keys.SHIFT, keys.RESULT),
        Repeat(Step(_hit, keys.SEIZE, keys.TARGET, keys.ROLL), as_long_as=has_hits),
    )
)
