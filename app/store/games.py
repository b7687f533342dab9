"""A game in the database."""

from functools import cached_property

from ..errors import not_found
from ..procedures.registry import GameRules, Orders
from ..referee.dice import commitment_to, new_seed, seed_from
from ..referee.models import DiceSource, PlaySummary
from ..referee.procedure import Played
from ..referee.throws import NEITHER
from ..text.data import decoder, encode
from .plays import read_ledger
from .session import Session
from .tables import DesignationRow, GameRow, PlayRow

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


_read = decoder(StoredGame)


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
    def plays(self) -> list[Played]:
        found = []
        for row in self.session.all(PlayRow, "summary ledger", game_id=self.id):
            play = PlaySummary.model_validate_json(row["summary"])
            if play.status != "void" and not play.corrected_by:
                fates = read_ledger(row["ledger"]).fates
                found.append(Played(play.id, play.number or 0, play.status, fates))
        return found
