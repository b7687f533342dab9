"""Runs the Alembic migrations, all in one transaction."""

import sqlite3

from alembic import command
from alembic.config import Config
from sqlalchemy import StaticPool, create_engine
from sqlalchemy.exc import DatabaseError

from ..documents import shipped
from ..errors import Unavailable


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(shipped("migrations")).replace("%", "%%"))
    return config


def upgrade(file: sqlite3.Connection) -> None:
    engine, config = (
        create_engine("sqlite://", creator=lambda: file, poolclass=StaticPool),
        alembic_config(),
    )
    try:
        with engine.connect() as connection:
            # A batch migration rebuilds its table, which would delete the children if this were on.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise Unavailable(
                    "The upgrade would break links in the database, so it was not made."
                )
            connection.commit()
    except DatabaseError as error:
        raise Unavailable(f"The database could not be upgraded: {error.orig}.") from error
