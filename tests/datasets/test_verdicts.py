import io
import random

import pandas as pd
import pytest

from generator.datasets import tables, verdicts
from generator.evidence.columns import coded
from generator.evidence.safe_csv import csv_bytes


@pytest.mark.parametrize("seed", range(20))
def test_merged_columns_give_the_rows_that_cells_would(seed, monkeypatch):
    monkeypatch.setattr(tables, "_BATCH", 7)
    monkeypatch.setattr(tables, "_MOST_MERGED", 12)
    draw = random.Random(seed)
    size, counts = draw.choice([0, 1, 40]), draw.choices([1, 2, 3, 10, 100], k=draw.randint(1, 8))
    rows = [[f"v{draw.randrange(count)}" for count in counts] for _ in range(size)]
    columns = [coded("c", [row[place] for row in rows]) for place in range(len(counts))]
    written = tables.written_rows(columns, lambda column, values: values, "<", "|", ">")
    assert "".join(written) == "".join(f"<{'|'.join(row)}>" for row in rows)


def test_ids_are_found_misread_when_pandas_changes_them():
    draw = random.Random(3)
    ids = ["0", "7", "120", "00", "007", "9" * 18, "9" * 19, "1" * 25, "٣", "²", "", None]
    for _ in range(300):
        rows = ["1", *draw.sample(ids, draw.randint(0, 3))]
        read = pd.read_csv(io.BytesIO(csv_bytes([text, 0] for text in rows)), header=None)[0]
        changed = any(text and str(found) != text for text, found in zip(rows, read, strict=True))
        assert verdicts._is_misread(coded("item", rows)) == changed, rows
