"""The fields of a unit on a form."""

from typing import Any, get_args

from ...procedures.wif.requests import YEARS, AircraftType
from ..fields import Field, Form, choice, read

NAME = Field("id", "Name")
TYPE = choice("type", "Type", "", *get_args(AircraftType))
COST = Field("build_cost", "Cost", "number")
YEAR = choice("year", "Year", "", *map(str, YEARS))._replace(kind="number")
REMOVE = Field("remove", "Remove", "tick")
# A unit's full name, the id that it came with, and whether it came from a sheet.
ROW = tuple(Field(name, "", "hidden") for name in ("name", "named", "pasted"))


def read_rows(form: Form, at: str, fields: tuple[Field, ...]) -> list[dict[str, Any]]:
    """The rows that are neither blank nor removed. Each posts its id, if only an empty one."""
    rows: list[dict[str, Any]] = []
    while f"{at}/{len(rows)}/id" in form:
        rows.append(read(form, f"{at}/{len(rows)}", (*fields, REMOVE)))
    hidden = {field.name for field in ROW}
    return [row for row in rows if row.keys() - hidden and REMOVE.name not in row]
