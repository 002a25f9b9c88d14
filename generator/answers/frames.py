"""Rows as DataFrames that keep their file and line, and the checks that point back to them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from functools import partial
from itertools import count
from typing import Any, cast

import numpy as np
import pandas as pd

from generator.answers.citing import HANDED
from generator.config.source import Source
from generator.measures.table import Flags, as_dimension, by_length, combined, natural
from generator.problems import suggest
from generator.readers.columns import Columns
from generator.readers.context import Context, Keys
from generator.readers.repeated_problems import RepeatedErrors
from generator.readers.values import as_text
from generator.stats.bootstrap import Indices, ranks

ID_SEPARATOR = " / "
# Past this many distinct values, a column holds ids, and natural order would only cost time.
_MOST_SORTED_NATURALLY = 200


def factorized(values: Sequence[Hashable]) -> tuple[Indices, list[Any]]:
    """Codes and distinct values. pandas would confuse texts that differ after a NUL."""
    places: dict[Hashable, int] = defaultdict(count().__next__)
    return np.fromiter(map(places.__getitem__, values), np.intp, len(values)), list(places)


def categorical(values: Sequence[Any]) -> "pd.Categorical[Any]":
    """Values as text, with sorted categories. Null and empty text are missing."""
    types = set(map(type, values))
    # True and 1 are one key of a dict, and lists are none.
    if not (types <= {str, int, float, type(None)} or types <= {str, bool, type(None)}):
        values = list(map(as_text, values))
    codes, found = factorized(values)
    texts = list(map(as_text, found))
    names = set(texts) - {""}
    return from_codes(
        codes, texts, sorted(names, key=natural) if len(names) <= _MOST_SORTED_NATURALLY else by_length(names)
    )


def from_codes(codes: Any, texts: Sequence[str | None], categories: Sequence[str]) -> "pd.Categorical[Any]":
    """Row `i` holds `texts[codes[i]]`. A code of -1, or a text that is no category, is missing."""
    places = {name: place for place, name in enumerate(categories)}
    recoded = np.array([*(places.get(text or "", -1) for text in texts), -1], dtype=np.int32)[codes]
    return pd.Categorical.from_codes(recoded, pd.Index(list(categories), dtype=object), validate=False)


def codes_of(column: "pd.Series[Any]") -> Indices:
    return cast("pd.Categorical[Any]", column.array).codes.astype(np.intp)


def all_set(frame: pd.DataFrame, flags: Sequence[str]) -> Flags:
    """The rows that have each of these flags, among those that the frame has."""
    found = np.ones(len(frame), dtype=bool)
    for name in (name for name in flags if name in frame):
        found &= frame[name].to_numpy(dtype=bool)
    return found


def objects(values: Sequence[Any]) -> "pd.Series[Any]":
    """A column of values left as they are."""
    return pd.Series(np.fromiter(values, object, len(values)), dtype=object, copy=False)


def id_fields(paths: Sequence[str]) -> dict[str, str]:
    """The fields to read for an item's id, which `item_ids` then joins."""
    return {f"item {place}": path for place, path in enumerate(paths)}


def item_ids(columns: Columns, paths: Sequence[str]) -> "pd.Categorical[Any]":
    names = list(id_fields(paths))
    if len(names) == 1:
        return categorical(columns[names[0]])
    parts = zip(*map(columns.texts, names), strict=True)
    return categorical([ID_SEPARATOR.join(some) if all(some) else "" for some in parts])


def places(columns: Columns) -> dict[str, Any]:
    codes, files = factorized(columns.file)
    return {"file": from_codes(codes, files, sorted(files)), "line": np.array(columns.line, dtype=np.int64)}


def load_rows(
    context: Context,
    source: Source,
    key: Keys,
    *,
    item: Sequence[str] = (),
    texts: Mapping[str, str] = {},
    values: Mapping[str, str] = {},
    optional: Collection[str] = (),
) -> pd.DataFrame:
    """A corpus or a gold file, with `file`, `line` and the wanted columns (names to paths).

    `item` and `texts` become categorical, and `values` stay as they are. An `optional` field that no row
    has gives no column.
    """
    columns = context.columns(source, {**id_fields(item), **texts, **values}, key, optional)
    found: dict[str, Any] = {"item": item_ids(columns, item)} if item else {}
    found |= {name: categorical(columns[name]) for name in texts if name in columns}
    found |= {name: objects(columns[name]) for name in values if name in columns}
    found |= {HANDED: objects(rows)} if (rows := context.handed_rows(source)) else {}
    frame = pd.DataFrame(found | places(columns))
    if item:
        refuse_empty(context, frame, "item", ID_SEPARATOR.join(item))
    return frame


