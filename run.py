"""Sets up .venv from the locked dependencies, then serves or tests.

python3 run.py serve [--port 8000 ...]     any wif-kamikaze command works here
python3 run.py test [pytest's options]
"""

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(lock: str) -> None:
    """Does nothing if this lock file is already installed."""
    wanted, stamp = (ROOT / lock).read_text(), VENV / lock
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing {lock} into {VENV} ...", file=sys.stderr)
    if not any(VENV.glob("requirements*.txt")):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # A lock file is complete, and it overrides one tool's upper limit on httpx.
    if subprocess.call([*pip, "--no-deps", "-r", lock, "-e", "."], cwd=ROOT):  # noqa: S603
        sys.exit("The set-up failed; pip's message is above.")
    stamp.write_text(wanted)


def wait_for(command: list[str]) -> int:
    """Windows cannot hand this process over to the command, so both get the console's Ctrl+C."""
    # On KeyboardInterrupt, subprocess would kill a server that was still finishing its commits.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)  # noqa: S603


def main() -> None:
    if sys.version_info < (3, 15):  # noqa: UP036 - this file runs before anything checks
        sys.exit("wif-kamikaze needs Python 3.15 or newer.")
    arguments = sys.argv[1:]
    if arguments[:1] == ["test"]:
        install("requirements-dev.txt")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "-n", "2", *arguments[1:]]
    else:
        install("requirements.txt")
        command = [str(PYTHON), "-m", "wif_kamikaze", *arguments]
    if os.name == "nt":
        sys.exit(wait_for(command))
    os.execv(command[0], command)  # noqa: S606


if __name__ == "__main__":
    main()
