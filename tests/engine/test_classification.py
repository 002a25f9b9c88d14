import random

import pytest
from sklearn import metrics
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

from generator.figures.model import Cell
from tests.engine.studies import CLASSIFICATION, answers, refusal, run
from tests.publications import ANSWERS, STUDY, answer_lines

TWO = {"raw/a.jsonl": answers("a", "oui non oui oui"), "raw/b.jsonl": answers("b", "oui non non bof")}


def test_the_minimal_study(tmp_path):
    files = {f"raw/{model}.jsonl": answer_lines(model, said) for model, said in ANSWERS.items()}
    found = run(tmp_path, STUDY.partition("\n")[2], files)
    assert found.cell("accuracy", model="alpha") == Cell({"model": "alpha"}, 0.75, 3, 4, (0.300642, 0.954413))
    assert found.counts("accuracy", model="beta", langue="en") == (0, 2)
    assert found.cell("unreadable", model="beta").value == 1
    assert [found.cell(id).value for id in ("item_count", "model_count", "call_count")] == [4, 2, 8]
    assert found.cell("support", label="oui").value == 2
    assert found.disclosed("small_sample") == [{"units": 4, "of": "units"}]
    assert not found.problems.failed(strict=True)


@pytest.mark.parametrize("seed", range(4))
def test_measures_are_those_of_scikit_learn_and_statsmodels(seed, tmp_path):
    draw, labels = random.Random(seed), ["x", "y", "z"]
    gold = draw.choices(labels, [5, 3, 1], k=90)
    said = {
        m: [g if draw.random() < p else draw.choice(labels) for g in gold]
        for m, p in zip("abc", (0.2, 0.5, 0.8), strict=True)
    }
    files = {f"raw/{model}.jsonl": answers(model, outputs, " ".join(gold)) for model, outputs in said.items()}
    found = run(tmp_path, CLASSIFICATION.replace("oui, non", "x, y, z"), files)
    for model, outputs in said.items():
        theirs = metrics.precision_recall_fscore_support(gold, outputs, labels=labels)
        for id, values in zip(("precision", "recall", "f1"), theirs, strict=False):
            assert [found.cell(id, model=model, label=label).value for label in labels] == pytest.approx(
                values
            )
        assert found.cell("macro_f1", model=model).value == pytest.approx(
            metrics.f1_score(gold, outputs, average="macro")
        )
        matrix = [
            [found.cell("confusion", model=model, gold=g, answer=a).value for a in labels] for g in labels
        ]
        assert matrix == metrics.confusion_matrix(gold, outputs, labels=labels).tolist()
    assert found.cell("kappa", model="c", other="a").value == pytest.approx(
        metrics.cohen_kappa_score(said["a"], said["c"])
    )
    right = {model: [a == g for a, g in zip(outputs, gold, strict=True)] for model, outputs in said.items()}
    tests = found.measures["accuracy"].comparisons
    expected = [
        mcnemar(metrics.confusion_matrix(right[t.at["model"]], right[t.versus])).pvalue for t in tests
    ]
    assert [test.p for test in tests] == pytest.approx(expected)
    assert [test.p_holm for test in tests] == pytest.approx(multipletests(expected, method="holm")[1])
    assert found.cell("detectable_difference").value == max(test.detectable for test in tests)


@pytest.mark.parametrize(
    ("policy", "counts", "said"),
    [
        ("wrong", (2, 4), {"policy": "wrong"}),
        ("excluded", (2, 3), {"policy": "excluded"}),
        ("non", (3, 4), {"policy": "label", "label": "non"}),
        ("{label: oui}", (2, 4), {"policy": "label", "label": "oui"}),
    ],
)
def test_the_three_ways_to_score_an_unreadable_answer(policy, counts, said, tmp_path):
    found = run(tmp_path, f"{CLASSIFICATION}unreadable: {policy}", TWO)
    assert found.counts("accuracy", model="b") == counts
    assert found.counts("accuracy", model="a") == (3, 4)
    assert found.counts("unreadable", model="b") == (1, 4)
    assert found.disclosed("unreadable") == [said]


