"""Form fields that stand for parts of a request. A field's name is its JSON pointer."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from starlette.datastructures import FormData

from ..documents import read_json
from ..errors import pointing_at
from ..referee.shapes import Shape

Form = dict[str, str]
MOST_FILES = 4


class Field(NamedTuple):
    name: str
    label: str
    # "text", "number", "tick", "hidden", "choice" or "json". A number can have choices too.
    kind: str = "text"
    choices: tuple[tuple[str, str], ...] = ()


async def posted(form: FormData) -> tuple[Form, dict[str, bytes]]:
    """A form's text, and its files. A file field in which none was chosen has no file name."""
    texts = {name: value for name, value in form.items() if isinstance(value, str)}
    chosen = {n: file for n, file in form.items() if not isinstance(file, str) and file.filename}
    return texts, {name: await file.read() for name, file in chosen.items()}


def choice(name: str, label: str, *values: str | tuple[str, str]) -> Field:
    pairs = tuple((v, v.replace("_", " ")) if isinstance(v, str) else v for v in values)
    return Field(name, label, "choice", pairs)


def read(form: Form, at: str, fields: Iterable[Field]) -> dict[str, Any]:
    """What was filled in. Text that is no number is passed on, for the schema to refuse."""
    values: dict[str, Any] = {}
    for field in fields:
        if text := form.get(f"{at}/{field.name}", "").strip():
            with pointing_at(f"{at}/{field.name}"):
                values[field.name] = _value(field.kind, text)
    return values


def _value(kind: str, text: str) -> object:
    if kind == "tick":
        return True
    if kind == "json":
        return read_json(text.encode(errors="replace"))
    return int(text) if kind == "number" and re.fullmatch(r"[-+]?[0-9]{1,9}", text) else text


def filled(values: Mapping[str, Any] | list[Any], at: str = "") -> Form:
    """The form that shows these values."""
    form: Form = {}
    for name, value in enumerate(values) if isinstance(values, list) else values.items():
        if isinstance(value, dict | list):
            form |= filled(value, f"{at}/{name}")
        elif value is not None and value is not False:
            form[f"{at}/{name}"] = str(value)
    return form


def answer_in(form: Form, shape: Shape) -> Any:
    """The value that a question's widget holds."""
    if "faces" not in form:
        return shape.filled_in(form)
    dice = shape.from_words(" ".join(text for name, text in form.items() if name.startswith("die")))
    # A ten-sided die has a 0 for its 10.
    return [die or 10 for die in dice] if form["faces"] == "10" else dice
