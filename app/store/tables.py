"""The tables. Columns are what queries need; the rest of each thing is a JSON document."""

from sqlalchemy import text
from sqlmodel import Field, Index, SQLModel


class BookRow(SQLModel, table=True):
    __tablename__ = "books"
    id: str = Field(primary_key=True)
    game_id: str | None = None
    name: str
    # New with every change, so that a parsed copy is known to be current.
    stamp: str
    document: bytes


class GameRow(SQLModel, table=True):
    __tablename__ = "games"
    id: str = Field(primary_key=True)
    document: bytes


class TokenRow(SQLModel, table=True):
    __tablename__ = "tokens"
    # The token's SHA-256.
    id: str = Field(primary_key=True)
    game_id: str = Field(foreign_key="games.id", index=True)
    # A watch token has "watch:" before the side that issued it.
    side: str
    name: str
    created_at: str
    # When its holder said that he had saved his private link.
    saved_at: str | None = None


class PlayRow(SQLModel, table=True):
    """One run of any procedure."""

    __tablename__ = "combats"
    __table_args__ = (
        Index("ix_combats_book_id", "book_id", sqlite_where=text("book_id IS NOT NULL")),
        Index("ix_combats_procedure", "game_id", "procedure"),
        Index("ix_combats_status", "game_id", "status"),
        Index("ix_combats_void", "game_id", "void_by", sqlite_where=text("void_by IS NOT NULL")),
    )
    seq: int | None = Field(default=None, primary_key=True)
    id: str = Field(unique=True, index=True)
    game_id: str | None = Field(default=None, foreign_key="games.id", index=True)
    book_id: str | None = Field(default=None, foreign_key="books.id")
    status: str
    procedure: str
    # The seat that is asking to void it.
    void_by: str | None = None
    # Small columns come first: SQLite reads through the earlier ones to reach a later one.
    summary: bytes
    # The chart cells that it used, and the units that it ties up.
    ledger: bytes
    # The public answer, serialised once and never recomputed.
    view: bytes
    # The state, the seed and each seat's secrets.
    play: bytes


class ProposalRow(SQLModel, table=True):
    __tablename__ = "proposals"
    __table_args__ = (
        Index("ix_proposals_status", "game_id", "status"),
        Index("ix_proposals_number", "game_id", "number"),
    )
    seq: int | None = Field(default=None, primary_key=True)
    game_id: str = Field(foreign_key="games.id", index=True)
    number: int | None = None
    status: str
    document: bytes


class DesignationRow(SQLModel, table=True):
    __tablename__ = "designations"
    seq: int | None = Field(default=None, primary_key=True)
    id: str = Field(unique=True, index=True)
    game_id: str | None = Field(default=None, foreign_key="games.id", index=True)
    document: bytes


class CounterRow(SQLModel, table=True):
    __tablename__ = "counters"
    # The list's name, and the unit's id in lower case.
    id: str = Field(primary_key=True)
    # The game's id and the side.
    list: str = Field(index=True)
    document: bytes


class IdempotencyRow(SQLModel, table=True):
    """A request that came with an Idempotency-Key."""

    __tablename__ = "attempts"
    id: str = Field(primary_key=True)
    body: str
    salt: str
    made: str


class EventRow(SQLModel, table=True):
    """One line of a game's history."""

    __tablename__ = "events"
    __table_args__ = (Index("ix_events_game_id_n", "game_id", "n", unique=True),)
    seq: int | None = Field(default=None, primary_key=True)
    game_id: str = Field(foreign_key="games.id")
    n: int
    document: bytes


class NonceRow(SQLModel, table=True):
    """A nonce that a game has seen, so that the host could know it."""

    __tablename__ = "nonces"
    # A digest of the game's id and the nonce.
    id: str = Field(primary_key=True)


class NoticesRow(SQLModel, table=True):
    """Where one token's holder wants to be told."""

    __tablename__ = "notices"
    id: str = Field(primary_key=True)
    game_id: str = Field(foreign_key="games.id", index=True)
    document: bytes


class OutboxRow(SQLModel, table=True):
    """A notice that has yet to be delivered."""

    __tablename__ = "outbox"
    id: str = Field(primary_key=True)
    # Notices to one place go one at a time.
    lane: str
    due: float = Field(index=True)
    document: bytes


class AllowanceRow(SQLModel, table=True):
    """The times at which something rationed was last done."""

    __tablename__ = "allowances"
    id: str = Field(primary_key=True)
    document: bytes
