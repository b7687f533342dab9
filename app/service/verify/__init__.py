"""Checks a record or a game's export, offline. docs/verifying.md says what each proves."""

from typing import Any

from ...errors import Refusal
from .export import verify_export
from .record import verify_record
from .strict import Mismatch

__all__ = ["Mismatch", "verify"]


def verify(document: Any, digest: str | None = None) -> list[str]:
    """What was checked, as sentences. It takes parsed JSON, and raises unless all of it holds."""
    check = verify_export if isinstance(document, dict) and "records" in document else verify_record
    try:
        return check(document, None if digest is None else digest.strip().lower())
    except Refusal as fault:
        raise Mismatch(f"The record breaks the rules: {fault.detail}") from None
    except (
        ArithmeticError,
        AttributeError,
        LookupError,
        TypeError,
        ValueError,
        RecursionError,
    ) as fault:
        raise Mismatch(f"This is not a whole record ({type(fault).__name__}: {fault}).") from None
