"""Where a player wants to be told that it is his turn."""

from typing import Annotated, Literal

from pydantic import Field

from ..text.data import Data, Reply
from ..text.fields import LINE, AnyCase, Strict

Format = Literal["json", "discord"]


class NoticesRequest(Strict):
    """A field that is left out stays as it is, and null stops it."""

    email: Annotated[str, Field(max_length=254, pattern=LINE)] | None = None
    webhook: Annotated[str, Field(max_length=2000, pattern=LINE)] | None = None
    format: Annotated[Format, AnyCase] | None = None


class Confirmation(Strict):
    code: Annotated[str, Field(max_length=20)]
    """The six digits in the subject of the first mail."""


class Failure(Data):
    at: str
    channel: Literal["email", "webhook"]
    detail: str


class Notices(Reply):
    email: str | None
    confirmed: bool
    webhook: str | None
    format: Format
    secret: str | None
    """Signs a `json` webhook. Only a PUT shows it."""
    last_failure: Failure | None
