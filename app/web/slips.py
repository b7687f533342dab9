"""Correcting a slip: asking a settled question again, or mending a counter's printed values."""

from collections.abc import Iterator
from typing import Any, NamedTuple, get_args

from fastapi import Response
from pydantic import TypeAdapter

from ..errors import Malformed, NotFound, Refusal
from ..referee.consent import is_games_own
from ..referee.journal import Entry, settled_in
from ..referee.models import PlayView
from ..referee.procedure import Procedure
from ..schemas.plays import CorrectionRequest
from ..service import corrections, views
from ..store.plays import Play, Ref
from ..store.session import Session
from ..text.fields import parsed
from . import fields
from .fields import Field
from .page import Page
from .wording import name_in_words, value_in_words

CORRECTABLE = ("reading", "book", "entered", "correction", "player", "standing_order", "auto")


class Change(NamedTuple):
    what: str
    old: str
    new: str


def correctable(view: PlayView) -> list[Entry]:
    return [e for e in view.journal if e.origin in CORRECTABLE and not is_games_own(e.key or "")]


def changes(session: Session, page: Page, new: Play) -> list[Change]:
    """What a revision changes, with the values that it had before."""
    if not (new.corrects and new.correction):
        return []
    procedure, correction = new.procedure, new.correction
    old = views.view_of(session, page.caller, Ref(procedure, new.corrects))
    settled = settled_in(old.journal)

    def each() -> Iterator[Change]:
        for key, value in (correction.answers | correction.same_cell).items():
            if entry := settled.get(key):
                form = procedure.keys.parse(key).form
                values = (value_in_words(each, form) for each in (entry.answer, value))
                yield Change(f"Entry {entry.n}: {entry.text}", *values)
        for unit, mended in correction.units.items():
            printed = procedure.printed(old.forces, unit)
            for name, value in mended.items():
                values = (value_in_words(each) for each in (printed[name], value))
                yield Change(f"The {name_in_words(name)} of {unit}.", *values)

    return list(each())


def _counter(procedure: Procedure, view: PlayView, id: str) -> tuple[list[Field], dict[str, Any]]:
    """The fields of one counter, and what they hold."""
    if not (printed := procedure.printed(view.forces, id)):
        raise NotFound(f"This {procedure.noun} has no such counter.")
    model = procedure.printed_values.model_fields
    marks = [name for name in printed if bool in get_args(model[name].annotation)]
    return [
        Field(name, name_in_words(name).capitalize(), "tick" if name in marks else "number")
        for name in printed
    ], printed


async def amend(page: Page, ref: Ref, fault: Refusal | None = None) -> Response:
    read, procedure = page.database.read, ref.procedure
    view = read(views.view_of, page.caller, ref)
    context: dict[str, Any] = {"procedure": procedure, "play": view, "here": page.path_of(ref)}
    if unit := page.fields.get("counter") or page.query_params.get("counter"):
        boxes, printed = _counter(procedure, view, unit)
        form = page.fields or fields.filled({"units": {"it": printed}})
        return page.render("amend", fault, counter=unit, boxes=boxes, form=form, **context)
    key = page.fields.get("wrong") or page.query_params.get("key", "")
    question = read(corrections.question_behind, page.caller, ref, key)
    entry, asked = settled_in(view.journal)[key], procedure.keys.parse(key).form
    context |= {"entry": entry, "preset": entry.answer, "q": question, "asked": asked}
    return page.render("amend", fault, counter=None, **context)


def _mended(page: Page, ref: Ref, view: PlayView, unit: str) -> dict[str, Any]:
    boxes, printed = _counter(ref.procedure, view, unit)
    typed = {box.name: False for box in boxes if box.kind == "tick"}
    typed |= fields.read(page.fields, "/units/it", boxes)
    changed = {name: value for name, value in typed.items() if value != printed[name]}
    parsed(TypeAdapter(ref.procedure.printed_values), changed, "/units/it")
    return changed


async def correct(page: Page, ref: Ref) -> Response:
    form, printed = page.fields, ref.procedure.printed_values
    view = page.database.read(views.view_of, page.caller, ref)
    typed: dict[str, object] = {"reason": form.get("reason"), "nonce": form.get("nonce") or None}
    try:
        if unit := form.get("counter"):
            typed["units"] = {unit: (changed := _mended(page, ref, view, unit))}
            differs = bool(changed)
        else:
            shape = ref.procedure.keys.shape(key := form.get("wrong", ""))
            typed["answers"] = {key: (value := fields.answer_in(form, shape))}
            differs = key not in (was := settled_in(view.journal)) or value != was[key].answer
        if not differs:
            raise Malformed("That is what it says already. Change what was wrong.")
        request = parsed(TypeAdapter(CorrectionRequest[printed]), typed)  # type: ignore[valid-type]
        new, _ = await page.database.write_long(
            corrections.correct, page.caller, ref, request, page.idempotency
        )
    except Refusal as fault:
        return await amend(page, ref, fault)
    return page.go_to(page.path_of(ref._replace(id=new)))
