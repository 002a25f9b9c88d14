"""A verdict table as plain typed columns, the form that both evidence pages and CSVs are written from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from generator.figures.model import Figures, Measure
from generator.protocols.declare import Verdicts
from generator.readers.values import as_text

Type = Literal["string", "boolean", "integer", "number"]

_TYPES: dict[str, Type] = {
    "boolean": "boolean",
    "integer": "integer",
    "floating": "number",
    "mixed-integer-float": "number",
}
_PYTHON = {"boolean": bool, "integer": int, "number": float}
_LARGEST_EXACT = 2**53  # in JavaScript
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


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    type: Type
    values: NDArray[Any]  # of Python objects for text, and wherever None is needed


@dataclass(frozen=True)
class Uses:
    """What the measures need of a table's columns."""

    dimensions: frozenset[str]  # cells select on them
    summed: frozenset[str]  # with the flags that keep a row out of some cells
    joined: frozenset[str]  # only the equality of their values matters


def column(verdicts: Verdicts, name: str) -> Column:
    series = verdicts.frame[name]
    if isinstance(series.dtype, np.dtype) and series.dtype.kind in "biuf":
        values = np.ascontiguousarray(series.to_numpy())
        if values.dtype.kind == "b":
            return Column(name, "boolean", values)
        if values.dtype.kind == "f":
            return Column(name, "number", values.astype(np.float64, copy=False))
        if not len(values) or max(int(values.max()), -int(values.min())) <= _LARGEST_EXACT:
            return Column(name, "integer", values.astype(np.int64, copy=False))
        return Column(name, "string", objects(map(str, values.tolist())))
    values = np.asarray(series, dtype=object)
    if pd.api.types.infer_dtype(values, skipna=False) == "string":
        return Column(name, "string", values)
    values = np.where(pd.isna(values), np.array(None), values)
    inferred = pd.api.types.infer_dtype(values)
    if inferred in ("string", "empty"):
        return Column(name, "string", values)
    kind = _TYPES.get(inferred, "string")
    convert = _PYTHON.get(kind, as_dimension)
    return Column(name, kind, objects(None if value is None else convert(value) for value in values))


def objects(values: Iterable[object]) -> NDArray[Any]:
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
    others = {name: _capital(figures.name(name)) for name in sorted(dimensions)}
    found: Mapping[str, str] = {**known, **verdicts.headings, **others, **verdicts.headings}
    return {name: heading for name, heading in found.items() if name in verdicts.frame.columns}


def _selecting(measure: Measure) -> list[str]:
    pair = measure.trace.pair if measure.trace else None
    return [name for name in measure.dimensions if not pair or name != pair[1]]


def as_dimension(value: object) -> str:
    """The text by which a cell names this value."""
    return value if isinstance(value, str) else as_text(value)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
