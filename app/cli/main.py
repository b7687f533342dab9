"""Arguments. A command's module is loaded only when it runs, so that each starts quickly."""

import argparse
import gc
import io
import os
import pkgutil
import sys
from collections.abc import Collection, Sequence
from pathlib import Path

from platformdirs import user_data_path

from ..errors import Refusal
from ..version import VERSION
lazy from ..procedures.registry import CHARTS, PROCEDURES, SEATS

REFUSED, QUESTION, INTERRUPTED = 1, 3, 130
EXIT_CODES = "exit codes: 0 done, 1 refused or not verified, 2 bad usage, 3 a question is open"


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 65536):
        raise argparse.ArgumentTypeError("a port is a number up to 65535")
    return int(text)


def _one_of(names: Collection[str], text: str) -> str:
    if (name := text.lower().replace("-", "_")) not in names:
        raise argparse.ArgumentTypeError(f"choose from {', '.join(names)}")
    return name


def _chart(text: str) -> str:
    return _one_of(CHARTS, text)


def _side(text: str) -> str:
    return _one_of(SEATS, text)


def _procedure(text: str) -> str:
    return _one_of(PROCEDURES, text)


def parser() -> argparse.ArgumentParser:
    default = os.environ.get("WIF_KAMIKAZE_DATABASE") or user_data_path("wif-kamikaze") / "wif.db"
    database = argparse.ArgumentParser(add_help=False)
    database.add_argument(
        "--database", type=Path, default=default, metavar="FILE", help="default: %(default)s"
    )
    service = argparse.ArgumentParser(add_help=False, parents=[database])
    service.add_argument("--url", help="a server; its key or token comes from WIF_KAMIKAZE_TOKEN")
    service.add_argument("--json", action="store_true", help="print the API's answer")
    combat = argparse.ArgumentParser(add_help=False, parents=[service])
    source = combat.add_mutually_exclusive_group(required=True)
    source.add_argument("file", nargs="?", help="the combat as JSON, or - for standard input")
    source.add_argument("--combat", metavar="ID", help="a stored combat instead")
    for side in ("axis", "allies"):
        about = "add units from a spreadsheet; may be repeated"
        combat.add_argument(f"--{side}", action="append", default=[], metavar="FILE", help=about)
    combat.add_argument("--charts", metavar="BOOK", help="a chart book's id, or practice")

    combat.add_argument("--procedure", type=_procedure, help="such as engagement; default: combat")
    game = argparse.ArgumentParser(add_help=False, parents=[service])
    game.add_argument("game", help="the id that follows /games/ in any link to the game")

    top = argparse.ArgumentParser(
        prog="wif-kamikaze",
        description="An unofficial referee for World in Flames combat with kamikazes.",
        epilog=EXIT_CODES,
    )
    top.add_argument("--version", action="version", version=VERSION)
    commands = top.add_subparsers(required=True, metavar="COMMAND")

    def command(
        under: argparse._SubParsersAction[argparse.ArgumentParser],
        name: str,
        run: str,
        about: str,
        *parents: argparse.ArgumentParser,
    ) -> argparse.ArgumentParser:
        made = under.add_parser(name, help=about, description=about, parents=parents)
        made.set_defaults(run=f"{__package__}.{run}")
        return made

    serve = command(commands, "serve", "serve:serve", "migrate the database and serve", database)
    serve.add_argument("--host", default="127.0.0.1", help="off loopback, set WIF_KAMIKAZE_API_KEY")
    serve.add_argument("--port", type=_port, default=8000)
    resolve = command(
        commands, "resolve", "combats:resolve", "resolve a combat, an engagement or a roll", combat
    )
    resolve.add_argument(
        "--answer", action="append", default=[], metavar="KEY=VALUE", help="may be repeated"
    )
    odds = command(commands, "odds", "combats:odds", "work out a combat's odds", combat)
    kind = odds.add_mutually_exclusive_group()
    kind.add_argument("--advice", action="store_true", help="rank the choices of kamikazes")
    kind.add_argument("--variants", action="store_true", help="compare the two variants")
    designate = command(commands, "designate", "combats:designate", "designate kamikazes", service)
    designate.add_argument("file", help="the designation as JSON, or - for standard input")

    join = command(commands, "join", "games:join", "take your seat in a game")
    join.add_argument("link", help="the invitation")
    join.set_defaults(json=False)
    command(commands, "turn", "games:turn", "attend to all that waits for you in a game", game)
    events = command(commands, "events", "games:events", "print a game's history", game)
    events.add_argument("--after", type=int, default=0, metavar="N", help="only later events")
    events.add_argument("--follow", action="store_true", help="and then each as it happens")
    orders = command(commands, "orders", "games:orders", "show or give your standing orders", game)
    orders.add_argument("file", nargs="?", help="new orders as JSON, or - for standard input")
    counters = command(commands, "counters", "games:counters", "show or change the counters", game)
    counters.add_argument("file", nargs="?", help="add these to your list: a spreadsheet or JSON")
    counters.add_argument(
        "--set", action="append", default=[], metavar="UNIT=STATE", help="such as essex=ready"
    )
    command(commands, "export", "games:export", "print a whole game, for verify", game)

    charts = commands.add_parser("charts", help="keep chart books")
    actions = charts.add_subparsers(required=True, metavar="ACTION")
    command(actions, "new", "charts:new", "make an empty book", service).add_argument("name")
    command(actions, "list", "charts:listing", "list the books", service)
    load = command(actions, "import", "charts:load", "load a book's file, or one chart", service)
    export = command(
        actions, "export", "charts:export", "print a book, or one chart, as CSV", service
    )
    template = command(actions, "template", "charts:template", "print an empty grid", service)
    for each in (load, export):
        each.add_argument("book", help="the book's id")
        each.add_argument("chart", type=_chart, nargs="?", help="default: the whole book")
    template.add_argument("chart", type=_chart, help="such as air_to_sea")
    load.add_argument("file", help="CSV, .xlsx, .ods or pasted text, or - for standard input")
    export.add_argument("--xlsx", type=Path, metavar="FILE", help="write a new workbook instead")

    verify = command(commands, "verify", "verify:verify_file", "check a record, offline")
    verify.add_argument(
        "file", help="a combat's record or a game's export, or - for standard input"
    )
    verify.add_argument("--digest", help="the digest from the report in your mail")
    backup = command(
        commands, "backup", "hosting:backup", "copy the database, even in use", database
    )
    backup.add_argument("file", type=Path, help="the new copy")
    restore = command(commands, "restore", "hosting:restore", "put a backup in its place", database)
    restore.add_argument("file", type=Path, help="the backup")
    link = command(commands, "new-link", "hosting:new_link", "replace a seat's lost link", database)
    link.add_argument("game", help="the id that follows /games/ in any link to the game")
    link.add_argument("side", type=_side, help="axis or allies")
    link.add_argument(
        "--address",
        default=os.environ.get("WIF_KAMIKAZE_URL") or "http://127.0.0.1:8000",
        help="where players reach the server; default: %(default)s",
    )
    test = command(commands, "mail-test", "hosting:mail_test", "check the settings for mail")
    test.add_argument("address", help="where to send a test mail")
    return top


def main(arguments: Sequence[str] | None = None) -> int:
    # Imports make many objects and few cycles, so most commands never need to collect.
    gc.set_threshold(1_000_000)
    options = parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        return int(pkgutil.resolve_name(options.run)(options) or 0)
    except (Refusal, OSError) as fault:
        print(f"wif-kamikaze: {fault}", file=sys.stderr)
        return REFUSED
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        # Or Python would look through every object once more as it exits.
        gc.freeze()
