"""The long texts of a study, kept apart from its rows so that each is stored once and loaded when shown."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd

from generator.digests import cores
from generator.evidence.columns import Codes, Column
from generator.evidence.stored import File, named_by_content, serialised

# A column with less text than this, over all its rows, stays with them.
POOLED_CHARACTERS = 1_000_000
FILE_CHARACTERS = 400_000  # a single text may exceed it: no answer is ever cut
_SHORT = 48


class Texts:
    """Numbers texts as they come, so that neighbouring rows find theirs in one file."""

    def __init__(self) -> None:
        self._places: dict[str, int] = {}
        self.listed: list[tuple[str, int]] = []  # each file written, with its number of texts

    def places(self, column: Column) -> Codes | None:
        """The number of each row's text, or -1. None for a column that is too light to be kept here."""
        if column.type != "string":
            return None
        if column.lengths.take(column.codes).sum() < max(POOLED_CHARACTERS, _SHORT * len(column.codes)):
            return None
        used, known = pd.unique(column.codes), self._places
        # Repeated texts go together, or one model's rows would refer to the files of all the others.
        used = used[np.argsort(np.bincount(column.codes)[used] == 1, kind="stable")]
        places = np.full(len(column.values), -1, dtype=np.int32)
        places[used] = [-1 if t is None else known.setdefault(t, len(known)) for t in column.values[used]]
        return places[column.codes]

    def files(self) -> Iterator[File]:
        batches = list(self._batches())

        def packed(number: int) -> File:
            return named_by_content(f"texts-{number + 1}", serialised(batches[number]), deflated=True)

        # zlib lets other threads run.
        with ThreadPoolExecutor(cores()) as pool:
            for batch, file in zip(batches, pool.map(packed, range(len(batches))), strict=True):
                self.listed.append((file[0], len(batch)))
                yield file

    def _batches(self) -> Iterator[list[str]]:
        batch: list[str] = []
        size = 0
        for text in self._places:
            if batch and size + len(text) > FILE_CHARACTERS:
                yield batch
                batch, size = [], 0
            batch.append(text)
            size += len(text)
        if batch:
            yield batch
