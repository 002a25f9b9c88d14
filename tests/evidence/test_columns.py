import numpy as np
import pandas as pd
import pytest

from generator.evidence.columns import column


@pytest.mark.parametrize(
    ("given", "dtype", "kind", "rows"),
    [
        ([3, -1, 3], "int8", "integer", [3, -1, 3]),
        ([3, None], "Int64", "integer", [3, None]),
        ([3, None], "category", "integer", [3, None]),
        ([np.int64(3), None], object, "integer", [3, None]),
        ([1, -(2**63)], "int64", "string", ["1", str(-(2**63))]),
        ([0.5, None], "float32", "number", [0.5, None]),
        ([1, 0.5], object, "number", [1.0, 0.5]),
        ([True, None], "boolean", "boolean", [True, None]),
        ([None, None], "Float64", "string", [None, None]),
        (["a", None, ""], "str", "string", ["a", None, ""]),
        (["a", np.nan, pd.NA], object, "string", ["a", None, None]),
        (["a", 1], "category", "string", ["a", "1"]),
    ],
)
def test_a_column_holds_plain_values_of_one_type(given, dtype, kind, rows):
    found = column("c", pd.Series(given, dtype=dtype))
    assert (found.type, repr(found.rows())) == (kind, repr(rows))


def test_a_part_has_only_the_values_that_it_uses():
    found = column("c", pd.Series([*"abcdca"], dtype="category"))
    for start in range(6):
        for stop in range(start, 7):
            values, codes = found.part(slice(start, stop))
            assert list(values[codes]) == found.rows()[start:stop]
            assert list(values) == sorted(set(found.rows()[start:stop]))
