"""Question keys. A form such as `strike.SIDE.hit.N.target` stands for many of them."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ..errors import Malformed
from ..text.words import listed, quoted
from .shapes import Shape

NUMBER = re.compile(r"[1-9][0-9]{0,5}")
DOTTED = re.compile(r"\b[a-z_]+(?:\.[a-z_0-9]+)+\b")


class Form(Struct, frozen=True, eq=False):
    pattern: str
    shape: Shape
    # What it asks, in a few plain words.
    words: str
    # Takes the facts and a key, and gives the sides to which it can come. None: any side.
    owners: Callable[[Any, Key], Collection[str]] | None = None
    # What the buttons say: for no and for yes, or the one that sends the widget.
    buttons: tuple[str, ...] = ()
    # The forms that it stands in for. It is too late for it once one of them is settled.
    instead_of: tuple[Form, ...] = ()

    @lru_cache(maxsize=4096)  # noqa: B019 - forms last as long as the process
    def __call__(self, side: str = "", *numbers: int) -> str:
        """One of its keys."""
        left, parts = map(str, numbers), self.pattern.split(".")
        return ".".join([side if p == "SIDE" else next(left) if p == "N" else p for p in parts])

    @cache  # noqa: B019
    def under(self, prefix: str) -> Form:
        """The same question where a `Prefixed` table asks it, with a prefix such as `round.N.`."""
        others = tuple([form.under(prefix) for form in self.instead_of])
        return replace(self, pattern=prefix + self.pattern, instead_of=others)


class Key(NamedTuple):
    form: Form
    side: str
    numbers: tuple[int, ...]


def own_side(_: object, key: Key) -> Collection[str]:
    return [key.side]


class Keys:
    """All the forms of one procedure."""

    def __init__(self, forms: Iterable[Form], sides: Mapping[str, str]) -> None:
        self.forms = {form.pattern: form for form in forms}
        self.sides = sides
        self.parse = lru_cache(maxsize=4096)(self._parse)

    def shape(self, key: str) -> Shape:
        return self.parse(key).form.shape

    def in_words(self, key: str) -> str:
        """What it asks, for a player."""
        form, side, numbers = self.parse(key)
        words = re.sub(r"\bN\b", str(numbers[-1]), form.words) if numbers else form.words
        return words.replace("the side's", f"the {self.sides[side]}") if side else words

    def without_keys(self, sentence: str) -> str:
        """With each key in it put into words."""

        def words(found: re.Match[str]) -> str:
            with suppress(Malformed):
                return self.in_words(found[0])
            return found[0]

        return DOTTED.sub(words, sentence)

    def _parse(self, key: str) -> Key:
        side, numbers, parts = "", [], []
        for part in key.split("."):
            if part in self.sides:
                side, part = part, "SIDE"
            elif NUMBER.fullmatch(part):
                numbers.append(int(part))
                part = "N"
            elif part in ("SIDE", "N"):
                part = part.lower()
            parts.append(part)
        if form := self.forms.get(".".join(parts)):
            return Key(form, side, tuple(numbers))
        near = [form for form in self.forms if form.split(".")[0] == parts[0]] or self.forms
        sides = f"{listed(self.sides, 'or')} for SIDE and " if self.sides else ""
        raise Malformed(
            f"{quoted(key)} is no question key. With {sides}a number from 1 for N, the forms are: "
            f"{', '.join(near)}."
        )


def run_of(key: str) -> str:
    """How the keys of a run of like questions start: with this one, up to its last number.

    If that is the number of a round, the run is the rest of that round.
    """
    found = re.match(r"round\.[0-9]+\.(?!.*\.[0-9]+\.)|.*\.(?=[0-9]+\.)", key)
    return found[0] if found else key


def runs_over(key: str, runs: Iterable[str]) -> tuple[str, ...]:
    """Those of these runs that the question is in, the widest first."""
    return tuple(sorted([run for run in runs if key.startswith(run)], key=len))
