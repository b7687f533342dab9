"""Reading a charge from its request, and refusing one that cannot be declared."""

from collections.abc import Iterable, Iterator

from ...errors import Illegal, Malformed, pointer_to
from ...referee.posted import check_ids, check_known
from ...text.words import matching
from .hexes import EXTENT, Hex, board_of, hex_at
from .models import CHARGE, BanzaiRequest, Charge, Enemy, Unit

FURTHEST_TARGET = 8


def _hexes_in(posted: BanzaiRequest | Charge) -> Iterator[tuple[str, str]]:
    """Each hex as it is written, and where in the request that is."""
    for name in ("units", "enemies"):
        for place, counter in enumerate(getattr(posted, name)):
            yield counter.hex, pointer_to(name, place, "hex")
    for hex in posted.costs:
        yield hex, pointer_to("costs", hex)


def one_board(hexes: Iterable[tuple[str, str]], board: int | None = None) -> int | None:
    """The board number that the hexes share. Each hex comes with its pointer."""
    for text, pointer in hexes:
        if board is None:
            board = board_of(text)
        elif (other := board_of(text)) not in (None, board):
            detail = f"A charge stays on one board, but this names both {board} and {other}."
            raise Malformed(detail, pointer=pointer, rule=CHARGE)
    return board


def read_request(request: BanzaiRequest) -> Charge:
    costs: dict[str, int] = {}
    for text, cost in request.costs.items():
        if costs.setdefault(name := hex_at(text).name, cost) != cost:
            raise Malformed(f"{name} is given two costs.", pointer=pointer_to("costs", text))
    return Charge(
        tuple(Unit(u.id, hex_at(u.hex).name, u.leader, u.sees_target) for u in request.units),
        tuple(Enemy(enemy.id, hex_at(enemy.hex).name) for enemy in request.enemies),
        matching(request.target, [enemy.id for enemy in request.enemies]),
        costs,
        request.cost,
        one_board(_hexes_in(request)),
    )


def spotters(charge: Charge) -> set[Hex]:
    """The hexes of the units that see the target from near enough to declare the charge."""
    seeing = {hex_at(unit.hex) for unit in charge.units if unit.sees_target}
    return {hex for hex in seeing if hex.distance(charge.target_hex) <= FURTHEST_TARGET}


def check(charge: Charge) -> None:
    check_ids(units=charge.units, enemies=charge.enemies)
    check_known(charge.target, [enemy.id for enemy in charge.enemies], "enemy", "target")
    for hex, pointer in _hexes_in(charge):
        if not hex_at(hex).on_board:
            raise Malformed(f"{hex} is off the board. {EXTENT}", pointer=pointer, rule=CHARGE)
    for place, unit in enumerate(charge.units):
        if unit.hex in charge.enemies_in:
            detail = f"{unit.id} cannot begin a charge in {unit.hex}, which an enemy holds."
            raise Illegal(detail, pointer=pointer_to("units", place, "hex"), rule=CHARGE)
    if not any(unit.leader for unit in charge.units):
        raise Illegal("A charge needs a leader among its units.", pointer="/units", rule=CHARGE)
    if not spotters(charge):
        detail = f"No unit sees {charge.target} from within {FURTHEST_TARGET} hexes, and one must."
        raise Illegal(detail, pointer="/units", rule=CHARGE)
