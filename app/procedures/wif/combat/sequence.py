"""The sequence of play: which step follows which, and where each keeps its result in the state."""

from collections.abc import Iterable

from msgspec.structs import replace

from ....charts.chart import NONE
from ....referee.keys import Keys
from ....referee.sequence import EachSide, Repeat, SequenceOfPlay, Step
from ....referee.steps import Table
from ....text.words import counted
from ..charts import hits_of
from ..sides import ADJECTIVES, ENEMY
from ..units import Battle
from . import air_to_air, anti_aircraft, attack, factors, ground_strike, keys, surprise
from .aftermath import aftermath
from .line_up import line_up
from .losses import UnderFire
from .state import ACTIVE, INACTIVE, Hull, Sortie, State, Strike, Wave, put
from .variants import VARIANTS


def opening(battle: Battle) -> State:
    variant = VARIANTS[battle.variant]
    active, other = (
        (
            tuple(
                Sortie(plane.id, face_down=plane.face_down and variant.designated(plane))
                for plane in force.aircraft
            ),
            tuple([Hull(int(ship.damaged)) for ship in force.ships]),
        )
        for force in map(battle.force, battle.sides)
    )
    points = battle.axis.surprise_points + battle.allies.surprise_points
    return State((active[0], other[0]), (active[1], other[1]), points)


def wave_of(state: State, turn: int, status: str = "cleared") -> Wave:
    return tuple([sortie for sortie in state.sorties[turn] if sortie.status == status])


def _with(battle: Battle, state: State, changed: Iterable[Sortie]) -> State:
    if not changed:
        return state
    active, other = map(list, state.sorties)
    for sortie in changed:
        place = battle.place[sortie.id]
        (active if place < len(active) and active[place].id == sortie.id else other)[place] = sortie
    return replace(state, sorties=(tuple(active), tuple(other)))


def _line_up(battle: Battle, state: State, table: Table) -> State:
    """One step for both sides, so that no state shows one line before the other is given."""
    active, other = (line_up(battle, side, table) for side in battle.sides)
    return replace(state, lines=(active, other), turn=ACTIVE)


def _fighting(_: Battle, state: State) -> bool:
    return not air_to_air.is_over(state.lines)


def _intercept(battle: Battle, state: State, table: Table) -> State:
    lines, exits = air_to_air.clear_through(battle, state.lines, table)
    return replace(_with(battle, state, exits), lines=lines) if exits else state


def _bonus(battle: Battle, state: State, table: Table) -> State:
    side = battle.surprise_side or ""
    bonus, left = surprise.buy(battle, keys.AIR_BONUS(), "air_to_air", side, state.surprise, table)
    return replace(state, bonus=bonus, surprise=left)


def _aim(battle: Battle, state: State, table: Table) -> State:
    volley = air_to_air.aim(battle, state.lines, state.bonus, state.number, table)
    return replace(state, volley=volley, lost_before=(state.lines[0].lost, state.lines[1].lost))


def _shoot(battle: Battle, state: State, table: Table) -> State:
    turn, side, column = state.turn, battle.sides[state.turn], state.volley[state.turn]
    lines = state.lines
    if column is not None:
        enemy_next = turn == INACTIVE and state.volley[ACTIVE] is not None
        cell = air_to_air.shoot(side, column, state.number, enemy_next, table)
        line, exits = air_to_air.suffer(
            battle, ENEMY[side], lines[1 - turn], cell, state.number, table
        )
        state, lines = _with(battle, state, exits), put(lines, 1 - turn, line)
    return replace(state, lines=lines, volley=state.volley if turn == INACTIVE else (None, None))


def _clear(battle: Battle, state: State, table: Table) -> State:
    return _intercept(battle, state, table)


def _break_off(battle: Battle, state: State, table: Table) -> State:
    lines, exits = air_to_air.break_off(
        battle, state.lines, state.bonus, state.number, table, state.lost_before
    )
    return replace(_with(battle, state, exits), lines=lines)


def _declare(battle: Battle, state: State, table: Table) -> State:
    side, wave = battle.sides[state.turn], wave_of(state, state.turn)
    if wave and factors.has_target(battle, side):
        declared = VARIANTS[battle.variant].declare(battle, side, wave, table)
        state = state if declared is wave else _with(battle, state, declared)
    elif wave:
        table.note("11.5.8", f"The {ADJECTIVES[side]} bombers have no ship to attack.")
    return state


def _strikes(battle: Battle, state: State) -> bool:
    return bool(wave_of(state, state.turn)) and factors.has_target(battle, battle.sides[state.turn])


def _guns(battle: Battle, state: State, table: Table) -> State:
    side, wave = battle.sides[state.turn], wave_of(state, state.turn)
    points, left = anti_aircraft.fire(battle, side, len(wave), state.surprise, table)
    return replace(state, strikes=put(state.strikes, state.turn, Strike(points)), surprise=left)


def _was_fired_on(_: Battle, state: State) -> bool:
    return state.strikes[state.turn].points is not None


