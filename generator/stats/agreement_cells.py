"""Agreement and kappa: measures whose cells are pairs of groups, joined on the unit."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from generator.data_classes import immutable
from generator.stats.agreement import kappa
from generator.stats.bootstrap import Floats, deal, resample, spread
from generator.stats.intervals import (
    FEWEST_CLUSTERS,
    Interval,
    holding_rarer,
    rare_interval,
    share_interval,
    wilson,
)
from generator.stats.recipe import Recipe
from generator.stats.sums import AT_ONCE
from generator.stats.table import Grouping, Numbers


class Estimate(NamedTuple):
    groups: tuple[int, int]
    value: float | None
    agreed: int
    size: int
    interval: Interval | None
    set_aside: int


@immutable(eq=False)
class _Pair:
    """`sums` are by slot: the agreements, then the units or, for kappa, each side's count of each label."""

    at: tuple[int, int]
    sums: Floats
    size: int
    set_aside: int


def present(grouping: Grouping) -> Grouping:
    """Without the rows of an extra column, which is paired with nothing."""
    return grouping.keeping(~grouping.table.flags("extra")) if "extra" in grouping.table.columns else grouping


def estimates(recipe: Recipe, grouping: Grouping, pairs: Iterable[tuple[int, int]]) -> Iterator[Estimate]:
    """For these pairs of groups, in no set order."""
    table, term = grouping.table, recipe.terms[0]
    labels = table.identities(str(term.numerator))
    count = int(labels.max(initial=0)) + 1 if recipe.statistic == "kappa" else 0
    by_slot = bool(count) or recipe.methods.interval == "bootstrap"
    wanted, counted = table.flags(recipe.population), table.flags(term.denominator)
    sides: dict[int, tuple[Numbers, ...]] = {}

    def joined(at: tuple[int, int]) -> _Pair:
        for group in set(at) - sides.keys():
            rows = grouping.rows[group]
            sides[group] = tuple(c[rows] for c in (table.units, wanted, counted, labels, table.clusters))
        return _pair(at, sides[at[0]], sides[at[1]], count, by_slot)

    waiting = map(joined, pairs)
    while some := list(islice(waiting, max(1, AT_ONCE // (2 * count + 2)))):
        for shape in {pair.sums.shape for pair in some}:
            yield from _estimates(recipe, [pair for pair in some if pair.sums.shape == shape])


def _pair(
    at: tuple[int, int], first: Sequence[Numbers], second: Sequence[Numbers], labels: int, by_slot: bool
) -> _Pair:
    """Each side has its units, population, counted rows, labels and clusters. Only kappa counts `labels`."""
    if not np.array_equal(first[0], second[0]):
        _, left, right = np.intersect1d(first[0], second[0], assume_unique=True, return_indices=True)
        first, second = [column[left] for column in first], [column[right] for column in second]
    both = first[2] & second[2]
    size = int(np.count_nonzero(both))
    aside = int(np.count_nonzero(first[1] & second[1])) - size
    if not by_slot:
        return _Pair(
            at, np.array([[np.count_nonzero(both & (first[3] == second[3]))], [size]], float), size, aside
        )
    kept = slice(None) if size == len(both) else np.flatnonzero(both)
    answers, (slots, count) = (first[3][kept], second[3][kept]), deal(first[4][kept])
    rest = [np.bincount(side * count + slots, minlength=labels * count) for side in answers if labels]
    sums = [
        np.bincount(slots, answers[0] == answers[1], count),
        *(rest or [np.bincount(slots, minlength=count)]),
    ]
    return _Pair(at, np.concatenate(sums, dtype=np.float64).reshape(-1, count), size, aside)


def _estimates(recipe: Recipe, batch: Sequence[_Pair]) -> Iterator[Estimate]:
    is_kappa, method = recipe.statistic == "kappa", recipe.methods.interval
    sums = np.stack([pair.sums for pair in batch], axis=1)
    values = _statistic(sums.sum(axis=-1), is_kappa).tolist()
    if method == "bootstrap":
        varied = spread(_statistic(resample(sums), is_kappa), sums[1:].sum(axis=0))
    for place, (pair, value) in enumerate(zip(batch, values, strict=True)):
        interval = None
        if math.isnan(value):
            value = None
        elif method == "wilson":
            interval = wilson(value, pair.size)
        elif method == "bootstrap":
            found = float(varied.error[place]), int(varied.clusters[place]), float(varied.effective[place])
            interval = (_kappa_interval if is_kappa else _agreement_interval)(pair, value, *found)
        yield Estimate(pair.at, value, int(pair.sums[0].sum()), pair.size, interval, pair.set_aside)


def _statistic(sums: Floats, is_kappa: bool) -> Floats:
    half = len(sums) // 2 + 1
    with np.errstate(invalid="ignore", divide="ignore"):
        return kappa(sums[0], sums[1:half], sums[half:]) if is_kappa else np.asarray(sums[0] / sums[1])


def _agreement_interval(pair: _Pair, value: float, error: float, clusters: int, effective: float) -> Interval:
    interval = share_interval(value, error, clusters, effective, pair.size, floor=True)
    is_rare = holding_rarer(pair.sums[0], pair.sums[1]) < FEWEST_CLUSTERS
    return rare_interval(interval, value, effective, pair.size) if is_rare else interval


def _kappa_interval(pair: _Pair, value: float, error: float, clusters: int, effective: float) -> Interval:
    """Kappa is moved from [-1, 1] to [0, 1], and back."""
    trials: float = pair.size
    if value == 1:
        # These trials give the bound that Wilson's interval on the agreement implies.
        first, second = np.split(pair.sums[1:].sum(axis=-1) / pair.size, 2)
        trials = 2 * pair.size * (1 - float((first * second).sum()))
    low, high = share_interval((value + 1) / 2, error / 2, clusters, effective, trials, floor=False)
    return 2 * low - 1, 2 * high - 1
