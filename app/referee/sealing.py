"""Keeping one side's sealed answer out of the journal until the other side has given its own."""

from msgspec.structs import replace

from .journal import Entry
from .referee import Waiting
from .steps import Decision


def seal(journal: list[Entry], public: int, waiting: Waiting | None) -> list[Entry]:
    """Takes that answer, and what follows it, off the journal. The first `public` entries stay."""
    if not (waiting and isinstance(need := waiting.need, Decision) and need.sealed):
        return []
    question = need.key.removesuffix(need.side)
    for place, entry in enumerate(journal[public:], public):
        twin = entry.side and entry.key == question + entry.side
        if twin and entry.decided_by != "only_choice":
            sealed, journal[place:] = journal[place:], []
            return sealed
    return []


def unsealed(journal: list[Entry], sealed: list[Entry]) -> list[Entry]:
    """The whole journal, for the referee alone."""
    return journal + [replace(entry, n=n) for n, entry in enumerate(sealed, len(journal) + 1)]
