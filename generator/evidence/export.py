"""Verdict tables cut into chunks, so that a page loads only the rows that it shows."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from generator.evidence.columns import Column, Uses, as_dimension, headings, uses
from generator.evidence.rows import trace_of
from generator.evidence.stored import CELLS, MANIFEST, Chunk, Table, script
from generator.evidence.withholding import published_columns
from generator.figures.model import Figures, Measure
from generator.figures.study import Study
from generator.french.numbers import format_cell
from generator.french.typography import typeset
from generator.protocols.declare import Verdicts

if TYPE_CHECKING:
    from generator.protocols.compute import Computed

CHUNK_ROWS = 5000
CHUNK_BYTES = 600_000  # a single row may exceed it: no answer is ever cut
_MOST_LISTED = 64  # values of a dimension, for one chunk of the manifest

Stored = dict[str, Any]


def evidence_files(computed: "Computed", study: Study) -> Iterator[tuple[str, bytes]]:
    figures, tables = computed.figures, []
    flags: set[tuple[str, str]] = set()
    for number, verdicts in enumerate(computed.tables.values(), 1):
        needs, shown = uses(verdicts, figures), headings(verdicts, figures)
        wanted = {*shown, *needs.dimensions, *needs.summed, *needs.joined, *verdicts.errors}
        names = [name for name in verdicts.frame.columns if name in wanted]
        columns = published_columns(verdicts, names, figures, study)
        flags |= {(verdicts.name, column.name) for column in columns if column.type == "boolean"}
        chunks = []
        for chunk, data in _chunks(f"t{number}", verdicts, columns, needs):
            chunks.append(chunk)
            yield chunk.file, data
        errors = {name: typeset(label) for name, label in verdicts.errors.items() if name in names}
        size = len(verdicts.frame)
        tables.append(Table(verdicts.name, verdicts.label, verdicts.unit, size, names, shown, errors, chunks))
    yield script(MANIFEST, {"tables": tables})
    yield script(CELLS, _cells(figures, tables, flags))


def _chunks(
    prefix: str, verdicts: Verdicts, columns: Sequence[Column], needs: Uses
) -> Iterator[tuple[Chunk, bytes]]:
    size = len(verdicts.frame)
    units = next((column.values.tolist() for column in columns if column.name == verdicts.unit), None)
    ranks = _coded(units)[1] if units else np.zeros(size, np.int32)
    start, step, number = 0, CHUNK_ROWS, 1
    while start < size:
        rows = slice(start, min(start + step, size))
        stored = [_stored(column, rows, column.name in needs.dimensions) for column in columns]
        file, data = script(f"{prefix}-{number}.js", stored)
        count = rows.stop - start
        step = max(1, min(CHUNK_ROWS, count * CHUNK_BYTES * 3 // 4 // len(data)))
        if len(data) <= CHUNK_BYTES or count == 1:
            yield _described(file, count, stored, needs, ranks[rows]), data
            start, number = rows.stop, number + 1


def _stored(column: Column, rows: slice, is_dimension: bool) -> Stored:
    values = column.values[rows]
    stored: Stored = {"name": column.name}
    if values.dtype != object and not is_dimension:
        if (values == values[0]).all():
            return stored | {"values": values[:1].tolist()}
        if column.type == "boolean":
            return stored | {"values": [False, True], "codes": values.view(np.uint8)}
        return stored | {"values": values}
    listed = values.tolist()
    if column.type == "number":
        listed = [value if value == value else None for value in listed]
    distinct, codes = _coded(listed)
    stored["values"] = distinct
    if 1 < len(distinct) < len(listed):
        stored["codes"] = codes
    if is_dimension and (keys := [as_dimension(value) for value in distinct]) != distinct:
        stored["keys"] = keys
    return stored


def _coded(values: list[Any]) -> tuple[list[Any], NDArray[np.int32]]:
    """Not `pandas.factorize`, which takes two strings for one when they differ only after a NUL."""
    distinct = list(dict.fromkeys(values))
    if len(distinct) == len(values):
        return distinct, np.arange(len(values), dtype=np.int32)
    if len(distinct) == 1:
        return distinct, np.zeros(len(values), np.int32)
    codes = dict(zip(distinct, range(len(distinct)), strict=True))
    return distinct, np.fromiter(map(codes.__getitem__, values), np.int32, len(values))


def _described(
    file: str, rows: int, stored: Sequence[Stored], needs: Uses, ranks: NDArray[np.int32]
) -> Chunk:
    keys = {c["name"]: c.get("keys", c["values"]) for c in stored if c["name"] in needs.dimensions}
    summed = {c["name"]: c["values"] for c in stored if c["name"] in needs.summed}
    # A missing value becomes NaN, which is neither below nor above zero.
    truths = {name: np.abs(np.asarray(values, float)) > 0 for name, values in summed.items()}
    return Chunk(
        file=file,
        rows=rows,
        holds={name: values for name, values in keys.items() if len(values) <= _MOST_LISTED},
        zero=[name for name, truth in truths.items() if not truth.any()],
        full=[name for name, truth in truths.items() if truth.all()],
        units=[int(ranks.min()), int(ranks.max())],
    )


def _cells(figures: Figures, tables: Sequence[Table], flags: set[tuple[str, str]]) -> Stored:
    """Values are formatted here, so that the browser never rounds one its own way."""
    dimensions = dict.fromkeys(name for measure in figures.measures.values() for name in measure.dimensions)
    measures = [
        {
            "id": measure.id,
            "label": typeset(measure.label),
            "definition": typeset(measure.definition),
            "unit": measure.unit,
            "kind": _kind(measure, flags),
            "trace": trace_of(measure, tables),
            "traced": measure.trace is not None,
            "cells": [
                [
                    list(cell.at.items()),
                    format_cell(measure, cell),
                    cell.numerator,
                    cell.denominator,
                    cell.set_aside,
                ]
                for cell in measure.cells
            ],
        }
        for measure in figures.measures.values()
    ]
    names = [[name, figures.name(name), list(figures.names.get(name, {}).items())] for name in dimensions]
    return {"study": figures.study, "measures": measures, "names": names}


def _kind(measure: Measure, flags: set[tuple[str, str]]) -> str:
    """What a row brings to a cell: a yes or a no, a value, an agreement, or nothing that adds up."""
    if (trace := measure.trace) is None:
        return "derived"
    if trace.pair:
        return "pair"
    columns = (name for term in trace.terms for name in (term.numerator, term.denominator) if name)
    only_flags = all((trace.table, name) in flags for name in columns)
    if any(cell.numerator is not None for cell in measure.cells):
        return "flag" if only_flags else "value"
    return "derived" if only_flags or len(trace.terms) > 1 else "value"
