"""Verdict tables as CSV, each with the Table Schema that describes it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

import orjson

from generator.datasets.layout import SCHEMA
from generator.datasets.spreadsheet import are_plain, csv_bytes, field, joined
from generator.evidence.columns import FLAGS, Column, headings
from generator.evidence.withholding import published_columns
from generator.figures.study import Study

if TYPE_CHECKING:
    from generator.protocols.compute import Computed

_BATCH = 10_000


def verdict_files(computed: "Computed", study: Study) -> Iterator[tuple[str, Iterable[bytes]]]:
    taken: set[str] = set()
    for verdicts in computed.tables.values():
        # analysis.py chooses its tables' names freely, and they become file names.
        name = re.sub(r"[^\w-]+", "-", verdicts.name) or "verdicts"
        while name.casefold() in taken:
            name += "_"
        taken.add(name.casefold())
        columns = published_columns(verdicts, verdicts.frame.columns, computed.figures, study)
        titles = {**FLAGS, **verdicts.errors, **headings(verdicts, computed.figures)}
        yield f"{name}.csv", _csv(columns, len(verdicts.frame))
        yield name + SCHEMA, [_schema(verdicts.label, columns, titles)]


def _csv(columns: Sequence[Column], size: int) -> Iterator[bytes]:
    yield csv_bytes([[_header(column) for column in columns]])
    for start in range(0, size, _BATCH):
        yield joined(zip(*(_fields(column, slice(start, start + _BATCH)) for column in columns), strict=True))


def _fields(column: Column, rows: slice) -> Iterable[str]:
    values = column.values[rows].tolist()
    if column.values.dtype == bool:
        return map(("false", "true").__getitem__, values)
    if column.values.dtype.kind == "i":
        return map(str, values)
    distinct = set(values)
    if column.type == "string" and None not in distinct and are_plain(distinct):
        return values  # type: ignore[no-any-return]
    # NaN is equal to nothing, itself included: it finds no entry, and stays empty.
    written = {value: field(value) for value in distinct if value == value}
    return [written.get(value, "") for value in values]


def _header(column: Column) -> str:
    """A name that starts like a formula would gain an apostrophe, and no longer match the schema."""
    name = str(column.name).strip()
    return name if re.match(r"\w", name) else f"_{name}"


def _schema(label: str, columns: Sequence[Column], titles: Mapping[str, str]) -> bytes:
    fields = [{"name": _header(c), "title": titles.get(c.name, _header(c)), "type": c.type} for c in columns]
    return orjson.dumps({"title": label[:1].upper() + label[1:], "fields": fields})
