"""The majority vote, as one more column that is never ranked."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from generator.answers import frames
from generator.answers.citing import QUOTES, cite_answers
from generator.measures.citations import Citation
from generator.measures.table import as_category, as_dimension
from generator.problems import Problem, ProblemError
from generator.readers.context import Context
from generator.stats.bootstrap import Indices

MAJORITY = "majority"
NAMES = {"model": {MAJORITY: "Vote majoritaire"}}
FEWEST_VOTERS = 3
_VOTING = ("main_run", "main_repeat", "paired")


def wanted(context: Context, setting: bool | None, frame: pd.DataFrame) -> bool:
    """Whether to show the vote: as study.yaml says, or else when there are enough models."""
    models = frame["model"].cat.categories
    shown = len(models) >= FEWEST_VOTERS if setting is None else setting
    if shown and MAJORITY in models:
        message = "a model is called 'majority', like the vote. Rename it, or write `majority: false`."
        raise ProblemError(Problem(*context.at("majority"), message))
    return shown


def with_majority(
    frame: pd.DataFrame,
    on: Sequence[str],
    keep: Sequence[str],
    unit: str = "item",
    abstain: Sequence[str] = (),
) -> pd.DataFrame:
    """Add a row for each unit, flagged `extra`, where the columns `on` hold what most main runs say.

    Nulls and the values in `abstain` do not vote. A tie gives null, or False in a flag column. The new rows
    copy the columns in `keep`, which describe the unit; their other flags are False, and the rest is null.
    """
    rows = np.flatnonzero(frames.all_set(frame, _VOTING))
    firsts, units = frames.distinct(as_dimension(frame[unit]).codes[rows].astype(np.intp))
    picked, size = np.concatenate([np.arange(len(frame)), rows[firsts]]), len(firsts)
    columns: dict[str, Any] = {}
    for name in map(str, frame.columns):
        column = frame[name]
        if name in on:
            column = column if column.dtype == bool else as_category(column)
            columns[name] = _joined(column, _winners(column, rows, units, size, abstain))
        elif name in (unit, *keep, *_VOTING):
            columns[name] = pd.Series(column.array.take(picked), dtype=column.dtype, copy=False)
        elif name == "model":
            column = as_category(column).cat.add_categories(MAJORITY)
            columns[name] = _joined(column, np.full(size, len(column.cat.categories) - 1))
        else:
            columns[name] = _padded(column, size)
    columns["extra"] = np.arange(len(picked)) >= len(frame)
    return pd.DataFrame(columns, copy=False)


def votes(frame: pd.DataFrame, unit: str = "item") -> list[Citation]:
    """For the rows of the vote, if the frame has them, what each voter answered."""
    if "extra" not in frame:
        return []
    rows = np.flatnonzero(frames.all_set(frame, _VOTING) & ~frame["extra"].to_numpy())
    voters = frame.filter([unit, "model", "raw", "file", "line", QUOTES]).take(rows)
    return [cite_answers("vote", "Votes", voters, [unit], {"extra": [True]}, "model")]


def _winners(
    column: "pd.Series[Any]", rows: Indices, units: Indices, size: int, abstain: Sequence[str]
) -> Indices:
    """For each unit, the code of the value with the most votes, or -1."""
    if column.dtype == bool:
        codes, silent, width = column.to_numpy()[rows].astype(np.intp), [], 2
    else:
        values = column.cat.categories.tolist()
        codes, width = frames.codes_of(column)[rows], max(len(values), 1)
        silent = [place for place, value in enumerate(values) if value in abstain]
    cast = (codes >= 0) & ~np.isin(codes, silent)
    ballots, sizes = np.unique(units[cast] * width + codes[cast], return_counts=True)
    voted, most = ballots // width, np.zeros(size, dtype=np.intp)
    np.maximum.at(most, voted, sizes)
    leading, winners = sizes == most[voted], np.full(size, -1)
    winners[voted[leading]] = ballots[leading] % width
    return np.where(np.bincount(voted[leading], minlength=size) == 1, winners, -1)


def _joined(column: "pd.Series[Any]", codes: Indices) -> Any:
    if not isinstance(column.dtype, pd.CategoricalDtype):
        return np.concatenate([column.to_numpy(), codes == 1])
    every = np.concatenate([frames.codes_of(column), codes])
    return pd.Categorical.from_codes(every, dtype=column.dtype, validate=False)


def _padded(column: "pd.Series[Any]", size: int) -> Any:
    nothing = np.full(size, -1)
    if column.dtype == bool or isinstance(column.dtype, pd.CategoricalDtype):
        return _joined(column, nothing)
    nullable = column.astype("Int64") if column.dtype.kind in "iu" else column
    padded = nullable.array.take(np.concatenate([np.arange(len(column)), nothing]), allow_fill=True)
    return pd.Series(padded, dtype=nullable.dtype, copy=False)
