"""Form fields that stand for parts of a request. A field's name is its JSON pointer."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, get_args

from app.schemas.requests import AircraftType

Form = dict[str, str]


class Field(NamedTuple):
    name: str
    label: str
    # "text", "number", "tick", "hidden" or "choice".
    kind: str = "text"
    choices: tuple[tuple[str, str], ...] = ()


def choice(name: str, label: str, *values: str | tuple[str, str]) -> Field:
    pairs = tuple((v, v.replace("_", " ")) if isinstance(v, str) else v for v in values)
    return Field(name, label, "choice", pairs)


NAME = Field("id", "Name")
TYPE = choice("type", "Type", "", *get_args(AircraftType))
COST = Field("build_cost", "Cost", "number")
REMOVE = Field("remove", "Remove", "tick")
# A unit's full name, the id that it came with, and whether it came from a sheet.
ROW = tuple(Field(name, "", "hidden") for name in ("name", "named", "pasted"))
UNIT_FIELDS = {
    "aircraft": (
        NAME,
        TYPE,
        Field("air_to_air", "Air-to-air", "number"),
        Field("air_to_sea", "Air-to-sea", "number"),
        Field("tactical", "Tactical", "number"),
        COST,
        Field("kamikaze", "Kamikaze", "tick"),
        choice("role", "Role", "", "fighter", "bomber"),
        Field("carrier", "Carrier"),
        Field("power", "Power"),
        choice("deaths_head", "Death's head", "", "black", "white"),
        Field("bracketed", "Bracketed", "tick"),
        Field("face_down", "Face down", "tick"),
        *ROW,
    ),
    "ships": (
        NAME,
        Field("count", "How many", "number"),
        Field("defense", "Defense", "number"),
        Field("anti_air", "Anti-air", "number"),
        COST,
        Field("damaged", "Damaged", "tick"),
        Field("outside", "Outside the port", "tick"),
        Field("type", "Type"),
        Field("power", "Power"),
        *ROW,
    ),
    "ground_units": (NAME, Field("kamikaze", "Kamikaze", "tick"), *ROW),
}


def read(form: Form, at: str, fields: Iterable[Field]) -> dict[str, Any]:
    """What was filled in. Text that is no number is passed on, for the schema to refuse."""
    values: dict[str, Any] = {}
    for field in fields:
        if text := form.get(f"{at}/{field.name}", "").strip():
            whole = field.kind == "number" and re.fullmatch(r"[-+]?[0-9]{1,9}", text)
            values[field.name] = True if field.kind == "tick" else int(text) if whole else text
    return values


def read_rows(form: Form, at: str, fields: tuple[Field, ...]) -> list[dict[str, Any]]:
    """The rows that are neither blank nor removed. Each posts its id, if only an empty one."""
    rows: list[dict[str, Any]] = []
    while f"{at}/{len(rows)}/id" in form:
        rows.append(read(form, f"{at}/{len(rows)}", (*fields, REMOVE)))
    hidden = {field.name for field in ROW}
    return [row for row in rows if row.keys() - hidden and REMOVE.name not in row]


def filled(values: Mapping[str, Any] | list[Any], at: str = "") -> Form:
    """The form that shows these values."""
    form: Form = {}
    for name, value in enumerate(values) if isinstance(values, list) else values.items():
        if isinstance(value, dict | list):
            form |= filled(value, f"{at}/{name}")
        elif value is not None and value is not False:
            form[f"{at}/{name}"] = str(value)
    return form
