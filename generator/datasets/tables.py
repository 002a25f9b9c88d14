"""Verdict tables as a dataset gives them: each column described, and long texts left in their archive."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from generator.data_classes import immutable
from generator.datasets.glossary import describe_columns
from generator.evidence.columns import Codes, Column, Uses, renumbered, uses
from generator.evidence.withholding import Published
from generator.figures.model import Figures
from generator.french.words import capitalise
from generator.measures.declare import Verdicts

ELSEWHERE = "[texte long : voir les pièces archivées]"
LONGEST_COPIED = 60  # characters
_BULK = 1_000_000  # characters in a column
_BATCH = 1000  # rows: their text stays in the processor's cache until it is written
_MOST_MERGED = 600

_Written = tuple[list[str], Codes]


@immutable(eq=False)
class Field:
    column: Column
    name: str  # in the CSV
    title: str
    description: str


@immutable
class Table:
    verdicts: Verdicts
    name: str  # of its CSV, without the extension
    title: str
    fields: dict[str, Field]  # by the column's name in the verdicts
    needs: Uses

    @property
    def size(self) -> int:
        return len(self.verdicts.frame)


def dataset_tables(published: Sequence[Published], figures: Figures) -> list[Table]:
    tables: list[Table] = []
    for verdicts, columns in published:
        # analysis.py chooses its tables' names freely, and they become file names.
        name = re.sub(r"[^\w-]+", "-", verdicts.name) or "verdicts"
        while any(name.casefold() == table.name.casefold() for table in tables):
            name += "_"
        needs, described, fields = uses(verdicts, figures), describe_columns(verdicts, figures), {}
        for column in columns:
            (title, description), short = described[column.name], _shortened(column, verdicts, needs)
            if short is not column:
                description += f" Au-delà de {LONGEST_COPIED} caractères, le texte n’est pas recopié ici."
            fields[column.name] = Field(short, _header(column), title, description)
        tables.append(Table(verdicts, name, capitalise(verdicts.label), fields, needs))
    return tables


def written_rows(
    columns: Sequence[Column],
    write: Callable[[Column, list[Any]], list[str]],
    start: str,
    gap: str,
    end: str,
) -> Iterator[str]:
    """The text of all rows, in batches. `write` gives the text of a column's distinct values."""
    written = ((write(column, column.whole[0].tolist()), column.whole[1]) for column in columns)
    groups = [(np.array(texts, dtype=object), codes) for texts, codes in _merged(written, start, gap, end)]
    for first in range(0, len(columns[0].codes), _BATCH):
        cells = [texts.take(codes[first : first + _BATCH]).tolist() for texts, codes in groups]
        row_by_row = [""] * sum(map(len, cells))
        for place, some in enumerate(cells):
            row_by_row[place :: len(cells)] = some
        yield "".join(row_by_row)


def _merged(columns: Iterator[_Written], start: str, gap: str, end: str) -> Iterator[_Written]:
    """Neighbouring columns with few values are written as one, since joining cells is what takes time."""
    texts, codes = next(columns)
    texts = [start + text for text in texts]
    for more, places in columns:
        if len(more) == 1 and len(texts) <= _MOST_MERGED:
            texts = [text + gap + more[0] for text in texts]
        elif len(texts) * len(more) <= _MOST_MERGED:
            used, codes = renumbered(codes.astype(np.intp) * len(more) + places, len(texts) * len(more))
            texts = [texts[pair // len(more)] + gap + more[pair % len(more)] for pair in used.tolist()]
        # The gap goes with the side that has fewer texts.
        elif len(texts) < len(more):
            yield [text + gap for text in texts], codes
            texts, codes = more, places
        else:
            yield texts, codes
            texts, codes = [gap + text for text in more], places
    yield [text + end for text in texts], codes


def _shortened(column: Column, verdicts: Verdicts, needs: Uses) -> Column:
    """A zip already holds each raw answer in its archive, as it does any other text that comes in bulk."""
    needed = {*needs.dimensions, *needs.summed, *needs.joined, "file", "set_aside"}
    if column.type != "string" or column.name in needed or "file" not in verdicts.frame.columns:
        return column
    long = column.lengths > LONGEST_COPIED
    if not long.any() or (column.name != "raw" and column.lengths[column.codes].sum() <= _BULK):
        return column
    values = np.append(column.values[~long], np.array([ELSEWHERE], dtype=object))
    places = np.where(long, len(values) - 1, np.cumsum(~long) - 1).astype(np.int32)
    return replace(column, values=values, codes=places[column.codes])


def _header(column: Column) -> str:
    """A name that starts like a formula would gain an apostrophe, and no longer match the schema."""
    name = str(column.name).strip()
    return name if re.match(r"\w", name) else f"_{name}"
