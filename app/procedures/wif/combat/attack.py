"""B6 (11.5.8): the attack on ships. The hits depend only on the chart cell and the fleet."""

from typing import ClassVar, NamedTuple

from ....charts.chart import NONE
from ....charts.spec import ChartSpec
from ....referee.keys import Form
from ....referee.steps import ONE_DIE, Cell, PickUnit, Roll, Table
from ....text.words import counted
from ..charts import AIR_TO_SEA
from ..sides import ADJECTIVES, ENEMY, PLAYERS
from ..units import Battle
from . import surprise
from .keys import HIT_ROLL, HIT_SEIZE, HIT_TARGET, STRIKE_RESULT, STRIKE_SHIFT
from .state import DAMAGED, SUNK, Fleet, Hull

HALF_ABORT = "half an abort"
ONE_STEP_LESS = {"X": "D", "D": "A", "A": HALF_ABORT}
WRECK = Hull(SUNK)


class Fire(NamedTuple):
    """What differs between an attack by bombers and one by ships."""

    noun: str
    chart: ChartSpec
    shift: Form
    result: Form
    seize: Form
    target: Form
    roll: Form
    # Whether the attacker picks the odd hits. Otherwise the ships' owner picks them all.
    shares_picks: bool


STRIKE = Fire(
    "strike", AIR_TO_SEA, STRIKE_SHIFT, STRIKE_RESULT, HIT_SEIZE, HIT_TARGET, HIT_ROLL, True
)


class ShipTarget(PickUnit):
    rule: ClassVar[str] = "11.5.8"
    hit: str
    owner: str
    letter: str

    def ask(self) -> str:
        return f"Which {ADJECTIVES[self.owner]} ship takes {self.hit}?"

    def tell(self, value: str) -> str:
        return f"{PLAYERS[self.side]} puts {self.hit} on {value}"


def result(
    battle: Battle, side: str, factors: int, left: int, table: Table, fire: Fire = STRIKE
) -> tuple[str | None, int]:
    """B6.1: the chart's hits, and the surprise points left."""
    if not factors:
        table.note("11.5.8", f"With 0 factors the {ADJECTIVES[side]} {fire.noun} does nothing.")
        return NONE, left
    ships = len(battle.ships_facing(side))
    shift, left = surprise.buy(battle, fire.shift(side), fire.chart.name, side, left, table)
    strength = f"{counted(factors, 'factor')} against {counted(ships, 'ship')}"
    about = f"{ADJECTIVES[side]} {fire.noun}, {strength}"
    cell = Cell(fire.result(side), "11.5.8", fire.chart, factors, ships, about, shift)
    cell.optional = not battle.apply_hits
    hits = table.look_up(cell)
    if hits is None:
        shifted = f", shifted {shift:+}" if shift else ""
        table.note("11.5.8", f"{about}{shifted}: read the result off your air-to-sea chart.")
    return hits, left


def afloat(battle: Battle, side: str, fleet: Fleet) -> list[int]:
    """The places in the enemy fleet of the ships that this side can still hit."""
    if (key := ("targets", side)) not in battle.memo:
        battle.memo[key] = [battle.place[ship.id] for ship in battle.ships_facing(side)]
    return [place for place in battle.memo[key] if fleet[place].damage != SUNK]


def suffered(hull: Hull, hit: str) -> Hull:
    """B6.4: X destroys; D damages, or destroys a damaged ship; two half aborts abort."""
    if hit == "X" or (hit == "D" and hull.damage):
        return WRECK
    if hit == "D":
        return Hull(DAMAGED, hull.half_aborts)
    return Hull(hull.damage, 2 if hit == "A" else min(2, hull.half_aborts + 1))


def place_hit(
    battle: Battle,
    side: str,
    fleet: Fleet,
    hit: str,
    number: int,
    left: int,
    table: Table,
    fire: Fire = STRIKE,
) -> tuple[Fleet, int]:
    """B6.2 and B6.3: one hit on a fleet that is afloat. Also gives the surprise points left."""
    owner, name = ENEMY[side], f"hit {number} ({hit})"
    ships = battle.force(owner).ships
    legal = afloat(battle, side, fleet)
    if hit == "A":
        legal = [place for place in legal if fleet[place].half_aborts < 2] or legal
    picker = side if fire.shares_picks and number % 2 else owner
    if len(legal) > 1:
        picker, left = surprise.seize(battle, fire.seize(side, number), name, picker, left, table)
    target = table.decide(
        ShipTarget(
            fire.target(side, number),
            picker,
            [ships[place].id for place in legal],
            name,
            owner,
            hit,
        )
    )
    place = battle.place[target]
    hull = fleet[place]
    defense = ships[place].defense + hull.damage

    def effect(die: int) -> Hull:
        return suffered(hull, hit if die <= defense else ONE_STEP_LESS[hit])

    def tell(die: int, after: Hull) -> str:
        value = f"{defense} ({defense - 1} + 1 damaged)" if hull.damage else defense
        if die <= defense:
            return f"at or under {value}, so the {hit} stands; {_fate(battle, target, hull, after)}"
        less = ONE_STEP_LESS[hit]
        return f"above {value}, so the {hit} becomes {less}; {_fate(battle, target, hull, after)}"

    purpose = f"the defense of {target}"
    after = table.roll(
        Roll(fire.roll(side, number), owner, "11.5.8", ONE_DIE, purpose, effect, tell)
    )
    return (*fleet[:place], after, *fleet[place + 1 :]), left


def _fate(battle: Battle, ship: str, before: Hull, after: Hull) -> str:
    if after.damage != before.damage:
        return f"{ship} is {'sunk' if after.damage == SUNK else 'damaged'}"
    if before.aborted:
        return f"{ship} was already aborted"
    if not after.aborted:
        return f"{ship} stays for now"
    # B6.5
    return f"{ship} is {'turned face down' if battle.mission == 'port_attack' else 'aborted'}"
