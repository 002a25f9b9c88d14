"""Runs jobs on every core, in forked processes. Within a worker, jobs run one after the other."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import get_context, parent_process
from typing import Any, TypeVar

from generator.digests import cores

Result = TypeVar("Result")

# Forked workers inherit the jobs, which hold templates and other things that cannot be pickled.
_inherited: Sequence[Callable[[], Any]] = ()


def workers_for(jobs: int) -> int:
    """Forking is only safe on Linux, and only from a process with no other thread."""
    return min(cores(), jobs) if sys.platform == "linux" and threading.active_count() == 1 else 1


def in_parallel(jobs: Sequence[Callable[[], Result]]) -> Generator[Result, None, None]:
    """The result of each job, in order. It must be something that pickle can copy."""
    global _inherited
    if (workers := workers_for(len(jobs))) < 2:
        yield from (job() for job in jobs)
        return
    _inherited = jobs
    gc.freeze()  # Or each worker's collector would touch, and so copy, all of our memory.
    pool = ProcessPoolExecutor(workers, get_context("fork"), _start_worker)
    try:
        yield from pool.map(_run_inherited, range(len(jobs)))
    except BrokenProcessPool:
        # The system kills a process that takes too much memory, and does not say why.
        raise MemoryError("a worker was killed") from None
    finally:
        pool.shutdown(cancel_futures=True)
        gc.unfreeze()
        _inherited = ()


@contextmanager
def head_start(job: Callable[[], Result]) -> Iterator[Callable[[], Result | None]]:
    """Run a job on a spare core while the caller goes on. Gives a function that waits for its result.

    That is None if there is no spare core or the job failed: the caller then does the work, and meets the
    failure itself.
    """
    if workers_for(2) < 2:
        yield lambda: None
        return
    # Not a pool, whose threads would keep this process from forking again.
    context = get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def run() -> None:
        _start_worker()
        with suppress(Exception):
            sender.send(job())

    def result() -> Result | None:
        with suppress(EOFError, OSError):
            found: Result = receiver.recv()
            return found
        return None

    worker = context.Process(target=run)
    with sender:
        worker.start()
    try:
        yield result
    finally:
        worker.kill()
        worker.join()
        receiver.close()


def _run_inherited(index: int) -> Any:
    result = _inherited[index]()
    gc.collect(0)  # The next job reuses this one's memory, which is quicker than getting more.
    return result


def _start_worker() -> None:
    """A worker exits with its parent: if it outlived a killed build, it would hold the lock for ever."""

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=follow_parent, daemon=True).start()
