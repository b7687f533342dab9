"""Games, seats and tokens."""

from typing import Literal

from ..procedures.registry import GameRulesRequest, Options, Roster, SideName
from ..referee.journal import Question
from ..referee.models import PlayView
from ..text.data import Reply
from ..text.fields import DiceName, Id, Name, Nonce, Strict, Token
from .books import Proposal
from .plays import Record


class GameRequest(GameRulesRequest):
    name: Name
    side: SideName
    dice: DiceName = "server"
    """`ask` if the players roll elsewhere and enter their dice."""
    charts: Id | None = None
    """A book to copy, or `practice`."""
    token: Token | None = None
    """Your own long random token, so that a retry after a lost answer succeeds."""


class SeatRequest(Strict):
    invitation: Nonce
    token: Token | None = None


class TeammateRequest(Strict):
    name: Id
    token: Token | None = None


class NewToken(Strict):
    token: Token
    """You bring it, so that a lost answer cannot lock you out."""


class Verdict(Strict):
    confirmed: bool


class Game(Reply):
    id: str
    name: str
    variant: str
    options: Options
    dice: str
    charts: str
    """The id of the game's own chart book."""
    notice: str | None
    created_at: str
    side: str
    """Yours."""
    invitation: str | None
    """Shown to the creator until the other seat is claimed."""
    open_seat: str | None
    commitment: str | None
    """To the seed of the next combat."""
    combats: int


class NewGame(Game):
    token: str


class Seat(Reply):
    game: str
    side: str
    name: str
    token: str


class Teammate(Reply):
    name: str
    created_at: str


class Teammates(Reply):
    items: list[Teammate]


class Task(Reply):
    kind: Literal["question", "void", "proposal"]
    text: str
    collection: str | None
    """Where `combat` is: `combats`, `rolls` and so on."""
    combat: str | None
    number: int | None = None
    label: str | None = None
    question: Question | None = None
    proposal: Proposal | None = None


class Waiting(Reply):
    side: str
    commitment: str | None
    items: list[Task]


class Proposals(Reply):
    items: list[Proposal]


class GameExport(Reply):
    game: Game
    roster: Roster
    charts: dict[str, str]
    proposals: list[Proposal]
    records: list[Record]
    open_combats: list[PlayView]