def test_the_confusion_matrix_has_its_zeros_and_its_unreadable_answers(tmp_path):
    found = run(tmp_path, CLASSIFICATION, TWO)
    assert found.cell("confusion", model="a", gold="oui", answer="non").value == 0
    assert found.cell("confusion", model="b", gold="non", answer="unreadable").value == 1


def test_the_majority_abstains_on_a_tie_and_is_never_ranked(tmp_path):
    files = TWO | {"raw/c.jsonl": answers("c", "non non bof bof")}
    found = run(tmp_path, CLASSIFICATION + "unreadable: oui", files)
    assert found.counts("accuracy", model="majority") == (2, 4)
    assert found.cell("unreadable", model="majority").value == 1
    assert not found.cell("accuracy", model="majority").ranked
    assert found.computed.figures.models == ("a", "b", "c")
    assert len(found.measures["accuracy"].comparisons) == 3
    assert found.cell("call_count").value == 12
    assert (
        "majority"
        not in run(tmp_path, CLASSIFICATION + "majority: false", files).measures["f1"].dimensions["model"]
    )


def test_gold_and_breakdowns_come_from_other_files(tmp_path):
    files = {
        "raw/a.jsonl": answers("a", "oui non oui oui", None),
        "gold.csv": "ref;étiquette\nt0;OUI\nt1;non\nt2;\nt3;non\nt9;oui\n",
        "corpus.jsonl": [{"id": f"t{n}", "meta": {"langue": "fr" if n else "en"}} for n in range(4)],
    }
    gold = "gold: {files: gold.csv, fields: {item: ref, gold: étiquette}, labelled_by: model, who: un juge}\n"
    found = run(tmp_path, f"{CLASSIFICATION}{gold}items: corpus.jsonl\nby: meta.langue", files)
    assert found.counts("accuracy", model="a", langue="fr") == (1, 2)
    reasons = {"sans étiquette de référence": 1, "sans réponse d'au moins un modèle": 1}
    assert found.disclosed("set_aside") == [{"table": "answers", "total": 5, "judged": 3, "reasons": reasons}]
    assert found.disclosed("labelled_by") == [{"gold": "gold", "by": "model", "who": "un juge"}]
    assert "study.yaml:5: note: a model labelled" in found.messages("note")


@pytest.mark.parametrize(
    "gold",
    ["[{files: g/ana.jsonl}, {files: g/bob.jsonl}]", "{files: 'g/{who}.jsonl', fields: {annotator: who}}"],
)
def test_several_annotators(gold, tmp_path):
    files = {
        "raw/a.jsonl": answers("a", "oui non oui oui", None),
        "g/ana.jsonl": answers("", "- - - -", "oui non oui non"),
        "g/bob.jsonl": answers("", "- - - -", "oui non oui oui"),
    }
    found = run(tmp_path, f"{CLASSIFICATION}labelled_by: people\ngold: {gold}", files)
    assert found.counts("accuracy", model="a") == (3, 4)
    assert found.counts("annotator_accuracy", model="a", annotator="bob") == (4, 4)
    assert found.counts("annotator_agreement", annotator="ana", other="bob") == (3, 4)
    assert found.cell("annotator_kappa", annotator="bob", other="ana").value == 0.5
    assert [said["by"] for said in found.disclosed("labelled_by")] == ["people", "people"]


def test_shown_fields_reach_the_verdicts_and_move_no_figure(tmp_path):
    files = TWO | {"corpus.jsonl": [{"id": f"t{n}", "prompt": f"Ticket {n} ?", "raw": n} for n in range(4)]}
    found = run(tmp_path, CLASSIFICATION + "items: corpus.jsonl\nshow: {prompt: Question, raw: ''}", files)
    table = found.computed.tables["answers"]
    shown = {heading: table.frame[name].iloc[-1] for name, heading in table.headings.items()}
    assert (shown["Question"], shown["raw"], table.frame["raw"].iloc[-1]) == ("Ticket 3 ?", "3", "bof")
    assert found.computed.figures == run(tmp_path, CLASSIFICATION, files).computed.figures


