"""Answers: the shape that each form of key takes, and its one spelling."""

from collections.abc import Collection
from functools import partial
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter, WithJsonSchema

from app.charts.bands import Band, read_band
from app.charts.cells import CHARTS, MOST_DICE, read_cell
from app.errors import Malformed, pointer_to, pointing_at
from app.rules.keys import parse_key
from app.schemas.base import Count, Id, Name, Nonce, Strict, Text, parsed
from app.schemas.orders import Orders
from app.words import matching

MOST_ANSWERS = 10_000
MOST_LEVELS = 6
_ids = {"type": "array", "items": {"type": "string"}}
_SHAPES_IN_OPENAPI = [
    {"type": "boolean"},
    {"type": "integer"},
    {"type": "string"},
    {"type": "array", "items": {"type": "integer", "minimum": 1, "maximum": 10}},
    _ids,
    {"type": "object", "title": "LineUp", "properties": {"fighters": _ids, "bombers": _ids}},
    {
        "type": "object",
        "title": "Losses",
        "properties": {
            "destroy": _ids,
            "abort": _ids,
            "reduce": {"type": "object", "additionalProperties": {"type": "integer"}},
        },
    },
]
# The key decides the shape, so `read_answer` checks it.
Value = Annotated[Any, WithJsonSchema({"anyOf": _SHAPES_IN_OPENAPI})]


def _shallow(value: Any, levels: int = MOST_LEVELS) -> Any:
    if isinstance(value, dict | list):
        if not levels:
            raise Malformed(f"Answers are nested at most {MOST_LEVELS} levels deep.")
        for inner in value.values() if isinstance(value, dict) else value:
            _shallow(inner, levels - 1)
    return value


Answers = Annotated[
    dict[Id, Annotated[Value, AfterValidator(_shallow)]],
    Field(
        max_length=MOST_ANSWERS,
        description="Question key to value, or to an object with `value` and a `note`.",
    ),
]
BandText = Annotated[
    str,
    Field(max_length=40),
    BeforeValidator(lambda band: str(band) if type(band) is int else band),
]


def _each_once(ids: list[str]) -> list[str]:
    if len(set(ids)) < len(ids):
        raise Malformed("Name each unit once.")
    return ids


Line = Annotated[list[Id], Field(max_length=200), AfterValidator(_each_once)]
Units = Annotated[Line, AfterValidator(sorted)]
Die = Annotated[int, Field(ge=1, le=10)]


class LineUp(Strict):
    fighters: Line = []
    bombers: Line = []


class Losses(Strict):
    destroy: Units = []
    abort: Units = []
    reduce: Annotated[
        dict[Id, Count],
        Field(max_length=200),
        AfterValidator(
            lambda reduce: {plane: points for plane, points in reduce.items() if points}
        ),
    ] = {}


def _dice(least: int, most: int) -> TypeAdapter[Any]:
    return TypeAdapter(Annotated[list[Die], Field(min_length=least, max_length=most)])


def _cell(chart: str) -> TypeAdapter[Any]:
    reader = AfterValidator(partial(read_cell, chart))
    return TypeAdapter(Annotated[str, Field(max_length=60), reader])


SHAPES: dict[str, TypeAdapter[Any]] = {
    "yes_no": TypeAdapter(bool),
    "count": TypeAdapter(Count),
    "unit": TypeAdapter(Id),
    "units": TypeAdapter(Units),
    "line_up": TypeAdapter(Annotated[LineUp, AfterValidator(LineUp.model_dump)]),
    "losses": TypeAdapter(Annotated[Losses, AfterValidator(Losses.model_dump)]),
    "one_die": _dice(1, 1),
    "two_dice": _dice(2, 2),
    "dice": _dice(1, MOST_DICE),
    **{chart: _cell(chart) for chart in CHARTS},
}


class AnswerRequest(Strict):
    value: Value
    note: Text | None = None
    """Public, and printed in the journal: the number of a dice server's mail, for instance."""
    columns: BandText | None = None
    """With a chart reading: the printed band of the cell's column, such as `5 to 7`."""
    rows: BandText | None = None
    """With a chart reading: the printed band of the cell's row."""
    by: Name | None = None
    """With a chart reading: who read it, for the book."""
    nonce: Nonce | None = None
    """With an acceptance: your own randomness for the dice."""
    orders: Orders | None = None
    """With an acceptance: your standing orders for this combat."""
    answers: Answers | None = None
    """With an acceptance: your answers, sent ahead."""


ENVELOPE = TypeAdapter(AnswerRequest)


def band_in(text: str | None, pointer: str) -> Band | None:
    with pointing_at(pointer):
        return None if text is None else read_band(text)


def read_answer(key: str, answer: AnswerRequest, at: str, value_at: str) -> AnswerRequest:
    """The answer with its value in the one spelling. `at` and `value_at` point into the request."""
    with pointing_at(at):
        form = parse_key(key).form
    misplaced = [] if form.kind == "chart" else ["columns", "rows", "by"]
    misplaced += [] if key.startswith("accept.") else ["nonce", "orders", "answers"]
    for name in misplaced:
        if getattr(answer, name) is not None:
            raise Malformed(f"{name} does not go with an answer to {key}.", pointer=f"{at}/{name}")
    answer.value = parsed(SHAPES[form.shape], answer.value, value_at)
    return answer


def read_answers(answers: dict[str, Any], at: str) -> dict[str, AnswerRequest]:
    read = {}
    for key, given in answers.items():
        here = at + pointer_to(key)
        if isinstance(given, dict) and "value" in given:
            read[key] = read_answer(key, parsed(ENVELOPE, given, here), here, f"{here}/value")
        else:
            read[key] = read_answer(key, AnswerRequest(value=given), here, here)
    return read


def with_ids(key: str, value: Any, ids: Collection[str]) -> Any:
    """The answer with each unit's id spelt as the combat spells it."""

    def respelt(part: Any) -> Any:
        if isinstance(part, dict):
            names = [matching(id, ids) for id in part]
            return dict(zip(_each_once(names), part.values(), strict=True))
        return matching(part, ids) if isinstance(part, str) else [matching(id, ids) for id in part]

    shape = parse_key(key).form.shape
    if shape not in ("unit", "units", "line_up", "losses"):
        return value
    at = pointer_to("answers", key)
    with pointing_at(at):
        value = (
            {n: respelt(p) for n, p in value.items()} if isinstance(value, dict) else respelt(value)
        )
    return parsed(SHAPES[shape], value, at)
