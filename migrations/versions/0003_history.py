"""Keep each game's history, the nonces that it has seen, and who has saved his link."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "events",
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("game_id", sa.String, sa.ForeignKey("games.id"), nullable=False),
        sa.Column("n", sa.Integer, nullable=False),
        sa.Column("document", sa.LargeBinary, nullable=False),
    )
    op.create_index("ix_events_game_id_n", "events", ["game_id", "n"], unique=True)
    op.create_table("nonces", sa.Column("id", sa.String, primary_key=True))
    op.add_column("tokens", sa.Column("saved_at", sa.String))
