"""A verdict table as arrays, and its rows grouped by dimensions."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from generator.data_classes import immutable
from generator.stats.bootstrap import Indices, deal

Flags = NDArray[np.bool_]
Numbers = NDArray[Any]
# The rows of each pair are kept from one measure to the next only in tables up to this size.
_LARGEST_REMEMBERED = 100_000


@immutable(eq=False)
class Dimension:
    codes: NDArray[np.integer[Any]]  # -1 where a row has no value
    values: list[str]

    def padded(self) -> "Dimension":
        """With the lack of a value as a first value."""
        return Dimension(self.codes.astype(np.intp) + 1, ["", *self.values])


def recoded(codes: Numbers, old: Sequence[str], new: Sequence[str]) -> NDArray[np.int32]:
    places = {value: place for place, value in enumerate(new)}
    return np.array([*(places.get(value, -1) for value in old), -1], dtype=np.int32).take(codes)


def combined(dimensions: Iterable[Dimension], rows: int) -> Indices:
    """One code for each combination of values, in their order; -1 where a row lacks one."""
    codes, missing = np.zeros(rows, dtype=np.intp), np.zeros(rows, dtype=bool)
    for dimension in dimensions:
        if codes.max(initial=0) > 2**31:
            codes = np.unique(codes, return_inverse=True)[1]
        codes = codes * len(dimension.values) + dimension.codes
        missing |= dimension.codes < 0
    return np.where(missing, -1, codes)


class ArrayTable(ABC):
    """A verdict table, which caches the arrays and groupings that its measures share."""

    def __init__(self, size: int, columns: set[str], unit: str, cluster: str | None) -> None:
        self.size, self.columns, self.unit, self.cluster = size, columns, unit, cluster
        self._dimensions: dict[str, Dimension] = {}
        self._numbers: dict[str | None, Numbers] = {None: np.ones(size, dtype=bool)}
        self._identities: dict[str, Indices] = {}
        self._groupings: dict[tuple[tuple[str, ...], tuple[str, ...], str | None], Grouping] = {}

    @abstractmethod
    def _read_dimension(self, name: str) -> Dimension: ...

    @abstractmethod
    def _read_numbers(self, name: str) -> Numbers: ...

    @abstractmethod
    def _read_identities(self, name: str) -> Indices: ...

    def dimension(self, name: str) -> Dimension:
        if name not in self._dimensions:
            self._dimensions[name] = self._read_dimension(name)
        return self._dimensions[name]

    def numbers(self, name: str | None) -> Numbers:
        """Flags where the column holds nothing but 0 and 1, else floats. No name counts each row once."""
        if name not in self._numbers:
            self._numbers[name] = self._read_numbers(str(name))
        return self._numbers[name]

    def identities(self, name: str) -> Indices:
        """Codes in the order of the values' text, which no order of rows or categories can change."""
        if name not in self._identities:
            self._identities[name] = self._read_identities(name)
        return self._identities[name]

    def flags(self, name: str | None) -> Flags:
        numbers = self.numbers(name)
        return numbers if numbers.dtype == bool else np.nan_to_num(numbers) != 0

    @cached_property
    def units(self) -> Indices:
        return self.identities(self.unit)

    @cached_property
    def clusters(self) -> Indices:
        """A unit with no cluster is one by itself."""
        if not self.cluster:
            return self.units
        codes = self.identities(self.cluster)
        return np.where(codes < 0, codes.max(initial=0) + 1 + self.units, codes)

    @cached_property
    def clustered(self) -> bool:
        """Clusters of one unit each are no clusters."""
        return bool(np.count_nonzero(np.bincount(self.clusters)) <= self.units.max(initial=-1))

    def grouping(self, dimensions: tuple[str, ...], main: tuple[str, ...], judged: str | None) -> "Grouping":
        """The rows of each combination of `dimensions`. Flags in `main` and `judged` keep rows."""
        key = dimensions, main, judged
        if key not in self._groupings:
            if judged is None:
                self._groupings[key] = self._group(dimensions, main)
            else:
                self._groupings[key] = self.grouping(dimensions, main, None).keeping(self.flags(judged))
        return self._groupings[key]

    def _group(self, names: tuple[str, ...], main: tuple[str, ...]) -> "Grouping":
        dimensions = [self.dimension(name) for name in names]
        codes = combined(dimensions, self.size)
        kept = codes >= 0
        for flag in main:
            kept &= self.flags(flag)
        if "model" not in names and "extra" in self.columns:
            kept &= ~self.flags("extra")
        rows = np.flatnonzero(kept)
        codes = codes[rows]
        # numpy sorts small integers by radix.
        order = np.argsort(codes.astype(np.uint16) if codes.max(initial=0) < 2**16 else codes, kind="stable")
        rows, starts = rows[order], np.flatnonzero(np.diff(codes[order], prepend=-1))
        values = [[d.values[code] for code in d.codes[rows[starts]].tolist()] for d in dimensions]
        keys = [dict(zip(names, some, strict=True)) for some in zip(*values, strict=True)]
        return Grouping(
            self, keys if names else [{}], np.split(rows, starts[1:]) if keys or not names else []
        )


