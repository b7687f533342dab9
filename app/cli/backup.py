"""wif-kamikaze backup"""

from argparse import Namespace

from ..store.files import back_up


def backup(options: Namespace) -> None:
    back_up(options.database, options.file)
    print(f"Copied {options.database} to {options.file}.")
