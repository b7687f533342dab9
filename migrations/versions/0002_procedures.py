"""Name each row's procedure."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    # The table is rebuilt, so that the new column comes before the large ones.
    with op.batch_alter_table("combats", recreate="always") as combats:
        procedure = sa.Column("procedure", sa.String, nullable=False, server_default="combat")
        combats.add_column(procedure, insert_after="status")
    op.create_index("ix_combats_procedure", "combats", ["game_id", "procedure"])
