"""Alembic's entry point, for store/upgrade.py and for the alembic command."""

from typing import Any, Literal

from alembic import context
from alembic.migration import MigrationContext
from alembic.operations import MigrationScript, Operations
from sqlalchemy import Connection, create_engine
from sqlmodel import AutoString, SQLModel

import wif_kamikaze.store.tables  # noqa: F401 - fills the metadata


def migrate_scratch(connection: Connection) -> None:
    """A new revision is what the tables have beyond all the revisions so far."""
    scratch = MigrationContext.configure(connection)
    with Operations.context(scratch):
        for revision in reversed(list(context.script.walk_revisions())):
            revision.module.upgrade()
    scratch.stamp(context.script, "head")


def number(_: MigrationContext, __: object, scripts: list[MigrationScript]) -> None:
    """Numbers sort, which is how a database from a newer release is known."""
    scripts[0].rev_id = f"{int(context.script.get_current_head() or 0) + 1:04}"


def render(_: str, item: Any, __: object) -> str | Literal[False]:
    """Alembic would name SQLModel's string type without importing it."""
    return f"sa.String({item.length or ''})" if isinstance(item, AutoString) else False


def run(connection: Connection) -> None:
    context.configure(
        connection=connection,
        target_metadata=SQLModel.metadata,
        render_as_batch=True,
        render_item=render,
        process_revision_directives=number,
    )
    with context.begin_transaction():
        context.run_migrations()


# store/upgrade.py opens the connection and owns the transaction. The command brings none.
if given := context.config.attributes.get("connection"):
    run(given)
else:
    with create_engine("sqlite://").connect() as in_memory:
        migrate_scratch(in_memory)
        run(in_memory)
