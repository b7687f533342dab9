"""A game's counters: each seat lists its own, and keeps them in step with the board."""

from typing import NamedTuple

from ..documents import read_json
from ..errors import Forbidden, Malformed, NotFound
from ..procedures.registry import SEATS
from ..procedures.wif.counters import listing
from ..procedures.wif.counters.counter import (
    Counter,
    Counters,
    ListedUnit,
    LoadedCounters,
    Printed,
    all_of,
    counters_of,
    find,
    keep,
)
from ..procedures.wif.counters.requests import CounterChange, CounterList
from ..procedures.wif.force_sheet import read_counter_list
from ..procedures.wif.force_sheet.counter_list import MOST_COUNTERS
from ..referee.models import PlaySummary
from ..referee.posted import some_of
from ..referee.procedure import Procedure
from ..service.callers import Caller, admit, as_seat
from ..service.forces import checked
from ..service.history import add_event, anchor
from ..service.views import summary_in
from ..store.games import GameAsStored, save_game
from ..store.session import Session
from ..store.tables import PlayRow
from ..text.words import counted, folded, quoted

MOST_FIELDS = 20 * MOST_COUNTERS


class ReadList(NamedTuple):
    units: list[Printed]
    warnings: list[str]


class Loaded(NamedTuple):
    added: int
    changed: int


def read_list(data: bytes, side: str, is_json: bool) -> ReadList:
    """This can take a second, so it is done off the event loop."""
    if is_json:
        return ReadList(listing.units_in(checked(CounterList, read_json(data, MOST_FIELDS))), [])
    sheet = read_counter_list(data, side)
    return ReadList(listing.units_in(checked(CounterList, sheet.as_json())), sheet.warnings)


def show(session: Session, caller: Caller, id: str) -> Counters:
    admit(caller, id)
    return counters_of(GameAsStored(session, id))


def of_side(session: Session, caller: Caller, id: str, side: str) -> list[ListedUnit]:
    admit(caller, id)
    return [counter.now for counter in all_of(GameAsStored(session, id), side)]


def one(session: Session, caller: Caller, id: str, side: str, unit: str) -> Counter:
    """`unit` is its id as the list spells it."""
    admit(caller, id)
    counter = find(GameAsStored(session, id), side, unit)
    if counter is None or counter.printed.id != unit:
        raise NotFound("That counter is not listed.")
    return counter


def show_loaded(
    session: Session, caller: Caller, id: str, loaded: Loaded, warnings: list[str]
) -> LoadedCounters:
    fields = vars(show(session, caller, id)) | loaded._asdict()
    return LoadedCounters.model_construct(**fields, warnings=warnings)


def tell(session: Session, caller: Caller, deed: str, changes: list[str]) -> None:
    if caller.game and changes:
        text = f"{caller.called} {deed}: {' '.join(changes)}"
        add_event(session, caller.game, "counters.changed", text, caller.side)


def load(session: Session, caller: Caller, id: str, units: list[Printed]) -> Loaded:
    """Adds units, and replaces the printed values of those that are there. It removes none."""
    as_seat(caller, id)
    game, side = GameAsStored(session, id), caller.side
    known = {folded(counter.printed.id): counter for counter in all_of(game, side)}
    added, changes = [], list[str]()
    for printed in units:
        if (counter := known.get(folded(printed.id))) is None:
            added.append(printed.id)
            keep(game, side, Counter(printed))
        elif counter.printed != printed and (changed := listing.reprint(counter, printed)):
            changes += changed
            keep(game, side, counter)
    if added and len(known) + len(added) > MOST_COUNTERS:
        raise Malformed(f"{listing.TOO_MANY} This would make it {len(known) + len(added):,}.")
    if units and not game.has_list(side):
        game.rules.lists.append(side)
        save_game(session, game.rules)
    new = [f"{counted(len(added), 'new unit')}, {some_of(added)}."] if added else []
    tell(session, caller, "lists his counters", new + changes)
    return Loaded(len(added), len(changes))


def change(
    session: Session, caller: Caller, id: str, unit: str, request: CounterChange
) -> ListedUnit:
    as_seat(caller, id)
    game = GameAsStored(session, id)
    if (counter := find(game, caller.side, unit)) is None:
        if find(game, other := SEATS.other(caller.side), unit):
            raise Forbidden(
                f"{quoted(unit)} is on the {SEATS[other]} list, which only its seat changes."
            )
        raise NotFound(f"{quoted(unit)} is not listed among your counters.")
    changes = listing.amend(counter, request, anchor(session, id).events)
    keep(game, caller.side, counter)
    tell(session, caller, "changes a counter", changes)
    return counter.now


def play_behind(session: Session, since: str) -> tuple[Procedure, PlaySummary] | None:
    """The combat or engagement that a listed unit names as `since`."""
    row = session.one(PlayRow, "procedure summary", id=since)
    return summary_in(row) if row else None
