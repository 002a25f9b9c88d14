"""Verdict tables cut into chunks, so that a page loads only the rows that it shows."""

from collections.abc import Collection, Generator, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from generator.data_classes import immutable
from generator.evidence.cells import cell_files
from generator.evidence.columns import Codes, Column, Uses, as_dimension, column, headings, uses
from generator.evidence.stored import (
    MANIFEST,
    Chunk,
    Cited,
    File,
    Table,
    named_by_content,
    script,
    serialised,
)
from generator.evidence.texts import Texts
from generator.evidence.withholding import Published
from generator.figures.model import Figures
from generator.french.typography import typeset
from generator.measures.citations import Citation
from generator.measures.declare import Verdicts

CHUNK_ROWS = 5000
CHUNK_BYTES = 600_000  # a single row may exceed it: no answer is ever cut
_INFINITE: dict[object, str] = {np.inf: "∞", -np.inf: "−∞"}  # JSON would make them null
_MOST_LISTED = 64  # values of a dimension, for one chunk of the manifest

Stored = dict[str, Any]


@immutable(eq=False)
class _Integers:
    """A column stored as it is: under `values`, or under `texts` for the numbers of texts."""

    name: str
    key: str
    numbers: Codes


def evidence_files(published: Sequence[Published], figures: Figures) -> Iterator[File]:
    tables, texts = [], Texts()
    flags: set[tuple[str, str]] = set()
    for number, (verdicts, columns) in enumerate(published, 1):
        flags |= {(verdicts.name, found.name) for found in columns if _is_flag(found)}
        tables.append((yield from _table_files(number, verdicts, columns, figures, texts)))
    yield from texts.files()
    cells = yield from cell_files(figures, tables, flags)
    yield script(MANIFEST, serialised({"tables": tables, "texts": texts.listed, **cells}))


def _table_files(
    number: int, verdicts: Verdicts, all_columns: Sequence[Column], figures: Figures, texts: Texts
) -> Generator[File, None, Table]:
    needs, displayed, size = uses(verdicts, figures), _displayed(verdicts, figures), len(verdicts.frame)
    selecting = needs.dimensions | needs.summed | needs.joined
    wanted = [found for found in all_columns if found.name in {*displayed, *selecting, *verdicts.errors}]
    columns = [found if found.name in selecting else _lightened(found, texts) for found in wanted]
    citations = []
    for index, citation in enumerate(verdicts.citations, 1):
        firsts, rows = _by_group(citation, verdicts)
        cited = [_cited_column(name, series, texts) for name, series in rows.items()]
        files = []
        for part, _, file in _cut(f"c{number}-{index}", cited, len(rows["size"]), ()):
            files.append((file[0], part.stop - part.start))
            yield file
        columns.append(_Integers(f" cited {index}", "values", firsts))
        citations.append(Cited(citation.role, typeset(citation.heading), columns[-1].name, files))

    units = next((found.codes for found in wanted if found.name == verdicts.unit), np.zeros(size, int))
    ranks = pd.factorize(units)[0]  # in the order of the first run, which the others follow
    chunks = []
    for part, stored, file in _cut(f"t{number}", columns, size, needs.dimensions):
        chunks.append(_described(file[0], stored, needs, ranks[part]))
        yield file
    names = [found.name for found in wanted]
    errors = {name: typeset(label) for name, label in verdicts.errors.items() if name in names}
    return Table(
        verdicts.name, verdicts.label, verdicts.unit, size, names, displayed, errors, chunks, citations
    )


def _is_flag(found: Column) -> bool:
    return found.type != "string" and all(value in (0, 1, None) for value in found.values)


def _displayed(verdicts: Verdicts, figures: Figures) -> dict[str, str]:
    """The headings of the columns to display. Prompt and repeat are left out when they never vary."""
    return {
        name: typeset(heading)
        for name, heading in headings(verdicts, figures).items()
        if name not in ("prompt", "repeat") or verdicts.frame[name].nunique() > 1
    }


def _lightened(found: Column, texts: Texts) -> Column | _Integers:
    places = texts.places(found) if found.name != "file" else None
    return found if places is None else _Integers(found.name, "texts", places)


def _cited_column(name: str, series: "pd.Series[Any]", texts: Texts) -> Column | _Integers:
    """Votes repeat every answer of a study. `texts` knows them already, so they need no codes."""
    if name == "text":
        values = np.asarray(series, dtype=object)
        if pd.api.types.infer_dtype(values, skipna=False) == "string":
            places = texts.places(Column(name, "string", values, np.arange(len(values))))
            if places is not None:
                return _Integers(name, "texts", places)
    return _lightened(column(name, series), texts)


def _by_group(citation: Citation, verdicts: Verdicts) -> tuple[Codes, dict[str, "pd.Series[Any]"]]:
    """The cited rows, group after group, and for each verdict the place where its group starts, or -1."""
    citing, groups = citation.groups(verdicts.frame)
    kept = np.flatnonzero(groups >= 0)
    order = kept[np.argsort(groups[kept], kind="stable")]
    groups = groups[order]
    names = [name for name in ("about", "text", "file", "line") if name in citation.rows.columns]
    rows = {name: citation.rows[name].take(order) for name in names}
    rows["size"] = pd.Series(np.bincount(groups)[groups])
    return np.where(citing < 0, -1, np.searchsorted(groups, citing)), rows


def _cut(
    prefix: str, columns: Sequence[Column | _Integers], size: int, dimensions: Collection[str]
) -> Iterator[tuple[slice, list[Stored], File]]:
    start, step, number = 0, CHUNK_ROWS, 1
    while start < size:
        rows = slice(start, min(start + step, size))
        stored = [_stored(found, rows, found.name in dimensions) for found in columns]
        data = serialised(stored)
        count = rows.stop - start
        step = max(1, min(CHUNK_ROWS, count * CHUNK_BYTES * 3 // 4 // len(data)))
        if len(data) <= CHUNK_BYTES or count == 1:
            yield rows, stored, named_by_content(f"{prefix}-{number}", data)
            start, number = rows.stop, number + 1


def _stored(found: Column | _Integers, rows: slice, is_dimension: bool) -> Stored:
    if isinstance(found, _Integers):
        return {"name": found.name, found.key: np.ascontiguousarray(found.numbers[rows])}
    distinct, codes = found.part(rows)
    values = (distinct[codes] if len(distinct) == len(codes) else distinct).tolist()
    if found.type == "number":
        values = [_INFINITE.get(value, value) for value in values]
    stored: Stored = {"name": found.name, "values": values}
    if 1 < len(values) < len(codes):
        stored["codes"] = codes
    if is_dimension and (keys := [as_dimension(value) for value in values]) != values:
        stored["keys"] = keys
    return stored


def _described(file: str, stored: Sequence[Stored], needs: Uses, ranks: Codes) -> Chunk:
    keys = {c["name"]: c.get("keys") or c["values"] for c in stored if c["name"] in needs.dimensions}
    summed = {c["name"]: c["values"] for c in stored if c["name"] in needs.summed}
    return Chunk(
        file=file,
        rows=len(ranks),
        holds={name: values for name, values in keys.items() if len(values) <= _MOST_LISTED},
        zero=[name for name, values in summed.items() if not any(values)],
        full=[name for name, values in summed.items() if all(values)],
        units=[int(ranks.min()), int(ranks.max())],
    )
