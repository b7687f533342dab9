"""Keep each game's counters, and find its waiting plays without reading the others."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "counters",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("list", sa.String, nullable=False, index=True),
        sa.Column("document", sa.LargeBinary, nullable=False),
    )
    op.create_index("ix_combats_status", "combats", ["game_id", "status"])
