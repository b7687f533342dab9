"""Small helpers for the sentences of the journal and of refusals."""

import json
from collections.abc import Collection, Iterable


def listed(items: Iterable[object], joint: str = "and") -> str:
    words = [str(item) for item in items]
    if len(words) < 2:
        return words[0] if words else "none"
    return f"{', '.join(words[:-1])} {joint} {words[-1]}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def quoted(text: str) -> str:
    """A caller's text inside a message: short, and safe to encode and print."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def spelt(value: object) -> str:
    """An answer's value inside a sentence."""
    return (
        value if isinstance(value, str) else json.dumps(value, sort_keys=True, ensure_ascii=False)
    )


def folded(name: str) -> str:
    """A name as it is compared: letter case and stray spaces do not count."""
    return " ".join(name.casefold().split())


def matching(text: str, ids: Collection[str]) -> str:
    """The id that the text names in any case, an exact match first; otherwise the text itself."""
    if text in ids:
        return text
    wanted = folded(text)
    alike = [id for id in ids if folded(id) == wanted]
    return alike[0] if len(alike) == 1 else text
