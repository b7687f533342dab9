"""Reading a stranger's file so that nothing in it goes unchecked."""

from typing import Any

from msgspec import convert, to_builtins

from ...text.words import quoted, spelt


class Mismatch(Exception):
    """The first thing in a file that does not hold."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Mismatch(otherwise)


def exactly[T](document: Any, kind: type[T], where: str) -> T:
    """The typed value, unless the document has a field that the type would pass over."""
    typed = convert(document, kind)
    compare(document, to_builtins(typed), where, may_lack=True)
    return typed


def compare(theirs: Any, ours: Any, where: str, may_lack: bool = False) -> None:
    """`may_lack` allows for a field with a default that an earlier release did not write."""
    if isinstance(theirs, dict) and isinstance(ours, dict):
        for name in sorted(theirs if may_lack else {*theirs, *ours}):
            require(name in ours, f"{where} should have no field {quoted(name)}.")
            require(name in theirs, f"{where} lacks the field {quoted(name)}.")
            compare(theirs[name], ours[name], f"{where}, {name}", may_lack)
    elif isinstance(theirs, list) and isinstance(ours, list | tuple) and len(theirs) == len(ours):
        for their, our in zip(theirs, ours, strict=True):
            compare(their, our, where, may_lack)
    # In Python 1 equals true, so the types must match as well.
    elif theirs != ours or type(theirs) is not type(ours):
        raise Mismatch(f"{where}: the file has {spelt(theirs)}, but it should be {spelt(ours)}")
