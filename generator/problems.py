"""What is wrong with a publication, and where."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Literal

from generator.data_classes import immutable

Severity = Literal["error", "warning", "note"]


@immutable
class Problem:
    """`path` is relative to the publication. The message gives the cause, then what to do."""

    path: str
    line: int
    message: str
    severity: Severity = "error"

    def __str__(self) -> str:
        prefix = "" if self.severity == "error" else f"{self.severity}: "
        return f"{self.path}:{self.line}: {prefix}{self.message}"


class ProblemError(Exception):
    """Stops work that cannot go on. It carries the problems that no `Problems` holds yet."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Problems:
    """Collects problems, so that one run reports them all. Exact repeats are kept once."""

    def __init__(self, problems: Iterable[Problem] = ()) -> None:
        self._found = dict.fromkeys(problems)

    def __iter__(self) -> Iterator[Problem]:
        return iter(self._found)

    def extend(self, problems: Iterable[Problem]) -> None:
        self._found.update(dict.fromkeys(problems))

    def error(self, path: str, line: int, message: str) -> None:
        self.extend([Problem(path, line, message)])

    def warning(self, path: str, line: int, message: str) -> None:
        """Something that the editor can mend. It fails `--strict`."""
        self.extend([Problem(path, line, message, "warning")])

    def note(self, path: str, line: int, message: str) -> None:
        """Something merely true of the data. It never fails a build."""
        self.extend([Problem(path, line, message, "note")])

    def count(self, severity: Severity) -> int:
        return sum(problem.severity == severity for problem in self)

    def failed(self, *, strict: bool = False) -> bool:
        return self.count("error") > 0 or (strict and self.count("warning") > 0)

    def stop_if_failed(self, *, strict: bool = False) -> None:
        if self.failed(strict=strict):
            raise ProblemError


def out_of_memory(path: str = ".") -> Problem:
    advice = "Free some, use a larger machine, or leave out models, breakdowns or measures"
    return Problem(path, 1, f"the machine ran out of memory. No file is at fault. {advice}.")


def plural(count: int, noun: str) -> str:
    """`1 study`, `1,200 rows`: for messages, which are in English."""
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {re.sub(r'(?<=[^aeou])y$', 'ie', noun)}s"


def suggest(name: str, valid: Iterable[str], most: int = 12) -> str:
    """The end of a message about an unknown name: the nearest valid one, or else the list."""
    names = sorted(set(valid))
    folded = {candidate.casefold(): candidate for candidate in names}
    if nearest := get_close_matches(name.casefold(), folded, n=1):
        return f"Did you mean {folded[nearest[0]]!r}?"
    if not names:
        return "There is none to choose from."
    return f"Choose from: {', '.join(names[:most])}{', …' if len(names) > most else '.'}"
