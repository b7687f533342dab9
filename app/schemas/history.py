"""A game's history: a chain of events, in which each hash covers all that came before."""

from msgspec import to_builtins
from msgspec.structs import replace

from ..documents import fingerprint
from ..text.data import Data, Reply


class Event(Data):
    n: int
    at: str
    type: str
    side: str | None
    """Who did it."""
    combat: str | None
    """The id of the combat, engagement or roll that it is about."""
    collection: str | None
    """Where that is: `combats`, `rolls` and so on."""
    waits_for: str | None
    text: str
    record: str | None
    """The digest of the record that it made."""
    hash: str

    def hash_after(self, previous: str) -> str:
        """The first event follows the game's id."""
        return fingerprint(to_builtins(replace(self, hash=previous)))


class Anchor(Data):
    """The history as it stood when a play ended."""

    events: int
    hash: str


class Events(Reply):
    items: list[Event]
    last: int
    """The number to send next as `after`."""
