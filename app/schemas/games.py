"""Games, seats and tokens."""

from typing import Annotated, Literal

from pydantic import Field

from ..procedures.registry import SEATS, Counters, GameRulesRequest, Options, Roster, SideName
from ..referee.journal import Question
from ..referee.models import PlayView
from ..referee.revisions import LaterDice
from ..referee.throws import NEITHER
from ..text.data import Reply
from ..text.fields import AnyCase, DiceName, Id, Name, Nonce, Strict, Token
from .books import Proposal
from .history import Event
from .plays import Record

HostName = Annotated[Literal[*SEATS, NEITHER], AnyCase]  # type: ignore[valid-type]


class GameRequest(GameRulesRequest):
    name: Name
    side: SideName
    dice: DiceName = "server"
    """`ask` if the players roll elsewhere and enter their dice."""
    charts: Id | None = None
    """A book to copy, or `practice`."""
    host: HostName | None = None
    """Who runs the server. The default is you; the other seat then throws the dice."""
    seed: Name | None = None
    """Makes a test game, whose dice can be foreseen."""
    token: Token | None = None
    """Your own long random token, so that a retry after a lost answer succeeds."""


class SeatRequest(Strict):
    invitation: Nonce
    token: Token | None = None


class TeammateRequest(Strict):
    name: Id | None = None
    """Required for a teammate."""
    watch: bool = False
    """The token reads what both seats can see, and changes nothing."""
    token: Token | None = None


class NewToken(Strict):
    token: Token
    """You bring it, so that a lost answer cannot lock you out."""


class HostRequest(Strict):
    host: HostName


class Verdict(Strict):
    confirmed: bool
    value: Annotated[str, Field(max_length=60)] | None = None
    """In rejecting a reading: what the cell really says. It opens the correction."""
    dice: Annotated[LaterDice, AnyCase] = "stand"
    """With `value`: whether the dice after that reading stand, or are thrown again."""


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
    host: str
    """Who is named as running the server: a side, or `neither`."""
    host_request: str | None
    """The host that a seat has asked for, until the other agrees."""
    test: bool
    """Whether its dice can be foreseen."""
    token_mark: str
    """What the journal shows for a throw made with your token."""
    alerts: list[str]


class NewGame(Game):
    token: str | None
    """Null in a repeat of a request that brought no token of its own."""


class Seat(Reply):
    game: str
    side: str
    name: str
    token: str


class TakenSeat(Seat):
    host: str
    notice: str
    """Who is named as running the server, in words, and whether it is a test game."""


class Teammate(Reply):
    name: str
    created_at: str
    token_mark: str
    watch: bool


class Teammates(Reply):
    items: list[Teammate]


class Task(Reply):
    kind: Literal["question", "void", "proposal", "host", "alert"]
    text: str
    collection: str | None = None
    """Where `combat` is: `combats`, `rolls` and so on."""
    combat: str | None = None
    number: int | None = None
    label: str | None = None
    question: Question | None = None
    proposal: Proposal | None = None


class Waiting(Reply):
    side: str
    commitment: str | None
    last_event: int
    """The number of the game's newest event, so that the ETag changes when a combat ends."""
    items: list[Task]


class Proposals(Reply):
    items: list[Proposal]


class GameExport(Reply):
    format: int
    game: Game
    roster: Roster
    counters: Counters
    charts: dict[str, str]
    proposals: list[Proposal]
    records: list[Record]
    open_combats: list[PlayView]
    events: list[Event]
    checksum: str
    """Shows damage to the file. Only a mailed digest shows forgery."""
