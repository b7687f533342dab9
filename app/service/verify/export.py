"""Checks a game's export: every record, and that they are all of its history and no more."""

from collections import defaultdict
from typing import Any, Literal

from msgspec import Struct, convert, json

from ...documents import fingerprint
from ...referee.consent import is_acceptance
from ...referee.models import PlayView
from ...schemas.history import Anchor, Event
from ...schemas.plays import Record
from ...text.data import encode
from ...text.words import counted
from .record import Checked, check_named, name_in, wording_of
from .replay import WAS_COMPLETE
from .strict import Mismatch, exactly, require


class FirstExport(Struct, forbid_unknown_fields=True):
    """As release 0.1.0 wrote it."""

    game: dict[str, Any]
    roster: Any
    charts: dict[str, str]
    proposals: list[Any]
    records: list[Any]
    open_combats: list[Any]


class Export(FirstExport):
    format: Literal[2]
    counters: Any
    events: list[Any]
    checksum: str


def checksum_of(export: dict[str, Any]) -> str:
    """The last event's hash already covers the other events and every record."""
    rest: dict[str, Any] = export | {"records": [], "events": export["events"][-1:], "checksum": ""}
    return fingerprint(json.decode(encode(rest)))


def verify_export(document: Any, digest: str | None) -> list[str]:
    export = convert(document, Export if "format" in document else FirstExport)
    known: dict[str, Checked] = {}
    findings = []
    for each in export.records:
        require("earlier" not in each, "An export holds each revision once.")
        findings += [f"{name_in(each)}: {line}" for line in check_named(each, known).findings]
    records = [checked.record for checked in known.values()]
    waiting = [PlayView.model_validate(view) for view in export.open_combats]
    count = _check_numbers(export, records, waiting)
    if isinstance(export, Export):
        events = _chain(export)
        _check_history(events, records, waiting)
        require(
            export.checksum == checksum_of(document),
            "The export has been changed: its checksum is wrong.",
        )
        findings += [event.text for event in events if event.type in NOTABLE]
    else:
        require(all(record.format == 1 for record in records), "The export's history is missing.")
        events = []
    findings.append(
        f"Nothing is missing from its {counted(count, 'combat')}; still open: {len(waiting)}."
    )
    covered = _check_digest(digest, records, waiting, events) if digest is not None else set()
    findings += wording_of((each for each in known.values() if each.record.digest in covered), True)
    wording_of((each for each in known.values() if each.record.digest not in covered), False)
    return [*findings, _proof(digest, len(covered), len(records), bool(events))]


NOTABLE = ("combat.corrected", "combat.disputed", "dispute.ended", "seat.reissued", "game.restored")


def _check_numbers(export: FirstExport, records: list[Record], waiting: list[PlayView]) -> int:
    plays: list[Record | PlayView] = [*records, *waiting]
    require(
        len({play.id for play in plays}) == len(export.records) + len(waiting),
        "A combat is there twice.",
    )
    require(all(play.game == export.game["id"] for play in plays), "A combat is of another game.")
    require(
        all(play.status == "waiting" for play in waiting), "A finished combat is given as open."
    )
    firsts = sorted(play.number or 0 for play in plays if play.revision == 1)
    require(
        len(firsts) == export.game["combats"],
        f"The game has {export.game['combats']} combats, and the export {len(firsts)}.",
    )
    require(
        firsts == list(range(1, len(firsts) + 1)), "The combats are not numbered 1, 2, 3 and so on."
    )
    return len(firsts)


def _chain(export: Export) -> list[Event]:
    events, previous = (
        [exactly(each, Event, "An event") for each in export.events],
        export.game["id"],
    )
    require(events, "The export's history is missing.")
    for n, event in enumerate(events, 1):
        require(
            (event.n, event.hash) == (n, event.hash_after(previous)),
            f"The history is broken at event {n}.",
        )
        previous = event.hash
    return events


def _check_history(events: list[Event], records: list[Record], waiting: list[PlayView]) -> None:
    endings: dict[str | None, list[Event]] = defaultdict(list)
    for event in events:
        if event.record:
            endings[event.combat].append(event)
    there = {record.id for record in records} | {view.id for view in waiting}
    require(
        {e.combat for e in events if e.combat} == there, "The combats are not those of the history."
    )
    opened = dict.fromkeys(event.combat for event in events if event.combat in endings)
    require(
        list(opened) == [record.id for record in records],
        "The finished combats are not those of the history.",
    )
    for record in records:
        name, (*before, last) = (
            f"Combat {record.number}, revision {record.revision}",
            endings[record.id],
        )
        require(last.record == record.digest, f"{name} is not the record that the history names.")
        require([event.record for event in before] in ([], [_was(record)]), f"{name} ended twice.")
        if record.history:
            anchor = Anchor(last.n - 1, events[last.n - 2].hash)
            require(record.history == anchor, f"{name} was made after another history than this.")
    corrected = {event.combat for event in events if event.type == "combat.corrected"}
    require(
        corrected == _superseded(records, waiting), "The corrections are not those of the history."
    )


def _was(record: Record) -> str | None:
    """The digest that a void record had while it was complete."""
    return (
        found[1] if record.void and (found := WAS_COMPLETE.match(record.journal[-1].text)) else None
    )


def _superseded(records: list[Record], waiting: list[PlayView]) -> set[str | None]:
    """The ids of the revisions that an agreed correction has replaced."""
    ids = {record.digest: record.id for record in records}
    named = [r.previous["digest"] if r.format == 1 else r.previous for r in records if r.previous]
    agreed = [view for view in waiting if not (view.question and is_acceptance(view.question.key))]
    return {*(ids[digest] for digest in named), *filter(None, (view.corrects for view in agreed))}


def _check_digest(
    digest: str, records: list[Record], waiting: list[PlayView], events: list[Event]
) -> set[str | None]:
    """The digests of the records that this one vouches for."""
    for record in records:
        name = f"The given digest names combat {record.number}, revision {record.revision}"
        require(
            _was(record) != digest,
            f"{name}, which was later voided. Use the newest digest in your mail.",
        )
        if record.digest == digest:
            require(
                record.id not in _superseded(records, waiting),
                f"{name}, which was later corrected. Use the newest digest in your mail.",
            )
            earlier = events[: record.history.events if record.history else 0]
            named = {digest, *(event.record for event in earlier)}
            return named.intersection(each.digest for each in records)
    raise Mismatch("No record in the export has the given digest.")


def _proof(digest: str | None, covered: int, records: int, chained: bool) -> str:
    if digest is None:
        return (
            "Anybody can make an export that holds. Pass your newest mailed digest with --digest."
        )
    proves = f"The given digest proves {covered} of the {counted(records, 'record')}"
    if not chained:
        return f"{proves}. This export is too old to have a history, so others may be missing."
    return f"{proves}. It cannot prove later ones, the open combats, the counters or the charts."
