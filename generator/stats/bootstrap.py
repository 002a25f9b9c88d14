"""The seeded bootstrap over clusters.

Every statistic here is a function of sums, so a resample is one column of a matrix that counts how often
each cluster is drawn. The matrix depends on the number of clusters alone: all measures share it, and two
models judged on the same clusters get the same draws, which pairs them.
"""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from generator.data_classes import immutable

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

SEED = 0x4D41524252
RESAMPLES = 1000
# Past this, clusters are dealt at random into as many slots. Slots are independent too, so the variance
# is the same, and a million rows resample as fast as a thousand.
MOST_SLOTS = 512
# Larger numbers of slots are rounded up to a multiple of this with empty ones, so that few matrices are made.
_STEP = 64


@immutable(eq=False)
class Spread:
    """How much each of some statistics varies, and how many clusters say so."""

    error: Floats  # the standard error
    clusters: Indices  # those with any weight
    effective: Floats  # fewer when their weights are uneven (Kish, 1965)


def ranks(codes: Indices) -> tuple[Indices, int]:
    """The place of each code among those that occur, and their number."""
    present = np.bincount(codes).astype(bool).nonzero()[0]
    places = np.empty(present[-1] + 1 if len(present) else 0, dtype=np.intp)
    places[present] = np.arange(len(present))
    return places[codes], len(present)


def deal(clusters: Indices) -> tuple[Indices, int]:
    """The slot of each row, given the code of its cluster, and the number of slots."""
    places, count = ranks(clusters)
    if count > MOST_SLOTS:
        return _dealt(count)[places], MOST_SLOTS
    return places, max(count, 1) if count <= _STEP else -(-count // _STEP) * _STEP


def summable(values: Floats, bits: int = 28) -> Floats:
    """Values cut to so many bits, whose sums are exact in any order and with any number of threads."""
    step = math.ldexp(1, math.frexp(float(np.abs(values).max(initial=0)))[1] - bits)
    return np.round(values / step) * step


def resample(sums: Floats) -> Floats:
    """From sums by slot, on the last axis, to their totals in each resample."""
    slots = sums.shape[-1]
    flat = sums.reshape(-1, slots)
    highest = np.maximum(flat.max(axis=1), -flat.min(axis=1))
    used, totals = flat if (highest > 0).all() else flat[highest > 0], np.zeros((len(flat), RESAMPLES))
    # Single precision is twice as fast, and exact for whole numbers up to 2**24.
    if highest.max(initial=0) * slots < 2**24:
        whole = np.rint(used, dtype=np.float32)
        used = whole if np.array_equal(whole, used) else used
    totals[highest > 0] = used @ _draws(slots)
    return totals.reshape(*sums.shape[:-1], RESAMPLES)


def spread(replicates: Floats, weights: Floats) -> Spread:
    """Resamples where a statistic is undefined are left out. `weights` are its denominators by slot."""
    centred, defined = _centred(replicates)
    variance = _squares(centred) / (RESAMPLES if defined is None else np.maximum(defined.sum(axis=-1), 1))
    return _spread(variance, np.count_nonzero(weights, axis=-1), weights.sum(axis=-1), _squares(weights))


def paired_spread(replicates: Floats, weights: Floats, first: Indices, second: Indices) -> Spread:
    """The spread of the differences between pairs of statistics, which lie along the axis before the last.

    Products of matrices give every pair at once. Their entries are cut short enough to be exact.
    """

    def across(left: Floats, right: Floats, sign: int = 1) -> Floats:
        products = left @ right.swapaxes(-1, -2)
        return np.asarray(products[..., first, second] + sign * products[..., second, first])

    def both(values: Floats) -> Floats:
        return np.asarray(values[..., first] + values[..., second])

    centred, defined = _centred(replicates)
    centred, cut = _cut(centred), _cut(weights)
    if defined is None:
        variance = (both(_squares(centred)) - across(centred, centred)) / RESAMPLES
    else:
        count = np.maximum(across(defined, defined) / 2, 1)
        squares = across(np.square(centred), defined) - across(centred, centred)
        variance = squares / count - np.square(across(centred, defined, -1) / count)
    used = (weights != 0).astype(np.float64)
    clusters = (both(used.sum(axis=-1)) - across(used, used) / 2).astype(np.intp)
    return _spread(
        np.maximum(variance, 0), clusters, both(cut.sum(axis=-1)), both(_squares(cut)) + across(cut, cut)
    )


def _centred(replicates: Floats) -> tuple[Floats, Floats | None]:
    """Zero where undefined; and then also a matrix that is 1 elsewhere."""
    means = replicates.mean(axis=-1, keepdims=True)
    if np.isfinite(means).all():
        return replicates - means, None
    defined = np.isfinite(replicates)
    count = np.maximum(defined.sum(axis=-1, keepdims=True), 1)
    means = np.where(defined, replicates, 0).sum(axis=-1, keepdims=True) / count
    return np.where(defined, replicates - means, 0), defined.astype(np.float64)


def _cut(values: Floats) -> Floats:
    """Each row to 21 bits, so that the sum of 1,000 products fits in the 53 of a float."""
    highest = np.maximum(values.max(axis=-1, keepdims=True), -values.min(axis=-1, keepdims=True))
    step = np.ldexp(1.0, np.frexp(highest)[1] - 21)
    cut = np.divide(values, step)
    return np.asarray(np.multiply(np.rint(cut, out=cut), step, out=cut))


def _spread(variance: Floats, clusters: Indices, weight: Floats, squared_weight: Floats) -> Spread:
    effective = np.square(weight) / np.maximum(squared_weight, 1e-300)
    # Resampling n clusters understates a variance by (n - 1) / n.
    error = np.sqrt(variance * effective / np.maximum(effective - 1, 0.5))
    return Spread(np.where(error > 1e-13, error, 0.0), clusters, effective)


def _squares(values: Floats) -> Floats:
    return np.asarray(np.einsum("...i,...i", values, values))


@lru_cache(maxsize=80)
def _draws(slots: int) -> NDArray[np.float32]:
    # `random_raw` is the only stream that numpy keeps the same from one release to the next.
    raw = np.random.PCG64(SEED).random_raw(RESAMPLES * slots).reshape(RESAMPLES, slots)
    drawn = (((raw >> np.uint64(32)) * np.uint64(slots)) >> np.uint64(32)).astype(np.intp)
    drawn += np.arange(RESAMPLES)[:, None] * slots
    counts = np.bincount(drawn.ravel(), minlength=RESAMPLES * slots)
    # Products with a transposed view are up to twice as slow.
    return np.ascontiguousarray(counts.astype(np.float32).reshape(RESAMPLES, slots).T)


@lru_cache(maxsize=16)
def _dealt(count: int) -> Indices:
    # Fewer draws are the start of the same stream, so one sort serves many counts.
    order = _shuffled(1 << count.bit_length())
    return order[order < count] % MOST_SLOTS


@lru_cache(maxsize=16)
def _shuffled(count: int) -> Indices:
    return np.argsort(np.random.PCG64(SEED + 1).random_raw(count))