def test_answers_are_read_by_path_or_by_pattern(tmp_path):
    files = {
        "raw/a.jsonl": answers("a", [{"v": "oui"}, '```json\n{"v": "Non"}\n```', '{"v": "ou', "{}"]),
        "raw/b.jsonl": answers("b", ["Yes, sure", "No.", "yes and no", "\ud83d\0"]),
    }
    read = "read:\n  - {when: {model: a}, path: v}\n  - patterns: {oui: '\\byes\\b', non: '\\bno\\b'}"
    found = run(tmp_path, CLASSIFICATION + read, files)
    assert found.counts("accuracy", model="a") == found.counts("accuracy", model="b") == (2, 4)
    reasons = found.computed.tables["answers"].frame["reason"].dropna().tolist()
    assert reasons == [
        "réponse coupée",
        "champ absent du JSON",
        "réponse ambiguë",
        "aucune étiquette reconnue",
    ]


@pytest.mark.parametrize(
    ("more", "files", "message"),
    [
        (
            "",
            {"raw/b.jsonl": answers("b", "oui", "ouii")},
            "b.jsonl:1: the gold 'ouii' is not one of `labels`. Did",
        ),
        ("", {"raw/b.jsonl": answers("b", "oui", "non")}, "'non' here and 'oui' at data/s/raw/a.jsonl:1"),
        (
            "unreadable: exclude",
            {},
            "study.yaml:5: 'exclude' is not one of `labels`. Did you mean 'excluded'?",
        ),
        ("read: {patterns: {ouii: y}}", {}, "study.yaml:5: 'ouii' is not one of `labels`"),
        ("read: {when: {model: z}, path: v}", {}, "study.yaml:5: no row has the model 'z'"),
        ("by: outptu", {}, "study.yaml:5: no row has the field 'outptu'. Did you mean 'output'?"),
        ("show: texte", {}, "study.yaml:5: no row has the field 'texte'"),
        ("by: gold", {}, "study.yaml:5: 'by': a breakdown cannot be called 'gold'"),
        (
            "gold: g.jsonl",
            {"g.jsonl": [{"id": "0", "gold": "oui"}]},
            "this one is 't0', and the gold has ids such as '0'",
        ),
        (
            "gold: g.jsonl",
            {"g.jsonl": [{"id": "t0", "gold": "oui"}] * 2},
            "g.jsonl:2: a second row for item 't0'",
        ),
        ("gold: g.jsonl", {}, "study.yaml:5: no file matches 'g.jsonl'"),
        ("cluster: model", {}, "b.jsonl:1: item 't0' has the model 'b' here and 'a' at data/s/raw/a.jsonl:1"),
        ("majority: true", {"raw/b.jsonl": answers("majority", "oui")}, "a model is called 'majority'"),
    ],
)
def test_bad_input_is_refused_at_its_place(more, files, message, tmp_path):
    assert message in refusal(tmp_path, CLASSIFICATION + more, TWO | files)


def test_all_problems_come_in_one_run(tmp_path):
    rows = answers("b", "oui non", "oui nom") + answers("b", "oui")
    errors = refusal(tmp_path, CLASSIFICATION + "by: langue\nunreadable: x", TWO | {"raw/b.jsonl": rows})
    assert all(place in errors for place in ("b.jsonl:2:", "b.jsonl:3:", "study.yaml:5:", "study.yaml:6:"))


def test_a_paired_test_counts_the_units_that_its_cells_rest_on(tmp_path):
    gold = "oui oui oui non non non non non"
    rows = answers("a", "oui oui non oui non non non non", gold, document=list("aabbccdd"))
    rows += answers("b", "oui non non non oui non non non", gold, document=list("aabbccdd"))
    found = run(tmp_path, CLASSIFICATION + "cluster: document", {"raw/all.jsonl": rows})
    units = {id: [test.units for test in measure.comparisons] for id, measure in found.measures.items()}
    assert (units["recall"], units["precision"], units["f1"]) == ([3, 5], [4, 7], [5, 7])
    assert units["accuracy"] == units["macro_f1"] == [8]