def refuse(
    context: Context, frame: pd.DataFrame, rows: Flags | Indices, message: Callable[[int], str]
) -> None:
    """Report the first few of these rows and count the rest. `message` gets the row's position."""
    if not (positions := (np.flatnonzero(rows) if rows.dtype == bool else rows).tolist()):
        return
    files, lines = frame["file"].array, frame["line"].array
    with RepeatedErrors(context.problems) as errors:
        for row in positions:
            errors.error(message, *context.place(str(files[row]), lines[row]), partial(message, row))


def place_of(context: Context, frame: pd.DataFrame, position: int) -> tuple[str, int]:
    return context.place(str(frame["file"].iloc[position]), frame["line"].iloc[position])


def where(context: Context, frame: pd.DataFrame, position: int) -> str:
    return "{}:{}".format(*place_of(context, frame, position))


def refuse_empty(context: Context, frame: pd.DataFrame, column: str, path: str) -> None:
    empty = pd.isna(frame[column].array)
    refuse(
        context, frame, empty, lambda _: f"{path!r} is empty, but every row needs its {column}. Fill it in."
    )


def refuse_unknown(context: Context, frame: pd.DataFrame, known: Collection[str], fault: str) -> None:
    """Report the rows whose item is not among `known`. Its id follows `fault`."""
    ids = frame["item"].array
    unknown = ~frame["item"].isin(list(known)).to_numpy()
    refuse(context, frame, unknown, lambda row: f"{fault} {ids[row]!r}. {suggest(ids[row], known)}")


def identities(frame: pd.DataFrame, names: Sequence[str]) -> Indices:
    """One code for each combination of these columns, where a missing value is a value."""
    return combined((as_dimension(frame[name]).padded() for name in names), len(frame))


def distinct(keys: Indices) -> tuple[Indices, Indices]:
    """The first row of each key, in the order of the keys; and each row's place in that order."""
    if not len(keys) or keys.min() < 0 or keys.max() > len(keys):
        return np.unique(keys, return_index=True, return_inverse=True)[1:]
    # Small keys need no sorting.
    places, size = ranks(keys)
    firsts = np.full(size, len(keys))
    np.minimum.at(firsts, places, np.arange(len(keys)))
    return firsts, places


def first_alike(keys: Indices) -> Indices:
    """For each row, the position of the first one with the same key."""
    firsts, places = distinct(keys)
    return firsts[places]


def refuse_duplicates(context: Context, frame: pd.DataFrame, names: Sequence[str], advice: str) -> None:
    """Two rows that agree on all these columns are refused, with the line of each."""
    firsts = first_alike(identities(frame, names))

    def message(position: int) -> str:
        said = ", ".join(
            f"{name} {frame[name].iloc[position]!r}" for name in names if pd.notna(frame[name].iloc[position])
        )
        return f"a second row for {said}; the first is at {where(context, frame, firsts[position])}. {advice}"

    refuse(context, frame, firsts != np.arange(len(frame)), message)


def refuse_conflicts(context: Context, frame: pd.DataFrame, column: str, what: str) -> None:
    """A column that describes the item must be the same in all its rows."""
    firsts, codes = first_alike(codes_of(frame["item"])), codes_of(frame[column])

    def message(position: int) -> str:
        here, there = (as_text(frame[column].iloc[row]) for row in (position, firsts[position]))
        return (
            f"item {frame['item'].iloc[position]!r} has the {what} {here!r} here and {there!r} at "
            f"{where(context, frame, firsts[position])}. Make them agree; if these are two items, "
            "add to `fields.item` the field that tells them apart."
        )

    refuse(context, frame, codes != codes[firsts], message)


def looked_up(items: "pd.Series[Any]", table: pd.DataFrame, column: str) -> "pd.Categorical[Any]":
    """For each of `items`, a categorical column of a table that has one row for each item."""
    known = dict(zip(table["item"].tolist(), table[column].tolist(), strict=True))
    texts = [known.get(item) for item in items.cat.categories.tolist()]
    return from_codes(codes_of(items), texts, table[column].cat.categories.tolist())
