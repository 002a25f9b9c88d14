"""One build at a time in a publication."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

if sys.platform == "win32":
    import msvcrt
    import tempfile

    from generator.building.digests import key

    def _open(folder: Path) -> int:
        path = Path(tempfile.gettempdir(), f"marbre-{key(str(folder).casefold())[:16]}.lock")
        return os.open(path, os.O_RDWR | os.O_CREAT)

    def _acquire(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _open(folder: Path) -> int:
        # The folder itself is locked, so that a build that fails, or only checks, creates no file.
        return os.open(folder, os.O_RDONLY)

    def _acquire(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def locked(folder: Path, waiting: Callable[[], None]) -> Iterator[None]:
    """Wait for other builds of this folder. The system releases the lock of one that is killed."""
    import time

    descriptor = _open(folder)
    try:
        if not _try(descriptor):
            waiting()
            while not _try(descriptor):
                time.sleep(0.05)
        yield
    finally:
        os.close(descriptor)


def _try(descriptor: int) -> bool:
    try:
        _acquire(descriptor)
    except (BlockingIOError, PermissionError):
        return False
    return True
