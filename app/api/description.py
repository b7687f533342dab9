"""The OpenAPI document: what the routes do not say for themselves."""

from collections.abc import Iterator
from typing import Any

from fastapi import Body, FastAPI
from fastapi.openapi.models import Example
from pydantic import BaseModel, WrapValidator

from ..documents import example
from ..referee.models import checked_later
from ..schemas.service import Problem
from .problems import PROBLEM_JSON

ABOUT = """An unofficial referee for World in Flames combat with kamikazes (rule 14.8, original or
replacement). It never guesses a chart cell: what it does not know, it asks.

Where the server has an API key, or the thing belongs to a game, send the key or your seat's token
as a Bearer token."""
ERRORS = {
    "400": "The Host header is not this machine's.",
    "401": "The API key or a seat's token is needed.",
    "403": "This caller may not do that.",
    "404": "There is no such thing.",
    "409": "It conflicts with what has already happened.",
    "412": "If-Match is not the ETag of this path, or of the nearest one above it with a GET.",
    "413": "The body is too large.",
    "415": "The body is not sent as JSON.",
    "422": "The request is malformed, or breaks a rule of the game.",
    "429": "Too much has been asked for. Try again later.",
    "503": "The database cannot be used just now. Nothing was stored.",
}
STORE_NO_KEY = ("/coverage", "/seats", "/confirmation", "/force-sheets")


def examples(*names: str) -> Any:
    return Body(openapi_examples={name: Example(value=example(name)) for name in names})


# For a request that may name a game's listed units. docs/counters.md says how.
FROM_THE_LIST = WrapValidator(checked_later)
# The models of bodies that a route reads for itself.
_MORE_MODELS: list[type[BaseModel]] = [Problem]


def schema_of(model: type[BaseModel]) -> dict[str, str]:
    _MORE_MODELS.append(model)
    return {"$ref": f"#/components/schemas/{model.__name__}"}


def _header(name: str, description: str) -> dict[str, Any]:
    return {"name": name, "in": "header", "description": description, "schema": {"type": "string"}}


def _parts_of(part: Any) -> Iterator[dict[str, Any]]:
    if isinstance(part, dict):
        yield part
    if isinstance(part, dict | list):
        for each in part.values() if isinstance(part, dict) else part:
            yield from _parts_of(each)


def _suit_generators(document: dict[str, Any]) -> None:
    """They drop a model with a list that has no `items`, or with an object that is written twice.

    One name for an object also lets a suggested value be sent back as an answer.
    """
    for choice in [*part.get("anyOf", ()) for part in _parts_of(document)]:
        if choice == {"type": "array"}:
            choice["items"] = {}
        elif choice == {"type": "object"} or "properties" in choice:
            name = choice.get("title", "AnyObject")
            document["components"]["schemas"][name] = dict(choice)
            choice.clear()
            choice["$ref"] = f"#/components/schemas/{name}"


def describe(app: FastAPI) -> dict[str, Any]:
    document = FastAPI.openapi(app)
    if "security" in document:
        return document
    schemas = document["components"]["schemas"]
    for model in _MORE_MODELS:
        schema = model.model_json_schema(ref_template="#/components/schemas/{model}")
        schemas |= schema.pop("$defs") | {model.__name__: schema}
    del schemas["HTTPValidationError"], schemas["ValidationError"]
    # An answer's value is never null, but a suggestion can be.
    schemas["Question"]["properties"]["suggested"]["anyOf"].append({"type": "null"})
    _suit_generators(document)
    document["components"]["securitySchemes"] = {"bearer": {"type": "http", "scheme": "bearer"}}
    document["security"] = [{"bearer": []}, {}]
    content = {PROBLEM_JSON: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            computes = "Odds" in operation["tags"]
            for status, description in ERRORS.items():
                with_body = status not in ("413", "415") or "requestBody" in operation
                if with_body and (status != "429" or computes or "/notices" in path):
                    operation["responses"][status] = {
                        "description": description,
                        "content": content,
                    }
            parameters = operation.setdefault("parameters", [])
            if method == "get":
                operation["responses"]["304"] = {"description": "Nothing has changed."}
                parameters.append(_header("If-None-Match", "The ETag of the last answer."))
            else:
                parameters.append(_header("If-Match", "Change it only if this is its ETag."))
            if method == "post" and not computes and not path.endswith(STORE_NO_KEY):
                about = "The same key and body give the first result again, never new dice."
                parameters.append(_header("Idempotency-Key", about))
    return document