@immutable(eq=False)
class Grouping:
    """Groups of a table's rows, each with the values that select it."""

    table: ArrayTable
    keys: list[dict[str, str]]
    rows: list[Indices]
    dealt: tuple[NDArray[np.int16], int] | None = None  # if set: the slot of each cluster, and their number

    def keeping(self, flags: Flags) -> "Grouping":
        return self if flags.all() else replace(self, rows=[rows[flags[rows]] for rows in self.rows])

    def only(self, groups: tuple[int, ...]) -> "Grouping":
        if len(groups) == len(self.rows):
            return self
        if groups not in self._parts:
            keys, rows = [self.keys[group] for group in groups], [self.rows[group] for group in groups]
            self._parts[groups] = Grouping(self.table, keys, rows)
        return self._parts[groups]

    def slices(self, dimension: str | None) -> list[tuple[int, ...]]:
        """The groups that differ by this dimension alone."""
        found: dict[tuple[str, ...], list[int]] = {}
        for group, key in enumerate(self.keys):
            others = tuple(value for name, value in key.items() if name != dimension)
            found.setdefault(others, []).append(group)
        return list(map(tuple, found.values()))

    @cached_property
    def joint(self) -> "Grouping":
        """The same groups, resampled over the clusters of them all, whichever each one has."""
        if self.dealt:
            return self
        clusters = self.table.clusters[self.flat[0]]
        slots, size = deal(clusters)
        by_cluster = np.zeros(self.table.clusters.max(initial=0) + 1, dtype=np.int16)
        by_cluster[clusters] = slots
        return replace(self, dealt=(by_cluster, size))

    @cached_property
    def _parts(self) -> dict[Hashable, "Grouping"]:
        return {}

    @cached_property
    def flat(self) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """All the rows, and the group of each."""
        groups = np.repeat(np.arange(len(self.rows), dtype=np.int32), list(map(len, self.rows)))
        return np.concatenate(self.rows, dtype=np.int32), groups

    @cached_property
    def repeats_units(self) -> bool:
        return any(np.bincount(self.table.units[rows]).max(initial=0) > 1 for rows in self.rows)

    @cached_property
    def slots(self) -> list[tuple[NDArray[np.int16], int]]:
        """For each group, the bootstrap slot of each row and the number of slots."""
        if self.dealt:
            return [(self.dealt[0][self.table.clusters[rows]], self.dealt[1]) for rows in self.rows]
        dealt = (deal(self.table.clusters[rows]) for rows in self.rows)
        return [(slots.astype(np.int16), size) for slots, size in dealt]

    @cached_property
    def populations(self) -> list[int]:
        """For each group, a number that those with the same units share."""
        known: dict[bytes, int] = {}
        present = (np.bincount(self.table.units[rows]) > 0 for rows in self.rows)
        return [known.setdefault(has.tobytes(), len(known)) for has in present]

    def shared(self, pairs: tuple[tuple[int, int], ...]) -> "Grouping":
        """The two groups of each pair in turn, on the units that both have."""
        if pairs in self._parts:
            return self._parts[pairs]
        units, sides = self.table.units, [side for pair in pairs for side in (pair, pair[::-1])]
        has = {
            own: np.bincount(units[self.rows[own]], minlength=units.max() + 1) > 0
            for own in set(sum(pairs, ()))
        }
        kept = [self.rows[own][has[other][units[self.rows[own]]]] for own, other in sides]
        found = Grouping(self.table, [self.keys[own] for own, _ in sides], kept)
        if self.table.size <= _LARGEST_REMEMBERED:
            self._parts[pairs] = found
        return found
