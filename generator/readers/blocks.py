"""What every format gives: records in blocks, so that no file has to fit in memory."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import field, replace
from typing import Any
from zipfile import ZipFile

from generator import limits
from generator.config.folder import StudyFile, StudyFolder
from generator.config.source import Source
from generator.data_classes import immutable
from generator.problems import Problem, ProblemError, Problems
from generator.readers.logs.totals import LogTotal
from generator.readers.repeated_problems import RepeatedErrors

Record = dict[str, Any]
Progress = Callable[[int], object]


@immutable
class Block:
    """Records with their lines. `constants` are fields of all of them, and win over their own."""

    file: StudyFile
    format: str
    records: list[Record]
    lines: Sequence[int]
    totals: Sequence[LogTotal] = ()
    constants: Mapping[str, str] = field(default_factory=dict)


@immutable
class Input:
    """One file being read, with all that its reader needs."""

    file: StudyFile
    folder: StudyFolder
    source: Source
    problems: Problems
    errors: RepeatedErrors
    progress: Progress | None = None
    captured: Mapping[str, str] = field(default_factory=dict)
    wanted: Collection[str] | None = ()  # the paths that every row must have; None when rows are wanted whole
    archive: ZipFile | None = None  # the file, open, while one of its members is read
    member: str | None = None

    @property
    def constants(self) -> dict[str, str]:
        return {**self.captured, **self.source.constants}

    @property
    def unwatched(self) -> "Input":
        """For a second look at the file, which must not move the progress bar."""
        return replace(self, progress=None)

    def refusal(self, line: int, message: str) -> ProblemError:
        """Raise this to give up on the file. The other files are still read."""
        return ProblemError(Problem(self.file.relpath, line, message))

    def error(self, kind: str, line: int, message: str | Callable[[], str]) -> None:
        self.errors.error((kind, self.file.name), self.file.relpath, line, message)
        if self.errors.count((kind, self.file.name)) >= limits.FAULTS:
            raise self.refusal(
                line, f"after {limits.FAULTS:,} such errors, the rest of this file was not read."
            )

    def note(self, line: int, message: str) -> None:
        self.problems.note(self.file.relpath, line, message)

    def report_empty(self) -> None:
        """A failed export would drop its model unseen."""
        self.problems.warning(self.file.relpath, 1, "this file has no rows. Export it again, or remove it.")
