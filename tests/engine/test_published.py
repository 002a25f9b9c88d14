"""Other people's published figures, from their raw outputs."""

import json

import pytest

from tests.engine.studies import refusal, run

LLMBAR = r"""
source:
  files: raw/{model}/{prompt}/result.json
  position: id
  wide:
    columns:
      results[-1].swap = False.completion[0]: {repeat: straight}
      results[-1].swap = True.completion[0]: {repeat: swapped}
fields: {gold: label}
labels: [1, 2]
read:
  - when: {repeat: straight, prompt: CoT, model: [GPT-4, ChatGPT, LLaMA2, Falcon]}
    patterns: {1: 'Output \(a\) is better.', 2: 'Output \(b\) is better.'}
    ambiguous: first
  - when: {repeat: swapped, prompt: CoT, model: [GPT-4, ChatGPT, LLaMA2, Falcon]}
    patterns: {2: 'Output \(a\) is better.', 1: 'Output \(b\) is better.'}
    ambiguous: first
  - when: {repeat: straight}
    patterns: {1: '^ ?Output \(a\)', 2: '^ ?Output \(b\)'}
    ambiguous: first
  - patterns: {2: '^ ?Output \(a\)', 1: '^ ?Output \(b\)'}
    ambiguous: first
majority: false
"""
BOTH_ORDERS = """\
from generator.api import Verdicts, agreement, kappa, rate

def analyse(study):
    found = study.run("classification")
    frame = found.table("answers").frame
    orders = Verdicts("orders", "réponses", frame.assign(one=frame["answer"] == "1"))
    both = frame.groupby(["model", "prompt", "item"], as_index=False)["right"].all()
    pairs = {"by": ["repeat", "model", "prompt"], "definition": "Entre les deux ordres."}
    return [
        found,
        rate("correct_both", Verdicts("both", "éléments", both), "right", by=["model", "prompt"],
             label="Juste deux fois", definition="Dans les deux ordres."),
        agreement("equal", orders, "answer", label="Même verdict", **pairs),
        kappa("kappa_agreement", orders, "one", label="Kappa", **pairs),
    ]
"""
LIBEM = """\
kind: classification
source: {files: "raw/{benchmark}.json", path: results, position: n, constants: {model: libem}}
fields: {item: [benchmark, n], answer: model_output, gold: label}
labels: [1, 0]
read: {patterns: {1: "yes"}}
unreadable: 0
by: benchmark
"""


def real(shared, name, pattern):
    folder = shared / "real" / name
    files = {f"raw/{path.relative_to(folder).as_posix()}": path.read_bytes() for path in folder.glob(pattern)}
    files.pop("raw/expected.json", None)
    return files, json.loads((folder / "expected.json").read_bytes())["figures"]


def test_llmbar_in_each_order_from_settings_alone(shared, tmp_path):
    files, figures = real(shared, "llmbar", "*/*/result.json")
    found = run(tmp_path, f"kind: classification{LLMBAR}", files)
    orders = {"correct_False": "straight", "correct_True": "swapped"}
    wanted = [figure for figure in figures if figure["metric"] in orders]
    assert len(wanted) == 20
    for figure in wanted:
        at = {"model": figure["judge"], "prompt": figure["prompt"], "repeat": orders[figure["metric"]]}
        assert found.counts("accuracy", **at) == (figure["published"], 100), at


def test_llmbar_in_both_orders_through_an_analysis(shared, tmp_path):
    files, figures = real(shared, "llmbar", "*/*/result.json")
    found = run(tmp_path, f"kind: python{LLMBAR}", files | {"analysis.py": BOTH_ORDERS})
    wanted = [figure for figure in figures if figure["metric"] in found.measures]
    assert len(wanted) == 30
    for figure in wanted:
        pair = {} if figure["metric"] == "correct_both" else {"repeat": "straight", "other": "swapped"}
        cell = found.cell(figure["metric"], model=figure["judge"], prompt=figure["prompt"], **pair)
        value = cell.value if cell.numerator is None else cell.numerator
        assert value == pytest.approx(figure["published"], abs=figure["tolerance"]), figure


def test_libem(shared, tmp_path):
    files, figures = real(shared, "libem", "*.json")
    found = run(tmp_path, LIBEM, files)
    wanted = [figure for figure in figures if figure["metric"].endswith("(%)")]
    assert len(wanted) == 12
    for figure in wanted:
        cell = found.cell(
            figure["metric"].split()[0], model="libem", label="1", benchmark=figure["file"][:-5]
        )
        assert cell.value * 100 == pytest.approx(figure["published"], abs=figure["tolerance"]), figure


def test_inspect_logs(shared, tmp_path):
    _, figures = real(shared, "inspect", "none")
    assert len(figures) == 18
    for mean, error in zip(figures[0::2], figures[1::2], strict=True):
        found = run(
            tmp_path / mean["file"], "kind: scores\nsource: raw/*", real(shared, "inspect", mean["file"])[0]
        )
        cell = found.measures["score"].cells[0]
        assert (cell.value, cell.stderr or 0) == pytest.approx((mean["published"], error["published"])), mean
        assert not found.disclosed("remark")


def test_promptfoo_logs(shared, tmp_path):
    for figure in real(shared, "promptfoo", "none")[1][0::2]:
        files = real(shared, "promptfoo", figure["file"])[0]
        found = run(tmp_path / figure["file"], "kind: scores\nsource: raw/*", files)
        cells = found.measures["score"].cells
        runs = [cell for cell in cells if len(cell.at) == len(cells[-1].at)]
        totals = sum(cell.numerator for cell in runs), sum(cell.denominator for cell in runs)
        assert totals == found.counts("pooled_score") == (figure["numerator"], figure["denominator"]), figure
        assert not found.disclosed("remark")


def test_lm_eval_logs(shared, tmp_path):
    settings = "kind: scores\nsource: raw/*/*"
    found = run(tmp_path / "1", settings, real(shared, "lm-eval", "asdiv*/*")[0])
    (cell,) = found.measures["score"].cells
    assert (cell.value, cell.stderr) == pytest.approx((0.92, 0.0387561713321444))
    infinite = run(tmp_path / "2", settings, real(shared, "lm-eval", "edge-infinity*/*")[0])
    assert "17 infinite scores" in infinite.messages("note")
    assert "17. Toute moyenne qui en contient une est infinie" in infinite.disclosed("remark")[0]["text"]
    assert "100" in refusal(tmp_path / "3", settings, real(shared, "lm-eval", "edge-truncated*/*")[0])
