import json
from fractions import Fraction

import pytest

from generator.protocols.entities.sampling import at_percentiles
from tests.protocols.archives import Archive
from tests.protocols.entities.test_study import SETTINGS
from tests.publications import Publication

NAMES = [f"P{n}" for n in range(10)]


def answers(model, disputed):
    """In document n, `disputed(n)` entities are secondary."""
    for language in ("en", "fr"):
        for n in range(10):
            marks = [
                {"name": name, "secondary" if k < disputed(n) else "main": True}
                for k, name in enumerate(NAMES)
            ]
            yield {"id": f"{language}{n}", "model": model, "output": marks}


@pytest.fixture
def archive(tmp_path):
    entities = [{"name": name, "type": "person"} for name in NAMES] + [{"name": "Orly", "type": "place"}]
    corpus = [
        {"id": f"{c}{n}", "language": c, "text": "Été", "entities": entities}
        for c in ("en", "fr")
        for n in range(10)
    ]
    files = {"raw/a.jsonl": answers("a", lambda _: 0), "raw/b.jsonl": answers("b", lambda n: 9 - n)}
    return Archive(tmp_path, SETTINGS, {"corpus.jsonl": corpus, **files})


def sample(archive, *flags):
    return Publication(archive.root).run("sample", "essai", *flags)


def test_nearest_rank_with_ties_by_id_and_no_repeats():
    scores = {id: Fraction(0) for id in "cab"}
    assert at_percentiles(scores, (90, 70, 50, 30, 10)) == {"c": 90, "b": 70, "a": 50}
    scores = {f"d{n:03}": Fraction(n, 200) for n in range(1, 103)}
    assert list(at_percentiles(scores, (90, 70, 50, 30, 10))) == ["d092", "d072", "d051", "d031", "d011"]


def test_the_sample_once_labelled_is_a_gold_file(archive):
    run = sample(archive)
    assert run.exit_code == 0, run.output
    assert "en 90 80.0% en1" in " ".join(run.stdout.split())
    rows = [json.loads(line) for line in archive.read("sample.jsonl").splitlines()]
    assert sorted({row["item"] for row in rows}) == [f"{c}{n}" for c in ("en", "fr") for n in (1, 3, 5, 7, 9)]
    archive.write("gold.jsonl", [row | {"label": "main"} for row in rows]).add("gold: gold.jsonl")
    assert archive.compute().counts("accuracy", model="b") == (60, 100)


def test_adding_a_model_does_not_move_the_sample(archive):
    sample(archive)
    before = archive.read("sample.jsonl")
    run = sample(archive.write("raw/c.jsonl", answers("c", lambda n: n % 2 * 10)))
    assert (run.exit_code, archive.read("sample.jsonl")) == (0, before)
    assert "stays as it is" in run.stdout
    (archive.folder / "sample.jsonl").unlink()
    sample(archive)
    assert archive.read("sample.jsonl") != before


def test_a_frozen_study_is_not_disturbed_silently(archive):
    archive.add("published: 2026-12-01").write("chiffres.json", '{"version": 1}')
    run = sample(archive)
    assert (run.exit_code, (archive.folder / "sample.jsonl").exists()) == (1, False)
    assert "study.yaml:8: this study is frozen" in run.stderr
    run = sample(archive, "--correcting")
    assert (run.exit_code, (archive.folder / "sample.jsonl").exists()) == (0, True)
    assert "needs a correction" in run.stderr


def test_a_study_whose_analysis_runs_the_kind(archive):
    archive.edit("study.yaml", "kind: entities", "kind: python")
    archive.write(
        "analysis.py", "def analyse(study):\n    return study.run('entities', source=study.rows())\n"
    )
    assert "10 documents, 100 entities" in sample(archive).stdout


def test_what_cannot_be_sampled(archive, publication):
    (archive.folder / "raw" / "b.jsonl").unlink()
    assert "Add another model's answers" in sample(archive).stderr
    assert "and this one is classification" in publication.run("sample", "tri").stderr
