"""Whether a server is using the data folder. Servers share a lock on it, and a restore needs it alone."""

import contextlib
import fcntl
import os
from collections.abc import Iterator
from pathlib import Path

from ...engine.errors import InputError

UNFINISHED_RESTORE = "restore-unfinished"


def move_in(data_dir: Path) -> None:
    """For a server about to start. The lock lasts until it and its worker have ended."""
    lock = os.open(data_dir, os.O_RDONLY)
    os.set_inheritable(lock, True)
    if not _take(lock, fcntl.LOCK_SH):
        raise InputError(f"a restore or a prune is at work in {data_dir}; wait for it")
    if (data_dir / UNFINISHED_RESTORE).exists():
        raise InputError("a restore was cut short; run `qcade restore FILE --replace` again")


@contextlib.contextmanager
def vacancy(data_dir: Path) -> Iterator[bool]:
    """Whether no server is there. If none is, none can start meanwhile."""
    try:
        lock = os.open(data_dir, os.O_RDONLY)
    except OSError as error:
        raise InputError(f"cannot open the data folder {data_dir}: {error.strerror}") from None
    try:
        yield _take(lock, fcntl.LOCK_EX)
    finally:
        os.close(lock)


def _take(lock: int, kind: int) -> bool:
    try:
        fcntl.flock(lock, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
