"""wif-kamikaze backup, restore and new-link: the host's commands, which work on the file."""

import sys
from argparse import Namespace

from ..errors import Unavailable
from ..service import seats
from ..service.upkeep import upkeep
from ..store import backups
from ..store.files import alone, prepare


def backup(options: Namespace) -> None:
    backups.back_up(options.database, options.file)
    print(f"Copied {options.database} to {options.file}.")


def restore(options: Namespace) -> None:
    kept = backups.restore(options.file, options.database)
    prepare(options.database)
    with alone(options.database) as session:
        upkeep(session)
    print(f"Restored {options.database} from {options.file}. Every game tells its players so.")
    if kept:
        print(f"What it replaced is kept as {kept}.")


def new_link(options: Namespace) -> None:
    if not options.database.is_file():
        raise Unavailable(f"There is no database at {options.database}.")
    prepare(options.database)
    with alone(options.database) as session:
        upkeep(session)
        token = seats.reissue(session, options.game, options.side, "the host issued it")
    print(
        "Send this to the seat's player, and ask him to replace it under My seat:", file=sys.stderr
    )
    print(f"{options.address.rstrip('/')}/games/{options.game}/seat#{token}")
