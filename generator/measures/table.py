"""A verdict table's DataFrame, as the arrays that statistics need."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from generator.limits import NUMBER
from generator.measures.declare import Verdicts
from generator.problems import suggest
from generator.readers.values import as_text
from generator.stats.bootstrap import Indices
from generator.stats.recipe import DeclarationError
from generator.stats.table import ArrayTable, Dimension, Flags, Numbers, combined, recoded

__all__ = [
    "DeclarationError",
    "Flags",
    "Table",
    "as_category",
    "as_dimension",
    "by_length",
    "combined",
    "natural",
]

RUN_DIMENSIONS = ("prompt", "repeat")


def by_length(ids: Iterable[str]) -> list[str]:
    """Puts t2 before t10 at little cost."""
    return sorted(sorted(ids), key=len)


def natural(text: str) -> tuple[list[str | int], str]:
    """A sort key that puts 2 before 10."""
    parts = re.split(r"([0-9]{1,18})", text.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], text


def as_category(column: "pd.Series[Any]") -> "pd.Series[Any]":
    """`astype` is slow even when it has nothing to do."""
    return column if isinstance(column.dtype, pd.CategoricalDtype) else column.astype("category")


def as_dimension(column: "pd.Series[Any]") -> Dimension:
    """A column as text, in the order of its categories or else in natural order."""
    array = column.array
    if isinstance(array, pd.Categorical):
        codes, found = array.codes, array.categories.tolist()
        if array.categories.inferred_type == "string" and "" not in found:
            return Dimension(codes, found)
    else:
        codes, distinct = pd.factorize(column)
        found = distinct.tolist()
    texts = [value if isinstance(value, str) else as_text(value) for value in found]
    values = [text for text in dict.fromkeys(texts) if text]
    if not isinstance(array, pd.Categorical):
        values.sort(key=natural)
    return Dimension(codes if values == texts else recoded(codes, texts, values), values)


class Table(ArrayTable):
    def __init__(self, verdicts: Verdicts, orders: Mapping[str, Sequence[str]] = {}) -> None:
        """`orders` gives, for some dimensions, the values that come first."""
        frame = verdicts.frame
        super().__init__(len(frame), set(map(str, frame.columns)), verdicts.unit, verdicts.cluster)
        self.verdicts, self._orders = verdicts, orders
        self._added: dict[str, Numbers] = {}

    def check(self) -> None:
        verdicts = self.verdicts
        if not re.fullmatch(r"[\w-]+", verdicts.name):
            raise DeclarationError(f"{verdicts.name!r} also names a file: use letters, digits, - and _ only.")
        if len(self.columns) < len(verdicts.frame.columns):
            raise DeclarationError(f"the table {verdicts.name!r} has two columns of one name. Drop one.")
        for name in (verdicts.cluster or verdicts.unit, *verdicts.headings, *verdicts.errors):
            if name not in self.columns:
                self.column(name)
        if self.units.min(initial=0) < 0:
            raise DeclarationError(f"some rows of the table {verdicts.name!r} have no {verdicts.unit}.")

    def column(self, name: str) -> "pd.Series[Any]":
        if name not in self.columns:
            hint = suggest(name, self.columns)
            raise DeclarationError(f"the table {self.verdicts.name!r} has no column {name!r}. {hint}")
        return self.verdicts.frame[name]

    def _read_dimension(self, name: str) -> Dimension:
        found = as_dimension(self.column(name))
        first = [value for value in self._orders.get(name, ()) if value in found.values]
        values = list(dict.fromkeys([*first, *found.values]))
        return Dimension(recoded(found.codes, found.values, values), values) if first else found

    def _read_numbers(self, name: str) -> Numbers:
        return _as_numbers(self.column(name))

    def _read_identities(self, name: str) -> Indices:
        dimension = as_dimension(as_category(self.column(name)))
        used = np.flatnonzero(np.bincount(dimension.padded().codes)[1:]).tolist()
        order = by_length(map(dimension.values.__getitem__, used))
        return recoded(dimension.codes, dimension.values, order).astype(np.intp)

    def add(self, name: str, values: Numbers) -> str:
        """Give the table a column that a trace needs, and return its name."""
        while name in self.columns or (name in self._added and not np.array_equal(self._added[name], values)):
            name += "_"
        self._added[name] = self._numbers[name] = values
        return name

    @cached_property
    def run_dimensions(self) -> tuple[str, ...]:
        """Those of prompt and repeat that take several values."""
        present = (name for name in RUN_DIMENSIONS if name in self.columns)
        return tuple(name for name in present if self.column(name).nunique() > 1)

    def finished(self) -> Verdicts:
        """The verdicts with the added columns, by run and then by unit."""
        frame = self.verdicts.frame.assign(**self._added) if self._added else self.verdicts.frame
        runs = [self.dimension(name).padded() for name in ("model", *RUN_DIMENSIONS) if name in self.columns]
        key = combined(runs, self.size) * (self.size + 1) + self.units
        if (key[1:] < key[:-1]).any():
            frame = frame.take(np.argsort(key, kind="stable"))
        return replace(self.verdicts, frame=frame.reset_index(drop=True))


def _as_numbers(column: "pd.Series[Any]") -> Numbers:
    if column.dtype == bool:
        return column.to_numpy()
    try:
        if pd.api.types.infer_dtype(column) in ("string", "mixed", "mixed-integer") and column.notna().any():
            raise TypeError
        numbers = column.to_numpy(dtype=np.float64, na_value=np.nan)
    except (TypeError, ValueError):
        raise DeclarationError(f"the column {column.name!r} must hold numbers, or True and False.") from None
    if (np.isfinite(numbers) & (np.abs(numbers) > NUMBER)).any():
        raise DeclarationError(f"the column {column.name!r} holds a number over {NUMBER:g}. Rescale it.")
    return numbers == 1 if ((numbers == 0) | (numbers == 1)).all() else numbers