def _losses(battle: Battle, state: State, table: Table) -> State:
    side, points = battle.sides[state.turn], state.strikes[state.turn].points or 0
    under_fire = UnderFire(battle, side, wave_of(state, state.turn))
    wave = under_fire.take_losses(points, table)
    strike = Strike(points, factors.total(battle, side, wave, table))
    return replace(_with(battle, state, wave), strikes=put(state.strikes, state.turn, strike))


def _attack(battle: Battle, state: State, table: Table) -> State:
    side, strike = battle.sides[state.turn], state.strikes[state.turn]
    if battle.on_ships:
        result, left = attack.result(battle, side, strike.factors or 0, state.surprise, table)
        strikes = put(state.strikes, state.turn, replace(strike, result=result))
        return replace(state, strikes=strikes, surprise=left)
    if battle.mission == "ground_support":
        where = "the land combat" if state.turn == ACTIVE else "the defense in the land combat"
        table.note("B6", f"Add {counted(strike.factors or 0, 'factor')} to {where}.")
    return state


def _hits_left(state: State) -> str:
    return hits_of(state.strikes[state.turn].result or NONE)[state.number - 1 :]


def has_hits(battle: Battle, state: State) -> bool:
    return battle.apply_hits and bool(_hits_left(state))


def hit(battle: Battle, state: State, table: Table, fire: attack.Fire = attack.STRIKE) -> State:
    side, fleet = battle.sides[state.turn], state.fleets[1 - state.turn]
    hits = _hits_left(state)
    if not attack.afloat(battle, side, fleet):
        table.note("11.5.8", f"No ship is afloat: {counted(len(hits), 'hit')} lost.")
        return replace(state, number=state.number + len(hits))
    fleet, left = attack.place_hit(
        battle, side, fleet, hits[0], state.number, state.surprise, table, fire
    )
    return replace(state, fleets=put(state.fleets, 1 - state.turn, fleet), surprise=left)


def _has_ground_target(battle: Battle, state: State) -> bool:
    strikes = (
        battle.mission == "ground_strike" and battle.apply_hits and _was_fired_on(battle, state)
    )
    return strikes and len(state.struck) < factors.targets(battle, battle.active_side)


def _ground_strike(battle: Battle, state: State, table: Table) -> State:
    target = battle.force(battle.sides[INACTIVE]).ground_units[len(state.struck)]
    wave = wave_of(state, ACTIVE, "attacking")
    struck, next_die = ground_strike.strike(battle, wave, target, state.number, table)
    # A target can take several dice, and the sequence counts one more by itself.
    return replace(state, struck=(*state.struck, struck), number=next_die - 1)


def _aftermath(battle: Battle, state: State, table: Table) -> State:
    turn, side = state.turn, battle.sides[state.turn]
    fleet = list(state.fleets[turn])
    carriers = {
        plane.carrier: fleet[battle.place[plane.carrier]].damage
        for plane in battle.force(side).aircraft
        if plane.carrier
    }
    sorties, carriers = aftermath(battle, side, state.sorties[turn], carriers, table)
    for carrier, damage in carriers.items():
        fleet[battle.place[carrier]] = replace(fleet[battle.place[carrier]], damage=damage)
    return replace(
        state,
        sorties=put(state.sorties, turn, sorties),
        fleets=put(state.fleets, turn, tuple(fleet)),
    )


SEQUENCE = SequenceOfPlay(
    # B1
    Step(_line_up, keys.LINE_UP),
    # B2
    Step(_intercept),
    Step(_bonus, keys.AIR_BONUS, when=_fighting),
    Repeat(
        Step(_aim),
        EachSide(Step(_shoot, keys.AIR_ROLL, keys.AIR_RESULT, keys.AIR_TARGET), first=INACTIVE),
        Step(_clear),
        Step(_break_off, keys.BREAK_OFF, when=_fighting),
        as_long_as=_fighting,
    ),
    # B3
    EachSide(Step(_declare, keys.KAMIKAZES)),
    # B4 and B5
    EachSide(
        Step(
            _guns, keys.GUNS_SHIFT, keys.GUNS_DICE, keys.GUNS_ROLL, keys.GUNS_POINTS, when=_strikes
        ),
        Step(_losses, keys.LOSSES, when=_was_fired_on),
    ),
    # B6
    EachSide(
        Step(_attack, keys.STRIKE_SHIFT, keys.STRIKE_RESULT, when=_was_fired_on),
        Repeat(Step(hit, keys.HIT_SEIZE, keys.HIT_TARGET, keys.HIT_ROLL), as_long_as=has_hits),
        Repeat(Step(_ground_strike, keys.GROUND_ROLL), as_long_as=_has_ground_target),
    ),
    # B7
    EachSide(Step(_aftermath)),
)
KEYS = Keys(SEQUENCE.moments, ADJECTIVES)
advance = SEQUENCE.advance


def start(battle: Battle) -> State:
    return SEQUENCE.begin(battle, opening(battle))
