"""What the service answers about combats and designations."""

from typing import Any, Literal

from app.schemas.answers import Value
from app.schemas.base import Reply
from app.schemas.requests import Aircraft, GroundUnit, Options, Ship

Side = Literal["axis", "allies"]
Status = Literal["waiting", "complete", "void"]


class Fault(Reply):
    pointer: str
    detail: str


class CellPlace(Reply):
    chart: str
    column: int
    """The unshifted differential or factors."""
    row: int | None
    """The roll or the count; null for a result sent without its roll."""
    shift: int
    """Up is positive."""


class Problem(Reply):
    """RFC 9457."""

    type: str = "about:blank"
    title: str
    status: int
    detail: str
    rule: str | None = None
    errors: list[Fault] | None = None
    missing_cells: list[CellPlace] | None = None


class Health(Reply):
    status: str
    version: str
    rules_version: str


class Question(Reply):
    key: str
    kind: Literal["decision", "roll", "chart"]
    side: Side | None
    """Who must answer. Either side may read a chart."""
    rule: str
    text: str
    legal: dict[str, Any]
    """`choices` (one of), `any_of`, `roles` for a line-up, or the terms of the losses."""
    chart: str | None = None
    column: int | None = None
    row: int | None = None
    shift: int | None = None
    dice: int | None = None
    """How many dice to roll."""
    other_rolls: list[str] | None = None
    """Keys of the other rolls that can be made now."""
    warnings: list[str] | None = None
    """With an acceptance: where the posted kamikazes differ from the game's roster."""


class Entry(Reply):
    n: int
    rule: str
    text: str
    arithmetic: str | None = None
    key: str | None = None
    side: Side | None = None
    value: Value = None
    dice: list[int] | None = None
    cell: CellPlace | None = None
    source: str | None = None
    """Dice: `server`, `seed`, `entered`. Cells: `reading`, `earlier_reading`, `book`, `published`,
    `practice`. Either: `correction`."""
    decided_by: str | None = None
    """`player`, `only_choice`, `as_listed`, `standing_order`, `auto` or `correction`."""
    order: str | None = None
    book_value: str | None = None
    """What the book says, where the answer differs."""
    carried: bool | None = None
    """Kept from the revision that this one corrects."""
    note: str | None = None
    nonce: str | None = None
    event: Literal["set_aside", "void"] | None = None


class AircraftFate(Reply):
    fate: Literal["survived", "aborted", "destroyed"] | None
    kamikaze: bool
    face_down: bool
    factors: int
    pilot_lost: bool


class ShipFate(Reply):
    fate: Literal["undamaged", "damaged", "destroyed"]
    aborted: bool


class GroundFate(Reply):
    fate: Literal["unharmed", "face_down", "destroyed"]


class Strike(Reply):
    anti_aircraft_points: int | None
    factors: int | None
    targets: int
    result: str | None


class Lines(Reply):
    fighters: list[str]
    bombers: list[str]
    cleared: list[str]
    aborted: list[str]
    half_aborted: list[str]
    """Ships that one more half will abort."""


class Outcome(Reply):
    aircraft: dict[str, AircraftFate]
    ships: dict[str, ShipFate]
    ground_units: dict[str, GroundFate]
    strikes: dict[str, Strike]
    lines: dict[str, Lines]


class PostedForce(Reply):
    aircraft: list[Aircraft]
    ships: list[Ship]
    ground_units: list[GroundUnit]
    surprise_points: int
    flak: int = 0


class Forces(Reply):
    """The combat as posted, without anybody's orders."""

    variant: str
    year: int | None
    mission: str
    active_side: Side
    weather: str
    terrain: str
    land_factors: int | None
    defending_land_factors: int | None = None
    options: Options
    apply_hits: bool
    listed_by_opponent: Side | None
    axis: PostedForce
    allies: PostedForce


class Dice(Reply):
    source: Literal["server", "seed", "entered"]
    commitment: str | None
    seed: str | None
    """Revealed once the combat is complete or void."""
    nonce: str | None
    """The opener's. The opponent's is in the journal, with his acceptance."""


class Voiding(Reply):
    by: Side | None
    reason: str


class CombatSummary(Reply):
    id: str
    status: Status
    label: str | None
    variant: str
    mission: str
    created_at: str
    game: str | None
    number: int | None
    revision: int
    corrects: str | None
    corrected_by: str | None
    proposed_correction: str | None
    void: Voiding | None
    void_request: Voiding | None
    notice: str | None
    """Says so if the charts are the practice ones."""
    question: Question | None
    entries: int


class Combat(CombatSummary, Outcome):
    rules_version: str
    charts: str | None
    dice: Dice
    forces: Forces
    unused_answers: list[str]
    """In a game, only your own."""
    set_aside: dict[str, str]
    """Answers sent ahead that proved illegal, and why. In a game, only your own."""
    unconfirmed_readings: list[str]
    journal: list[Entry]


class CombatList(Reply):
    items: list[CombatSummary]
    next: str | None


class Correction(Reply):
    reason: str
    answers: dict[str, Value]
    units: dict[str, dict[str, int | bool]]
    same_cell: dict[str, str] = {}
    """The other keys that read a corrected chart cell, with their new value."""


class Record(Reply):
    """Everything needed to check a finished combat. docs/verifying.md describes it."""

    format: int
    id: str
    rules_version: str
    created_at: str
    label: str | None
    game: str | None
    number: int | None
    revision: int
    opened_by: Side | None
    status: Literal["complete", "void"]
    void: Voiding | None
    notice: str | None
    charts: str | None
    dice: Dice
    forces: Forces
    journal: list[Entry]
    outcome: Outcome
    correction: Correction | None
    previous: Record | None
    digest: str


class Kamikaze(Reply):
    name: str | None
    type: str
    build_cost: int | None
    kamikaze: bool
    pilot: Literal["to_track", "lost", "none"]
    placement: Literal["stays", "reinforcement", "arrives_as_usual"]
    status: Literal["on_map", "on_spiral", "destroyed"]
    cause: str | None
    """`overrun`, `ground_struck` or `combat`."""
    combat: str | None
    """The game's combat that spent it, or the open one that it is in."""


class Designation(Reply):
    id: str
    game: str | None
    year: int
    created_at: str
    rules_version: str
    pilot_track: int
    pilots_lost: int
    units: dict[str, Kamikaze]
    journal: list[Entry]
