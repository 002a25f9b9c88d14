"""Agreement and kappa: measures whose cells are pairs of groups, joined on the unit."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

from generator.figures.model import Cell
from generator.protocols.engine.cells import stored, stored_interval
from generator.protocols.engine.sums import Bound
from generator.protocols.engine.table import DeclarationError, Grouping
from generator.stats.agreement import kappa
from generator.stats.bootstrap import Floats, Indices, deal, resample, spread
from generator.stats.intervals import Interval, share_interval, wilson

OTHER = "other"


def interval_method(bound: Bound) -> str | None:
    if not bound.aggregate.inference:
        return None
    return "wilson" if bound.aggregate.statistic == "agreement" and not bound.table.clustered else "bootstrap"


def pair_cells(bound: Bound, grouping: Grouping) -> Iterator[Cell]:
    """Each pair has its cell both ways round, so that an article need not know the order."""
    table, along = bound.table, bound.aggregate.by[0]
    if "extra" in table.columns:
        grouping = grouping.keeping(~table.flags("extra"))
    if grouping.repeats_units:
        unit = table.verdicts.unit
        raise DeclarationError(f"some {unit} has several rows for one {along}, so they cannot be paired.")
    for groups in grouping.slices(along):
        groups = tuple(group for group in groups if len(grouping.rows[group]))
        found = {}
        for first, second in combinations(groups, 2):
            cell = _cell(bound, *_joined(bound, grouping.rows[first], grouping.rows[second]))
            for one, other in ((first, second), (second, first)):
                at = {along: "", OTHER: grouping.keys[other][along], **grouping.keys[one]}
                found[one, other] = replace(cell, at=at)
        yield from (found[pair] for pair in sorted(found))


def _joined(bound: Bound, first: Indices, second: Indices) -> tuple[Indices, Indices]:
    units = bound.table.units
    mine, theirs = units[first], units[second]
    if np.array_equal(mine, theirs):
        return first, second
    _, left, right = np.intersect1d(mine, theirs, assume_unique=True, return_indices=True)
    return first[left], second[right]


def _cell(bound: Bound, first: Indices, second: Indices) -> Cell:
    table, term = bound.table, bound.terms[0]
    wanted, counted = table.flags(bound.aggregate.terms[0].denominator), table.flags(term.denominator)
    both = counted[first] & counted[second]
    left = int(np.count_nonzero(wanted[first] & wanted[second] & ~both))
    first, second = first[both], second[both]
    labels = table.dimension(str(term.numerator))
    answers = labels.codes[first].astype(np.intp), labels.codes[second].astype(np.intp)
    same, size = answers[0] == answers[1], len(first)
    agreed = int(np.count_nonzero(same))
    is_kappa, method = bound.aggregate.statistic == "kappa", interval_method(bound)
    if not size:
        return Cell({}, None, None if is_kappa else 0, 0, set_aside=left)
    if not is_kappa and method != "bootstrap":
        interval = wilson(agreed / size, size) if method else None
        return Cell({}, agreed / size, agreed, size, stored_interval(interval), set_aside=left)
    slots, count = deal(table.clusters[first])
    parts = [np.bincount(slots, same, count)[None]]
    if not is_kappa:
        interval = _agreement_interval(np.vstack([*parts, np.bincount(slots, minlength=count)]))
        return Cell({}, agreed / size, agreed, size, stored_interval(interval), set_aside=left)
    span = len(labels.values) * count
    parts += [np.bincount(side * count + slots, minlength=span).reshape(-1, count) for side in answers]
    value, interval = _kappa(np.vstack(parts))
    return Cell({}, value, None, size, stored_interval(interval) if method else None, set_aside=left)


def _agreement_interval(parts: Floats) -> Interval:
    agreed, size = parts.sum(axis=-1).tolist()
    with np.errstate(invalid="ignore", divide="ignore"):
        varied = spread(np.divide(*resample(parts)), parts[1])
    clusters, effective = int(varied.clusters), float(varied.effective)
    return share_interval(agreed / size, float(varied.error), clusters, effective, size, floor=True)


def _kappa(parts: Floats) -> tuple[float | None, Interval | None]:
    """`parts` holds, by slot, the agreements and then each side's count of each label."""
    half = len(parts) // 2 + 1
    totals = parts.sum(axis=-1)
    value = float(kappa(totals[0], totals[1:half], totals[half:]))
    if math.isnan(value):
        return None, None
    drawn = resample(parts)
    varied = spread(kappa(drawn[0], drawn[1:half], drawn[half:]), parts[1:half].sum(axis=0))
    size = float(totals[1:half].sum())
    chance = float((totals[1:half] * totals[half:]).sum()) / size**2
    # Kappa is moved from [-1, 1] to [0, 1]. At 1, these trials give the bound of Wilson's on agreement.
    trials = 2 * size * (1 - chance) if value == 1 else size
    clusters, effective = int(varied.clusters), float(varied.effective)
    share, error = (value + 1) / 2, float(varied.error) / 2
    low, high = share_interval(share, error, clusters, effective, trials, floor=False)
    return stored(value), (2 * low - 1, 2 * high - 1)
