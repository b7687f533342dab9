"""The lock that makes several processes on one database take turns."""

from pathlib import Path

from filelock import FileLock


def writers_lock(path: Path, timeout: float) -> FileLock:
    """Held round every write, so that a second server or a command on this file is safe.

    SQLite's own lock ends before the checkpoint that follows a commit, and versions before 3.51.3
    can corrupt the log if another connection writes just then.
    """
    # On Windows the file would otherwise be deleted and made again at every commit, and a
    # deletion that a virus scanner holds up can refuse the next writer.
    return FileLock(
        f"{path.resolve()}.lock", timeout, mode=0o600, thread_local=False, preserve_lock_file=True
    )
