"""Runs the steps of a build that the cache lacks, on every core."""

from collections.abc import Callable, Mapping
from dataclasses import astuple
from functools import cached_property, partial
from itertools import chain
from typing import Generic, TypeVar

import msgspec

from generator.build.cache import Blobs, CacheEntry, Files
from generator.build.request import Request
from generator.data_classes import immutable
from generator.digests import key
from generator.problems import Problem, ProblemError, Problems
from generator.workers import in_parallel

Value = TypeVar("Value")
Other = TypeVar("Other")
Work = Callable[[Blobs, Problems], tuple[Value | None, Files]]


@immutable
class Step(Generic[Value]):
    """`inputs` must cover all that `work` reads, but for Marbre's code."""

    inputs: tuple[object, ...]
    work: Work[Value]


@immutable
class Done(Generic[Value]):
    kind: type[Value]
    entry: CacheEntry
    blobs: Blobs

    @cached_property
    def value(self) -> Value | None:
        sha = self.entry["value"]
        return None if sha is None else msgspec.json.decode(self.blobs.read(sha), type=self.kind)

    def read(self, name: str, kind: type[Other]) -> Other:
        """One of its files, in JSON."""
        return msgspec.json.decode(self.blobs.read(self.files[name]), type=kind)

    @cached_property
    def digest(self) -> str:
        """Of the result itself, so that later steps stand when a rerun changes nothing."""
        return key(self.entry["value"], self.files)

    @property
    def files(self) -> Files:
        return self.entry["files"]

    @property
    def problems(self) -> list[Problem]:
        return [Problem(*fields) for fields in self.entry["problems"]]


def run_steps(
    request: Request,
    stage: str,
    kind: type[Value],
    steps: Mapping[str, Step[Value]],
    prepare: Callable[[list[str]], int] = lambda missing: int(len(missing) <= 2),
    finished: Callable[[str], None] = lambda name: None,
) -> dict[str, Done[Value]]:
    """The result of each step, by name.

    `prepare` gets the names of the missing steps, and says how many of them to run here before workers are
    forked for the others. By default, two steps are not worth a fork.
    """
    stored = request.cache
    keys = {name: key(request.snapshot.code, stage, name, step.inputs) for name, step in steps.items()}
    entries = {name: entry for name in steps if (entry := stored.get(keys[name]))}
    missing = [name for name in steps if name not in entries]
    here = prepare(missing) if missing else 0
    jobs = [partial(_run, steps[name].work, stored.blobs) for name in missing]
    results = chain((job() for job in jobs[:here]), in_parallel(jobs[here:]))
    for name, entry in zip(missing, results, strict=True):
        entries[name] = entry
        # An error may come from outside the inputs, such as a missing library: never remember one.
        if all(fields[-1] != "error" for fields in entry["problems"]):
            stored.put(keys[name], entry)
        finished(name)
    return {name: Done(kind, entries[name], stored.blobs) for name in steps}


def run_step(request: Request, stage: str, kind: type[Value], step: Step[Value]) -> Done[Value]:
    return run_steps(request, stage, kind, {"": step})[""]


def _run(work: Work[Value], blobs: Blobs) -> CacheEntry:
    problems = Problems()
    try:
        value, files = work(blobs, problems)
    except ProblemError as error:
        problems.extend(error.problems)
        value, files = None, {}
    stored = None if value is None else blobs.put(to_json(value))
    return {"value": stored, "files": files, "problems": [astuple(problem) for problem in problems]}


def to_json(value: object) -> bytes:
    return msgspec.json.encode(value, enc_hook=_plain)


def _plain(value: object) -> str:
    if isinstance(value, str):  # a subclass, as a name written in an expression is
        return str.__str__(value)
    raise TypeError(f"{type(value).__name__} cannot be the result of a step")
