"""The quick ways to code and group rows agree with the plain ones."""

import numpy as np
import pandas as pd
import pytest

from generator.answers import frames
from generator.answers.lookalikes import spelt_alike
from generator.measures.table import as_dimension


@pytest.mark.parametrize(("low", "high"), [(0, 1), (0, 7), (0, 200), (-1, 7), (0, 2**40)])
@pytest.mark.parametrize("size", [0, 1, 200])
def test_distinct_keys_are_those_that_sorting_finds(low, high, size):
    keys = np.random.default_rng(0).integers(low, high, size)
    _, *expected = np.unique(keys, return_index=True, return_inverse=True)
    assert [some.tolist() for some in frames.distinct(keys)] == [some.tolist() for some in expected]


@pytest.mark.parametrize(
    ("categories", "codes", "values"),
    [
        (["b", "a"], [0, 1, -1], ["b", "a"]),
        (["", "a"], [-1, 0, -1], ["a"]),
        ([7, "7"], [0, 0, -1], ["7"]),
        ([2, 1], [0, 1, -1], ["2", "1"]),
    ],
)
def test_categories_become_distinct_texts(categories, codes, values):
    found = as_dimension(pd.Series(pd.Categorical.from_codes([0, 1, -1], categories)))
    assert (found.codes.tolist(), found.values) == (codes, values)


def test_punctuation_tells_values_apart_unless_they_are_compared_loosely():
    values = ["gpt-4.1", "GPT-4.1", "gpt 41", "claude"]
    assert spelt_alike(values) == [values[:2]]
    assert spelt_alike(values, loosely=True) == [values[:3]]
