"""The plain page for opening a play, made from the fields of its procedure's request."""

import json
from collections.abc import Iterator

from fastapi import Response
from pydantic import TypeAdapter

from ..documents import example
from ..errors import Refusal
from ..referee.models import PlayRequest
from ..referee.procedure import Procedure
from ..service import books, opening
from ..text.fields import parsed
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


def pages_of(procedure: Procedure) -> Pages:
    pages, path = Pages(), f"/new/{procedure.collection}"

    def asked(page: Page) -> list[Field]:
        """A game fixes its own dice and charts."""
        found = list(_fields_of(procedure))
        if not page.game:
            found.append(
                choice("dice", "Dice", ("server", "the server rolls"), ("ask", "we enter them"))
            )
        if procedure.charts and not page.game:
            kept = [(b.id, b.name) for b in page.database.read(books.listing, page.caller).items]
            found.append(
                choice("charts", "Charts", *kept, ("", "ask for each cell, and keep none"))
            )
        return found

    @pages.anywhere("GET", path)
    async def blank(page: Page) -> Response:
        name = page.query_params.get("example", "")
        given = example(name) if name in procedure.examples else {}
        form = {f"/{n}": v if isinstance(v, str) else json.dumps(v) for n, v in given.items()}
        return page.render("opening", procedure=procedure, fields=asked(page), form=form)

    @pages.anywhere("POST", path)
    async def submit(page: Page) -> Response:
        try:
            typed = fields.read(page.fields, "", asked(page))
            seat = {"game": page.game, "nonce": page.fields.get("nonce") or None}
            request = parsed(TypeAdapter(procedure.request), typed | seat)
            id, _ = await page.database.write(
                opening.open_play, page.caller, procedure, request, page.idempotency
            )
        except Refusal as fault:
            return page.render("opening", fault, procedure=procedure, fields=asked(page))
        return page.go_to(f"{page.base}/{procedure.collection}/{id}")

    return pages
