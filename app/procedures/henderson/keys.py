"""The questions of a Marine phase, and the shapes of their answers."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Final, Literal, NotRequired, TypedDict

from pydantic import AfterValidator, Discriminator, Tag, TypeAdapter, with_config

from ...errors import Malformed
from ...referee.keys import Form
from ...referee.shapes import Shape, dice_shape, rows_in
from ...text.fields import AnyCase, Id
from ...text.words import quoted
from .models import MOST_DICE

DONE: Final = "done"
SIDES_OF_A_DIE = 6
MOVE_HINT = "gun to wire, gun to wire using major, or done"
ACTION_HINT = "gun attack scout, gun reload using comms, gun other, or done"
_USING = r"(?: using (?P<using>.+))?"
_MOVE = rf"(?P<counter>.+?) to (?P<to>.+?){_USING}"
_ACTION = rf"(?P<counter>.+?) (?P<action>attack|reload|other)s?(?: (?P<target>.+?))??{_USING}"
# Far longer than three ids, and short enough for the patterns to stay quick.
MOST_LETTERS = 300

type Parts = dict[str, str]


@with_config(extra="forbid")
class Move(TypedDict):
    counter: Id
    to: Id
    using: NotRequired[Id | None]


@with_config(extra="forbid")
class Action(TypedDict):
    counter: Id
    action: Annotated[Literal["attack", "reload", "other"], AnyCase]
    target: NotRequired[Id | None]
    using: NotRequired[Id | None]


def _given(parts: Mapping[str, str | None]) -> Parts:
    return {name: value for name, value in parts.items() if value}


def _respelt(value: Parts | str, spell: Callable[[str], str]) -> Parts | str:
    if isinstance(value, str):
        return value
    return {name: part if name == "action" else spell(part) for name, part in value.items()}


def _pressed(fields: Mapping[str, str]) -> Parts | str:
    """Each counter has a row of buttons, named for what they do and numbered by the row."""
    for row, counter in rows_in(fields).items():
        named = {name: fields.get(f"{name}{row}") for name in ("to", "action", "target")}
        if pressed := _given(named):
            attack = {"action": "attack"} if "target" in pressed else {}
            return _given(
                {"counter": counter, **attack, **pressed, "using": fields.get(f"using{row}")}
            )
    return fields.get("value", "")


def _or_done(parts: Any, widget: str, hint: str, words: str) -> Shape:
    def from_words(text: str) -> Parts | str:
        if text.lower() == DONE:
            return DONE
        if len(text) > MOST_LETTERS or not (found := re.fullmatch(words, text, re.IGNORECASE)):
            raise Malformed(f"{quoted(text)} cannot be read. Write, for example: {hint}.")
        return _given(found.groupdict())

    either: Any = Annotated[
        Annotated[Literal["done"], AnyCase, Tag("<done>")]
        | Annotated[parts, AfterValidator(_given), Tag("<parts>")],
        Discriminator(lambda value: "<done>" if isinstance(value, str) else "<parts>"),
    ]
    template = f"henderson/templates/{widget}.html"
    return Shape(TypeAdapter(either), template, hint, from_words, _pressed, _respelt)


MOVE = Form("move.N", _or_done(Move, "move", MOVE_HINT, _MOVE), "a move, or done")
ACTION = Form("action.N", _or_done(Action, "action", ACTION_HINT, _ACTION), "an action, or done")
ROLL = Form("action.N.roll", dice_shape(1, MOST_DICE, SIDES_OF_A_DIE), "the dice of an attack")
