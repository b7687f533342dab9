"""What an owner does to his own list."""

from typing import Any

from msgspec.structs import replace
from pydantic import TypeAdapter

from ....errors import Illegal, Malformed, pointer_to
from ....text.fields import ID_LENGTH, parsed
from ....text.words import folded, quoted
from ..force_sheet.counter_list import MOST_COUNTERS
from ..requests import PrintedAircraft, PrintedGroundUnit, PrintedShip
from .counter import KINDS, NOUNS, VALUES, Change, Counter, Kind, Printed, differences, printed_on
from .requests import CounterChange, CounterList, CounterShip

MODELS: dict[Kind, TypeAdapter[Any]] = {
    "aircraft": TypeAdapter(PrintedAircraft),
    "ships": TypeAdapter(CounterShip),
    "ground_units": TypeAdapter(PrintedGroundUnit),
}
TOO_MANY = f"A side's list holds at most {MOST_COUNTERS:,} units."


def _printed(unit: object, kind: Kind) -> Printed:
    """As in a combat, a plane's factor that is left out is 0."""
    printed = printed_on(unit, kind)
    if kind == "aircraft":
        printed.air_to_sea, printed.tactical = printed.air_to_sea or 0, printed.tactical or 0
    return printed


def units_in(posted: CounterList) -> list[Printed]:
    units: dict[str, Printed] = {}
    for kind in KINDS:
        for place, unit in enumerate(getattr(posted, kind)):
            printed = _printed(unit, kind)
            for id in unit.ids if isinstance(unit, PrintedShip) else [unit.id]:
                if folded(id) in units or len(id) > ID_LENGTH:
                    fault = "is too long" if len(id) > ID_LENGTH else "is there twice"
                    detail = f"The id {quoted(id)} {fault}. Letter case does not count."
                    raise Malformed(detail, pointer=pointer_to(kind, place, "id"))
                units[folded(id)] = replace(printed, id=id)
            if len(units) > MOST_COUNTERS:
                raise Malformed(TOO_MANY)
    return list(units.values())


def reprint(counter: Counter, printed: Printed) -> list[str]:
    """Replaces the printed values, and says what changed. The id keeps its first spelling."""
    was, counter.printed = counter.printed, replace(printed, id=counter.printed.id)
    return [f"{was.id} now has {changed}."] if (changed := differences(was, printed)) else []


def amend(counter: Counter, request: CounterChange, at: int) -> list[str]:
    """Makes the owner's change, and says what it was."""
    unit, told = counter.now, []
    if values := request.model_dump(include=set(VALUES), exclude_unset=True):
        given = {name: v for name, v in (unit.values | values).items() if v is not None}
        checked = parsed(MODELS[unit.kind], {"id": unit.id, **given})
        told += reprint(counter, _printed(checked, unit.kind))
    if request.state == "damaged" and unit.kind != "ships":
        detail = f"{unit.id} is {NOUNS[unit.kind]}, and only a ship can be damaged."
        raise Illegal(detail, pointer="/state")
    change = Change(at)
    if request.state not in (None, unit.state):
        change.state = request.state
        told.append(f"{unit.id} is {request.state} (was {unit.state}).")
    # An overrun can be a slip to take back. A kamikaze spent in combat returns only if rebuilt.
    rebuilt = change.state and unit.state == "destroyed" and unit.cause == "combat"
    if unit.kamikaze and (rebuilt or request.kamikaze is False):
        change.kamikaze = change.on_spiral = False
        told.append(f"{unit.id} is no longer a kamikaze.")
    if change != Change(at):
        counter.add(change)
    return told
