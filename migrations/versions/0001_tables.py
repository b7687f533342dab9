"""Create the tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _text(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.String, nullable=False) for name in names]


def _json(*names: str) -> list[sa.Column[bytes]]:
    return [sa.Column(name, sa.LargeBinary, nullable=False) for name in names]


def _id() -> sa.Column[str]:
    return sa.Column("id", sa.String, primary_key=True)


def _seq() -> sa.Column[int]:
    return sa.Column("seq", sa.Integer, primary_key=True)


def _game(nullable: bool) -> sa.Column[str]:
    return sa.Column("game_id", sa.String, sa.ForeignKey("games.id"), nullable=nullable, index=True)


def _unique_id() -> sa.Column[str]:
    return sa.Column("id", sa.String, nullable=False, unique=True, index=True)


def upgrade() -> None:
    book_game = sa.Column("game_id", sa.String)
    op.create_table("books", _id(), book_game, *_text("name", "stamp"), *_json("document"))
    op.create_table("games", _id(), *_json("document"))
    op.create_table("tokens", _id(), _game(False), *_text("side", "name", "created_at"))
    op.create_table(
        "combats",
        _seq(),
        _unique_id(),
        _game(True),
        sa.Column("book_id", sa.String, sa.ForeignKey("books.id")),
        *_text("status"),
        *_json("summary", "ledger", "view", "play"),
    )
    with_book = sa.text("book_id IS NOT NULL")
    op.create_index("ix_combats_book_id", "combats", ["book_id"], sqlite_where=with_book)
    number = sa.Column("number", sa.Integer)
    op.create_table("proposals", _seq(), _game(False), number, *_text("status"), *_json("document"))
    op.create_table("designations", _seq(), _unique_id(), _game(True), *_json("document"))
    op.create_table("attempts", _id(), *_text("body", "salt", "made"))
