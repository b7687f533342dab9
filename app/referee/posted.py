"""Turning a request into a procedure's facts, and the checks that most facts need."""

from collections.abc import Callable, Collection, Sequence
from itertools import islice
from typing import Protocol

from msgspec import convert

from ..errors import Malformed, pointer_to
from ..text.words import folded, listed, matching, quoted
from .models import PlayRequest


class Named(Protocol):
    @property
    def id(self) -> str: ...


def some_of(items: Collection[str], joint: str = "and", most: int = 12) -> str:
    """A list for a sentence, cut short if it is long."""
    rest = [f"{len(items) - most} more"] if len(items) > most else []
    return listed([*islice(items, most), *rest], joint)


def facts_of[Facts](request: PlayRequest, kind: type[Facts]) -> Facts:
    """For facts that have the request's own field names."""
    return convert(request.model_dump(exclude=set(PlayRequest.model_fields)), kind)


def check_ids(**lists: Sequence[Named]) -> None:
    """Refuses an id that comes twice. Each list is passed under its name in the request."""
    seen = set()
    for name, items in lists.items():
        for place, item in enumerate(items):
            if item.id in seen:
                detail = f"The id {quoted(item.id)} is used twice. Give each its own."
                raise Malformed(detail, pointer=pointer_to(name, place, "id"))
            seen.add(item.id)


def check_known(id: str, ids: Collection[str], what: str, *path: str | int) -> None:
    """Refuses a reference to something that the request does not list."""
    if id not in ids:
        detail = f"There is no {what} {quoted(id)}. The choices are: {some_of(ids)}."
        raise Malformed(detail, pointer=pointer_to(*path))


def speller(ids: Collection[str]) -> Callable[[str], str]:
    """Does what `matching` does, for a request that refers to the same ids thousands of times."""
    alike: dict[str, list[str]] = {}

    def spell(text: str) -> str:
        for id in () if alike else ids:
            alike.setdefault(folded(id), []).append(id)
        return matching(text, alike.get(folded(text), ()))

    return spell
