"""M3: paying for a move or an action, from the phase's own or with an extra."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from ...errors import Illegal
from ...referee.posted import some_of
from .models import COMMS, Allowance, Perimeter, Phase

# An officer's id, "comms", or None for one of the phase's own.
type Using = str | None


class Extras:
    """What can pay for the next move, or for the next action."""

    def __init__(self, perimeter: Perimeter, phase: Phase, allowance: Allowance, what: str) -> None:
        self.perimeter, self.phase, self.allowance, self.what = perimeter, phase, allowance, what
        self.officers_in: dict[str, list[str]] = defaultdict(list)
        for officer in phase.officers:
            self.officers_in[phase.marines[officer].position].append(officer)

    def _sector(self, counter: str) -> str | None:
        return self.perimeter.position[self.phase.marines[counter].position].sector

    def ways(self, counter: str) -> Iterator[Using]:
        if self.allowance.left:
            yield None
        if self._sector(counter) in self.allowance.comms:
            yield COMMS
        for position in self.perimeter.linked[self.phase.marines[counter].position]:
            yield from self.officers_in.get(position, ())

    def reach(self, counter: str) -> bool:
        return any(True for _ in self.ways(counter))

    def check(self, counter: str, using: Using) -> None:
        if using in (ways := list(self.ways(counter))):
            return
        names = [way or f"one of the phase's own {self.what}s" for way in ways]
        legal = f"can use {some_of(names, 'or')}" if ways else "has nothing left to use"
        raise Illegal(f"{self._why_not(counter, using)}. {counter} {legal}.", rule="M3")

    def _why_not(self, counter: str, using: Using) -> str:
        if using is None:
            return f"The phase's own {self.what}s are used up, so this one must name an extra"
        if using == COMMS:
            return f"Comms have no extra {self.what} to give in {counter}'s sector"
        if using in self.phase.officers:
            return f"{using} is not in a position linked to {counter}'s"
        if (marine := self.perimeter.marine.get(using)) and marine.officer:
            return f"{using} has given his one extra"
        return f"{using} is not an officer"

    def paid(self, counter: str, using: Using) -> tuple[Allowance, tuple[str, ...]]:
        """What remains of the allowance, and the officers who still have their extra."""
        allowance, officers = self.allowance, self.phase.officers
        if using is None:
            return replace(allowance, left=allowance.left - 1), officers
        if using == COMMS:
            sectors = tuple(each for each in allowance.comms if each != self._sector(counter))
            return replace(allowance, comms=sectors), officers
        return allowance, tuple(each for each in officers if each != using)

    def left(self) -> str:
        """For a question."""
        extras = [*self.phase.officers, *([COMMS] if self.allowance.comms else [])]
        unused = f" Unused extras: {some_of(extras)}." if extras else ""
        return f"{self.what.capitalize()}s left: {self.allowance.left}.{unused}"


def using_words(using: Using) -> str:
    return f", with the extra from {using}" if using else ""
