"""Reading a Marine phase from its request, and what it starts with."""

from msgspec.structs import replace

from ...errors import Malformed, pointer_to
from ...referee.posted import check_ids, check_known, facts_of, some_of, speller
from ...referee.steps import Table
from ...text.words import counted, folded
from .models import (
    COMMS,
    HENDERSON_FIELD,
    Allowance,
    MarinePhaseRequest,
    MarineStanding,
    Perimeter,
    Phase,
)

# M1: the source gives only the span, so the order is our ruling.
MOVES = {"boot": 6, "regular": 5, "veteran": 4, "elite": 3}


def read_request(request: MarinePhaseRequest) -> Perimeter:
    """Wherever a position is named, it is spelt as its own entry spells it."""
    posted = facts_of(request, Perimeter)
    ours, theirs = speller(posted.position), speller(posted.approach)
    return replace(
        posted,
        positions=tuple(replace(p, links=tuple(map(ours, p.links))) for p in posted.positions),
        marines=tuple(replace(m, position=ours(m.position)) for m in posted.marines),
        japanese=tuple(replace(j, position=theirs(j.position)) for j in posted.japanese),
    )


def check(perimeter: Perimeter) -> None:
    if not (perimeter.moves or perimeter.difficulty):
        raise Malformed("Give the difficulty, or the number of moves.", pointer="/difficulty")
    check_ids(positions=perimeter.positions)
    check_ids(attack_positions=perimeter.attack_positions)
    check_ids(marines=perimeter.marines, japanese=perimeter.japanese)
    for n, position in enumerate(perimeter.positions):
        for place, link in enumerate(position.links):
            path = "positions", n, "links", place
            check_known(link, perimeter.position, "position", *path)
            if link == position.id:
                raise Malformed(f"{link} cannot be linked to itself.", pointer=pointer_to(*path))
    for n, marine in enumerate(perimeter.marines):
        check_known(marine.position, perimeter.position, "position", "marines", n, "position")
        if marine.officer and folded(marine.id) == COMMS:
            detail = "An officer cannot be called comms, which names the other kind of extra."
            raise Malformed(detail, pointer=pointer_to("marines", n, "id"))
    for n, enemy in enumerate(perimeter.japanese):
        check_known(
            enemy.position, perimeter.approach, "attack position", "japanese", n, "position"
        )


def _sectors_in_touch(perimeter: Perimeter) -> tuple[str, ...]:
    """M3: a sector's comms are of no use without those at the airfield."""
    comms = set(perimeter.comms)
    return tuple(sorted(comms - {HENDERSON_FIELD})) if HENDERSON_FIELD in comms else ()


def opening(perimeter: Perimeter) -> Phase:
    sectors = _sectors_in_touch(perimeter)
    return Phase(
        {m.id: MarineStanding(m.position, m.out_of_ammo, False) for m in perimeter.marines},
        perimeter.supply,
        Allowance(perimeter.moves or MOVES[perimeter.difficulty or ""], sectors),
        Allowance(perimeter.actions, sectors),
        tuple(marine.id for marine in perimeter.marines if marine.officer),
    )


def introduce(perimeter: Perimeter, table: Table) -> None:
    phase = opening(perimeter)
    moves = counted(phase.moves.left, "move")
    if perimeter.moves is None:
        moves += f" (our ruling for {perimeter.difficulty})"
    actions = counted(perimeter.actions, "action")
    table.note("M1", f"The Marines have {moves}, {actions} and {perimeter.supply} supply.")
    if phase.officers:
        table.note("M3", f"One extra move or action from each of: {some_of(phase.officers)}.")
    if sectors := [sector.replace("_", " ") for sector in phase.moves.comms]:
        table.note("M3", f"Comms give one extra move and one action in: {some_of(sectors)}.")
    elif perimeter.comms:
        table.note("M3", "Comms give nothing unless both Henderson Field and a sector have them.")
