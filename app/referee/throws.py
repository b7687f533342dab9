"""The guest throws the dice, so that the player who runs the server cannot foresee them.

The host knows the seed but not the guest's next nonce, and the guest does not know the seed.
"""

from typing import Any, ClassVar, NamedTuple

from msgspec.structs import replace

from .consent import THROW, is_throw
from .dice import derive, thrown
from .journal import FAIR_PLAY, Entry, decision_question
from .referee import Waiting
from .sides import Sides
from .steps import Decision, Legal, Roll

NEITHER = "neither"


class Throw(Decision):
    rule: ClassVar[str] = FAIR_PLAY
    purpose: str

    def legal(self) -> Legal:
        return {"choices": [True]}

    def ask(self) -> str:
        return f"Throw the dice for {self.purpose}, and for whatever follows."


class Hand(NamedTuple):
    """What a request from the guest's seat brings to the dice."""

    nonce: str
    drawn: bool
    token: str
    by: str | None


def hand_in(entry: Entry) -> Hand:
    return Hand(entry.nonce or "", bool(entry.drawn), entry.token or "", entry.by)


class GuestsDice:
    """The dice of one request. `asked` says that it answers a question `throw.N`."""

    def __init__(
        self,
        seed: str,
        guest: str,
        seats: Sides,
        journal: list[Entry],
        hand: Hand | None,
        asked: bool,
    ) -> None:
        self.seed, self.guest, self.player = seed, guest, seats.player(guest)
        self.journal, self.hand, self.asked = journal, hand, asked
        self.written = False

    def __call__(self, roll: Roll[Any]) -> list[int]:
        if self.hand is None:
            throw = Throw(self._next_key(), self.guest, roll.purpose)
            raise Waiting(throw, replace(decision_question(throw), other_rolls=[roll.key]))
        if not self.written:
            self._write(self.hand)
        return derive(
            self.seed, thrown(self.hand.nonce), roll.key, roll.pool.count, roll.pool.sides
        )

    def _next_key(self) -> str:
        return THROW("", 1 + sum(1 for entry in self.journal if is_throw(entry.key or "")))

    def _write(self, hand: Hand) -> None:
        nonce = "a nonce that the server drew" if hand.drawn else "his own nonce"
        who = f"{hand.by}, " if hand.by else ""
        text = f"{self.player} throws the dice, with {nonce} ({who}token {hand.token})."
        entry = Entry(len(self.journal) + 1, FAIR_PLAY, text, event="throw", side=self.guest)
        entry.nonce, entry.drawn = hand.nonce, hand.drawn or None
        entry.token, entry.by = hand.token, hand.by
        if self.asked:
            entry.key, entry.value, entry.decided_by = self._next_key(), True, "player"
        self.journal.append(entry)
        self.written = True


def new_seed_entry(n: int, old: str) -> Entry:
    text = (
        "The server was restored from a backup, so the seed may be known. Later dice come from a "
        f"new one. The old seed was {old}."
    )
    return Entry(n, FAIR_PLAY, text, event="new_seed", seed=old)


def host_in_words(host: str | None, seats: Sides) -> str:
    if host in (None, NEITHER):
        return "Neither player is named as running the server."
    guest = seats[seats.other(host or "")]
    named = f"{seats.player(host)} is named as running the server"
    return f"{named}, so the {guest} player throws the dice."


def guest_of(host: str | None, dice_source: str, seats: Sides) -> str | None:
    """The seat that must throw the dice, if one must."""
    return seats.other(host) if host in seats and host and dice_source == "server" else None
