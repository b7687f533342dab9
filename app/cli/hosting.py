"""wif-kamikaze backup, restore, new-link and mail-test: the host's commands."""

import sys
from argparse import Namespace
lazy import asyncio

from ..errors import Refusal, Unavailable
from ..store import backups
from ..store.files import alone, prepare
from ..store.ids import new_id
from ..text.words import listed
lazy from ..notify import mail
lazy from ..notify.failure import Undelivered
lazy from ..service import seats
lazy from ..service.notices import address_in
lazy from ..service.upkeep import upkeep
lazy from ..settings import Settings
lazy from ..store.notices import Letter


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


def mail_test(options: Namespace) -> None:
    settings = Settings.from_environment()
    if lacking := settings.mail_lacks:
        raise Refusal(f"Set {listed(lacking)} first.")
    lead = ["Your server can send mail."]
    letter = Letter(address_in(options.address), "A test", lead, ("/", "Check that this opens it"))
    try:
        asyncio.run(mail.send(settings, mail.compose(settings, new_id(), letter)))
    except Undelivered as failure:
        raise Refusal(f"{failure} ({failure.__cause__})") from None
    print(f"The mail server took a test mail for {letter.to}. Check that it arrives.")
