"""One writer at a time in a folder: a build in a publication, `collect` in a study."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

if sys.platform == "win32":
    import msvcrt
    import tempfile
    from hashlib import sha256

    def _open(folder: Path) -> int:
        name = sha256(os.fsencode(str(folder.resolve()).casefold())).hexdigest()[:16]
        return os.open(Path(tempfile.gettempdir(), f"marbre-{name}.lock"), os.O_RDWR | os.O_CREAT)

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
    """`waiting` is called if the folder is taken, and may raise. The system frees a killed holder's lock."""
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
