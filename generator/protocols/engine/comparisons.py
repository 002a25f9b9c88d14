"""Paired tests between rivals. Holm's family is the pairs of one row of a table."""

import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from generator.figures.model import Comparison
from generator.protocols.engine.rivals import Rivals
from generator.protocols.engine.sums import Resampled
from generator.stats.bootstrap import Floats, Indices, paired_spread
from generator.stats.paired import bootstrap_detectable, bootstrap_test, holm, mcnemar, mcnemar_detectable

# Pairs and rows tested at once: more would only use memory.
_MOST_PAIRS = 64
_MOST_ROWS = 500_000


def comparisons_of(rivals: Rivals, method: str) -> Iterator[Comparison]:
    summation, keys = rivals.summation, rivals.judged.keys
    dimension, scale = str(summation.aggregate.compared), summation.aggregate.scale
    tested = [group for group in range(len(keys)) if rivals.ranked[group] and rivals.comparable[group]]
    pairs = list(combinations(tested, 2))
    if not pairs:
        return
    differences, units, p_values, smallest = (_mcnemar if method == "mcnemar" else _bootstrap)(
        rivals, np.array(pairs)
    )
    differences, smallest = np.round(differences * scale, 12) + 0.0, np.round(smallest * scale, 6)
    for index, level in enumerate(summation.levels):
        kept = np.flatnonzero((units[index] > 0) & ~np.isnan(differences[index]))
        places, family = [{**key, **level} for key in keys], p_values[index, kept].tolist()
        columns = (kept, differences[index, kept], units[index, kept].astype(int), smallest[index, kept])
        tests = zip(*(column.tolist() for column in columns), family, holm(family), strict=True)
        for pair, difference, size, detectable, p, adjusted in tests:
            at, versus = places[pairs[pair][0]], keys[pairs[pair][1]][dimension]
            detectable = None if math.isnan(detectable) else detectable
            yield Comparison(at, versus, difference, size, _stored_p(p), _stored_p(adjusted), detectable)


def _stored_p(p: float) -> float:
    """Nine significant digits: the next ones depend on the platform's logarithm."""
    return p if p == 1 else float(f"{p:.9g}")


def _mcnemar(rivals: Rivals, pairs: Indices) -> Floats:
    """The difference, the units, p and the detectable difference, each by level and pair."""
    summation, units = rivals.summation, rivals.summation.table.units
    (of, among), codes = summation.columns, summation.codes[0]
    rows, groups = (column[among[rivals.judged.flat[0]]] for column in rivals.judged.flat)
    present = np.bincount(units[rows]) > 0
    places = (np.cumsum(present) - 1)[units[rows]]
    marks = np.zeros((2, len(rivals.judged.rows), int(present.sum())))
    marks[of[rows].astype(np.intp), groups, places] = 1
    levels = np.zeros(marks.shape[-1], dtype=np.intp)
    levels[places] = 0 if codes is None else codes[rows]
    (first, second), found = pairs.T, np.empty((4, summation.width, len(pairs)))
    for level in range(summation.width):
        miss, hit = marks if codes is None else marks[..., levels == level]
        alone, judged = hit @ miss.T, hit + miss
        won, lost, size = alone[first, second], alone[second, first], (judged @ judged.T)[first, second]
        p = list(map(mcnemar, won.astype(int).tolist(), lost.astype(int).tolist()))
        over, lead = (
            1 if summation.aggregate.statistic == "count" else np.maximum(size, 1),
            mcnemar_detectable(won + lost),
        )
        found[:, level] = (won - lost) / over, size, p, np.where(lead <= size, lead / over, np.nan)
    return found


def _bootstrap(rivals: Rivals, pairs: Indices) -> Floats:
    """As `_mcnemar`. Rivals with the same units reuse their cells' resamples; others need their own."""
    found = np.full((4, len(rivals.summation.levels), len(pairs)), np.nan)
    populations, sizes = np.array(rivals.judged.populations).T
    alike = populations[pairs[:, 0]] == populations[pairs[:, 1]]
    for groups, batch in rivals.batches if alike.any() else ():
        places = np.full(len(sizes), -1)
        places[groups] = np.arange(len(groups))
        chosen = np.flatnonzero(alike & (places[pairs[:, 0]] >= 0))
        found[..., chosen] = _tests(rivals, batch, places[pairs[chosen]], sizes[pairs[chosen, 0]])
    others = np.flatnonzero(~alike)
    step = min(_MOST_PAIRS, _MOST_ROWS // max(1, *map(len, rivals.judged.rows)) + 1)
    for some in (others[start : start + step] for start in range(0, len(others), step)):
        shared = rivals.judged.shared(tuple(map(tuple, pairs[some].tolist())))
        for groups, batch in rivals.resampled(shared):
            sides, sizes = np.arange(len(groups)).reshape(-1, 2), np.array(shared.populations)[groups[::2], 1]
            found[..., some[np.array(groups[::2]) // 2]] = _tests(rivals, batch, sides, sizes)
    return found


def _tests(rivals: Rivals, batch: Resampled, pairs: Indices, units: Indices) -> Floats:
    first, second = pairs.T
    differences = np.round(batch.values[:, first] - batch.values[:, second], 12)
    varied = paired_spread(batch.replicates, batch.weights, first, second)
    spread = [column.ravel().tolist() for column in (varied.error, varied.clusters, varied.effective)]
    changes = _changes(rivals, batch, pairs).ravel().tolist()
    p = list(map(bootstrap_test, np.nan_to_num(differences).ravel().tolist(), *spread, changes))
    detectable = np.array(list(map(bootstrap_detectable, *spread)), dtype=np.float64)
    shape = differences.shape
    return np.array(
        [differences, np.broadcast_to(units, shape), np.reshape(p, shape), detectable.reshape(shape)]
    )


def _changes(rivals: Rivals, batch: Resampled, pairs: Indices) -> Floats:
    """About how many units the two sides differ on, from their sums by slot."""
    summation = rivals.summation
    if summation.aggregate.statistic == "median":
        return np.full((1, len(pairs)), np.inf)
    parts = batch.parts.astype(np.float32) if summation.flags_only else batch.parts
    if summation.flags_only and not summation.aggregate.formula:
        # One unit moves the numerator of F1 by two.
        parts[0] /= len(summation.codes)
    changes = np.empty((summation.width, len(pairs)))
    for start in range(0, len(pairs), _MOST_PAIRS):
        first, second = pairs[start : start + _MOST_PAIRS].T
        gaps = parts.take(first, axis=2)
        gaps -= parts.take(second, axis=2)
        gaps = np.abs(gaps, out=gaps).max(axis=0)
        if not summation.flags_only:
            gaps = np.where(gaps > 0, np.maximum(parts[-1].take(first, axis=1), 1), 0)
        changes[:, start : start + _MOST_PAIRS] = gaps.sum(axis=-1)
    return np.asarray(summation.by_cell(changes).sum(axis=1))
