"""How the OpenAPI document describes what a question says is legal."""

from typing import TypedDict

from pydantic import ConfigDict, GetPydanticSchema, with_config


@with_config(use_attribute_docstrings=True)
class Prices(TypedDict):
    """What a loss costs in points, and what it takes off the attack."""

    destroy: int
    abort: int | None
    factors: int
    factors_if_aborted: int


@with_config(ConfigDict(extra="allow", use_attribute_docstrings=True))
class Legal(TypedDict, total=False):
    """Each kind of question has a few of these. A procedure may add fields of its own."""

    choices: list[bool | int | str]
    """Answer with one of these."""
    any_of: list[int | str]
    """Answer with a list of these."""
    at_least: int
    """How many of them the list must have."""
    roles: dict[str, list[str]]
    """For a line-up: each aircraft's possible roles."""
    lowest: int
    """The least that a die, or a number, can be."""
    highest: int
    dice: int
    """How many dice to enter."""
    begin_with: list[int]
    """The dice that an earlier revision showed."""
    points: int
    """For losses: the points that were scored."""
    spend: int
    """How many of them must go on destroying and aborting."""
    reduce: int
    """How many come off the bombers' factors."""
    bombers: dict[str, Prices]


DESCRIBED = GetPydanticSchema(lambda _, handler: handler.generate_schema(Legal))
