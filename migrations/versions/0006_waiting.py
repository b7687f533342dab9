"""Find what waits for a seat without reading the rest of its game."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("combats", sa.Column("void_by", sa.String))
    asker = "json_extract(CAST(summary AS TEXT), '$.void_request.by')"
    op.execute(f"UPDATE combats SET void_by = {asker} WHERE {asker} IS NOT NULL")  # noqa: S608
    op.create_index(
        "ix_combats_void",
        "combats",
        ["game_id", "void_by"],
        sqlite_where=sa.text("void_by IS NOT NULL"),
    )
    op.create_index("ix_proposals_status", "proposals", ["game_id", "status"])
    op.create_index("ix_proposals_number", "proposals", ["game_id", "number"])
