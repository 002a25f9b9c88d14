import pytest

from tests.engine.studies import CLASSIFICATION, run, write

ANSWERS = [
    {"id": f"t{n}", "model": model, "output": "oui", "gold": gold}
    for model in ("alpha", "beta")
    for n, gold in enumerate(["oui", "non", "non"])
]
RELABEL = CLASSIFICATION + "relabel: errata.csv\n"


@pytest.mark.parametrize(
    ("errata", "counts"), [("", (1, 3)), ("t1,Oui\n", (2, 3)), ("t2,oui\nt1,\n", (2, 2))]
)
def test_new_labels_replace_those_in_the_answers(tmp_path, errata, counts):
    result = run(tmp_path, RELABEL, {"raw/a.jsonl": ANSWERS, "errata.csv": f"id,gold\n{errata}"})
    assert result.counts("accuracy", model="alpha") == result.counts("accuracy", model="beta") == counts
    assert "annotator_accuracy" not in result.measures


def test_only_the_reference_labelling_is_changed(tmp_path):
    labels = "id,gold\nt0,oui\nt1,non\nt2,non\n"
    files = {"raw/a.jsonl": ANSWERS, "un.csv": labels, "deux.csv": labels, "errata.csv": "id,gold\nt1,oui\n"}
    result = run(tmp_path, RELABEL + "gold: [un.csv, deux.csv]\n", files)
    assert result.counts("annotator_accuracy", model="alpha", annotator="un") == (2, 3)
    assert result.counts("annotator_accuracy", model="alpha", annotator="deux") == (1, 3)


def test_each_faulty_row_is_reported_at_its_line(tmp_path):
    files = {"raw/a.jsonl": ANSWERS, "errata.csv": "id,gold\nt11,oui\nt0,ouii\nt0,non\n"}
    result = write(tmp_path, RELABEL, files).run("figures", "s")
    assert result.exit_code == 1
    assert "errata.csv:2: the gold has no item 't11'. Did you mean 't1'?" in result.stderr
    assert "errata.csv:3: the gold 'ouii' is not one of `labels`" in result.stderr
    assert "errata.csv:4: a second row for item 't0'" in result.stderr


def test_a_second_labelling_that_matches_no_answer_is_reported(tmp_path):
    files = {"raw/a.jsonl": ANSWERS, "un.csv": "id,gold\nt0,oui\n", "deux.csv": "id,gold\n0,oui\n"}
    result = run(tmp_path, CLASSIFICATION + "gold: [un.csv, deux.csv]\n", files)
    assert "these labels match no answer: they have ids such as '0'" in result.messages("warning")
