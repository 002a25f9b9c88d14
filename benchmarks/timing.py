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


def alternate(runs: Sequence[Callable[[], Timing]], repeats: int) -> list[Timing]:
    """The median time and highest memory of each. They take turns, so that a slow spell slows them all."""
    rounds = [[run() for run in runs] for _ in range(repeats)]
    return [
        Timing(statistics.median(t.seconds for t in timings), max(t.megabytes for t in timings))
        for timings in zip(*rounds, strict=True)
    ]


def measure(command: Sequence[str | Path], before: Callable[[], object] = lambda: None) -> Timing:
    before()
    os.sync()  # Or this run would pay for writing out the files of the last one.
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
