"""D1 to D4: flying in, the search, who is included, and the surprise points."""

from collections.abc import Collection
from typing import ClassVar

from msgspec.structs import replace

from ....errors import Illegal
from ....referee.steps import ONE_DIE, Decision, Legal, Roll, Table
from ....text.words import counted, listed
from ..sides import ADJECTIVES, ENEMY, PLAYERS, SIDES
from . import keys
from .area import SECTIONS, SeaArea
from .replies import Round, Search
from .state import Contact, State, present, standing_by

# This many convoy points, or a part of it, take 1 off the enemy's search roll.
CONVOY_STEP = 10


class FlyIn(Decision):
    rule: ClassVar[str] = "D1"
    units: list[str]

    def check(self, value: list[str]) -> None:
        if wrong := [plane for plane in value if plane not in self.units]:
            raise Illegal(
                f"{listed(wrong)} cannot fly in. Name any, all or none of {listed(self.units)}."
            )

    def legal(self) -> Legal:
        return {"any_of": self.units}

    def ask(self) -> str:
        return f"Which planes fly into the sea area? Name any, all or none of {listed(self.units)}."

    def tell(self, value: list[str]) -> str:
        return f"{PLAYERS[self.side]} flies in {listed(value) if value else 'no plane'}"


class PickSections(Decision):
    rule: ClassVar[str] = "D3"
    # The enemy's units that are present, by section, lowest first.
    units: dict[int, list[str]]

    def only(self) -> list[int] | None:
        return list(self.units) if len(self.units) == 1 else None

    def check(self, value: list[int]) -> None:
        if not value or not self.units.keys() >= set(value):
            raise Illegal(
                f"The enemy is in {sections_in_words(self.units)}. Name one or more of those."
            )

    def legal(self) -> Legal:
        return {"any_of": list(self.units), "at_least": 1, "units": list(self.units.values())}

    def ask(self) -> str:
        return (
            f"You alone have found the enemy, who is in {sections_in_words(self.units)}. Which do "
            "you include? Name one or more. His best search number among them counts for surprise."
        )

    def tell(self, value: list[int]) -> str:
        return f"{PLAYERS[self.side]} includes the enemy's {sections_in_words(value)}"


def sections_in_words(sections: Collection[int]) -> str:
    return f"section{'s' if len(sections) > 1 else ''} {listed(sections)}"


def can_fly_in(area: SeaArea, state: State) -> bool:
    return bool(standing_by(area, state, area.sides[state.turn]))


def fly_in(area: SeaArea, state: State, table: Table) -> State:
    side = area.sides[state.turn]
    come = set(table.decide(FlyIn(keys.FLY_IN(side), side, standing_by(area, state, side))))
    return replace(state, away={id: why for id, why in state.away.items() if id not in come})


def by_section(area: SeaArea, state: State, side: str) -> dict[int, list[str]]:
    units: dict[int, list[str]] = {}
    for id in present(area, state, side):
        units.setdefault(area.section[id], []).append(id)
    return dict(sorted(units.items()))


def search_numbers(area: SeaArea, state: State, side: str) -> list[int | None]:
    """D2: for each section where the side has a unit present."""
    numbers: list[int | None] = [None for _ in SECTIONS]
    for section, ids in by_section(area, state, side).items():
        bonus = max([area.planes[id].search_bonus for id in ids if id in area.planes], default=0)
        numbers[section] = section - (area.weather != "fine") + bonus
    return numbers


def _search(area: SeaArea, state: State, side: str, table: Table) -> Search:
    numbers, enemy = search_numbers(area, state, side), ENEMY[side]
    convoys = sum([s.convoy_points for s in area.force(enemy).ships if s.id not in state.away])
    less = 0 if area.foul else -(-convoys // CONVOY_STEP)

    def reached(die: int) -> list[int]:
        return [n for n in SECTIONS if (number := numbers[n]) is not None and number >= die - less]

    def tell(die: int, _: int) -> str:
        needs = [f"{numbers[n]} in section {n}" for n in SECTIONS if numbers[n] is not None]
        text = (
            f"less {less} for {counted(convoys, 'convoy point')} is {die - less}, " if less else ""
        )
        found = f"found from {sections_in_words(reached(die))}" if reached(die) else "not found"
        return f"{text}against {listed(needs)}: the enemy is {found}"

    purpose = f"the {ADJECTIVES[side]} search in round {state.round}"
    also = (keys.SEARCH(enemy),) if side == area.active_side else ()
    die = table.roll(Roll(keys.SEARCH(side), side, "D2", ONE_DIE, purpose, int, tell, also))
    return Search(die, die - less, numbers, reached(die))


def search(area: SeaArea, state: State, table: Table) -> State:
    made = {side: _search(area, state, side, table) for side in area.sides}
    found = {side: bool(made[side].sections) for side in SIDES}
    state = replace(state, rounds=(*state.rounds, Round(found, made)))
    if any(found.values()):
        return state
    table.note("D3", "Neither side finds the other, so the engagement is over.")
    return replace(state.recording(surprise=dict.fromkeys(SIDES, 0)), ended="no_contact")


def include(area: SeaArea, state: State, table: Table) -> State:
    """D3 and D4."""
    made, included = dict(state.now.search), []
    for side in area.sides:
        units = by_section(area, state, side)
        if not state.now.found[side]:
            picked = table.decide(PickSections(keys.PICK_SECTIONS(), ENEMY[side], units))
            made[side] = replace(made[side], sections=picked)
        included += [id for section in made[side].sections for id in units[section]]
    scores, sums = {}, []
    for side in area.sides:
        best = max([made[side].numbers[section] or 0 for section in made[side].sections])
        roll, surprised = made[ENEMY[side]].roll, area.force(side).surprised
        scores[side] = 0 if surprised else best + roll
        made[side] = replace(made[side], score=scores[side])
        total = "0, being surprised" if surprised else f"{best} + {roll} = {scores[side]}"
        sums.append(f"{ADJECTIVES[side]} {total}")
    points = {side: max(0, scores[side] - scores[ENEMY[side]]) for side in SIDES}
    winner = next((side for side in SIDES if points[side]), None)
    if table.explains:
        for side in area.sides:
            ids = [id for id in included if area.side_of[id] == side]
            table.note("D3", f"{ADJECTIVES[side]} units included: {listed(ids)}.")
        text = "; ".join(sums)
        table.note("11.5.6", f"Surprise: {text}. {surprise_in_words(points)}.", text)
    damaged = tuple([id for id in included if id in state.damage])
    contact = Contact(tuple(included), damaged, winner, max(points.values()))
    return replace(
        state.recording(search=made, surprise=points, included=included), contact=contact
    )


def surprise_in_words(points: dict[str, int]) -> str:
    gets = [f"{PLAYERS[s]} gets {counted(n, 'surprise point')}" for s, n in points.items() if n]
    return gets[0] if gets else "Nobody gets surprise points"
