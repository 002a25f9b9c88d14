"""An article learns what a study's measures are called without loading them."""

from generator.figures import stored
from tests.articles.rendering import library
from tests.claims.studies import state, study


def test_a_stored_measure_has_the_same_outline():
    figures = study()
    assert stored.outlines(stored.load(stored.dump(figures), "")) == stored.outlines(figures)


def test_an_article_loads_only_the_measures_that_it_reads(monkeypatch):
    loaded, load = [], stored._load_measure
    monkeypatch.setattr(stored, "_load_measure", lambda name, *rest: loaded.append(name) or load(name, *rest))
    studies = library(stored.load(stored.dump(study()), ""))
    assert state("Voici un essai. Alpha devance delta.", studies) == "verified"
    assert loaded == ["accuracy"]
