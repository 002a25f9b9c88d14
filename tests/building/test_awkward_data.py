"""Whole builds of publications whose data is unusual."""

import json

import lxml.html

from tests.publications import ARTICLE, answer_lines, minimal

FRONT = ARTICLE[: ARTICLE.index("{{")]


def page(publication):
    return lxml.html.fromstring(publication.read("site/tri/index.html"))


def test_an_infinite_mean_is_shown_as_such_and_never_ranked(tmp_path):
    publication = minimal(tmp_path)
    publication.write("data/tri/study.yaml", "title: T\npublished: 2026-12-01\nkind: scores\nsource: raw/s.*")
    scores = {"a": [1, float("inf")], "b": [2, 4], "c": [5, 7]}
    rows = ({"id": n, "model": m, "score": s} for m, some in scores.items() for n, s in enumerate(some))
    publication.write("data/tri/raw/s.jsonl", "\n".join(map(json.dumps, rows)))
    publication.write("content/articles/tri.md", FRONT + "{{ worst(score) }}")
    assert 'score(model="a") has no value: it is infinite' in publication.run("build").stderr
    publication.write("content/articles/tri.md", FRONT + "{{ table(score) }}\n\n{{ chart(score) }}")
    publication.build()
    assert page(publication).xpath("(//table)[1]//data/text()") == ["infini", "3,00", "6,00"]
    assert not page(publication).xpath("//td[contains(@class, 'best') or contains(@class, 'worst')]")
    assert any("∞" in data.decode() for data in publication.files("site/donnees/tri/lignes").values())


def test_only_a_publishers_prefix_is_dropped_from_a_name(tmp_path):
    publication = minimal(tmp_path)
    for file, model in (("alpha", "org/petit-1.5"), ("beta", "<b>gras</b>")):
        publication.write(f"data/tri/raw/{file}.jsonl", answer_lines(model, ["oui"] * 4))
    publication.write("content/articles/tri.md", FRONT + "{{ table(accuracy) }}")
    publication.build()
    headings = {cell.text_content().strip() for cell in page(publication).xpath("//thead//th")}
    assert {"petit-1.5", "<b>gras</b>"} <= headings


def test_a_broken_study_file_is_not_reported_as_a_missing_study(tmp_path):
    publication = minimal(tmp_path)
    publication.edit("data/tri/study.yaml", "2026-12-01", "demain")
    said = publication.run("build").stderr
    assert "'demain' is not a date" in said
    assert "content/articles" not in said
    (tmp_path / "data/tri").rename(tmp_path / "data/.tri")
    assert "there is no study 'tri'" in publication.run("build").stderr


def test_a_file_beside_the_answers_that_nothing_reads_is_noted(tmp_path):
    publication = minimal(tmp_path)
    publication.write("data/tri/raw/items.csv", "id,texte\nt0,Bonjour\n")
    publication.write("data/tri/raw/gamma.json", answer_lines("gamma", ["oui"] * 4))
    publication.edit("data/tri/study.yaml", "by:", "items: raw/items.csv\nby:")
    assert "data/tri/raw/gamma.json:1: note: no figure uses this file. " in publication.build().stderr
