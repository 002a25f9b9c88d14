"""The standard error and the interval of each cell of some rivals."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

import numpy as np

from generator.data_classes import immutable
from generator.measures.binding import Bound
from generator.measures.methods import unit_of
from generator.stats.bootstrap import spread
from generator.stats.intervals import (
    FEWEST_CLUSTERS,
    Interval,
    holding_rarer,
    positive_interval,
    rare_interval,
    share_interval,
    student_interval,
    wilson,
)
from generator.stats.recipe import Methods
from generator.stats.rivals import Batch, Rivals
from generator.stats.sums import AT_ONCE
from generator.stats.table import Numbers


@immutable
class Variation:
    error: float
    clusters: int
    effective: float
    is_rare: bool = False  # few clusters hold a hit, or few a miss


@immutable(eq=False)
class Errors:
    bound: Bound
    rivals: Rivals
    keeps_resamples: bool

    def of(
        self, level: int, group: int, value: float, among: float
    ) -> tuple[Interval | None, float | None, str | None]:
        """A cell's interval, its standard error if it is a mean, and its method if not the measure's."""
        recipe, variation = self.bound.recipe, self._variations.get((level, group))
        methods = self._of_flags if (level, group) in self._binary else recipe.methods
        return (
            self._interval(methods, value, among, variation),
            variation.error if variation and recipe.statistic == "mean" and among > 1 else None,
            None if methods.interval == recipe.methods.interval else methods.interval,
        )

    @cached_property
    def _binary(self) -> set[tuple[int, int]]:
        """The mean scores that hold only 0 and 1, where others do not. Each is a proportion all the same."""
        summation, recipe = self.rivals.summation, self.bound.recipe
        is_score = (
            recipe.statistic == "mean" and unit_of(self.bound.aggregate) == "percent" and not recipe.across
        )
        if not is_score or not recipe.methods.interval or summation.flags_only:
            return set()
        of, among = summation.columns
        if among.dtype != bool:
            return set()
        (rows, groups), codes = self.rivals.judged.flat, summation.codes[0]
        binary = np.ones((summation.width + 1, len(self.rivals.judged.rows)), dtype=bool)
        partial = (of[rows] != 0) & (of[rows] != 1)
        binary[0 if codes is None else codes[rows[partial]], groups[partial]] = False
        return {(level, group) for level, group in np.argwhere(binary[:-1]).tolist()}

    @cached_property
    def _of_flags(self) -> Methods:
        methods = self.bound.recipe.methods
        interval = "wilson" if methods.interval == "student" else methods.interval
        return replace(methods, interval=interval, proportion=True, bounded=True)

    def _batches(self) -> Iterable[Batch]:
        rivals, recipe = self.rivals, self.bound.recipe
        if recipe.statistic == "rating" or (self.keeps_resamples and not recipe.methods.produced):
            return rivals.batches
        return rivals.resampled(rivals.judged, max(1, AT_ONCE // rivals.summation.width))

    @cached_property
    def _variations(self) -> dict[tuple[int, int], Variation]:
        """By level and group."""
        recipe = self.bound.recipe
        if recipe.methods.interval != "bootstrap":
            return self._standard_errors() if recipe.statistic == "mean" and not recipe.across else {}
        found: dict[tuple[int, int], Variation] = {}
        may_be_rare = self.bound.table.clustered and (recipe.methods.proportion or self._binary)
        for groups, batch in self._batches():
            varied = spread(batch.replicates, batch.weights)
            columns: list[Numbers] = [varied.error, varied.clusters, varied.effective]
            if may_be_rare and batch.parts is not None:
                columns.append(holding_rarer(batch.parts[0], batch.parts[1]) < FEWEST_CLUSTERS)
            for level, row in enumerate(zip(*(column.tolist() for column in columns), strict=True)):
                found |= {(level, group): Variation(*rest) for group, *rest in zip(groups, *row, strict=True)}
        return found

    def _standard_errors(self) -> dict[tuple[int, int], Variation]:
        summation, found = self.rivals.summation, {}
        (of, among), codes = summation.columns, summation.codes[0]
        for group, rows in enumerate(self.rivals.judged.rows):
            rows = rows[among[rows] != 0]
            for level in range(summation.width):
                values = of[rows if codes is None else rows[codes[rows] == level]].astype(np.float64)
                if (size := len(values)) > 1:
                    squares = np.square(values - math.fsum(values.tolist()) / size)
                    error = math.sqrt(math.fsum(squares.tolist()) / (size - 1) / size)
                    found[level, group] = Variation(error if error > 1e-13 else 0.0, size, size)
        return found

    def _interval(
        self, methods: Methods, value: float, among: float, variation: Variation | None
    ) -> Interval | None:
        if methods.interval == "wilson":
            return wilson(value, among)
        if methods.interval is None or variation is None or not among:
            return None
        error, clusters, effective = variation.error, variation.clusters, variation.effective
        recipe = self.bound.recipe
        if methods.bounded and 0 <= value <= 1 and not (methods.interval == "student" and error):
            # F1 counts a hit twice, so its denominator overstates the trials.
            is_f1 = len(recipe.terms) == 2 and not recipe.formula and not recipe.across
            trials = among / (2 - value) if is_f1 else among
            interval = share_interval(value, error, clusters, effective, trials, floor=methods.proportion)
            is_rare = variation.is_rare and methods.proportion
            return rare_interval(interval, value, effective, trials) if is_rare else interval
        if not error or (methods.interval == "bootstrap" and clusters < FEWEST_CLUSTERS):
            return None
        if recipe.statistic == "ratio" and methods.positive and value > 0:
            return positive_interval(value, error, effective)
        low, high = student_interval(value, error, effective)
        if methods.positive and value >= 0 and not (recipe.formula and self._may_be_negative):
            low = max(low, 0.0)
        return low, min(high, 1.0) if methods.bounded and value <= 1 else high

    @cached_property
    def _may_be_negative(self) -> bool:
        """Whether a formula can go under zero: it is a gap in points, or one of its resamples does."""
        is_gap = self.bound.aggregate.unit == "points"
        return is_gap or any((batch.replicates < 0).any() for _, batch in self._batches())
