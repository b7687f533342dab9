"""D9: whether there is another round, and who goes home at the end."""

from typing import ClassVar

from msgspec.structs import replace

from ....referee.steps import Table
from ....text.words import listed
from ..sides import ADJECTIVES, ENEMY, PLAYERS
from . import keys
from .area import SeaArea
from .choosing import Weighing
from .might import might_of
from .state import Away, State, present, standing_by


class Abort(Weighing):
    rule: ClassVar[str] = "D9"
    round: int
    # Its units that have been destroyed: all told, and with the damaged ones in this round.
    lost: int
    just_lost: int
    # How many rounds in a row have harmed nobody.
    quiet: int

    def ask(self) -> str:
        return (
            f"Do you abort after round {self.round}? All your units would leave the sea area. If "
            "both sides stay, both search again."
        )

    def tell(self, value: bool) -> str:
        return f"{PLAYERS[self.side]} {'aborts, and leaves the sea area' if value else 'stays'}"


def take_stock(area: SeaArea, state: State, table: Table) -> State:
    if gone := [ADJECTIVES[side] for side in area.sides if not present(area, state, side)]:
        table.note("D9", f"No {listed(gone, 'or')} unit is present, so the engagement is over.")
        return replace(state, ended="cleared")
    return replace(state, quiet=0 if state.now.harm else state.quiet + 1)


def _sending_home(state: State, ids: list[str]) -> State:
    leaving: dict[str, Away] = dict.fromkeys(ids, "aborted")
    return replace(state, away=leaving | state.away)


def abort(area: SeaArea, state: State, table: Table) -> State:
    side = area.sides[state.turn]
    own, enemy = (
        might_of(area, state, present(area, state, each) + standing_by(area, state, each))
        for each in (side, ENEMY[side])
    )
    ids = area.force(side).ids
    lost = sum([state.away.get(id) == "destroyed" for id in ids])
    just_lost = sum([state.now.harm.get(id) in ("destroyed", "damaged") for id in ids])
    key = keys.ABORT(side)
    if table.decide(Abort(key, side, own, enemy, state.round, lost, just_lost, state.quiet)):
        return replace(_sending_home(state, ids), ended="aborted", aborted_by=side)
    return state


def go_home(area: SeaArea, state: State, table: Table) -> State:
    ids = [id for id in area.ships if id in state.damage]
    ids += [id for id, plane in area.planes.items() if plane.carrier in state.damage]
    if ids := [id for id in ids if id not in state.away]:
        table.note("D9", f"Damaged ships leave the sea area with their planes: {listed(ids)}.")
    return _sending_home(state, ids)
