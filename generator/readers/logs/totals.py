"""The totals that a log states, each beside what its rows give."""

import math
import statistics
from collections.abc import Iterable

from generator.data_classes import immutable


@immutable
class LogTotal:
    file: str  # the file of the rows
    relpath: str  # with `line`, where the total is stated
    line: int
    statistic: str  # "mean", "stderr", or the log's own word
    stated: float
    found: float | None  # None when only the harness's code could recompute it
    of: str = ""  # its metric, group or prompt
    pooled: float | None = None  # for a mean of tasks' means, what pooling their items gives

    @property
    def differs(self) -> bool:
        return self.found is not None and not agree(self.stated, self.found)


def agree(stated: float, found: float) -> bool:
    both_infinite = not math.isfinite(stated) and not math.isfinite(found)
    return both_infinite or math.isclose(stated, found, abs_tol=1e-6, rel_tol=1e-6)


def recompute(statistic: str, scores: Iterable[float | None]) -> float | None:
    """A mean, var, std or stderr, with n − 1. None for another statistic, or with no score."""
    known = [score for score in scores if score is not None]
    if not known or statistic not in ("mean", "var", "std", "stderr"):
        return None
    if not all(abs(score) < 1e150 for score in known):
        return math.inf
    mean = statistics.fmean(known)
    variance = math.fsum((score - mean) ** 2 for score in known) / max(len(known) - 1, 1)
    spreads = {"var": variance, "std": math.sqrt(variance), "stderr": math.sqrt(variance / len(known))}
    return spreads.get(statistic, mean)


def total(values: Iterable[float | None]) -> float | None:
    """The sum of those that are known, if any is."""
    known = [value for value in values if value is not None]
    return sum(known) if known else None
