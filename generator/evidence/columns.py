"""A verdict table as plain typed columns, the form that both evidence pages and CSVs are written from."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from itertools import count
from operator import length_hint
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from generator.data_classes import immutable
from generator.figures.model import Figures, Measure
from generator.french.words import capitalise
from generator.measures.declare import Verdicts
from generator.readers.values import as_text

Type = Literal["string", "boolean", "integer", "number"]
Codes = NDArray[np.signedinteger[Any]]

_TYPES: dict[str, Type] = {
    "boolean": "boolean",
    "integer": "integer",
    "floating": "number",
    "mixed-integer-float": "number",
}
_PYTHON: dict[Type, Callable[[Any], object]] = {"boolean": bool, "integer": int, "number": float}
_LARGEST_EXACT = 2**53  # in JavaScript
_NONE = np.array([None])
_HEADINGS = {
    "model": "Modèle",
    "prompt": "Consigne",
    "repeat": "Répétition",
    "raw": "Réponse brute",
    "answer": "Réponse lue",
    "gold": "Référence",
    "set_aside": "Motif de la mise à l’écart",
    "file": "Fichier",
    "line": "Ligne",
}
FLAGS = {"main_run": "Passage principal du modèle", "extra": "Colonne hors classement"}


@immutable(eq=False)
class Column:
    """A dictionary-encoded column: row `n` holds `values[codes[n]]`. None stands for no value."""

    name: str
    type: Type
    values: NDArray[np.object_]
    codes: Codes

    def part(self, rows: slice) -> tuple[NDArray[np.object_], Codes]:
        """The values and codes of a slice of rows, without the values that it does not use."""
        used, codes = renumbered(self.codes[rows], len(self.values))
        return self.values[used], codes

    @cached_property
    def whole(self) -> tuple[NDArray[np.object_], Codes]:
        return self.part(slice(None))

    @cached_property
    def lengths(self) -> Codes:
        """Of each of its texts, and 0 for None."""
        return np.fromiter(map(length_hint, self.values.tolist()), np.int64, len(self.values))

    def rows(self) -> list[Any]:
        return list(self.values[self.codes])


@immutable
class Uses:
    """What the measures need of a table's columns."""

    dimensions: frozenset[str]  # cells select on them
    summed: frozenset[str]  # with the flags that keep a row out of some cells
    joined: frozenset[str]  # only the equality of their values matters


def renumbered(codes: Codes, size: int) -> tuple[Codes, Codes]:
    """Which codes below `size` are used, and each row's place among those."""
    present = np.zeros(size, dtype=bool)
    present[codes.astype(np.intp, copy=False)] = True
    used = present.nonzero()[0]
    if present[: len(used)].all():
        return used, np.ascontiguousarray(codes)
    places = np.empty(size, dtype=codes.dtype)
    places[used] = np.arange(len(used))
    return used, places.take(codes)


def column(name: str, series: "pd.Series[Any]") -> Column:
    if series.dtype == bool:
        return Column(name, "boolean", _objects([False, True]), series.to_numpy().view(np.int8))
    if isinstance(array := series.array, pd.Categorical):
        codes, distinct = array.codes, array.categories
    elif pd.api.types.is_numeric_dtype(series.dtype):
        codes, distinct = array.factorize()
    else:
        rows = np.array(array, dtype=object)
        if pd.api.types.infer_dtype(rows, skipna=False) != "string":
            rows[pd.isna(rows)] = None
        return coded(name, rows.tolist())
    # numpy would make numbers of dates.
    kind, values = _typed(np.asarray(distinct, dtype=None if distinct.dtype.kind in "biuf" else object))
    return Column(name, kind, np.append(values, _NONE), np.where(codes < 0, np.int32(len(values)), codes))


def coded(name: str, rows: list[Any]) -> Column:
    """Not `pandas.factorize`, which takes two strings for one when they differ only after a NUL."""
    if not set(map(type, rows)) <= {str, type(None)}:
        known = iter(_typed(_objects(value for value in rows if value is not None))[1])
        rows = [None if value is None else next(known) for value in rows]
    places: dict[object, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(places.__getitem__, rows), np.int32, len(rows))
    values = _objects(places)
    return Column(name, _TYPES.get(pd.api.types.infer_dtype(values), "string"), values, codes)


def _typed(values: NDArray[Any]) -> tuple[Type, NDArray[np.object_]]:
    """Convert to plain Python values of one type. Mixed or complex values become text."""
    inferred = pd.api.types.infer_dtype(values) if len(values) else "string"
    kind = _TYPES.get(inferred, "string")
    if kind == "integer" and max(-int(values.min()), int(values.max())) > _LARGEST_EXACT:
        kind = "string"
    if inferred == "string" or (kind != "string" and values.dtype != object):
        return kind, values.astype(object, copy=False)
    return kind, _objects(map(_PYTHON.get(kind, as_dimension), values.tolist()))


def _objects(values: Iterable[object]) -> NDArray[np.object_]:
    return np.fromiter(values, dtype=object)


def uses(verdicts: Verdicts, figures: Figures) -> Uses:
    dimensions: set[str] = set()
    summed: set[str | None] = set(FLAGS)
    joined: set[str | None] = {verdicts.unit}
    for measure in figures.measures.values():
        if measure.trace is None:
            dimensions.update(measure.dimensions)
        elif measure.trace.table == verdicts.name:
            summed.update(measure.trace.main)
            for term in measure.trace.terms:
                dimensions.update(term.columns.get(name, name) for name in _selecting(measure))
                summed.add(term.denominator)
                (joined if measure.trace.pair else summed).add(term.numerator)
    present = frozenset(verdicts.frame.columns)
    return Uses(present & dimensions, present.intersection(summed), present.intersection(joined))


def headings(verdicts: Verdicts, figures: Figures) -> dict[str, str]:
    """The columns to show, in order, with their French headings."""
    known = {verdicts.unit: "Élément", **_HEADINGS}
    dimensions = uses(verdicts, figures).dimensions - known.keys()
    others = {name: capitalise(figures.name(name)) for name in sorted(dimensions)}
    found: Mapping[str, str] = {**known, **verdicts.headings, **others, **verdicts.headings}
    return {name: heading for name, heading in found.items() if name in verdicts.frame.columns}


def _selecting(measure: Measure) -> list[str]:
    pair = measure.pair
    return [name for name in measure.dimensions if not pair or name != pair[1]]


def as_dimension(value: object) -> str:
    """The text by which a cell names this value."""
    return value if isinstance(value, str) else as_text(value)
