"""Paired tests between rivals. Holm's family is the pairs of one row of a table."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from generator.figures.model import Comparison
from generator.protocols.engine.cells import stored
from generator.protocols.engine.rivals import Rivals
from generator.protocols.engine.sums import Resampled
from generator.stats.bootstrap import Floats, spread
from generator.stats.paired import bootstrap_detectable, bootstrap_test, holm, mcnemar, mcnemar_detectable

Pair = tuple[int, int]
# Pairs and rows tested at once: more would only use memory.
_AT_ONCE = 64
_MOST_ROWS = 500_000


class _Test(NamedTuple):
    level: int
    pair: Pair
    difference: float
    units: int
    p: float
    detectable: float | None


def comparisons_of(rivals: Rivals, method: str) -> Iterator[Comparison]:
    summation, keys = rivals.summation, rivals.judged.keys
    dimension, scale = str(summation.aggregate.compared), summation.aggregate.scale
    tested = [group for group in range(len(keys)) if rivals.ranked[group] and rivals.comparable[group]]
    pairs = list(combinations(tested, 2))
    families: list[list[_Test]] = [[] for _ in summation.levels]
    for test in (_mcnemar if method == "mcnemar" else _bootstrap)(rivals, pairs) if pairs else ():
        families[test.level].append(test)
    for level, family in zip(summation.levels, families, strict=True):
        family.sort()
        places = [{**key, **level} for key in keys]
        for test, adjusted in zip(family, holm([test.p for test in family]), strict=True):
            yield Comparison(
                places[test.pair[0]],
                keys[test.pair[1]][dimension],
                stored(test.difference * scale),
                test.units,
                _stored_p(test.p),
                _stored_p(adjusted),
                test.detectable and round(test.detectable * scale, 6),
            )


def _stored_p(p: float) -> float:
    """Nine significant digits: the next ones depend on the platform's logarithm."""
    return p if p == 1 else float(f"{p:.9g}")


def _mcnemar(rivals: Rivals, pairs: Sequence[Pair]) -> Iterator[_Test]:
    summation, units = rivals.summation, rivals.summation.table.units
    (of, among), codes = summation.columns, summation.codes[0]
    counted = [rows[among[rows]] for rows in rivals.judged.rows]
    present = np.bincount(units[np.concatenate(counted)]) > 0
    places = np.cumsum(present) - 1
    hits = np.zeros((len(counted), int(present.sum())))
    misses, levels = hits.copy(), np.zeros(hits.shape[1], dtype=np.intp)
    for group, rows in enumerate(counted):
        columns = places[units[rows]]
        hits[group, columns], misses[group, columns] = of[rows], ~of[rows]
        levels[columns] = 0 if codes is None else codes[rows]
    for level in range(summation.width):
        hit, miss = (
            (hits, misses) if codes is None else (hits[:, levels == level], misses[:, levels == level])
        )
        alone, shared = (
            (hit @ miss.T).astype(int).tolist(),
            ((hit + miss) @ (hit + miss).T).astype(int).tolist(),
        )
        for first, second in pairs:
            if size := shared[first][second]:
                won, lost = alone[first][second], alone[second][first]
                over = 1 if summation.aggregate.statistic == "count" else size
                lead = mcnemar_detectable(won + lost)
                detectable = lead / over if lead <= size else None
                yield _Test(level, (first, second), (won - lost) / over, size, mcnemar(won, lost), detectable)


def _bootstrap(rivals: Rivals, pairs: Sequence[Pair]) -> Iterator[_Test]:
    populations = rivals.judged.populations
    alike = [pair for pair in pairs if populations[pair[0]] == populations[pair[1]]]
    for groups, batch in rivals.batches if alike else ():
        place = {group: index for index, group in enumerate(groups)}
        within = [pair for pair in alike if pair[0] in place]
        for start in range(0, len(within), _AT_ONCE):
            some = within[start : start + _AT_ONCE]
            sides = [place[first] for first, _ in some], [place[second] for _, second in some]
            yield from _tests(rivals, batch, sides, some, [populations[first][1] for first, _ in some])
    others = sorted(set(pairs).difference(alike))
    step = min(_AT_ONCE, _MOST_ROWS // max(1, *map(len, rivals.judged.rows)) + 1)
    for start in range(0, len(others), step):
        shared = rivals.judged.shared(tuple(others[start : start + step]))
        for groups, batch in rivals.resampled(shared):
            some = [others[start + group // 2] for group in groups[::2]]
            sides = list(range(0, len(groups), 2)), list(range(1, len(groups), 2))
            yield from _tests(rivals, batch, sides, some, [shared.populations[g][1] for g in groups[::2]])


def _tests(
    rivals: Rivals,
    batch: Resampled,
    sides: tuple[list[int], list[int]],
    pairs: Sequence[Pair],
    units: list[int],
) -> Iterator[_Test]:
    first, second = sides
    differences = batch.values[:, first] - batch.values[:, second]
    weights = batch.weights[:, first] + batch.weights[:, second]
    varied = spread(batch.replicates[:, first] - batch.replicates[:, second], weights)
    columns = (differences, varied.error, varied.clusters, varied.effective, _changes(rivals, batch, sides))
    for level, row in enumerate(zip(*(column.tolist() for column in columns), strict=True)):
        for pair, size, difference, error, clusters, effective, changes in zip(
            pairs, units, *row, strict=True
        ):
            if size and not math.isnan(difference):
                p = bootstrap_test(stored(difference), error, clusters, effective, changes)
                yield _Test(
                    level, pair, difference, size, p, bootstrap_detectable(error, clusters, effective)
                )


def _changes(rivals: Rivals, batch: Resampled, sides: tuple[list[int], list[int]]) -> Floats:
    """About how many units the two sides differ on, from their sums by slot."""
    summation = rivals.summation
    if summation.aggregate.statistic == "median":
        return np.full((1, len(sides[0])), np.inf)
    gaps = np.abs(batch.parts[:, :, sides[0]] - batch.parts[:, :, sides[1]])
    if not summation.flags_only:
        gaps = np.where(gaps > 0, np.maximum(batch.parts[-1][:, sides[0]], 1), 0)
    elif not summation.aggregate.formula:
        # One unit moves the numerator of F1 by two.
        gaps[0] /= len(summation.codes)
    return np.asarray(summation.by_cell(gaps.max(axis=0).sum(axis=-1)).sum(axis=1))
