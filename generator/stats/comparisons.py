"""Paired tests between rivals, as arrays by cell of a group and by pair."""

from collections.abc import Callable

import numpy as np

from generator.data_classes import immutable
from generator.stats import paired
from generator.stats.bootstrap import Floats, Indices, paired_spread, ranks
from generator.stats.intervals import FEWEST_CLUSTERS
from generator.stats.rivals import Rivals
from generator.stats.sums import Resampled
from generator.stats.table import Flags, Grouping, Numbers

# Pairs, rows and marks handled at once: more would only use memory.
_MOST_PAIRS = 64
_MOST_ROWS = 500_000
_MOST_MARKS = 20_000_000


@immutable(eq=False)
class McNemarTests:
    won: Floats
    lost: Floats
    units: Floats
    are_counts: bool

    @property
    def differences(self) -> Floats:
        return (self.won - self.lost) / self._over

    @property
    def _over(self) -> Floats | int:
        return 1 if self.are_counts else np.maximum(self.units, 1)

    def p_values(self) -> Floats:
        span = int(self.lost.max(initial=0)) + 1
        counts, which = np.unique((self.won * span + self.lost).astype(np.int64), return_inverse=True)
        return _each(paired.mcnemar, *np.divmod(counts, span))[which].reshape(self.won.shape)

    def intervals(self) -> Floats:
        bounds = np.array(paired.mcnemar_interval(self.won, self.lost, self.units))
        return bounds * self.units if self.are_counts else bounds

    def detectable(self, risk: float) -> Floats:
        """Infinite where there are too few units for any lead to show."""
        lead = paired.mcnemar_detectable(self.won + self.lost, risk)
        return np.where(lead <= self.units, lead / self._over, np.inf)


@immutable(eq=False)
class BootstrapTests:
    differences: Floats
    units: Floats
    error: Floats
    clusters: Floats
    effective: Floats
    changes: Floats  # about how many units the two sides differ on
    grain: Floats  # what one unit adds to a difference of flags; zero for other statistics
    bounded: bool

    def p_values(self) -> Floats:
        differences = np.nan_to_num(self.differences)
        return _each(
            paired.bootstrap_test, differences, self.error, self.clusters, self.effective, self.changes
        )

    def intervals(self) -> Floats:
        """Student's. Flags get one more unit each way, so that few differences are not taken for none."""
        error = np.sqrt(np.square(self.error) + 2 * np.square(self.grain))
        half = paired.quantiles(0.975, self.effective) * error
        half = np.where((self.clusters < FEWEST_CLUSTERS) | (error == 0), np.nan, half)
        bounds = np.array([self.differences - half, self.differences + half])
        return np.clip(bounds, -1, 1) if self.bounded else bounds

    def detectable(self, risk: float) -> Floats:
        return paired.bootstrap_detectable(self.error, self.clusters, self.effective, risk)


Tests = McNemarTests | BootstrapTests


def tests_of(rivals: Rivals, pairs: Indices) -> tuple[Tests, Flags]:
    """The tests, unscaled, and which of them exist."""
    tests = (_mcnemar if rivals.summation.recipe.methods.test == "mcnemar" else _bootstrap)(rivals, pairs)
    infinite = rivals.summation.infinite(rivals.judged)[:, pairs].any(axis=-1)
    return tests, (tests.units > 0) & ~np.isnan(tests.differences) & ~infinite


def _each(function: Callable[..., float], *arrays: Numbers) -> Floats:
    found = list(map(function, *(array.ravel().tolist() for array in arrays)))
    return np.array(found, dtype=np.float64).reshape(arrays[0].shape)


def _mcnemar(rivals: Rivals, pairs: Indices) -> McNemarTests:
    summation, units = rivals.summation, rivals.summation.table.units
    (of, among), codes = summation.columns, summation.codes[0]
    counted = among.take(rivals.judged.flat[0])
    rows, groups = (column[counted].astype(np.intp) for column in rivals.judged.flat)
    places, size = ranks(units[rows])
    # Single precision counts exactly up to 2**24.
    marks = np.zeros((2, len(rivals.judged.rows), size), dtype=np.float32 if size < 2**24 else np.float64)
    marks.ravel()[(of[rows] * len(rivals.judged.rows) + groups) * size + places] = 1
    levels = np.zeros(size, dtype=np.intp)
    levels[places] = 0 if codes is None else codes[rows]
    (first, second), found = pairs.T, np.empty((3, summation.width, len(pairs)))
    for level in range(summation.width):
        miss, hit = marks if codes is None else marks.compress(levels == level, axis=-1)
        alone, judged = hit @ miss.T, hit + miss
        found[:, level] = alone[first, second], alone[second, first], (judged @ judged.T)[first, second]
    return McNemarTests(found[0], found[1], found[2], summation.recipe.statistic == "count")


