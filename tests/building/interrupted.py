"""Run as a script: builds copies of a publication, each stopped at a different write.

Arguments: the publication, a folder for the copies, and "kill" or "full". Each build is a fork of this
process, so that a hundred of them cost less than a few start-ups.
"""

import errno
import os
import shutil
import signal
import sys
from pathlib import Path

from generator.cli import cli

WRITES = {"os.rename", "os.link", "os.mkdir", "os.remove", "os.rmdir", "ctypes.dlopen"}
NEEDS_SPACE = {"open", "os.mkdir"}


def build(root, stop_at=None, fault="kill"):
    """The exit code of a build whose write number `stop_at` fails, and the paths that it wrote."""
    reader, writer = os.pipe()
    if child := os.fork():
        os.close(writer)
        with os.fdopen(reader) as written:
            return written.read().splitlines(), os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    count = 0

    def watch(event, arguments):
        nonlocal count
        if event in WRITES or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)):
            os.write(writer, f"{event} {arguments[0]}\n".encode())
            count += 1
            if stop_at and count >= stop_at and fault == "kill":
                os.kill(os.getpid(), signal.SIGKILL)
            if stop_at and count >= stop_at and event in NEEDS_SPACE:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(arguments[0]))

    sys.addaudithook(watch)
    try:
        cli(["build", "--root", str(root)])
    except SystemExit as stop:
        os._exit(stop.code)
    os._exit(99)


def main(source, copies, fault):
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})  # One process, so that writes can be counted.
    sys.dont_write_bytecode = True
    cli(["build", "--root", shutil.copytree(source, copies / "whole")], standalone_mode=False)
    written, _ = build(shutil.copytree(source, copies / "counted"))
    frozen = [n for n, line in enumerate(written, 1) if "/data/" in line or line.startswith("ctypes")]
    spread = range(1, len(written), len(written) // 10)
    for point in sorted({*spread, *frozen, frozen[-1] + 1, frozen[-1] + 2, len(written)}):
        _, code = build(shutil.copytree(source, copies / f"stopped-{point}"), point, fault)
        (copies / f"code-{point}").write_text(str(code))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
