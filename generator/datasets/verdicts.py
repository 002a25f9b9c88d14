"""The files of verdicts/: each table as CSV with what describes it, and the workbook."""

import io
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np
import orjson
import pandas as pd

from generator.datasets import layout
from generator.datasets.deflated import deflate
from generator.datasets.recipes import Recipe, Wording, parts_of
from generator.datasets.tables import Table, dataset_tables, written_rows
from generator.datasets.workbook import MOST_ROWS, study_workbook
from generator.evidence.columns import Column
from generator.evidence.safe_csv import are_plain, csv_bytes, encoded, field
from generator.evidence.withholding import Published
from generator.figures.model import Figures
from generator.french.numbers import format_cell
from generator.readers.values import well_formed

_GUESSED = " Lisez cette colonne comme du texte : un lecteur de CSV qui devine les types l’altère."
_MOST_DIGITS = 18  # of a number that is sure to fit in 64 bits
# What pandas reads as a missing value.
_MISSING = frozenset(
    ("#N/A", "#N/A N/A", "#NA", "-1.#IND", "-1.#QNAN", "-NaN", "-nan", "1.#IND", "1.#QNAN", "<NA>", "N/A")
) | {"NA", "NULL", "NaN", "None", "n/a", "nan", "null"}


def verdict_files(
    published: Sequence[Published], figures: Figures, title: str
) -> Iterator[tuple[str, bytes]]:
    """The tables come deflated: they are large, and an article that cites one more figure repacks them."""
    tables = dataset_tables(published, figures)
    for table in tables:
        columns = [one.column for one in table.fields.values()]
        header = csv_bytes([[one.name for one in table.fields.values()]])
        rows = map(encoded, written_rows(columns, _fields, "", ",", "\n"))
        yield f"{table.name}.csv", deflate(chain([header], rows)).dump()
        # Croissant's loader guesses the types of a CSV, whatever the metadata says. It takes JSON as it is.
        misread = {column.name for column in columns if _is_misread(column)}
        if misread and table.size <= MOST_ROWS:
            yield table.name + layout.TYPED, deflate(_typed_columns(columns)).dump()
        yield table.name + layout.SCHEMA, _schema(table, figures, misread)
    yield layout.WORKBOOK, study_workbook(title, tables, figures)


def _fields(column: Column, values: list[Any]) -> list[str]:
    if column.type in ("integer", "number"):
        return ["" if value is None else f"{value}" for value in values]
    if column.type == "string" and None not in values and are_plain(values):
        return values
    return list(map(field, values))


def _is_misread(column: Column) -> bool:
    """Whether pandas, left to guess, would change one of these texts: "001" to 1, or "NA" to nothing."""
    if column.type != "string" or not (texts := list(filter(None, column.values.tolist()))):
        return False
    if not _MISSING.isdisjoint(texts):
        return True
    # One word among its values, and the whole column is read as text.
    if not _is_number(texts[0]) and texts[0].lower() not in ("true", "false"):
        return False
    has_blank = not all(column.whole[0])
    # Most ids are whole numbers. They lose their leading zeros, and beside a blank they gain ".0".
    if (digits := "".join(texts)).isascii() and digits.isdigit() and column.lengths.max() <= _MOST_DIGITS:
        return has_blank or any(text[0] == "0" and text != "0" for text in texts)
    lines = csv_bytes([text, 0] for text in texts + [""] * has_blank)
    read = pd.read_csv(io.BytesIO(lines), header=None)[0]
    return bool(read.dtype != "str" and list(map(str, read[: len(texts)])) != texts)


def _is_number(text: str) -> bool:
    try:
        float(text)
    except ValueError:
        return False
    return True


def _typed_columns(columns: Sequence[Column]) -> Iterator[bytes]:
    for place, column in enumerate(columns):
        yield b"," if place else b"["
        yield orjson.dumps(_typed(column), option=orjson.OPT_SERIALIZE_NUMPY)
    yield b"]"


def _typed(column: Column) -> object:
    """Flags are 0 and 1, which the loader casts."""
    values = column.values
    if column.type == "boolean" and values.tolist() == [False, True]:
        return np.ascontiguousarray(column.codes)
    if column.type == "string" and not "".join(filter(None, values.tolist())).isascii():
        values = np.array([text and well_formed(text) for text in values.tolist()], dtype=object)
    return values.take(column.codes).tolist()


def _schema(table: Table, figures: Figures, misread: set[str]) -> bytes:
    """A Table Schema. `examples` tells, for each measure, how to get one of its figures."""

    def name(column: str | None) -> str:
        return f"`{table.fields[column].name}`" if column else "nombre de lignes"

    fields = [
        {
            "name": one.name,
            "title": one.title,
            "description": one.description + (_GUESSED if key in misread else ""),
            "type": one.column.type,
        }
        for key, one in table.fields.items()
    ]
    examples = []
    for measure in figures.measures.values():
        if measure.trace and measure.trace.table == table.verdicts.name and measure.cells:
            cell = next((cell for cell in measure.cells if cell.numerator), measure.cells[0])
            recipe = Recipe(
                measure, parts_of(measure, cell.at, table.fields), Wording(name, ("false", "true"))
            )
            examples.append([measure.label, *recipe.in_words(cell), format_cell(measure, cell)])
    return orjson.dumps({"title": table.title, "fields": fields, "examples": examples})
