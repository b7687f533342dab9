"""wif-kamikaze verify"""

from argparse import Namespace

from ..service.verify import Mismatch, verify
from .files import read_object
from .main import REFUSED

MOST_BYTES = 200_000_000


def verify_file(options: Namespace) -> int:
    try:
        findings = verify(read_object(options.file, MOST_BYTES), options.digest)
    except Mismatch as mismatch:
        # The message quotes a stranger's file, which must not steer the terminal.
        text = "".join(c if c.isprintable() else " " for c in str(mismatch))
        print(f"The record does NOT hold. {text}")
        return REFUSED
    print("The record holds.", *findings, sep="\n")
    return 0
