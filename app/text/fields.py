"""The building blocks of requests: strict models, bounded numbers, names and text."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter, ValidationError

from ..errors import Malformed, pointer_to

MOST_ERRORS = 20


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)


def spelled(value: Any) -> Any:
    """A name in its one spelling: "Naval Air " is naval_air."""
    if not isinstance(value, str) or (value.isalpha() and value.islower()):
        return value
    return "_".join(value.lower().replace("-", " ").split())


def _upper(value: Any) -> Any:
    return value.strip().upper() if isinstance(value, str) else value


AnyCase = BeforeValidator(spelled)
Upper = BeforeValidator(_upper)

_CONTROL = r"\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f"
TEXT = rf"^[^{_CONTROL}]*$"
LINE = rf"^[^{_CONTROL}\t\n\r]*[^{_CONTROL}\t\n\r ][^{_CONTROL}\t\n\r]*$"
TOKEN = r"^[A-Za-z0-9._~+/=-]+$"  # noqa: S105
PATTERNS = {
    TEXT: "Text cannot hold NUL or other control characters",
    LINE: "This cannot be blank, or hold line breaks, NUL or other control characters",
    TOKEN: "A token holds only letters, digits and . _ ~ + / = -",
}

ID_LENGTH = 80
Id = Annotated[str, Field(max_length=ID_LENGTH, pattern=LINE)]
Name = Annotated[str, Field(max_length=200, pattern=TEXT)]
Text = Annotated[str, Field(max_length=1000, pattern=TEXT)]
Nonce = Annotated[str, Field(max_length=200, pattern=LINE)]
Token = Annotated[str, Field(min_length=32, max_length=200, pattern=TOKEN)]
Factor = Annotated[int, Field(ge=0, le=99)]
Count = Annotated[int, Field(ge=0, le=9999)]
DiceName = Annotated[Literal["server", "ask"], AnyCase]


def refusal(errors: Iterable[Mapping[str, Any]], at: str = "") -> Malformed:
    """Pydantic's errors as one refusal. It never echoes the input, which may be huge."""
    faults: list[dict[str, str]] = []
    for error in errors:
        # Parts in angle brackets are the tags of unions, not places in the request.
        path = [part for part in error["loc"] if not re.fullmatch(r"<\w+>|\[key]", str(part))]
        pointer = at + pointer_to(*(str(part)[:80] for part in path))
        context = error.get("ctx", {})
        detail = PATTERNS.get(
            context.get("pattern"), error["msg"].replace("Input should", "It must")
        )
        if isinstance(cause := context.get("error"), Malformed):
            pointer, detail = pointer + cause.pointer, cause.detail
        elif error["type"] == "missing":
            detail = "This is required"
        elif error["type"] == "extra_forbidden":
            detail = "This field is not known: check its spelling, or remove it"
        elif error["type"] == "string_unicode":
            detail = "This text holds a lone surrogate, which is not a character"
        elif error["type"] in ("model_type", "model_attributes_type"):
            detail = "This must be a JSON object"
        faults.append({"pointer": pointer, "detail": f"{detail.rstrip('.')}."})
        if len(faults) == MOST_ERRORS:
            break
    summary = " ".join(f"{f['pointer']}: {f['detail']}".removeprefix(": ") for f in faults[:3])
    return Malformed(summary, errors=faults)


def parsed[T](adapter: TypeAdapter[T], value: Any, at: str = "") -> T:
    try:
        return adapter.validate_python(value, strict=True)
    except ValidationError as error:
        raise refusal(error.errors(include_input=False), at) from None
