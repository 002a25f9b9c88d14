"""What must hold of any study, checked on one that uses most settings."""

import random
from dataclasses import replace

import numpy as np
import pytest

from generator.figures.difference import compare
from generator.figures.stored import dump, load
from tests.engine.studies import run

SETTINGS = """\
kind: classification
source: raw/*.jsonl
labels: [oui, non, autre]
unreadable: excluded
cluster: book
fields: {cost: cost, latency: latency}
gold:
  - {files: first.jsonl, labelled_by: people}
  - {files: second.jsonl, labelled_by: model}
"""
LABELS = ["oui", "non", "autre"]


def archive():
    draw = random.Random(0)
    gold = [
        {"id": n, "gold": draw.choice(LABELS), "book": n % 7, "langue": draw.choice("xy")} for n in range(70)
    ]
    rows = [
        {"id": item["id"], "model": model, "prompt": prompt, "cost": draw.random(), "latency": draw.random()}
        | {"output": item["gold"] if draw.random() < 0.6 else draw.choice([*LABELS, "bof"])}
        for model, prompt in (("a", "v1"), ("a", "v2"), ("b", "v1"), ("c", "v1"))
        for item in gold[: 66 if model == "c" else 70]
    ]
    second = [{"id": item["id"], "gold": draw.choice([item["gold"], "oui"])} for item in gold[5:]]
    return {"raw/all.jsonl": rows, "first.jsonl": gold, "second.jsonl": second}


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return run(tmp_path_factory.mktemp("whole"), SETTINGS + "by: langue", archive())


def test_shuffling_rows_and_files_changes_no_figure(whole, tmp_path):
    files = archive()
    for rows in files.values():
        random.Random(1).shuffle(rows)
    rows = files.pop("raw/all.jsonl")
    files |= {"raw/z.jsonl": rows[:100], "raw/y.jsonl": rows[100:]}
    assert dump(run(tmp_path, SETTINGS + "by: langue", files).computed.figures) == dump(
        whole.computed.figures
    )


@pytest.mark.parametrize(
    "more",
    [
        "by: langue",
        "by: book",
        "models: {c: Le C, b: Le B}\ndimensions: {prompt: {values: [v2, v1]}, label: {values: [non]}}",
        "measures: {accuracy: Justesse}",
    ],
)
def test_free_edits_move_nothing_frozen(more, tmp_path):
    before = run(tmp_path / "before", SETTINGS, archive()).computed.figures
    after = run(tmp_path / "after", SETTINGS + more, archive()).computed.figures
    assert dump(before) != dump(after)
    assert not compare(before, after).moved


def test_figures_are_plain_numbers_that_survive_storage(whole):
    figures = whole.computed.figures
    assert load(dump(figures), "chiffres.json") == replace(figures)


def selected(frame, trace, term, at):
    keep = np.ones(len(frame), dtype=bool)
    for dimension, value in at.items():
        keep &= frame[term.columns.get(dimension, dimension)].to_numpy() == value
    if "model" not in at and "extra" in frame:
        keep &= ~frame["extra"]
    for flag, dimensions in trace.main.items():
        if flag in frame and at.keys().isdisjoint(dimensions):
            keep &= frame[flag]
    return frame[keep]


def test_each_trace_adds_up_to_its_cells(whole):
    checked = 0
    for measure in whole.measures.values():
        trace = measure.trace
        for cell in (cell for cell in measure.cells[::3] if trace and cell.numerator is not None):
            frame, term = whole.computed.tables[trace.table].frame, trace.terms[0]
            if trace.pair:
                at = {name: value for name, value in cell.at.items() if name != trace.pair[1]}
                sides = (at, at | {trace.pair[0]: cell.at[trace.pair[1]]})
                first, second = (selected(frame, trace, term, side) for side in sides)
                if term.denominator:
                    first, second = first[first[term.denominator]], second[second[term.denominator]]
                joined = first.merge(second, on="item")
                sums = [(joined[f"{term.numerator}_x"] == joined[f"{term.numerator}_y"]).sum(), len(joined)]
            else:
                parts = [(term, selected(frame, trace, term, cell.at)) for term in trace.terms]
                sums = [
                    sum(
                        rows[name].sum() if (name := getattr(term, side)) else len(rows)
                        for term, rows in parts
                    )
                    for side in ("numerator", "denominator")
                ]
            assert sums == pytest.approx([cell.numerator, cell.denominator]), (measure.id, cell.at)
            checked += 1
    assert checked > 150


def test_every_interval_holds_its_value(whole):
    cells = [cell for measure in whole.measures.values() for cell in measure.cells if cell.interval]
    assert len(cells) > 300
    assert all(cell.interval[0] - 1e-6 <= cell.value <= cell.interval[1] + 1e-6 for cell in cells)
    assert all(cell.interval[0] < cell.interval[1] for cell in cells)
