import textwrap

import pytest

from tests.protocols.archives import Archive
from tests.protocols.guardrails.test_merges import flags, pairwise

TASK = """\
source: invoices/answers.jsonl
extractions:
  gold: invoices/gold.jsonl
  fields: {vendor: text, subtotal: number, tax: number, total: {type: number, gold: due}}
"""
SUM = "  arithmetic: {identity: subtotal + tax = total}\n"
RIGHT = {"vendor": "Orme SA", "subtotal": 1000.1, "tax": 200.2, "total": 1200.3}
ANSWERS = {
    "a": [
        {"vendor": "ORME  sa", "subtotal": "1 000,10 €", "tax": "200.20", "total": "$1,200.30"},
        RIGHT | {"total": 1300.3},
        RIGHT | {"vendor": "Frêne"},
        RIGHT | {"tax": "none"},
        "Sorry.",
    ],
    "b": [RIGHT, RIGHT, RIGHT | {"vendor": "Frêne"}, RIGHT, "Sorry."],
}
FILES = {
    "invoices/gold.jsonl": [{"id": n, **RIGHT, "due": "1200.30", "lot": n % 2} for n in range(5)],
    "invoices/answers.jsonl": [
        {"id": n, "model": model, "output": answer}
        for model, some in ANSWERS.items()
        for n, answer in enumerate(some)
    ],
}


@pytest.fixture
def archive(tmp_path):
    return Archive(tmp_path / "a", f"kind: guardrails\n{TASK}guardrails:\n  agreement:\n{SUM}", FILES)


def test_an_extraction_is_wrong_if_any_field_is(archive, tmp_path):
    result = archive.add("by: lot").compute()
    wrong = [row["wrong_fields"] for row in result.rows("units", "wrong", model="a")]
    assert wrong == ["total", "vendor", "tax", "vendor, subtotal, tax, total"]
    assert flags(result, "arithmetic") == [False, True, False, None, None]
    assert flags(result, "agreement") == [False, True, False, True, True]
    assert result.counts("field_accuracy", model="a", field="total") == (3, 5)
    assert result.counts("wrong_rate", model="a", lot="1") == (2, 2)
    assert result.value("invalid_json") == 2
    assert archive.shuffled(tmp_path / "b").compute().figures == result.figures


def test_an_excluded_answer_is_no_unit(archive):
    result = archive.add("unreadable: excluded").compute()
    assert result.counts("wrong_rate", model="a") == (3, 4)
    assert result.counts("catch_rate", guardrail="agreement", model="a") == (2, 3)


def test_tolerances(archive):
    archive.edit("study.yaml", "= total}", "= total, tolerance: 100}").edit(
        "study.yaml", "  gold:", "  tolerance: 100\n  gold:"
    )
    result = archive.compute()
    assert (flags(result, "arithmetic")[1], result.value("wrong_count", model="a")) == (False, 3)


def test_an_analysis_can_leave_out_the_calls_of_both_passes(archive):
    archive.edit("study.yaml", "kind: guardrails", "kind: python").add("self_check: {source: again.jsonl}")
    archive.write("again.jsonl", [{"id": 0, "model": "a", "output": "yes"}])
    archive.write("analysis.py", "def analyse(study):\n    return study.run('guardrails', calls=False)\n")
    measures = archive.compute().figures.measures
    assert {"call_count", "self_check_call_count", "self_check_unreadable"} & measures.keys() == {
        "self_check_unreadable"
    }


def test_two_tasks_in_one_study(tmp_path):
    more = f"{SUM}task: fusions\nother_tasks:\n  factures:\n{textwrap.indent(TASK, '    ')}by: nature"
    archive = pairwise(tmp_path, {"a": ["yes"] * 3, "b": ["yes", "yes", "no"]}, more)
    for name, rows in FILES.items():
        archive.write(name, rows)
    result = archive.compute()
    assert result.counts("catch_rate", guardrail="agreement") == (1, 3)
    assert result.counts("catch_rate", guardrail="agreement", task="fusions") == (1, 3)
    assert result.counts("catch_rate", guardrail="agreement", task="factures") == (4, 6)
    assert result.counts("catch_rate", guardrail="arithmetic", task="factures") == (1, 3)
    assert result.counts("witness_precision", witness="a", task="factures") == (1, 3)
    assert (result.value("call_count"), result.value("factures_call_count")) == (6, 10)


@pytest.mark.parametrize(
    ("name", "old", "new", "expected"),
    [
        ("study.yaml", "+ tax", "+ taxe", "study.yaml:9: 'taxe' is not a field of type number"),
        ("study.yaml", "= total", "< total", "study.yaml:9: 'guardrails.arithmetic.identity': "),
        ("study.yaml", "agreement:", "keys: {keys: {vendor: text}}", "kind keys needs `merges`"),
        (
            "invoices/gold.jsonl",
            '"1200.30"',
            '"12 ou 13"',
            "gold.jsonl:1: total is '12 ou 13', which is not one",
        ),
    ],
)
def test_refusals(archive, name, old, new, expected):
    assert expected in archive.edit(name, old, new).refusal()
