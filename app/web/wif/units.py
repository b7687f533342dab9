"""The fields of a unit on a form."""

from typing import Any, get_args

from ...procedures.wif.requests import AircraftType
from ..fields import Field, Form, choice, read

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


def read_rows(form: Form, at: str, fields: tuple[Field, ...]) -> list[dict[str, Any]]:
    """The rows that are neither blank nor removed. Each posts its id, if only an empty one."""
    rows: list[dict[str, Any]] = []
    while f"{at}/{len(rows)}/id" in form:
        rows.append(read(form, f"{at}/{len(rows)}", (*fields, REMOVE)))
    hidden = {field.name for field in ROW}
    return [row for row in rows if row.keys() - hidden and REMOVE.name not in row]
