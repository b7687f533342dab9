"""Filling in a request's units from the list, before the request is checked."""

from collections.abc import Collection, Mapping
from typing import Any

from ....errors import Illegal, pointer_to
from ....referee.procedure import GameSoFar
from ....text.fields import Strict
from ....text.words import quoted
from ..requests import MOST_SHIPS
from ..sides import ADJECTIVES
from .counter import NOUNS, ListedUnit, find

# A unit that has this value is given in full. A ground unit needs nothing but its id.
IN_FULL = {"aircraft": "type", "ships": "defense", "ground_units": "id"}


def force_in_full(
    game: GameSoFar, side: str, force: Any, models: Mapping[str, type[Strict]]
) -> Any:
    """`models` are those of the request's units, by kind."""
    if not isinstance(force, dict):
        return force
    return force | {
        kind: units_in_full(game, side, kind, force[kind], model, pointer_to(side, kind))
        for kind, model in models.items()
        if kind in force
    }


def units_in_full(
    game: GameSoFar, side: str, kind: str, units: Any, model: type[Strict], at: str
) -> Any:
    """Whatever is malformed is left as it is, for the request's own checks to name."""
    if not isinstance(units, list) or len(units) > MOST_SHIPS:
        return units
    fields = model.model_fields
    return [_taken(game, side, kind, unit, fields, f"{at}/{n}") for n, unit in enumerate(units)]


def _taken(
    game: GameSoFar, side: str, kind: str, posted: Any, fields: Collection[str], at: str
) -> Any:
    given = {"id": posted} if isinstance(posted, str) else posted
    if not isinstance(given, dict) or not isinstance(id := given.get("id"), str):
        return posted
    in_full = given is posted and IN_FULL[kind] in given
    if "count" in given and in_full:
        return posted
    unit = counter.now if (counter := find(game, side, id)) else None
    # An aircraft can be ground struck where it stands.
    kinds = (kind, "aircraft") if kind == "ground_units" else (kind,)
    if unit and unit.kind in kinds and unit.state != "destroyed":
        listed: dict[str, Any] = {}
        # A list that grew only out of combats must not change what a program gives in full.
        if not in_full or game.has_list(side):
            listed |= unit.values
        if not in_full or kind == "ground_units":
            listed |= {"id": unit.id, "damaged": unit.state == "damaged", "kamikaze": unit.kamikaze}
        given = given if in_full else given | {"id": unit.id}
        return {name: value for name, value in listed.items() if name in fields} | given
    if in_full:
        return posted
    raise _refusal(side, kind, id, unit, at)


def _refusal(side: str, kind: str, id: str, unit: ListedUnit | None, at: str) -> Illegal:
    if unit is None:
        return Illegal(
            f"{quoted(id)} is not listed among the {ADJECTIVES[side]} counters. Check the id, list "
            f"it, or give it in full, with its {IN_FULL[kind]}.",
            pointer=at,
            kind="unlisted-unit",
        )
    if unit.state == "destroyed":
        return Illegal(
            f"{unit.id} is destroyed. If it has been rebuilt, its owner marks it as ready first.",
            pointer=at,
            kind="destroyed-unit",
        )
    return Illegal(f"{unit.id} is listed as {NOUNS[unit.kind]}, not {NOUNS[kind]}.", pointer=at)
