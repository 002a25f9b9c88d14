"""Time and peak memory of a command."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

MARBRE = [sys.executable, "-m", "generator"]


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float  # resident, of the largest process


def measure(
    command: Sequence[str | Path], repeats: int, before: Callable[[], object] = lambda: None
) -> Timing:
    """The median time and the highest memory."""
    runs = []
    for _ in range(repeats):
        before()
        runs.append(_run(command))
    return Timing(statistics.median(run.seconds for run in runs), max(run.megabytes for run in runs))


def _run(command: Sequence[str | Path]) -> Timing:
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            output.seek(0)
            sys.exit(f"{' '.join(map(str, command))} failed:\n{output.read().decode(errors='replace')}")
    return Timing(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)
