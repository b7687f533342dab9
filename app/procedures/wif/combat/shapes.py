"""The two answers that have parts: a line-up, and the losses to the guns."""

from collections.abc import Callable, Mapping
from typing import Annotated

from pydantic import AfterValidator, Field, TypeAdapter

from ....referee.shapes import IdsInOrder, Shape, SortedIds, each_once, ids_in, number_in, rows_in
from ....text.fields import Count, Id, Strict

Spell = Callable[[str], str]
Parts = dict[str, list[str] | dict[str, int]]


class LineUpValue(Strict):
    fighters: IdsInOrder = []
    bombers: IdsInOrder = []


class LossesValue(Strict):
    destroy: SortedIds = []
    abort: SortedIds = []
    reduce: Annotated[
        dict[Id, Count],
        Field(max_length=200),
        AfterValidator(
            lambda reduce: {plane: points for plane, points in reduce.items() if points}
        ),
    ] = {}


def _parts_in(text: str) -> Parts:
    """From words such as `destroy a, b; reduce c 2`."""
    parts: Parts = {}
    for word, _, rest in (part.strip().partition(" ") for part in text.split(";") if part.strip()):
        name, ids = word.lower().rstrip(":"), ids_in(rest)
        if name == "reduce":
            pairs = (item.rpartition(" ") for item in ids)
            parts[name] = {plane: number_in(points) for plane, _, points in pairs}
        else:
            parts[name] = ids
    return parts


def _respelt(parts: Parts, spell: Spell) -> Parts:
    return {
        name: dict(zip(each_once([*map(spell, ids)]), ids.values(), strict=True))
        if isinstance(ids, dict)
        else [*map(spell, ids)]
        for name, ids in parts.items()
    }


def _lines_filled_in(fields: Mapping[str, str]) -> Parts:
    rows = sorted(rows_in(fields).items(), key=lambda row: _number(fields, f"place{row[0]}"))
    return {
        f"{role}s": [id for n, id in rows if fields.get(f"role{n}") == role]
        for role in ("fighter", "bomber")
    }


def _losses_filled_in(fields: Mapping[str, str]) -> Parts:
    rows = rows_in(fields).items()
    return {
        "destroy": [id for n, id in rows if fields.get(f"fate{n}") == "destroy"],
        "abort": [id for n, id in rows if fields.get(f"fate{n}") == "abort"],
        "reduce": {id: _number(fields, f"reduce{n}") for n, id in rows},
    }


def _number(fields: Mapping[str, str], name: str) -> int:
    return number_in(fields.get(name, "").strip() or "0")


LINES_SHAPE = Shape(
    TypeAdapter(Annotated[LineUpValue, AfterValidator(LineUpValue.model_dump)]),
    "wif/templates/line_up.html",
    "fighters a, b; bombers c, d",
    _parts_in,
    _lines_filled_in,
    _respelt,
)
LOSSES_SHAPE = Shape(
    TypeAdapter(Annotated[LossesValue, AfterValidator(LossesValue.model_dump)]),
    "wif/templates/losses.html",
    "destroy a, b; abort c; reduce d 2, e 1",
    _parts_in,
    _losses_filled_in,
    _respelt,
)
