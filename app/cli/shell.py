"""Commands that are printed for a player to paste."""

import os
import re
import shlex

WINDOWS = os.name == "nt"
PYTHON = "py" if WINDOWS else "python3"


def command_line(words: list[str]) -> str:
    if not WINDOWS:
        return shlex.join(words)
    # Both cmd and PowerShell read double quotes. subprocess.list2cmdline would leave & bare.
    return " ".join(word if re.fullmatch(r"[\w.:/\\=-]+", word) else f'"{word}"' for word in words)
