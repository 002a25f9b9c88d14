"""For kinds whose answer holds several units: a row for each, with its answer's run and place."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from generator.answers import frames
from generator.answers.citing import QUOTES
from generator.answers.runs import RUN
from generator.answers.text import Unreadable, read_json
from generator.measures.citations import Citation
from generator.measures.declare import Verdicts
from generator.problems import Problem, ProblemError
from generator.readers.context import Context

_CARRIED = ("item", *RUN, "prompt_hash", "main_run", "paired", "judged", "set_aside", "cluster")
_TYPES = {bool: bool, int: np.int64, float: np.float64}


def read_list(answer: str, path: str) -> list[Any] | Unreadable:
    """The list at `path` in an answer's JSON, or the answer itself when it is a list."""
    whole = read_json(answer)
    found = whole if isinstance(whole, list) else read_json(answer, path)
    return found if isinstance(found, list | Unreadable) else Unreadable("no_field")


def unfolded(
    context: Context,
    answers: pd.DataFrame,
    positions: Sequence[int],
    records: Sequence[Mapping[str, Any]],
    columns: Mapping[str, type],
    breakdowns: Collection[str] = (),
) -> pd.DataFrame:
    """A row for each record: its `columns`, and the run, place and breakdowns of its answer.

    Text is categorical and `object` stays as it is. A flag that a record lacks is false, and a count zero.
    """
    refuse_clashes(context, breakdowns, columns)
    carried = answers.filter(list(dict.fromkeys([*_CARRIED, *breakdowns, "file", "line", QUOTES])))
    frame = carried.take(np.array(positions, dtype=np.intp)).reset_index(drop=True)
    return frame.assign(**{name: _column(records, name, kind) for name, kind in columns.items()})


def table_of(records: Sequence[Mapping[str, Any]], columns: Mapping[str, type]) -> pd.DataFrame:
    return pd.DataFrame({name: _column(records, name, kind) for name, kind in columns.items()})


def _column(records: Sequence[Mapping[str, Any]], name: str, kind: type) -> Any:
    if kind in _TYPES:
        absent = None if kind is float else 0
        return np.array([record.get(name, absent) for record in records], dtype=_TYPES[kind])
    values = [record.get(name, "") for record in records]
    return frames.categorical(values) if kind is str else frames.objects(values)


def refuse_clashes(context: Context, breakdowns: Collection[str], columns: Collection[str]) -> None:
    for name in (name for name in breakdowns if name in columns):
        message = (
            f"this kind has a column of its own called {name!r}. Name the breakdown, as in "
            f"{{groupe: {name}}}."
        )
        raise ProblemError(Problem(*context.at("by"), message))


def verdicts(
    name: str,
    label: str,
    frame: pd.DataFrame,
    unit: str = "item",
    headings: Mapping[str, str] = {},
    errors: Mapping[str, str] = {},
    citations: Sequence[Citation] = (),
) -> Verdicts:
    """A verdict table that shows, of these headings and kinds of error, those that its frame has."""
    shown, flags = ({key: text for key, text in some.items() if key in frame} for some in (headings, errors))
    cluster = "cluster" if "cluster" in frame else None
    return Verdicts(name, label, frame, unit, cluster, shown, flags, citations=citations)


def of_first_model(frame: pd.DataFrame) -> Any:
    """Flag one row for each paired unit, so that units can be counted whatever the order of the files."""
    counted = frames.all_set(frame, ["paired", "main_run", "main_repeat"])
    items, models = frames.codes_of(frame["item"]), frames.codes_of(frame["model"])
    first = np.full(len(frame["item"].cat.categories), np.iinfo(np.intp).max)
    np.minimum.at(first, items[counted], models[counted])
    return counted & (models == first[items])
