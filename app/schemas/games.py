"""Games, seats and tokens."""

from typing import Literal

from app.schemas.base import DiceName, Id, Name, Nonce, Reply, SideName, Strict, Token, VariantName
from app.schemas.books import Proposal
from app.schemas.replies import Combat, Designation, Kamikaze, Question, Record, Side
from app.schemas.requests import Options


class GameRequest(Strict):
    name: Name
    variant: VariantName
    side: SideName
    options: Options = Options()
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
    side: Side
    """Yours."""
    invitation: str | None
    """Shown to the creator until the other seat is claimed."""
    open_seat: Side | None
    commitment: str | None
    """To the seed of the next combat."""
    combats: int


class NewGame(Game):
    token: str


class Seat(Reply):
    game: str
    side: Side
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
    combat: str | None
    number: int | None
    label: str | None
    question: Question | None
    proposal: Proposal | None


class Waiting(Reply):
    side: Side
    commitment: str | None
    items: list[Task]


class Proposals(Reply):
    items: list[Proposal]


class RosterUnit(Kamikaze):
    designation: str


class Roster(Reply):
    units: dict[str, RosterUnit]
    designations: list[Designation]


class GameExport(Reply):
    game: Game
    roster: Roster
    charts: dict[str, str]
    proposals: list[Proposal]
    records: list[Record]
    open_combats: list[Combat]
