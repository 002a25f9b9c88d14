"""What each row adds to which cell, and the statistic of those sums."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import pairwise, product

import numpy as np

from generator.data_classes import immutable
from generator.stats.bootstrap import Floats, Indices, resample, summable
from generator.stats.formula import applied
from generator.stats.recipe import Breakdown, DeclarationError, Recipe, Term
from generator.stats.table import ArrayTable, Flags, Grouping, Numbers

# Levels of groups resampled at once: more would only use memory.
AT_ONCE = 1000
# And of those, the ones whose resamples are turned into a statistic at once.
_IN_CACHE = 64


@immutable(eq=False)
class Resampled:
    """Groups with one number of slots. The axes are cell within a group, group, then resample or slot."""

    values: Floats
    replicates: Floats
    weights: Floats
    parts: Floats | None  # the sums by slot, behind a first axis for each numerator and denominator


class Summation:
    """The sums of a measure for one set of dimensions.

    Plain dimensions split rows into groups. The others (`spanned`) split a group's sums into levels: a row
    may then count for one label as an answer and for another as gold, and an empty level still has its cell.
    """

    def __init__(
        self, recipe: Recipe, table: ArrayTable, dimensions: Breakdown, only: Mapping[str, Sequence[str]] = {}
    ) -> None:
        """`only` keeps some of the levels."""
        self.recipe, self.table, self.dimensions = recipe, table, dimensions
        mapped = {name for term in recipe.terms for name in term.columns} | set(recipe.levels)
        self.plain = tuple(name for name in dimensions if name not in mapped)
        self.named = tuple(name for name in dimensions if name in mapped)
        self.spanned = (*self.named, *(recipe.across or ())[:1])
        if self.spanned and recipe.statistic not in ("ratio", "count", "mean", "derived"):
            raise DeclarationError(f"a {recipe.statistic} takes no `levels`, average or spread.")
        self.values = {name: only.get(name) or self._levels(name) for name in self.spanned}
        self.width = math.prod(map(len, self.values.values()))
        self.cell_count = math.prod(len(self.values[name]) for name in self.named)  # in each group

    def _levels(self, name: str) -> Sequence[str]:
        if name in self.recipe.levels:
            return self.recipe.levels[name]
        columns = (self.table.dimension(term.columns.get(name, name)) for term in self.recipe.terms)
        return list(dict.fromkeys(value for column in columns for value in column.values))

    @cached_property
    def levels(self) -> list[dict[str, str]]:
        """What tells apart the cells of a group."""
        combinations = product(*(self.values[name] for name in self.named))
        return [dict(zip(self.named, some, strict=True)) for some in combinations]

    @cached_property
    def codes(self) -> list[Indices | None]:
        return [self._codes(term) for term in self.recipe.terms]

    def _codes(self, term: Term) -> Indices | None:
        """Each row's level. Rows in none go to one more level, which is dropped after summing."""
        if not self.spanned:
            return None
        codes, stride = np.zeros(self.table.size, dtype=np.intp), 1
        for name, values in reversed(self.values.items()):
            column = self.table.dimension(term.columns.get(name, name))
            places = {value: place * stride for place, value in enumerate(values)}
            steps = np.array([*(places.get(value, self.width) for value in column.values), self.width])
            codes += steps.take(column.codes)
            stride *= len(values)
        return np.minimum(codes, self.width, out=codes)

    @cached_property
    def columns(self) -> list[Numbers]:
        """Each term's numerator, then its denominator."""
        return [
            self.table.numbers(c) for term in self.recipe.terms for c in (term.numerator, term.denominator)
        ]

    @cached_property
    def flags_only(self) -> bool:
        return all(column.dtype == bool for column in self.columns)

    def totals(self, grouping: Grouping) -> Floats:
        """Exact sums, by column, level and group."""
        totals = np.zeros((len(self.columns), self.width, len(grouping.rows)))
        for index, column in enumerate(self.columns):
            totals[index] = self.total(grouping, column, self.codes[index // 2])
        return totals

    def total(self, grouping: Grouping, column: Numbers, codes: Indices | None) -> Floats:
        if column.dtype == bool and codes is None:
            return np.array([[np.count_nonzero(column[rows]) for rows in grouping.rows]], dtype=np.float64)
        (rows, groups), count = grouping.flat, len(grouping.rows)
        places, span = groups if codes is None else codes.take(rows) * count + groups, self.width * count
        if column.dtype == bool:
            totals = np.bincount(places, column.take(rows), span)[:span].astype(np.float64)
        else:
            order = np.argsort(places, kind="stable")
            values, ends = column[rows[order]].tolist(), np.searchsorted(places[order], np.arange(span + 1))
            totals = np.array([math.fsum(values[start:end]) for start, end in pairwise(ends.tolist())])
        return totals.reshape(self.width, count)

    def value(self, sums: Floats) -> Floats:
        """The statistic, unscaled, from sums by column and level. Undefined values are NaN."""
        with np.errstate(invalid="ignore", divide="ignore"):
            if self.recipe.formula:
                values = applied(self.recipe.formula, sums)
            elif self.recipe.statistic == "count":
                values = sums[0]
            else:
                values = _added(sums[0::2]) / _added(sums[1::2])
            return self._reduced(values) if self.recipe.across else values

    def _reduced(self, values: Floats) -> Floats:
        values = self.by_cell(values)
        if self.recipe.across and self.recipe.across[1] == "spread":
            highest = np.fmax.reduce(values, axis=1, initial=np.nan)
            return np.asarray(highest - np.fmin.reduce(values, axis=1, initial=np.nan))
        defined = ~np.isnan(values)
        return np.asarray(np.where(defined, values, 0).sum(axis=1) / defined.sum(axis=1))

    def by_cell(self, levels: Floats) -> Floats:
        """Splits the first axis into a group's cells and the levels that each one sums up."""
        return levels.reshape(self.cell_count, self.width // max(self.cell_count, 1), *levels.shape[1:])

    def denominators(self, sums: Floats) -> Floats:
        if self.recipe.across:
            return np.asarray(self.by_cell(sums[-1]).sum(axis=1))
        return _added(sums[1::2])

    @cached_property
    def _summable(self) -> list[Numbers]:
        return [column if column.dtype == bool else summable(column) for column in self.columns]

    def resampled(self, grouping: Grouping, groups: Sequence[int]) -> Resampled:
        step = max(1, AT_ONCE // self.width)
        if len(groups) <= step:
            return self._resampled(grouping, groups)
        some = [
            self._resampled(grouping, groups[start : start + step]) for start in range(0, len(groups), step)
        ]
        arrays = zip(*((one.values, one.replicates, one.weights) for one in some), strict=True)
        values, replicates, weights = (np.concatenate(array, axis=1) for array in arrays)
        parts = np.concatenate([one.parts for one in some if one.parts is not None], axis=2)
        return Resampled(values, replicates, weights, parts)

    def _resampled(self, grouping: Grouping, groups: Sequence[int]) -> Resampled:
        size = grouping.slots[groups[0]][1]
        rows = np.concatenate([grouping.rows[group] for group in groups])
        slots = np.concatenate([grouping.slots[g][0] + np.intp(n * size) for n, g in enumerate(groups)])
        span = len(groups) * size
        parts = np.empty((len(self.columns), self.width, len(groups), size))
        for term, codes in enumerate(self.codes):
            places = slots if codes is None else codes[rows] * span + slots
            for index in (2 * term, 2 * term + 1):
                sums = np.bincount(places, self._summable[index][rows], (self.width + 1) * span)
                parts[index] = sums[: self.width * span].reshape(parts.shape[1:])
        weights = self.denominators(parts)
        if not self.recipe.formula:
            parts = np.stack((_added(parts[0::2]), _added(parts[1::2])))
        step = self.width if self.recipe.across else max(1, _IN_CACHE // len(groups))
        some = [self.value(resample(parts[:, start : start + step])) for start in range(0, self.width, step)]
        values, replicates = self.value(parts.sum(axis=-1)), np.concatenate(some)
        return Resampled(values, replicates, weights, parts.astype(np.float32) if self.flags_only else parts)

    def infinite(self, judged: Grouping) -> Flags:
        """By cell and group, whether an infinite number counts in it."""
        found = np.zeros((self.cell_count, len(judged.rows)), dtype=bool)
        if self.recipe.infinite:
            for codes in self.codes:
                found |= (
                    self.by_cell(self.total(judged, self.table.flags(self.recipe.infinite), codes)).sum(
                        axis=1
                    )
                    > 0
                )
        return found

    def set_aside(self, everything: Grouping) -> Floats:
        """By cell and group, the rows that would have counted had they been judged."""
        left: Flags = ~self.table.flags(self.recipe.judged)
        if not left.any():
            return np.zeros((self.cell_count, len(everything.rows)))
        left &= self.table.flags(self.recipe.population)
        return np.asarray(self.by_cell(self.total(everything, left, self.codes[-1])).sum(axis=1))


def _added(arrays: Floats) -> Floats:
    return np.asarray(arrays[0] if len(arrays) == 1 else arrays.sum(axis=0))
