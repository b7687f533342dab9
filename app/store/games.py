"""A game in the database."""

from functools import cached_property

from msgspec import Struct
from msgspec.structs import astuple

from ..errors import not_found
from ..procedures.registry import GameRules, Orders
from ..referee.dice import commitment_to, new_seed, seed_from
from ..referee.models import DiceSource
from ..referee.procedure import NumberedPlay
from ..referee.throws import NEITHER
from ..text.data import decoder, encode
from ..text.words import folded
from .plays import read_ledger
from .session import Session
from .tables import CounterRow, DesignationRow, GameRow, PlayRow

MOST_ALERTS = 50


class StoredGame(GameRules):
    id: str
    name: str
    dice: str
    book: str
    created_at: str
    creator: str
    # Digests: of the request that made it, and of its invitation.
    request: str
    invitation: str
    next_seed: str
    claimed: bool = False
    combats: int = 0
    orders: dict[str, Orders] = {}
    host: str = NEITHER
    # By seat: the host that it has asked for.
    host_wishes: dict[str, str] = {}
    # A test game, whose seeds follow from the one that it was made with.
    test: bool = False
    # By seat: what it has yet to read.
    alerts: dict[str, list[str]] = {}
    # The sides that have given a list of counters.
    lists: list[str] = []
    # The number of the event that tells of the last restore.
    restored: int | None = None

    @property
    def commitment(self) -> str | None:
        return commitment_to(self.next_seed) if self.dice == "server" else None

    def draw_seed(self) -> str:
        """The seed that was committed to. The next play's is published from now on."""
        seed = self.next_seed
        self.next_seed = seed_from(seed) if self.test else new_seed()
        return seed

    @property
    def dice_source(self) -> DiceSource:
        return "entered" if self.dice == "ask" else "seed" if self.test else "server"

    def alert(self, text: str, *sides: str) -> None:
        for side in sides:
            self.alerts[side] = [*self.alerts.get(side, ()), text][-MOST_ALERTS:]


class _Name(Struct):
    id: str
    number: int


_read, _name = decoder(StoredGame), decoder(_Name)


def load_game(session: Session, id: str) -> StoredGame:
    if (row := session.one(GameRow, "document", id=id)) is None:
        raise not_found("game")
    return _read(row["document"])


def save_game(session: Session, game: StoredGame) -> None:
    session.change(GameRow, game.id, document=encode(game))


class GameAsStored:
    """A procedure's `GameSoFar`. Each part is read when it is first wanted."""

    def __init__(self, session: Session, id: str) -> None:
        self.session, self.id = session, id

    @cached_property
    def rules(self) -> StoredGame:
        return load_game(self.session, self.id)

    @cached_property
    def papers(self) -> list[bytes]:
        rows = self.session.all(DesignationRow, "document", game_id=self.id)
        return [row["document"] for row in rows]

    @cached_property
    def flying(self) -> dict[str, list[NumberedPlay]]:
        found: dict[str, list[NumberedPlay]] = {}
        for row in self.session.all(PlayRow, "summary ledger", game_id=self.id, status="waiting"):
            for unit in read_ledger(row["ledger"]).flying:
                found.setdefault(folded(unit), []).append(
                    NumberedPlay(*astuple(_name(row["summary"])))
                )
        return found

    def has_list(self, side: str) -> bool:
        return side in self.rules.lists

    def counters(self, side: str) -> list[bytes]:
        rows = self.session.all(CounterRow, "document", list=f"{self.id}/{side}")
        return [row["document"] for row in rows]

    def counter(self, side: str, id: str) -> bytes | None:
        row = self.session.one(CounterRow, "document", id=self._key(side, id))
        return row["document"] if row else None

    def keep_counter(self, side: str, id: str, document: bytes) -> None:
        key = self._key(side, id)
        self.session.put(CounterRow, key, list=f"{self.id}/{side}", document=document)

    def _key(self, side: str, id: str) -> str:
        # An id is looked up before it is checked, so it may hold a lone surrogate.
        return f"{self.id}/{side}/{folded(id).encode(errors='replace').decode()}"
