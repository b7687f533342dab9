"""The shapes of answers. Each says how a value is checked, typed in words and shown on a page."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal

from msgspec import Struct
from pydantic import AfterValidator, Field, TypeAdapter

from ..charts.spec import ChartSpec
from ..documents import read_json
from ..errors import Malformed
from ..text.fields import Count, Id
from ..text.words import quoted

Kind = Literal["decision", "roll", "chart"]
YES_OR_NO = {"y": True, "yes": True, "true": True, "n": False, "no": False, "false": False}


class Shape(Struct, frozen=True, eq=False):
    # Checks a JSON value, and gives it in its one spelling.
    adapter: TypeAdapter[Any]
    # The template that asks for it on a page.
    widget: str = "widgets/text.html"
    # How to type it. Empty if the question's own choices say that.
    hint: str = ""
    from_words: Callable[[str], Any] = str
    # Reads the widget's fields, unless it has just one, `value`, which holds words.
    from_fields: Callable[[Mapping[str, str]], Any] | None = None
    # Gives the value with each unit's id put through a function.
    respell: Callable[[Any, Callable[[str], str]], Any] | None = None
    kind: Kind = "decision"
    chart: ChartSpec | None = None

    def typed(self, text: str) -> Any:
        """From JSON, or from words such as `yes` or `7 4`."""
        if (text := text.strip()).startswith(("[", "{", '"')):
            return read_json(text.encode(errors="replace"))
        return self.from_words(text)

    def filled_in(self, fields: Mapping[str, str]) -> Any:
        return self.from_fields(fields) if self.from_fields else self.typed(fields.get("value", ""))


def ids_in(text: str) -> list[str]:
    if text.strip().lower() == "none":
        return []
    return [id for part in text.split(",") if (id := part.strip())]


def yes_or_no(text: str) -> bool:
    if (answer := YES_OR_NO.get(text.lower())) is None:
        raise Malformed(f"{quoted(text)} is not yes or no.")
    return answer


def number_in(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,4}", text := text.strip()):
        raise Malformed(f"{quoted(text)} is not a whole number.")
    return int(text)


def numbers_in(text: str) -> list[int]:
    return [number_in(part) for part in text.replace(",", " ").split()]


def rows_in(fields: Mapping[str, str]) -> dict[str, str]:
    """A widget's units, by row number. Ids travel as values, since they could be any text."""
    return {name.removeprefix("unit"): id for name, id in fields.items() if name.startswith("unit")}


def each_once[T](items: list[T]) -> list[T]:
    if len(set(items)) < len(items):
        raise Malformed("Name each unit once.")
    return items


IdsInOrder = Annotated[list[Id], Field(max_length=200), AfterValidator(each_once)]
SortedIds = Annotated[IdsInOrder, AfterValidator(sorted)]

YES_NO = Shape(
    TypeAdapter(bool),
    "widgets/yes_no.html",
    "yes or no",
    yes_or_no,
)
COUNT = Shape(TypeAdapter(Count), "widgets/choices.html", from_words=number_in)
UNIT = Shape(
    TypeAdapter(Id),
    "widgets/unit.html",
    from_fields=lambda fields: fields.get("value", ""),
    respell=lambda id, spell: spell(id),
)
UNITS = Shape(
    TypeAdapter(SortedIds),
    "widgets/units.html",
    "ids with commas between, or none",
    ids_in,
    lambda fields: list(rows_in(fields).values()),
    lambda ids, spell: list(map(spell, ids)),
)


def dice_shape(least: int, most: int, sides: int = 10) -> Shape:
    die = Annotated[int, Field(ge=1, le=sides)]
    adapter = TypeAdapter[Any](Annotated[list[die], Field(min_length=least, max_length=most)])
    hint = "the die, such as 4" if most == 1 else "the dice, such as 6 4"
    return Shape(adapter, "widgets/dice.html", hint, numbers_in, kind="roll")


def cell_shape(chart: ChartSpec) -> Shape:
    adapter = TypeAdapter[Any](Annotated[str, Field(max_length=60), AfterValidator(chart.read)])
    hint = f"such as {chart.examples} or none"
    return Shape(adapter, "widgets/cell.html", hint, kind="chart", chart=chart)
