"""Published figures, found again from raw answers."""

import json

import pytest

from tests.protocols.entities import reference
from tests.protocols.entities.reference import COLUMNS, MINISTRAL, MODELS, QWEN, STATES

BOTH = {"annotator": "first", "other": "second"}
ACCURACY = [
    ("accuracy", {}, (45.1, 70.8, 41.9, 70.8, 66.0, 79.4, 45.1, 66.8, 73.9)),
    ("accuracy", {"annotator": "second"}, (45.1, 83.7, 48.8, 80.5, 73.6, 87.4, 47.2, 75.6, 81.7)),
    ("unanswered", {}, (35.6, 2.4, 21.7, 6.7, 8.3, 5.9, 43.9, 4.3, 7.5)),
    ("precision", {"label": "main"}, (63.2, 54.8, 43.8, 58.9, 53.0, 71.0, 65.0, 51.8, 62.7)),
    ("recall", {"label": "main"}, (62.3, 88.3, 83.1, 85.7, 92.2, 85.7, 50.6, 92.2, 89.6)),
    ("f1", {"label": "main"}, (62.7, 67.7, 57.4, 69.8, 67.3, 77.6, 56.9, 66.4, 73.8)),
    ("f1", {"label": "secondary"}, (56.7, 76.7, 42.4, 77.4, 70.1, 84.5, 59.2, 70.7, 78.7)),
]
RULES = [
    ("prompt_copy", (0, 0.5, 14.4, 31.0, 1.9, 0, 1.2, 0)),
    ("concept_coverage", (12.9, 100, 95.0, 100, 99.5, 99.8, 77.2, 96.1)),
    ("forbidden", (303, 60, 30, 85, 833, 236, 541, 197)),
    ("items_per_hour", (981, 1040, 1645, 3895, 218, 436, 155, 1967)),
]


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    return reference.archive(tmp_path_factory.mktemp("entities"))


@pytest.fixture(scope="module")
def result(archive):
    return archive.compute()


@pytest.mark.parametrize(("measure", "at", "published"), ACCURACY)
def test_the_nine_accuracy_columns(result, measure, at, published):
    assert tuple(result.shown(measure, model=model, **at) for model in COLUMNS) == published


@pytest.mark.parametrize(("measure", "published"), RULES)
def test_the_table_of_rules(result, measure, published):
    assert tuple(result.shown(measure, model=model) for model in MODELS) == published


def test_the_counts_are_those_of_the_reference(result, shared):
    entries = json.loads((shared / "reference" / "counts.json").read_text(encoding="utf-8"))
    matrices = {
        e["name"].split(".")[2]: e["counts"] for e in entries if e["kind"] == "confusion_gold_by_pred"
    }
    assert list(matrices) == list(COLUMNS)
    for model, matrix in matrices.items():
        assert matrix == {
            g: {a: result.value("confusion", model=model, gold=g, answer=a) for a in STATES} for g in matrix
        }


def test_speaking(result):
    for model, published in (
        ("gemma_4_12b_it", [100, 40.6, 57.7]),
        ("gemma_4_26b_a4b_it", [92.4, 72.3, 81.1]),
    ):
        assert [
            result.shown(id, model=model, label="speaking") for id in ("precision", "recall", "f1")
        ] == published


@pytest.mark.parametrize(
    ("question", "entities", "agreement", "kappa"),
    [("speaking", 277, 93.1, 0.848), ("binary", 246, 81.3, 0.613), ("annotator", 277, 80.9, 0.665)],
)
def test_the_three_kappas(result, question, entities, agreement, kappa):
    assert result.shown(f"{question}_agreement", **BOTH) == agreement
    assert result.shown(f"{question}_kappa", 3, **BOTH) == kappa
    assert result.cell(f"{question}_kappa", **BOTH).denominator == entities


def test_annotators_by_language_and_direction(result):
    published = {"de": 89.8, "ar": 85.4, "fr": 88.1, "en": 75.6, "pt": 68.6, "es": 69.0}
    assert {
        code: result.shown("annotator_agreement", language=code, **BOTH) for code in published
    } == published
    assert result.value("annotator_confusion", gold="secondary", other_gold="main", **BOTH) == 43
    assert result.value("annotator_confusion", gold="main", other_gold="secondary", **BOTH) == 3
    promoted = {"gold": "secondary", "other_gold": "main", **BOTH}
    assert [result.value("annotator_confusion", speaking=said, **promoted) for said in ("true", "false")] == [
        24,
        19,
    ]


def test_plain_counts(result):
    ids = ("model_count", "pair_count", "document_count", "language_count", "annotated_documents")
    assert [result.value(id) for id in ids] == [8, 28, 641, 6, 30]
    assert [result.value(id) for id in ("annotated_entities", "ner_errors", "scored_entities")] == [
        277,
        24,
        253,
    ]
    assert result.value("scored_entities", annotator="second") == 246
    assert result.value("document_count", language="ar") == 102
    assert result.cell("accuracy", model=QWEN).set_aside == 24


def test_concepts(result):
    assert result.counts("no_concepts", model="gemma_3_12b_it") == (558, 641)
    assert result.counts("distinct_concepts", model=QWEN) == (1825, 2690)
    assert result.counts("distinct_concepts", model=MINISTRAL) == (2774, 3024)
    listed = [
        result.value("frequent_concepts", model=QWEN, concept=phrase) for phrase in reference.EXAMPLES["v1"]
    ]
    assert listed == [184, 178, 157]
    assert (result.value("top_concept", model=QWEN), result.value("full_prompt_copy", model=QWEN)) == (
        184,
        156,
    )


def test_each_run_is_measured_against_its_own_prompt(result):
    runs = [("v1", "1"), ("v2", "1"), ("v2", "2"), ("v3", "1")]
    assert [result.shown("prompt_copy", model=QWEN, prompt=p, repeat=r) for p, r in runs] == [
        31.0,
        0.2,
        0.3,
        0,
    ]


def test_another_prompt_marks_only_the_measures_that_depend_on_it(result):
    assert not result.cell("prompt_copy", model=MINISTRAL).comparable
    assert result.cell("conformity", model=MINISTRAL).comparable
    assert not result.cell("accuracy", model="majority").ranked
