"""The sequence of play: which step follows which, and where each keeps its result in the state."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from app.charts.cells import NONE, hits_of
from app.rules import air_to_air, anti_aircraft, attack, factors, ground_strike, muster, surprise
from app.rules.aftermath import aftermath
from app.rules.line_up import line_up
from app.rules.losses import UnderFire
from app.rules.state import ACTIVE, INACTIVE, Hull, Sortie, State, Strike, Wave, put
from app.rules.units import ENEMY, Battle
from app.rules.variants import VARIANTS
from app.steps import Table
from app.words import ADJECTIVES, counted

DONE = "done"


def start(battle: Battle) -> State:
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


def advance(battle: Battle, state: State, table: Table) -> State:
    """Take one step of a combat that is not done."""
    return STEPS[state.step](battle, state, table)


def wave_of(state: State, turn: int, status: str = "cleared") -> Wave:
    return tuple([sortie for sortie in state.sorties[turn] if sortie.status == status])


def _with(battle: Battle, state: State, changed: Iterable[Sortie]) -> State:
    if not changed:
        return state
    active, other = (list(sorties) for sorties in state.sorties)
    for sortie in changed:
        place = battle.place[sortie.id]
        (active if place < len(active) and active[place].id == sortie.id else other)[place] = sortie
    return replace(state, sorties=(tuple(active), tuple(other)))


def _next_turn(state: State, again: str, then: str) -> State:
    """The same business for the inactive side, or on to the next."""
    if state.turn == ACTIVE:
        return replace(state, step=again, turn=INACTIVE, number=1)
    return replace(state, step=then, turn=ACTIVE, number=1)


def _begin(battle: Battle, state: State, table: Table) -> State:
    if table.explains:
        muster.introduce(battle, table)
    return replace(state, step="line_up")


def _line_up(battle: Battle, state: State, table: Table) -> State:
    line = line_up(battle, battle.sides[state.turn], table)
    state = replace(state, lines=put(state.lines, state.turn, line))
    return _next_turn(state, "line_up", "intercept")


def _fight_on(
    battle: Battle, state: State, moved: tuple[air_to_air.Lines, air_to_air.Exits], step: str
) -> State:
    lines, exits = moved
    step = "declare" if air_to_air.is_over(lines) else step
    return replace(_with(battle, state, exits), lines=lines, step=step, turn=ACTIVE)


def _intercept(battle: Battle, state: State, table: Table) -> State:
    return _fight_on(battle, state, air_to_air.clear_through(battle, state.lines, table), "bonus")


def _bonus(battle: Battle, state: State, table: Table) -> State:
    side = battle.surprise_side or ""
    key = "surprise.air_to_air"
    bonus, left = surprise.buy(battle, key, "air_to_air", side, state.surprise, table)
    return replace(state, step="aim", bonus=bonus, surprise=left)


def _aim(battle: Battle, state: State, table: Table) -> State:
    volley = air_to_air.aim(battle, state.lines, state.bonus, state.number, table)
    # B2.3: the inactive side rolls first.
    return replace(state, step="shoot", turn=INACTIVE, volley=volley)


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
    if turn == INACTIVE:
        return replace(state, lines=lines, turn=ACTIVE)
    return replace(state, lines=lines, step="clear", volley=(None, None))


def _clear(battle: Battle, state: State, table: Table) -> State:
    moved = air_to_air.clear_through(battle, state.lines, table)
    return _fight_on(battle, state, moved, "break_off")


def _break_off(battle: Battle, state: State, table: Table) -> State:
    moved = air_to_air.break_off(battle, state.lines, state.bonus, state.number, table)
    return _fight_on(battle, replace(state, number=state.number + 1), moved, "aim")


def _declare(battle: Battle, state: State, table: Table) -> State:
    side, wave = battle.sides[state.turn], wave_of(state, state.turn)
    if wave and factors.has_target(battle, side):
        declared = VARIANTS[battle.variant].declare(battle, side, wave, table)
        state = state if declared is wave else _with(battle, state, declared)
    elif wave:
        table.note("11.5.8", f"The {ADJECTIVES[side]} bombers have no ship to attack.")
    return _next_turn(state, "declare", "guns")


def _guns(battle: Battle, state: State, table: Table) -> State:
    side, wave = battle.sides[state.turn], wave_of(state, state.turn)
    if not (wave and factors.has_target(battle, side)):
        return _next_turn(state, "guns", "attack")
    points, left = anti_aircraft.fire(battle, side, len(wave), state.surprise, table)
    strikes = put(state.strikes, state.turn, Strike(points))
    return replace(state, step="losses", strikes=strikes, surprise=left)


def _losses(battle: Battle, state: State, table: Table) -> State:
    side, points = battle.sides[state.turn], state.strikes[state.turn].points or 0
    under_fire = UnderFire(battle, side, wave_of(state, state.turn))
    wave = under_fire.take_losses(points, table)
    strike = Strike(points, factors.total(battle, side, wave, table))
    state = replace(_with(battle, state, wave), strikes=put(state.strikes, state.turn, strike))
    return _next_turn(state, "guns", "attack")


def _attack(battle: Battle, state: State, table: Table) -> State:
    side, strike = battle.sides[state.turn], state.strikes[state.turn]
    if strike.factors is None:
        return _next_turn(state, "attack", "aftermath")
    if battle.on_ships:
        result, left = attack.result(battle, side, strike.factors, state.surprise, table)
        strikes = put(state.strikes, state.turn, replace(strike, result=result))
        state = replace(state, strikes=strikes, surprise=left)
    elif battle.mission == "ground_support":
        where = "the land combat" if state.turn == ACTIVE else "the defense in the land combat"
        table.note("B6", f"Add {counted(strike.factors, 'factor')} to {where}.")
    if not battle.apply_hits or battle.mission == "ground_support":
        return _next_turn(state, "attack", "aftermath")
    return replace(state, step="hit" if battle.on_ships else "ground_strike")


def _hit(battle: Battle, state: State, table: Table) -> State:
    side, fleet = battle.sides[state.turn], state.fleets[1 - state.turn]
    hits = hits_of(state.strikes[state.turn].result or NONE)[state.number - 1 :]
    if not (hits and attack.afloat(battle, side, fleet)):
        if hits:
            table.note("11.5.8", f"No ship is afloat: {counted(len(hits), 'hit')} lost.")
        return _next_turn(state, "attack", "aftermath")
    fleet, left = attack.place_hit(
        battle, side, fleet, hits[0], state.number, state.surprise, table
    )
    fleets = put(state.fleets, 1 - state.turn, fleet)
    return replace(state, fleets=fleets, surprise=left, number=state.number + 1)


def _ground_strike(battle: Battle, state: State, table: Table) -> State:
    targets = battle.force(battle.sides[INACTIVE]).ground_units[len(state.struck) :]
    if not targets:
        return _next_turn(state, "attack", "aftermath")
    wave = wave_of(state, ACTIVE, "attacking")
    hit, number = ground_strike.strike(battle, wave, targets[0], state.number, table)
    return replace(state, struck=(*state.struck, hit), number=number)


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
    state = replace(
        state,
        sorties=put(state.sorties, turn, sorties),
        fleets=put(state.fleets, turn, tuple(fleet)),
    )
    return _next_turn(state, "aftermath", DONE)


STEPS: dict[str, Callable[[Battle, State, Table], State]] = {
    "begin": _begin,
    "line_up": _line_up,
    "intercept": _intercept,
    "bonus": _bonus,
    "aim": _aim,
    "shoot": _shoot,
    "clear": _clear,
    "break_off": _break_off,
    "declare": _declare,
    "guns": _guns,
    "losses": _losses,
    "attack": _attack,
    "hit": _hit,
    "ground_strike": _ground_strike,
    "aftermath": _aftermath,
}
