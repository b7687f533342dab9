"""wif-kamikaze verify"""

from argparse import Namespace

from ..service.verify import Mismatch, verify
from ..text.prose import printable
from .files import read_object
from .main import REFUSED

MOST_BYTES = 200_000_000


def verify_file(options: Namespace) -> int:
    try:
        findings = verify(read_object(options.file, MOST_BYTES), options.digest)
    except Mismatch as mismatch:
        print(f"The record does NOT hold. {printable(str(mismatch))}")
        return REFUSED
    print("The record holds.", *map(printable, findings), sep="\n")
    return 0