def _bootstrap(rivals: Rivals, pairs: Indices) -> BootstrapTests:
    """Rivals with the same units reuse their cells' resamples. Others need their own, on shared units."""
    recipe = rivals.summation.recipe
    found = np.zeros((7, rivals.summation.cell_count, len(pairs)))
    populations = np.array(rivals.populations)
    alike = populations[pairs[:, 0]] == populations[pairs[:, 1]]
    for groups, batch in rivals.batches if alike.any() else ():
        places = np.full(len(populations), -1)
        places[groups] = np.arange(len(groups))
        chosen = np.flatnonzero(alike & (places[pairs[:, 0]] >= 0))
        found[..., chosen] = _tests(rivals, rivals.judged, groups, batch, places[pairs[chosen]])
    others = np.flatnonzero(~alike)
    step = min(_MOST_PAIRS, _MOST_ROWS // max(1, *map(len, rivals.judged.rows)) + 1)
    for some in (others[start : start + step] for start in range(0, len(others), step)):
        shared = rivals.shared(tuple(map(tuple, pairs[some].tolist())))
        for groups, batch in rivals.resampled(shared):
            sides = np.arange(len(groups)).reshape(-1, 2)
            found[..., some[np.array(groups[::2]) // 2]] = _tests(rivals, shared, groups, batch, sides)
    differences, units, error, clusters, effective, changes, grain = found
    bounded = recipe.methods.bounded and recipe.statistic in ("ratio", "mean")
    return BootstrapTests(differences, units, error, clusters, effective, changes, grain, bounded)


def _tests(rivals: Rivals, grouping: Grouping, groups: list[int], batch: Resampled, pairs: Indices) -> Floats:
    """The arrays of `BootstrapTests`, for pairs of places in `groups`."""
    (first, second), summation = pairs.T, rivals.summation
    differences = np.round(batch.values[:, first] - batch.values[:, second], 12)
    varied = paired_spread(batch.replicates, batch.weights, first, second)
    units, grain = _units(rivals, grouping, groups, pairs), np.zeros_like(differences)
    if summation.flags_only and summation.recipe.statistic in ("ratio", "mean", "count"):
        grain += 1 if summation.recipe.statistic == "count" else 1 / (units + 2)
    changes = _changes(rivals, batch, pairs)
    return np.array([differences, units, varied.error, varied.clusters, varied.effective, changes, grain])


def _units(rivals: Rivals, grouping: Grouping, groups: list[int], pairs: Indices) -> Indices:
    """By cell and pair, the units that are in a denominator of either side: those that the test rests on."""
    summation, units = rivals.summation, rivals.summation.table.units
    rows = np.concatenate([grouping.rows[group] for group in groups])
    sides = np.repeat(np.arange(len(groups)), [len(grouping.rows[group]) for group in groups])
    cells, size = summation.cell_count, int(units[rows].max(initial=0)) + 1
    spots = sides * size + units[rows]
    # A row in no level, or outside the denominator, goes to one more cell, which is dropped.
    places = [
        np.where(among[rows] != 0, 0 if codes is None else codes[rows] // (summation.width // cells), cells)
        for among, codes in zip(summation.columns[1::2], summation.codes, strict=True)
    ]
    found = np.empty((cells, len(pairs)), dtype=np.intp)
    step = max(1, _MOST_MARKS // (size * max(len(groups), len(pairs) // 8)))
    for start in range(0, cells, step):
        count = min(step, cells - start)
        marks = np.zeros((count + 1, len(groups), size), dtype=bool)
        for place in places:
            within = np.where((start <= place) & (place < start + count), place - start, count)
            marks.ravel()[within * marks[0].size + spots] = True
        bits = np.packbits(marks[:count], axis=-1)
        some = max(1, _MOST_MARKS // (count * bits.shape[-1]))
        for first in range(0, len(pairs), some):
            one, other = pairs[first : first + some].T
            either = bits[:, one] | bits[:, other]
            found[start : start + count, first : first + some] = np.bitwise_count(either).sum(axis=-1)
    return found


def _changes(rivals: Rivals, batch: Resampled, pairs: Indices) -> Floats:
    """About how many units the two sides differ on, from their sums by slot."""
    summation, parts = rivals.summation, batch.parts
    if parts is None:
        return np.full((1, len(pairs)), np.inf)
    changes = np.empty((summation.width, len(pairs)))
    step = max(1, min(_MOST_PAIRS, _MOST_MARKS // 10 // parts[:, :, 0].size))
    for start in range(0, len(pairs), step):
        first, second = pairs[start : start + step].T
        gaps = parts.take(first, axis=2)
        gaps -= parts.take(second, axis=2)
        if summation.flags_only and not summation.recipe.formula:
            # One unit moves the numerator of F1 by two.
            gaps[0] /= len(summation.codes)
        gaps = np.abs(gaps, out=gaps).max(axis=0)
        if not summation.flags_only:
            gaps = np.where(gaps > 0, np.maximum(parts[-1].take(first, axis=1), 1), 0)
        changes[:, start : start + step] = gaps.sum(axis=-1)
    return np.asarray(summation.by_cell(changes).sum(axis=1))
