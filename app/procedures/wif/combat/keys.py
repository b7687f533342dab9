"""The questions of a combat: each key's form, the shape of its answer, and whose it is."""

from collections.abc import Collection

from msgspec.structs import replace

from ....referee.keys import Form, Key, own_side
from ....referee.shapes import COUNT, UNIT, UNITS, YES_NO, cell_shape, dice_shape
from ..charts import AIR_TO_AIR, AIR_TO_SEA, ANTI_AIRCRAFT, MOST_DICE
from ..sides import ENEMY
from ..units import Battle
from .shapes import LINES_SHAPE, LOSSES_SHAPE

SEIZE_COST = 3


def _enemy(_: Battle, key: Key) -> Collection[str]:
    return [ENEMY[key.side]]


def _surprise(battle: Battle, _: Key) -> Collection[str]:
    return battle.may_spend(1)


def _picker(battle: Battle, key: Key) -> Collection[str]:
    """B6.2: the sides pick in turn, unless one pays for the other's pick."""
    return [key.side if key.numbers[-1] % 2 else ENEMY[key.side], *battle.may_spend(SEIZE_COST)]


ONE_DIE_SHAPE = dice_shape(1, 1)

LINE_UP = Form("line_up.SIDE", LINES_SHAPE, "the fighters and bombers, front first", own_side)
AIR_BONUS = Form("surprise.air_to_air", COUNT, "air-to-air strength to buy", _surprise)
AIR_ROLL = Form("air_to_air.N.SIDE.roll", dice_shape(2, 2), "the side's shot in round N", own_side)
AIR_RESULT = Form("air_to_air.N.SIDE.result", cell_shape(AIR_TO_AIR), "the result of that shot")
AIR_TARGET = Form("air_to_air.N.SIDE.target", UNIT, "the enemy aircraft that the result falls on")
BREAK_OFF = Form(
    "air_to_air.N.SIDE.break_off",
    YES_NO,
    "whether to break off after round N",
    own_side,
    ("Fight on", "Break off"),
)
KAMIKAZES = Form(
    "kamikazes",
    replace(UNITS, widget="wif/templates/kamikazes.html"),
    "the bombers to declare as kamikazes",
    lambda *_: ["axis"],
    ("Declare those ticked, if any",),
)
GUNS_SHIFT = Form(
    "strike.SIDE.anti_aircraft.shift", COUNT, "anti-aircraft columns to buy", _surprise
)
GUNS_DICE = Form("strike.SIDE.anti_aircraft.dice", cell_shape(ANTI_AIRCRAFT), "the guns' dice")
GUNS_ROLL = Form(
    "strike.SIDE.anti_aircraft.roll", dice_shape(1, MOST_DICE), "the guns' roll", _enemy
)
GUNS_POINTS = Form(
    "strike.SIDE.anti_aircraft.points",
    replace(COUNT, kind="roll"),
    "the guns' points, if they were rolled elsewhere",
    _enemy,
    instead_of=(GUNS_SHIFT, GUNS_DICE, GUNS_ROLL),
)
LOSSES = Form(
    "strike.SIDE.anti_aircraft.losses", LOSSES_SHAPE, "how to take the guns' points", own_side
)
STRIKE_SHIFT = Form("strike.SIDE.shift", COUNT, "air-to-sea columns to buy", _surprise)
STRIKE_RESULT = Form("strike.SIDE.result", cell_shape(AIR_TO_SEA), "the strike's hits")
HIT_SEIZE = Form(
    "strike.SIDE.hit.N.seize",
    YES_NO,
    "whether to pay for the enemy's pick",
    _surprise,
    ("Leave the pick", "Take the pick"),
)
HIT_TARGET = Form("strike.SIDE.hit.N.target", UNIT, "the ship that takes hit N", _picker)
HIT_ROLL = Form("strike.SIDE.hit.N.roll", ONE_DIE_SHAPE, "that ship's defense roll", _enemy)
GROUND_ROLL = Form("strike.SIDE.ground.N.roll", ONE_DIE_SHAPE, "die N of a ground strike", own_side)
