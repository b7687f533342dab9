"""An answer as it is sent, with what may go beside its value."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, TypeAdapter

from ..charts.bands import Band, read_band
from ..charts.spec import ChartSpec
from ..errors import Malformed, pointer_to, pointing_at
from ..procedures.registry import Orders
from ..referee.consent import is_acceptance
from ..referee.keys import Keys, run_of
from ..referee.models import Answers
from ..referee.procedure import Procedure
from ..referee.revisions import LaterDice
from ..text.data import Value
from ..text.fields import AnyCase, Name, Nonce, Strict, Text, parsed

BandText = Annotated[
    str,
    Field(max_length=40),
    BeforeValidator(lambda band: str(band) if type(band) is int else band),
]


class OtherCell(Strict):
    """A band that is left out is the asked cell's. `at 7` is a value whose band is not known."""

    value: Annotated[str, Field(max_length=60)]
    columns: BandText | None = None
    rows: BandText | None = None


class AnswerRequest(Strict):
    value: Value = None
    text: Annotated[str, Field(max_length=20_000)] | None = None
    """In place of `value`: the words that the command line takes, such as `destroy val`."""
    note: Text | None = None
    """Public, and printed in the journal: the number of a dice server's mail, for instance."""
    columns: BandText | None = None
    """With a chart reading: the printed band of the cell's column, such as `5 to 7`."""
    rows: BandText | None = None
    """With a chart reading: the printed band of the cell's row."""
    more: Annotated[list[OtherCell], Field(max_length=300)] | None = None
    """With a reading for the open question: other cells of that chart, for the book."""
    by: Name | None = None
    """With a chart reading: who read it, for the book."""
    nonce: Nonce | None = None
    """In a game: your own randomness for the dice. Send a new one every time."""
    dice: Annotated[LaterDice, AnyCase] | None = None
    """With the acceptance of a correction: whether the later dice stand, or are thrown again."""
    orders: Orders | None = None
    """With an acceptance: your standing orders for this combat."""
    then: Orders | None = None
    """With a decision: your orders for the rest of this fight in the air, or of this strike."""
    answers: Answers | None = None
    """With an acceptance: your answers, sent ahead."""


Given = dict[str, AnswerRequest]
ENVELOPE = TypeAdapter(AnswerRequest)


def band_in(text: str | None, pointer: str) -> Band | None:
    with pointing_at(pointer):
        return None if text is None else read_band(text)


def bands_in(
    chart: ChartSpec, column: int, columns: str | None, rows: str | None
) -> tuple[Band | None, Band | None]:
    """The printed bands of a reading. A column of odds is a band of its own."""
    scale = chart.columns
    with pointing_at("/columns"):
        across = scale.band_at(column) if columns is None else scale.read(columns)
    return across, band_in(rows, "/rows")


def read_answer(
    keys: Keys, key: str, answer: AnswerRequest, at: str, value_at: str
) -> AnswerRequest:
    """The answer with its value in the one spelling. `at` and `value_at` point into the request."""
    with pointing_at(at):
        shape = keys.shape(key)
    misplaced = [] if shape.kind == "chart" else ["columns", "rows", "more", "by"]
    misplaced += [] if is_acceptance(key) else ["dice", "orders", "answers"]
    misplaced += [] if shape.kind == "decision" and run_of(key) != key else ["then"]
    for name in misplaced:
        if getattr(answer, name) is not None:
            raise Malformed(f"{name} does not go with an answer to {key}.", pointer=f"{at}/{name}")
    if (answer.value is None) == (answer.text is None):
        raise Malformed("Give either a value, or its words as text.", pointer=value_at)
    if answer.text is not None:
        with pointing_at(value_at := f"{at}/text"):
            answer.value, answer.text = shape.typed(answer.text), None
    answer.value = parsed(shape.adapter, answer.value, value_at)
    return answer


def read_answers(keys: Keys, answers: Answers, at: str) -> Given:
    read = {}
    for key, given in answers.items():
        here = at + pointer_to(key)
        if isinstance(given, dict) and ("value" in given or "text" in given):
            read[key] = read_answer(keys, key, parsed(ENVELOPE, given, here), here, f"{here}/value")
        else:
            read[key] = read_answer(keys, key, AnswerRequest(value=given), here, here)
    return read


def as_spelt(
    procedure: Procedure, facts: Any, key: str, value: Any, spell: Callable[[str], str]
) -> Any:
    """The answer with its ids and names spelt as the play spells them."""
    form, at = procedure.keys.parse(key).form, pointer_to("answers", key)
    with pointing_at(at):
        value = procedure.respelt(facts, form, value)
        if form.shape.respell is None:
            return value
        value = form.shape.respell(value, spell)
    return parsed(form.shape.adapter, value, at)
