"""The plain page for opening a play: from a file, or from the fields of its procedure's request."""

from collections.abc import Iterator

from fastapi import Response
from pydantic import TypeAdapter

from ..documents import read_json, shipped
from ..errors import Malformed, Refusal
from ..referee.models import PlayRequest
from ..referee.procedure import Procedure
from ..service import books, opening
from ..text.data import Value
from ..text.fields import parsed
from ..text.sheets import text_of
from . import fields
from .fields import Field, choice
from .page import Page, Pages

# Whatever is not one of these is typed as JSON.
KINDS = {"string": "text", "integer": "number"}


def _fields_of(procedure: Procedure) -> Iterator[Field]:
    for name, schema in procedure.request.model_json_schema()["properties"].items():
        if name in PlayRequest.model_fields and name != "label":
            continue
        label, kind = name.replace("_", " ").capitalize(), schema.get("anyOf", [schema])[0]
        if "enum" in kind:
            yield choice(name, label, "", *kind["enum"])
        else:
            label += f", such as {schema['examples'][0]}" if "examples" in schema else ""
            yield Field(name, label, KINDS.get(kind.get("type"), "json"))


def _dice_and_charts(page: Page, procedure: Procedure) -> Iterator[Field]:
    if page.game:
        return
    if any(form.shape.kind == "roll" for form in procedure.sequence.moments):
        yield choice("dice", "Dice", ("server", "the server rolls"), ("ask", "we enter them"))
    if procedure.charts:
        kept = [(b.id, b.name) for b in page.database.read(books.listing, page.caller).items]
        yield choice("charts", "Charts", *kept, ("", "ask for each cell, and keep none"))


def _set_up_in(page: Page) -> dict[str, Value]:
    """The request that was uploaded or pasted, if one was. A game fixes its own dice and charts."""
    if (upload := page.files.get("upload")) is not None:
        # A browser forgets its file after a refusal, so the text is shown for mending.
        page.fields["pasted"] = text_of(upload)
    elif not page.fields.get("pasted", "").strip():
        return {}
    given = read_json(page.fields["pasted"].encode(errors="replace"))
    if not isinstance(given, dict):
        raise Malformed("A set-up is one JSON object, between { and }.")
    fixed = opening.FIXED_BY_A_GAME if page.game else ()
    return {name: value for name, value in given.items() if name not in fixed}


def _place_of(pointer: str) -> str:
    """Where a fault is, for a reader: /units/0/hex is "Units, number 1, hex: "."""
    parts = [
        f"number {int(part) + 1}" if part.isdecimal() and len(part) < 6 else part.replace("_", " ")
        for part in pointer.split("/")[1:]
    ]
    place = ", ".join(parts)
    return f"{place[0].upper()}{place[1:]}: " if place else ""


def pages_of(procedure: Procedure) -> Pages:
    pages, path = Pages(), f"/new/{procedure.collection}"

    def show(page: Page, fault: Refusal | None = None) -> Response:
        own, shared = [*_fields_of(procedure)], [*_dice_and_charts(page, procedure)]
        return page.render(
            "opening", fault, procedure=procedure, own=own, shared=shared, place_of=_place_of
        )

    @pages.anywhere("GET", path)
    async def blank(page: Page) -> Response:
        if (name := page.query_params.get("example", "")) in procedure.examples:
            page.fields = {"pasted": (shipped("examples") / f"{name}.json").read_text()}
        return show(page)

    @pages.anywhere("POST", path)
    async def submit(page: Page) -> Response:
        try:
            asked = [*_fields_of(procedure), *_dice_and_charts(page, procedure)]
            typed = fields.read(page.fields, "", asked)
            seat = {"game": page.game, "nonce": page.fields.get("nonce") or None}
            # The fields supply only what the file leaves out.
            request = parsed(TypeAdapter(procedure.request), typed | _set_up_in(page) | seat)
            id, _ = await page.database.write(
                opening.open_play, page.caller, procedure, request, page.idempotency
            )
        except Refusal as fault:
            return show(page, fault)
        return page.go_to(f"{page.base}/{procedure.collection}/{id}")

    return pages
