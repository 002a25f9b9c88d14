"""Each quick way to a result agrees with the plain one."""

import numpy as np
import pytest

from generator.stats import bootstrap


@pytest.mark.parametrize("count", [513, 1023, 1024, 1025, 5000, 70_000])
def test_clusters_are_dealt_by_sorting_one_draw_each(count):
    draws = np.random.PCG64(bootstrap.SEED + 1).random_raw(count)
    slots, size = bootstrap.deal(3 * np.arange(count))
    assert size == bootstrap.MOST_SLOTS
    assert np.array_equal(slots, np.argsort(draws) % size)


@pytest.mark.parametrize("size", [0, 1, 300])
def test_ranks_are_the_places_among_distinct_codes(size):
    codes = np.random.default_rng(size).integers(0, 500, size)
    found, places = np.unique(codes, return_inverse=True)
    ranks, count = bootstrap.ranks(codes)
    assert (ranks.tolist(), count) == (places.tolist(), len(found))


@pytest.mark.parametrize("unit", [1, -1, 0.25, 1 + 2**-30, 2**22 + 1, -(2**22) - 1])
@pytest.mark.parametrize("empty", [0, 2])
def test_resampling_gives_the_sums_of_double_precision(unit, empty):
    sums = np.random.default_rng(0).integers(0, 5, (6, 64)) * float(unit)
    sums[:empty] = 0
    assert np.array_equal(bootstrap.resample(sums), sums @ bootstrap.resample(np.eye(64)))
