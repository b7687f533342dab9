"""D7 and D8: a round's combat, and what it leaves in the sea area."""

from msgspec.structs import replace

from ....referee.sequence import DONE
from ....referee.steps import Table
from ....text.words import listed
from ..combat import sequence as naval_air
from ..combat import state as combat
from ..combat.aftermath import count_the_lost
from ..combat.next_round import DESTROYED, departures, ends_of
from ..combat.outcome import strikes_of
from ..combat.replies import StrikeResult
from ..combat.state import DAMAGED, Hull, Sortie
from ..units import Battle
from . import surface
from .area import SeaArea
from .replies import Harm
from .state import Away, State, battle_of

SEQUENCES = {"naval_air": naval_air.SEQUENCE, "surface": surface.SEQUENCE}


def engage(area: SeaArea, state: State, table: Table) -> State:
    if state.contact is None:
        return state
    kind, battle = state.now.type or "surface", battle_of(area, state.contact)
    state = state.recording(type=kind)
    if kind == "surface" and not surface.both_have_ships(battle):
        table.note("D7", "It is surface combat, but a side has no ship included: nothing happens.")
        return replace(state, contact=None)
    table.note("D7", f"It is {kind.replace('_', ' ')} combat.")
    return replace(state, fight=SEQUENCES[kind].begin(battle, naval_air.opening(battle)))


def combat_of(area: SeaArea, state: State) -> tuple[Battle, combat.State]:
    """The combat that is being fought."""
    if not (state.contact and state.fight):
        raise LookupError("No combat is being fought.")
    return battle_of(area, state.contact), state.fight


def is_fought(kind: str, _: SeaArea, state: State) -> bool:
    return state.fight is not None and state.fight.step != DONE and state.now.type == kind


def fight_in_the_air(area: SeaArea, state: State, table: Table) -> State:
    return replace(state, fight=naval_air.advance(*combat_of(area, state), table))


def fight_on_the_surface(area: SeaArea, state: State, table: Table) -> State:
    return replace(state, fight=surface.SEQUENCE.advance(*combat_of(area, state), table))


def strikes_so_far(area: SeaArea, state: State) -> dict[str, StrikeResult]:
    battle, fight = combat_of(area, state)
    if state.now.type == "naval_air":
        return strikes_of(battle, fight)
    return {
        side: StrikeResult(None, fire.factors, len(battle.ships_facing(side)), fire.result)
        for side, fire in zip(battle.sides, fight.strikes, strict=True)
    }


def disperse(area: SeaArea, state: State, table: Table) -> State:
    flown, hulls = ends_of(*combat_of(area, state))
    state = state.recording(strikes=strikes_so_far(area, state))
    return with_ends(area, state, flown if state.now.type == "naval_air" else {}, hulls, table)


def with_ends(
    area: SeaArea, state: State, flown: dict[str, Sortie], hulls: dict[str, Hull], table: Table
) -> State:
    """D8: the sea area after a combat in which these planes and ships ended so."""
    damage = {id: hull.damage for id, hull in hulls.items()}
    on_deck: dict[str, Sortie] = {}
    for side in area.sides:
        idle = [
            Sortie(plane.id)
            for plane in area.force(side).aircraft
            if plane.carrier in hulls and plane.id not in flown and plane.id not in state.away
        ]
        on_deck |= {s.id: s for s in count_the_lost(area, side, idle, idle, damage, table)}
    away: dict[str, Away] = {
        id: "destroyed" if why == DESTROYED else "aborted"
        for id, why in departures(area, flown | on_deck, hulls).items()
    }
    if leaving := [id for id in away if away[id] == "aborted"]:
        table.note("D8", f"Leaving the sea area: {listed(leaving)}.")
    harm: dict[str, Harm] = {id: "aborted" if id in leaving else "destroyed" for id in away}
    harm |= {id: "damaged" for id in damage if damage[id] == DAMAGED and id not in state.damage}
    return replace(
        state.recording(harm=harm),
        away=state.away | away,
        damage=state.damage | {id: level for id, level in damage.items() if level},
        sorties=state.sorties | flown | {id: s for id, s in on_deck.items() if s.cause},
        contact=None,
        fight=None,
    )
